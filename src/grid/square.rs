//! One square of a board.

use super::Error;
use crate::text::{self, Span};
use core::fmt;
use core::str::FromStr;

const A_SQUARE: &str = "a square, such as a1, aa10 or 3,4";

/// A square of a board of any size, counted from `a1` = `(0, 0)` at the bottom left.
///
/// It prints as a chess square, with the files `a` to `z`, then `aa`, `ab` and so on. It parses
/// from that form in upper or lower case, and from `x,y` with or without brackets. A capital `N`
/// before one small letter stands for the knight, as in chess notation, so `Na1` is `a1`. To name
/// the file `na` of a very wide board, write `na` or `NA`.
///
/// ```
/// use stagewise::Square;
///
/// assert_eq!("AA10".parse(), Ok(Square::new(26, 9)));
/// assert_eq!("(3, 4)".parse::<Square>()?.to_string(), "d5");
/// # Ok::<(), stagewise::grid::Error>(())
/// ```
#[doc(alias("cell", "coordinates"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    // The rank comes first, so that squares sort as a1, b1, …, a2.
    y: u32,
    x: u32,
}

impl Square {
    /// Creates the square that is `x` columns to the right of `a1` and `y` rows above it.
    ///
    /// ```
    /// assert_eq!(stagewise::Square::new(4, 3).to_string(), "e4");
    /// ```
    pub const fn new(x: u32, y: u32) -> Self {
        Self { y, x }
    }

    /// Returns the column, counted from 0 at the left.
    pub const fn x(self) -> u32 {
        self.x
    }

    /// Returns the row, counted from 0 at the bottom.
    pub const fn y(self) -> u32 {
        self.y
    }

    /// The square that far away, unless it is left of or below `a1`.
    pub(crate) fn offset(self, (dx, dy): (i64, i64)) -> Option<Self> {
        let along = |start: u32, by: i64| u32::try_from(i64::from(start) + by).ok();
        Some(Self::new(along(self.x, dx)?, along(self.y, dy)?))
    }
}

/// The letters that name a column.
pub(crate) struct File(pub(crate) u32);

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 >= 26 {
            Self(self.0 / 26 - 1).fmt(f)?;
        }
        write!(f, "{}", char::from(b'a' + (self.0 % 26) as u8))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&alloc::format!("{}{}", File(self.x), u64::from(self.y) + 1))
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self::read(Span::new(text))?)
    }
}

impl Square {
    pub(crate) fn read(text: Span<'_>) -> Result<Self, text::Error> {
        let span: Span = text.value().unwrap('(', ')').unwrap('[', ']');
        if let Some((x, y)) = span.split_once(|c| c == ',')
            && x.trim().is_whole_number()
            && y.trim().is_whole_number()
        {
            let [x, y] = [x, y].map(|number| number.trim().cell_number(u32::MAX, A_SQUARE));
            return Ok(Self::new(x?, y?));
        }
        let (file, rank) = span.take_while(|c| c.is_ascii_alphabetic());
        let is_knight: bool = matches!(file.as_str().as_bytes(), [b'N', b'a'..=b'z']);
        let file: Span = file.split_at(is_knight.into()).1;
        if file.is_empty() || !rank.is_digits() {
            return Err(span.unexpected(A_SQUARE));
        }
        let column: u64 = file.as_str().bytes().fold(0, |column: u64, letter| {
            let value: u8 = letter.to_ascii_lowercase() - b'a' + 1;
            column.saturating_mul(26).saturating_add(value.into())
        });
        let x: u32 = u32::try_from(column - 1).map_err(|_| span.unexpected(A_SQUARE))?;
        let y: Option<u64> = rank.number(1 << 32)?.checked_sub(1);
        Ok(Self::new(x, y.ok_or_else(|| rank.unexpected("a rank from 1"))? as u32))
    }
}

/// From `(x, y)`.
impl From<(u32, u32)> for Square {
    fn from((x, y): (u32, u32)) -> Self {
        Self::new(x, y)
    }
}
