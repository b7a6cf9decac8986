//! The move of a leaping piece.

use super::{Error, Square};
use crate::text::Span;
use core::fmt;
use core::str::FromStr;

/// The move of a leaping piece: `a` squares along one axis and `b` along the other, in any
/// direction.
///
/// It prints as `a,b` and parses from that. The order of the two numbers does not matter.
///
/// ```
/// use stagewise::Leap;
///
/// assert_eq!("2,1".parse(), Ok(Leap::KNIGHT));
/// assert_eq!(Leap::KNIGHT.offsets().count(), 8);
/// assert_eq!(Leap::new(0, 2)?.offsets().collect::<Vec<_>>(), [(0, -2), (-2, 0), (2, 0), (0, 2)]);
/// # Ok::<(), stagewise::grid::Error>(())
/// ```
#[doc(alias("leaper", "fairy chess"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Leap {
    short: u32,
    long: u32,
}

impl Leap {
    /// The knight's leap, 1,2.
    pub const KNIGHT: Self = Self { short: 1, long: 2 };

    /// Creates the leap of `a` squares along one axis and `b` along the other.
    ///
    /// ```
    /// use stagewise::Leap;
    ///
    /// let camel = Leap::new(3, 1)?;
    /// assert_eq!((camel.short(), camel.long()), (1, 3));
    /// assert!(Leap::new(0, 0).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if both numbers are 0.
    pub const fn new(a: u32, b: u32) -> Result<Self, Error> {
        match (a, b) {
            (0, 0) => Err(Error::ZeroLeap),
            _ if a <= b => Ok(Self { short: a, long: b }),
            _ => Ok(Self { short: b, long: a }),
        }
    }

    /// The leap from one square to another, unless they are the same.
    #[inline]
    pub(crate) fn between(from: Square, to: Square) -> Option<Self> {
        Self::new(from.x().abs_diff(to.x()), from.y().abs_diff(to.y())).ok()
    }

    /// Returns the smaller of the two numbers.
    pub const fn short(self) -> u32 {
        self.short
    }

    /// Returns the larger of the two numbers.
    pub const fn long(self) -> u32 {
        self.long
    }

    /// Iterates over the different jumps as `(dx, dy)`, sorted by `dy` and then by `dx`.
    ///
    /// A straight or diagonal leap has four of them, and any other has eight.
    ///
    /// ```
    /// let upward = stagewise::Leap::KNIGHT.offsets().filter(|&(_, dy)| dy > 0);
    /// assert_eq!(upward.collect::<Vec<_>>(), [(-2, 1), (2, 1), (-1, 2), (1, 2)]);
    /// ```
    pub fn offsets(self) -> impl Iterator<Item = (i64, i64)> + Clone {
        let all: [(i64, i64); 8] = self.eight_ways();
        (0..all.len()).filter(move |&i| !all[..i].contains(&all[i])).map(move |i| all[i])
    }

    /// The jumps in order, with repeats if the leap is straight or diagonal.
    pub(crate) const fn eight_ways(self) -> [(i64, i64); 8] {
        let (a, b) = (self.short as i64, self.long as i64);
        [(-a, -b), (a, -b), (-b, -a), (b, -a), (-b, a), (b, a), (-a, b), (a, b)]
    }
}

impl fmt::Display for Leap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.short, self.long)
    }
}

impl FromStr for Leap {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(Span::new(text))
    }
}

impl Leap {
    pub(crate) fn read(text: Span<'_>) -> Result<Self, Error> {
        let span: Span = text.value().unwrap('(', ')').unwrap('[', ']');
        let pair = span.split_once(|c| c == ',').filter(|(_, b)| !b.as_str().contains(','));
        let (a, b) = pair.ok_or_else(|| span.unexpected("a leap, such as 1,2"))?;
        Self::new(a.number_u32()?, b.number_u32()?)
    }
}
