//! Functional reactive programming with events, behaviours and pictures, modelled on Conal
//! Elliott's Fran.
//!
//! An [`Event`] occurs at certain instants, each time with a value. A [`Behavior`] has a value at
//! all times. A [`Network`] owns both kinds: you build it once, and then run it one instant at a
//! time.
//!
//! ```
//! use stagewise::reactive::Network;
//!
//! let mut network = Network::new();
//! let deposits = network.input::<u32>();
//! let (balance, feedback) = network.feedback(0);
//! let sums = network.snapshot(deposits.event(), balance, |deposit, before| before + deposit)?;
//! network.close(feedback, sums)?;
//!
//! for (time, deposit) in [(0.0, 5), (1.5, 7)] {
//!     network.send(deposits, deposit)?;
//!     network.step(time)?;
//! }
//! assert_eq!(network.sample(balance)?, 12);
//! # Ok::<(), stagewise::reactive::Error>(())
//! ```
//!
//! The [manual](crate::guide::reactive) says exactly what happens in an instant, and
//! With the feature `sliding`, `sliding::play` builds a whole game on this module.

#![doc(alias("FRP", "Fran", "functional reactive programming"))]

mod behaviors;
mod error;
mod events;
mod handles;
mod instant;
mod lifted;
mod network;
mod parts;
mod picture;
mod switches;

pub use error::Error;
pub use handles::{Behavior, Event, Feedback, Input};
pub use network::Network;
pub use picture::{Color, Image, Mark, Paint, Picture, Rect};
