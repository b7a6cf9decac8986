//! Weights, and the questions about chances: trellises, chains, decisions and words.

#[path = "../support/mod.rs"]
mod support;

mod fractions;
mod laws;
mod numbers;
mod prob;
mod tallies;
mod traits;
mod trellis;
