//! Solves, shuffles and plays the Fifteen Puzzle, on a board of any size and with any goal.
//!
//! ```
//! use stagewise::Budget;
//! use stagewise::sliding::{Goal, Position, Solver, Tables};
//!
//! let start: Position = "7 8 0/6 5 4/1 2 3".parse()?;
//! let solver = Solver::new(Goal::BlankLast.position(start.size())?, Tables::Compact);
//! let moves = solver.solve(&start, &Budget::new())?.unwrap();
//! assert_eq!(moves.len(), 26);
//! assert_eq!(&start.after(&moves)?, solver.goal());
//! # Ok::<(), stagewise::sliding::Error>(())
//! ```
//!
//! Use a [`Solver`] for a shortest solution, and [`solve_fast`] for a longer one on a board that is
//! too large for that. [`Slides`] describes the puzzle as a rule for the engine, and [`play`] turns
//! it into an interactive game. The [manual](crate::guide::sliding) explains the algorithms.
//!
//! A [`Direction`] always describes the motion of the *tile*, and not that of the blank.

#![doc(alias("15-puzzle", "15 puzzle", "8-puzzle", "n-puzzle", "fifteen puzzle", "taquin"))]

mod error;
mod moves;
pub mod play;
mod position;
mod solve;
mod text;

pub use error::Error;
pub use moves::direction::Direction;
pub use moves::{Mover, Moves};
pub use position::goal::Goal;
pub use position::{MAX_SIDE, Position, Slides};
pub use solve::fast::solve_fast;
pub use solve::optimal::{Solver, Tables};
pub use text::puzzle::Puzzle;
