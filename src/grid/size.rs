//! The size of a board.

use super::{Error, Square};
use crate::text::Span;
use core::fmt;
use core::str::FromStr;

/// The width and height of a board, each at least 1.
///
/// It prints as `WIDTHxHEIGHT`. It parses from that, and also from `8`, `8X8` and `8×8`.
///
/// ```
/// use stagewise::{Size, Square};
///
/// let size: Size = "5x3".parse()?;
/// assert_eq!(size.area(), 15);
/// assert!(size.contains(Square::new(4, 2)) && !size.contains(Square::new(2, 4)));
/// # Ok::<(), stagewise::grid::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// Creates the size of a board with `width` columns and `height` rows.
    ///
    /// ```
    /// use stagewise::Size;
    ///
    /// assert_eq!(Size::new(12, 9)?.to_string(), "12x9");
    /// assert!(Size::new(0, 9).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a side is 0.
    pub const fn new(width: u32, height: u32) -> Result<Self, Error> {
        if width == 0 || height == 0 {
            return Err(Error::EmptySize { width, height });
        }
        Ok(Self { width, height })
    }

    /// For sides that the caller knows are not 0.
    pub(crate) const fn at_least_one(width: u32, height: u32) -> Self {
        Self {
            width: if width == 0 { 1 } else { width },
            height: if height == 0 { 1 } else { height },
        }
    }

    /// Returns the number of columns.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// Returns the number of rows.
    pub const fn height(self) -> u32 {
        self.height
    }

    /// Returns the number of squares, which cannot overflow.
    ///
    /// ```
    /// assert_eq!(stagewise::Size::new(100_000, 100_000)?.area(), 10_u64.pow(10));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// Returns whether `square` is on a board of this size.
    ///
    /// ```
    /// let size: stagewise::Size = "8x8".parse()?;
    /// assert!(size.contains("h8".parse()?) && !size.contains("i1".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn contains(self, square: Square) -> bool {
        square.x() < self.width && square.y() < self.height
    }

    /// The place of a square of the board in the order of [`squares`](Self::squares).
    #[inline]
    pub(crate) const fn index(self, square: Square) -> usize {
        square.y() as usize * self.width as usize + square.x() as usize
    }

    pub(crate) const fn square_at(self, index: usize) -> Square {
        Square::new((index % self.width as usize) as u32, (index / self.width as usize) as u32)
    }

    /// Iterates over every square, row by row from the bottom: a1, b1, …, a2, b2, ….
    ///
    /// ```
    /// let names = stagewise::Size::new(2, 2)?.squares().map(|square| square.to_string());
    /// assert_eq!(names.collect::<Vec<_>>(), ["a1", "b1", "a2", "b2"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Square::new(x, y)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(Span::new(text))
    }
}

impl Size {
    pub(crate) fn read(text: Span<'_>) -> Result<Self, Error> {
        let (width, height) = text.value().sides()?;
        Self::new(width, height)
    }
}
