//! Boards for any leaper, and the squares of the chessboard.

use super::{below, small_size};
use crate::grid::Leap;
use crate::knight;
use crate::knight::chessboard::{Bitboard, ChessSquare};
use quickcheck::{Arbitrary, Gen};

impl Arbitrary for Bitboard {
    fn arbitrary(g: &mut Gen) -> Self {
        Self::FULL.iter().filter(|_| bool::arbitrary(g)).collect()
    }
}

impl Arbitrary for ChessSquare {
    fn arbitrary(g: &mut Gen) -> Self {
        Self::from_number(below(g, 64) as u8 + 1).expect("the number is from 1 to 64")
    }
}

impl Arbitrary for knight::Board {
    fn arbitrary(g: &mut Gen) -> Self {
        let leap: Leap = Leap::new(below(g, 4), below(g, 4)).unwrap_or(Leap::KNIGHT);
        let mut board = Self::new(small_size(g)).expect("the size is small").with_leap(leap);
        for square in board.size().squares().filter(|_| below(g, 5) == 0) {
            board.block(square).expect("the square is on the board");
        }
        board
    }
}
