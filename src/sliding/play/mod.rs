//! The puzzle as an interactive game, built from events and behaviours as in Conal Elliott's
//! *A "Fifteen Puzzle" in Fran*.
//!
//! It has three parts, and you can replace any one of them:
//!
//! | Part | From | To | Made by |
//! |---|---|---|---|
//! | input | keys and time | requested directions | [`Controls`] |
//! | model | requested directions | where each piece is | [`Model`] |
//! | picture | where each piece is | a picture at each time | [`Model::picture`] |
//!
//! [`Game`] joins the three, for a front end that only sends keys and draws frames:
//!
//! ```
//! # #[cfg(feature = "seed")] {
//! use stagewise::Seed;
//! use stagewise::sliding::Direction;
//! use stagewise::sliding::play::{Game, Key, numbered_pieces};
//!
//! let (start, goal) = ("1 0/3 2".parse().unwrap(), "1 2/3 0".parse().unwrap());
//! let mut game = Game::new(start, goal, Seed::new("").rng(), numbered_pieces).unwrap();
//! game.press(Key::Arrow(Direction::Up), 0.0).unwrap();
//! assert!(game.is_solved());
//!
//! game.advance(0.05).unwrap(); // The tile is still gliding.
//! assert!(game.picture().to_svg(game.view()).starts_with("<svg"));
//! # }
//! ```
//!
//! Time is measured in seconds. In a picture, each cell is one unit wide and (0, 0) is the top left
//! corner, so y increases downwards. The y of a [`Square`](crate::Square) increases upwards.
//!
//! Three things differ from Elliott's paper on purpose. Pieces have the right shape on a board that
//! is not square, fifteen pieces get fifteen pictures, and each press of `r` gives new random
//! moves.

#[cfg(feature = "std")]
mod adviser;
mod controls;
mod game;
mod model;
mod pieces;

#[cfg(feature = "std")]
pub use adviser::{Advice, Adviser};
pub use controls::{Controls, Key, Mode};
pub use game::Game;
pub use model::{Model, Piece};
pub use pieces::{cropped_pieces, numbered_pieces};
