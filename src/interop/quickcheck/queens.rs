//! Boards with some queens and blocked squares.

use super::{below, small};
use crate::grid::Square;
use crate::queens;
use alloc::vec::Vec;
use quickcheck::{Arbitrary, Gen};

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
