//! Positions and moves as text.

mod lines;
mod moves;
mod notes;
mod position;
pub(super) mod puzzle;
mod rows;
