//! The fewest moves between squares, by formula and by breadth-first search.

pub(super) mod field;
pub(super) mod formula;
mod longest;
mod padded;
mod tiles;
