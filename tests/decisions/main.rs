//! Decision processes and games, against every policy and against published values.

#[path = "../support/mod.rs"]
mod support;

mod games;
mod hard_models;
mod policies;
mod processes;
