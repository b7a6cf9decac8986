//! Which numbers belong in which column.

use crate::housie::{COLUMNS, Error};
use crate::text::Span;
use core::fmt;
use core::ops::RangeInclusive;
use core::str::FromStr;

/// The range of numbers that each column of a ticket holds. It is printed and parsed as `classic`
/// or `tens`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Columns {
    /// 1–9, 10–19, …, 70–79, 80–90.
    #[default]
    Classic,
    /// 1–10, 11–20, …, 81–90.
    Tens,
}

impl Columns {
    pub(in crate::housie) const ALL: [Self; 2] = [Self::Classic, Self::Tens];

    /// Returns the range of each column, from left to right.
    ///
    /// ```
    /// use stagewise::housie::Columns;
    ///
    /// assert_eq!(Columns::Classic.ranges()[8], 80..=90);
    /// assert_eq!(Columns::Tens.ranges()[8], 81..=90);
    /// ```
    pub fn ranges(self) -> [RangeInclusive<u8>; 9] {
        core::array::from_fn(|column| self.first(column)..=self.first(column + 1) - 1)
    }

    /// A column's lowest number, or 91 for the column past the last.
    #[inline]
    pub(super) fn first(self, column: usize) -> u8 {
        let is_round: bool = self == Self::Classic && (1..COLUMNS).contains(&column);
        10 * column as u8 + u8::from(!is_round)
    }

    pub(in crate::housie) fn lens(self) -> [u8; COLUMNS] {
        core::array::from_fn(|column| self.first(column + 1) - self.first(column))
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Classic => "classic",
            Self::Tens => "tens",
        })
    }
}

impl FromStr for Columns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word: Span = Span::new(text).value();
        match word.as_str().to_lowercase().as_str() {
            "classic" | "1-9" => Ok(Self::Classic),
            "tens" | "1-10" => Ok(Self::Tens),
            _ => Err(word.unexpected("classic (1-9, 10-19, …) or tens (1-10, 11-20, …)").into()),
        }
    }
}
