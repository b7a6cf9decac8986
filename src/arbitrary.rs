//! Generators of valid values for `quickcheck`, behind the feature of that name.

use crate::keypad::Key;
use crate::knight::chessboard::ChessSquare;
use crate::{Leap, Size, Square, queens};
use alloc::vec::Vec;
use quickcheck::{Arbitrary, Gen};

fn below(g: &mut Gen, bound: usize) -> u32 {
    (u64::arbitrary(g) % bound.clamp(1, 1 << 30) as u64) as u32
}

/// A number below the generator's size.
fn small(g: &mut Gen) -> u32 {
    below(g, g.size())
}

impl Arbitrary for Square {
    fn arbitrary(g: &mut Gen) -> Self {
        Self::new(small(g), small(g))
    }
}

impl Arbitrary for Size {
    fn arbitrary(g: &mut Gen) -> Self {
        Self::at_least_one(small(g) + 1, small(g) + 1)
    }
}

impl Arbitrary for Leap {
    fn arbitrary(g: &mut Gen) -> Self {
        Self::new(small(g), small(g)).unwrap_or(Self::KNIGHT)
    }
}

impl Arbitrary for Key {
    fn arbitrary(g: &mut Gen) -> Self {
        Self::ALL[below(g, Self::ALL.len()) as usize]
    }
}

impl Arbitrary for ChessSquare {
    fn arbitrary(g: &mut Gen) -> Self {
        Self::from_number(below(g, 64) as u8 + 1).expect("the number is from 1 to 64")
    }
}

impl Arbitrary for queens::Board {
    fn arbitrary(g: &mut Gen) -> Self {
        let size: u32 = below(g, g.size().min(queens::MAX_BOARD_SIZE as usize)) + 1;
        let mut board = Self::new(size).expect("the size is within the limit");
        for _ in 0..small(g) {
            let safe: Vec<Square> = board.safe_squares().collect();
            let Some(&square) = g.choose(&safe) else { break };
            let changed = if below(g, 4) == 0 { board.place(square) } else { board.block(square) };
            changed.expect("a safe square takes a queen or a block");
        }
        board
    }
}
