//! The fewest moves between squares, by formula and by breadth-first search.
//!
//! The board is surrounded by padding as wide as the leap, and a blocked square counts as padding,
//! so a move is one addition and one look-up. If the leap is shorter than 8 and both sides are at
//! least 8, the board is instead cut into 8x8 bitboards. A few shifts then move all the squares of
//! one bitboard at once, and a layer visits only the bitboards that it touches.

pub(super) mod field;
pub(super) mod formula;
mod longest;
mod padded;
mod tiles;
