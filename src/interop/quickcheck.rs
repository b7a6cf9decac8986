//! Generators of valid values for `quickcheck`.

use crate::grid::{Leap, Size, Square};
use crate::keypad::{Key, KeySet};
use crate::knight::chessboard::{Bitboard, ChessSquare};
use crate::sliding::{Direction, Moves, Position};
use crate::{housie, knight, queens};
use alloc::vec::Vec;
use core::convert::Infallible;
use quickcheck::{Arbitrary, Gen};
use rand_core::{TryRng, utils};

/// Lets the crate's own fair draws use a generator of `quickcheck`.
struct Draws<'a>(&'a mut Gen);

impl TryRng for Draws<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        // Arbitrary integers favour their extremes, and arbitrary bits do not.
        Ok((0..32).fold(0, |word, _| word << 1 | u32::from(bool::arbitrary(self.0))))
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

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

impl Arbitrary for KeySet {
    fn arbitrary(g: &mut Gen) -> Self {
        Self::FULL.iter().filter(|_| bool::arbitrary(g)).collect()
    }
}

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

/// A size whose area is about the generator's size.
fn small_size(g: &mut Gen) -> Size {
    let longest: usize = g.size().isqrt().min(100) + 1;
    Size::at_least_one(below(g, longest) + 1, below(g, longest) + 1)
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

fn dealer(g: &mut Gen) -> housie::Dealer {
    let is_classic = bool::arbitrary(g);
    housie::Dealer::new(if is_classic { housie::Columns::Classic } else { housie::Columns::Tens })
}

impl Arbitrary for housie::Ticket {
    fn arbitrary(g: &mut Gen) -> Self {
        dealer(g).ticket(&mut Draws(g))
    }
}

impl Arbitrary for housie::Book {
    fn arbitrary(g: &mut Gen) -> Self {
        dealer(g).book(&mut Draws(g))
    }
}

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
