//! The module's errors.

use crate::{GaveUp, Square, text};

/// Why a queens call gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is too large for this call.
    #[error("a board of size {size} is too large for this; the limit is {limit}")]
    TooLarge {
        /// The size given.
        size: u64,
        /// The largest size that the call takes.
        limit: u32,
    },
    /// A square is not on the board.
    #[error("{square} is not on the {size}x{size} board")]
    OffBoard {
        /// The square given.
        square: Square,
        /// The board's size.
        size: u32,
    },
    /// Two queens share a row, a column or a diagonal.
    #[error("the queens on {first} and {second} attack each other")]
    Clash {
        /// The queen that was there first.
        first: Square,
        /// The queen that came later.
        second: Square,
    },
    /// A queen stands on the square.
    #[error("{square} already holds a queen")]
    Occupied {
        /// The square given.
        square: Square,
    },
    /// No queen may stand on the square.
    #[error("{square} is blocked")]
    Blocked {
        /// The square given.
        square: Square,
    },
    /// A grid is wider than it is high, or higher than wide.
    #[error("the board is {width} wide and {height} high, and it must be square")]
    NotSquare {
        /// The number of columns.
        width: usize,
        /// The number of rows.
        height: usize,
    },
    /// The text could not be read.
    #[error(transparent)]
    Text(#[from] text::Error),
    /// The budget ran out.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
}

pub(super) fn check_size(size: impl Into<u64>, limit: u32) -> Result<u32, Error> {
    let size: u64 = size.into();
    u32::try_from(size).ok().filter(|&n| n <= limit).ok_or(Error::TooLarge { size, limit })
}
