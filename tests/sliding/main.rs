//! The sliding puzzle.

#[path = "../support/mod.rs"]
mod support;

mod play;
mod position;
mod solve;
