//! Positions and moves as text.

mod lines;
mod moves;
mod position;
mod rows;
