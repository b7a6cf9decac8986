//! A walk's squares.

use crate::Square;
use alloc::vec::Vec;
use core::fmt;

/// The squares that a piece visits, in order. It prints as their names; to see it on its board,
/// use [`Board::draw`](super::Board::draw).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Walk(Vec<Square>);

impl Walk {
    /// `squares` must not be empty.
    pub(super) fn new(squares: Vec<Square>) -> Self {
        Self(squares)
    }

    /// The number of moves, one fewer than the squares.
    pub fn moves(&self) -> usize {
        self.0.len() - 1
    }

    /// The first square.
    pub fn start(&self) -> Square {
        self.0[0]
    }

    /// The last square.
    pub fn end(&self) -> Square {
        self.0[self.moves()]
    }

    /// The squares, from the start to the end.
    pub fn squares(&self) -> &[Square] {
        &self.0
    }

    /// The squares, owned.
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
