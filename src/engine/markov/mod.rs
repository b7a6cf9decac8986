//! Markov chains, and decisions against chance.

mod chain;
mod decisions;

pub use chain::{Absorption, ExpectedRewards};
pub use decisions::{Actions, DecisionProcess, Policy, decision_process};
