//! Knight walks.

pub mod chessboard;

use crate::{Size, Square, grid};

/// Why a knight call gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A square is not on the board.
    #[error("{square} is not on the {size} board")]
    OffBoard {
        /// The square given.
        square: Square,
        /// The board's size.
        size: Size,
    },
    /// A square, size or leap was refused.
    #[error(transparent)]
    Grid(#[from] grid::Error),
}
