//! The module's errors.

use super::Direction;
use crate::budget::GaveUp;
use crate::grid::Size;
use crate::{grid, reactive, text};

/// The ways in which a function of this module can fail. An unsolvable position is not an error:
/// the solvers return `Ok(None)` for it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side of the board is too long.
    #[error("a {size} board is too large; each side may be up to {limit}")]
    TooLarge {
        /// The size given.
        size: Size,
        /// [`MAX_SIDE`](super::MAX_SIDE).
        limit: u32,
    },
    /// The cells do not fill the board exactly.
    #[error("a {size} board has {} cells, and {found} were given", .size.area())]
    CellCount {
        /// The board's size.
        size: Size,
        /// The cells given.
        found: usize,
    },
    /// A flat list of cells does not make a square, and no size was given.
    #[error("{cells} cells in one row make no square board; give the size, or end each row with /")]
    UnknownSize {
        /// The cells given.
        cells: usize,
    },
    /// The text has one cell on each line, so it could be a single column or a square board, and
    /// no size was given.
    #[error("one cell a row could mean {column} or {square}; give the size")]
    ColumnOrSquare {
        /// The size as it is drawn.
        column: Size,
        /// The size as a flat list.
        square: Size,
    },
    /// A tile's number is too high for the board.
    #[error("there is no tile {tile} on a {size} board, whose tiles go up to {}", .size.area() - 1)]
    NoSuchTile {
        /// The number given.
        tile: u32,
        /// The board's size.
        size: Size,
    },
    /// A tile appears twice, and so another is missing. The blank is 0.
    #[error("{} comes twice, and {} is missing", name(*.repeated), name(*.missing))]
    RepeatedTile {
        /// The first tile that comes again.
        repeated: u32,
        /// The lowest tile that does not come.
        missing: u32,
    },
    /// Two sizes that must agree do not.
    #[error("the position is {found}, and {expected} was expected")]
    WrongSize {
        /// The position's size.
        found: Size,
        /// The size of the goal, or the one that was given.
        expected: Size,
    },
    /// No tile can slide that way, since the blank is at the edge.
    #[error("move {number} is impossible: no tile can slide {direction}")]
    IllegalMove {
        /// Which move it is, from 1.
        number: usize,
        /// The way that the tile was to go.
        direction: Direction,
    },
    /// A tile that was to move is not next to the blank.
    #[error("move {number} is impossible: tile {tile} is not next to the blank")]
    TileCannotMove {
        /// Which move it is, from 1.
        number: usize,
        /// The tile.
        tile: u32,
    },
    /// No direction has this index.
    #[error("the index {index} is too large; the directions are 0 to 3")]
    NotADirection {
        /// The index given.
        index: usize,
    },
    /// A solver's stored tables cannot be used.
    #[error("these solver tables cannot be used: {cause}")]
    BadTables {
        /// What is wrong with them.
        cause: &'static str,
    },
    /// Reading or writing tables failed.
    #[cfg(feature = "std")]
    #[error(transparent)]
    Io(#[from] crate::store::Error),
    /// A game's network refused a call.
    #[error(transparent)]
    Reactive(#[from] reactive::Error),
    /// A square, size or leap was refused.
    #[error(transparent)]
    Grid(#[from] grid::Error),
    /// The text could not be read.
    #[error(transparent)]
    Text(#[from] text::Error),
    /// The budget ran out.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
}

fn name(tile: u32) -> alloc::string::String {
    if tile == 0 { "the blank".into() } else { alloc::format!("tile {tile}") }
}

#[cfg(feature = "std")]
impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Self {
        Self::Io(crate::store::Error::new("use a file", cause))
    }
}
