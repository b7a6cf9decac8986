//! Directions, moves and positions.

use super::{Draws, below, small_size};
use crate::grid::Size;
use crate::sliding::{Direction, Moves, Position};
use alloc::vec::Vec;
use quickcheck::{Arbitrary, Gen};

impl Arbitrary for Direction {
    fn arbitrary(g: &mut Gen) -> Self {
        Self::ALL[below(g, Self::ALL.len()) as usize]
    }
}

impl Arbitrary for Moves {
    fn arbitrary(g: &mut Gen) -> Self {
        Vec::arbitrary(g).into()
    }
}

/// Any arrangement of the tiles, solvable or not.
impl Arbitrary for Position {
    fn arbitrary(g: &mut Gen) -> Self {
        let size: Size = small_size(g);
        let mut tiles: Vec<u32> = (0..size.area() as u32).collect();
        crate::random::shuffle(&mut Draws(g), &mut tiles);
        Self::new(size, tiles).expect("each tile comes once")
    }
}
