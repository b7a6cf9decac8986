//! Weights, and the questions about chances: trellises, chains and words.

#[path = "../support/mod.rs"]
mod support;

mod chains;
mod fractions;
mod laws;
mod prob;
mod recurrences;
mod tallies;
mod traits;
mod trellis;
mod words;
