//! The linear equations of a Markov chain, for one set of states that all reach each other.

mod block;
mod elimination;
mod iteration;
mod rescaling;
mod solver;

pub(super) use block::{Block, Unknown};
pub(super) use rescaling::{NOISE, Wish};
pub(super) use solver::{FEW_STATES, Solver};
