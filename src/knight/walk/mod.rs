//! A walk's squares.

mod between;
mod text;

use crate::grid::Square;
use alloc::vec::Vec;
use core::fmt;

/// The squares that a piece visits, in order. To see a walk on its board, use
/// [`Board::draw`](super::Board::draw).
///
/// It prints as the names of its squares. It parses from those, from pairs of coordinates, or from
/// a grid of step numbers that count from 0 or 1, with the top row first. Every move must be the
/// same leap.
///
/// ```
/// use stagewise::knight::Walk;
///
/// assert_eq!("[[0, 0], [2, 1], [4, 2]]".parse::<Walk>()?.to_string(), "a1 c2 e3");
/// assert_eq!("3 . .\n. . 2\n1 . .".parse::<Walk>()?.to_string(), "a1 c2 a3");
/// assert!("a1-c2-c3".parse::<Walk>().is_err());
/// # Ok::<(), stagewise::knight::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Walk(Vec<Square>);

impl Walk {
    /// `squares` must not be empty.
    pub(super) fn new(squares: Vec<Square>) -> Self {
        Self(squares)
    }

    /// Returns the number of moves, which is one fewer than the number of squares.
    ///
    /// ```
    /// assert_eq!("a1 c2 e3".parse::<stagewise::knight::Walk>()?.moves(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves(&self) -> usize {
        self.0.len() - 1
    }

    /// Returns the first square.
    pub fn start(&self) -> Square {
        self.0[0]
    }

    /// Returns the last square.
    ///
    /// ```
    /// let walk: stagewise::knight::Walk = "g1 f3 e5".parse()?;
    /// assert_eq!((walk.start(), walk.end()), ("g1".parse()?, "e5".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn end(&self) -> Square {
        self.0[self.moves()]
    }

    /// Returns the squares, from the start to the end.
    ///
    /// ```
    /// let walk: stagewise::knight::Walk = "g1 f3 e5".parse()?;
    /// assert_eq!(walk.squares()[1].to_string(), "f3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn squares(&self) -> &[Square] {
        &self.0
    }

    /// Turns the walk into its list of squares, without copying them.
    pub fn into_squares(self) -> Vec<Square> {
        self.0
    }
}

impl fmt::Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.start())?;
        self.0[1..].iter().try_for_each(|square| write!(f, " {square}"))
    }
}
