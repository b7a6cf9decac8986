//! What can be told of a process from its moves alone, without their chances.

mod attractor;
mod endless;
mod loops;
mod moves;

pub(super) use attractor::Attractor;
pub(super) use endless::{Endless, surely_paid};
pub(super) use loops::Loops;
pub(super) use moves::Graph;
