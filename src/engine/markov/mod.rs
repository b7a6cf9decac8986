//! Markov chains, decisions against chance, and games.

mod chain;
mod decisions;
mod linear;
mod retrograde;

pub use chain::{Absorption, ExpectedRewards};
pub use decisions::{Actions, DecisionProcess, Policy, decision_process};
pub use retrograde::{Outcome, SolvedGame, retrograde};
