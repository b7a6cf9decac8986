//! Weights, and the questions about chances: trellises, chains, decisions and words.

#[path = "../support/mod.rs"]
mod support;

mod chains;
mod decisions;
mod fractions;
mod games;
mod hard_models;
mod laws;
mod numbers;
mod policies;
mod prob;
mod recurrences;
mod tallies;
mod traits;
mod trellis;
mod words;
