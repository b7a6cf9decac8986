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
//! [`count`] counts the solutions, and [`any`], [`first`] and [`random`] each find one. A [`Board`]
//! holds given queens and blocked squares, and can be completed. [`Queens`] is a rule of the engine
//! that places k queens on any rectangle, and can rank the placements and sample them uniformly.
//! [`Boards`] shows the puzzle as a simple stage. The [manual](crate::guide::queens) explains the fast
//! counter, and how to share a count between machines.

mod board;
mod boards;
mod completion;
mod count;
mod error;
mod find;
mod placements;
mod rule;
mod shard;

pub use board::solution::{MAX_SOLUTION_SIZE, Solution};
pub use board::symmetry::Symmetry;
pub use board::{Board, MAX_BOARD_SIZE, Tile};
pub use boards::Boards;
pub use completion::{Completions, first};
pub use count::fundamental::count_fundamental;
pub use count::{MAX_COUNT_SIZE, count};
pub use error::Error;
pub use find::any::any;
pub use find::local_search::random;
pub use find::row_by_row::{Solutions, solutions};
pub use placements::Placements;
pub use rule::{MAX_RULE_SIDE, Queens, QueensState};
pub use shard::Shard;
pub use shard::record::{ShardRecord, count_shard, merge};
