//! The n queens puzzle: n queens on an n x n board, no two in a row, column or diagonal.

mod board;
mod board_text;
mod boards;
mod error;
mod row_by_row;
mod solution;

pub use board::{Board, MAX_BOARD_SIZE, Tile};
pub use boards::Boards;
pub use error::Error;
pub use row_by_row::{Solutions, count, first, solutions};
pub use solution::Solution;
