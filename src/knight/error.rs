//! The module's errors.

use crate::budget::GaveUp;
use crate::grid::{Size, Square};
use crate::{grid, text};

/// Why a knight call gave no answer. A square that cannot be reached is an answer, not an error.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board has too many squares.
    #[error("a {size} board has {} squares, and the limit is {limit}", .size.area())]
    TooLarge {
        /// The size given.
        size: Size,
        /// [`MAX_SQUARES`](super::MAX_SQUARES).
        limit: u64,
    },
    /// A square is not on the board.
    #[error("{square} is not on the {size} board")]
    OffBoard {
        /// The square given.
        square: Square,
        /// The board's size.
        size: Size,
    },
    /// No square, file or rank of the chessboard has this index.
    #[error("the index {index} is too large; it must be below {len}")]
    IndexTooLarge {
        /// The index given.
        index: usize,
        /// How many there are: 64 squares, or 8 files or ranks.
        len: usize,
    },
    /// A walk would start, end or land on a blocked square.
    #[error("{square} is blocked")]
    Blocked {
        /// The square given.
        square: Square,
    },
    /// Two squares that follow each other in a tour are not one leap apart.
    #[error("move {number}, from {from} to {to}, is not a leap of this piece")]
    NotALeap {
        /// Which move it is, from 1.
        number: usize,
        /// The square that it leaves.
        from: Square,
        /// The square that it lands on.
        to: Square,
    },
    /// A tour lands on a square for the second time.
    #[error("move {number} lands on {square} again")]
    Revisited {
        /// Which move it is, from 1.
        number: usize,
        /// The square.
        square: Square,
    },
    /// A tour leaves out a square that is not blocked.
    #[error("the tour never visits {square}")]
    Unvisited {
        /// The first such square.
        square: Square,
    },
    /// A square, size or leap was refused.
    #[error(transparent)]
    Grid(#[from] grid::Error),
    /// A board could not be read.
    #[error(transparent)]
    Text(#[from] text::Error),
    /// The budget ran out.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
    /// The closed tours cannot be counted, because even the shorter side of the board is too long.
    #[error(
        "the {size} board is too wide to count its tours: a move spans more than {limit} free \
         squares, row by row, which is the limit"
    )]
    #[non_exhaustive]
    TooWideToCount {
        /// The board's size.
        size: Size,
        /// The most free squares that may lie between the two ends of a move, row by row, with the
        /// ends included.
        limit: usize,
    },
}
