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
//! With the feature `sliding`, `sliding::play` builds a whole game on this module.
//!
//! # Names in Fran
//!
//! | Fran | Here |
//! |---|---|
//! | `==>`, `suchThat`, `filterE`, `unzipE` | `map`, `filter`, `filter_map`, `unzip` |
//! | `.\|.`, `anyE` | `merge`, `merge_all` |
//! | `withElemE_`, `snapshot`, `switcher` | `with_elements`, `snapshot`, `switcher` |
//! | `arrayE`, `!*` | `route`, `select` |
//! | `constantB`, `stepper`, lifting, `time` | `constant`, `stepper`, `lift`, `lift2`, `lift_all`, `time` |
//! | a recursive definition | `feedback`, and later `close` |
//! | `ImageB` | `Behavior<Picture>` |
//!
//! # What happens in an instant
//!
//! 1. Events occur. Each occurs at most once, which is why `merge` takes a function to combine two
//!    values.
//! 2. Steppers take their new values. A snapshot therefore sees the value from before the instant.
//! 3. Switchers and selections change their source. They followed the old source in this instant.
//! 4. Observers are called.
//!
//! Every node is built from earlier nodes, so a cycle must pass through a stepper, and an instant
//! always ends. For the same reason, a switcher can switch only to events that were created before
//! it.
//!
//! An instant visits only the nodes that are affected, and running a network never makes it larger.
//! Building a network and running an instant both take time roughly proportional to the number of
//! nodes involved. Behaviours can be lifted to any depth without overflowing the stack.
//!
//! If one of your functions panics during `step` and you catch the panic, the rest of that instant
//! is discarded, together with the values that were sent for it. You can then go on using the
//! network. An unclosed feedback loop, a handle from another network and an index out of range are
//! reported as errors.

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
