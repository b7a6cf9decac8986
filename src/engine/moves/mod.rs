//! How the engine asks any kind of rule for its moves, and the graph that asking them all gives.

mod absorbing;
mod any_rule;
mod components;
mod converted;
mod explored;
mod origin;
mod step;
mod timed;

pub use absorbing::Absorbing;
#[cfg(feature = "checkpoint")]
pub(super) use any_rule::Captures;
pub(super) use any_rule::Sealed;
pub use any_rule::{AnyRule, Steady};
pub(super) use components::Components;
#[cfg(feature = "rayon")]
pub(super) use converted::ToPossible;
pub(super) use converted::{Converted, ToScore, ToWide, Widened};
pub(super) use explored::{Explored, Recorder};
pub(super) use origin::{Found, Origin};
pub(super) use step::{Move, Step, at_hand, extended};
