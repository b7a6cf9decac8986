//! Walks and tours of a knight, or any leaper, on a board of any size with blocked squares.
//!
//! ```
//! use stagewise::{Budget, Square};
//! use stagewise::knight::Board;
//!
//! let (board, budget) = (Board::new("8x8".parse()?)?, Budget::new());
//! let (a1, h8): (Square, Square) = ("a1".parse()?, "h8".parse()?);
//!
//! assert_eq!(board.distance(a1, h8, &budget)?, Some(6));
//! assert_eq!(board.count_shortest_walks(a1, h8, &budget)?, 108_u32.into());
//!
//! let tour = board.closed_tour(Some(a1), &budget)?.into_walk().unwrap();
//! assert_eq!(tour.squares().len(), 64);
//! println!("{}", board.draw(tour.squares())?);
//! # Ok::<(), stagewise::knight::Error>(())
//! ```
//!
//! Everything starts from a [`Board`]. For the 8x8 board alone, [`chessboard`] has tables built at
//! compile time. The [manual](crate::guide::knight) explains the methods.

mod board;
pub mod chessboard;
mod distance;
mod error;
mod tour;
mod walk;

pub use board::drawing::Drawing;
pub use board::{Board, MAX_SQUARES};
pub use distance::field::DistanceField;
pub use distance::formula::infinite_distance;
pub use error::Error;
pub use tour::{NoTour, Tour, TourKind};
pub use walk::Walk;
