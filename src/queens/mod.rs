//! The n queens puzzle: n queens on an n x n board, no two in a row, column or diagonal.
//!
//! ```
//! use stagewise::Budget;
//! use stagewise::queens::{self, Board};
//!
//! let budget = Budget::new();
//! assert_eq!(queens::count(8, &budget)?, 92);
//! assert_eq!(queens::count_fundamental(8, &budget)?, 12);
//! assert_eq!(queens::any(1_000)?.unwrap().size(), 1_000);
//!
//! let puzzle: Board = "..../Q.../..../....".parse()?;
//! assert_eq!(puzzle.complete(&budget)?.unwrap().columns(), [2, 0, 3, 1]);
//! # Ok::<(), queens::Error>(())
//! ```
//!
//! [`Boards`] is the plain form to learn from. The [manual](crate::guide::queens) explains the
//! fast counter, and how to share a count between machines.

mod any;
mod board;
mod board_svg;
mod board_text;
mod boards;
mod completion;
mod count;
mod error;
mod fundamental;
mod local_search;
mod row_by_row;
mod shard;
mod shard_record;
#[cfg(feature = "json")]
mod shard_record_json;
#[cfg(feature = "serde")]
mod shard_record_serde;
mod solution;
mod symmetry;

pub use any::any;
pub use board::{Board, MAX_BOARD_SIZE, Tile};
pub use boards::Boards;
pub use completion::{Completions, first};
pub use count::{MAX_COUNT_SIZE, count};
pub use error::Error;
pub use fundamental::count_fundamental;
pub use local_search::random;
pub use row_by_row::{Solutions, solutions};
pub use shard::Shard;
pub use shard_record::{ShardRecord, count_shard, merge};
pub use solution::{MAX_SOLUTION_SIZE, Solution};
pub use symmetry::Symmetry;
