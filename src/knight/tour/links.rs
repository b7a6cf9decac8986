//! Paths and cycles on a board, as the moves that each square is linked by.

use crate::budget::{Budget, GaveUp};
use crate::grid::{Leap, Size, Square};
use alloc::vec::Vec;

/// Way `i` and way `7 - i` are opposites.
const WAYS: [(i64, i64); 8] = Leap::KNIGHT.eight_ways();

/// For each square, one bit for each knight's move that is part of the tour.
pub(super) struct Links {
    size: Size,
    ways: Vec<u8>,
}

impl Links {
    pub(super) fn new(size: Size, budget: &Budget) -> Result<Self, GaveUp> {
        Ok(Self { size, ways: budget.filled(0, size.area() as usize)? })
    }

    /// Links two squares, or parts them if they were linked. Nothing happens unless they are a
    /// knight's move apart.
    pub(super) fn toggle(&mut self, a: Square, b: Square) {
        let offset = (i64::from(b.x()) - i64::from(a.x()), i64::from(b.y()) - i64::from(a.y()));
        if let Some(way) = WAYS.iter().position(|&way| way == offset) {
            self.ways[self.size.index(a)] ^= 1 << way;
            self.ways[self.size.index(b)] ^= 1 << (7 - way);
        }
    }

    /// Parts `square` from one of the squares that it is linked to, and gives that one.
    pub(super) fn cut(&mut self, square: Square) -> Option<Square> {
        let way: usize = self.ways[self.size.index(square)].trailing_zeros() as usize;
        square.offset(*WAYS.get(way)?).inspect(|&other| self.toggle(square, other))
    }

    /// Copies a block's links, with its bottom left square on `corner`.
    pub(super) fn paste(&mut self, block: &Self, corner: Square) {
        let rows = self.ways[self.size.index(corner)..].chunks_mut(self.size.width() as usize);
        for (row, block_row) in rows.zip(block.ways.chunks(block.size.width() as usize)) {
            row[..block_row.len()].copy_from_slice(block_row);
        }
    }

    /// Follows the links from `start` through every square, each given to `orient`.
    pub(super) fn trace(
        &self,
        start: Square,
        orient: impl Fn(Square) -> Square,
        budget: &Budget,
    ) -> Result<Vec<Square>, GaveUp> {
        let offsets: [isize; 8] =
            WAYS.map(|(dx, dy)| (dy * i64::from(self.size.width()) + dx) as isize);
        let mut squares: Vec<Square> = budget.reserved(self.ways.len())?;
        let (mut square, mut index, mut way_back): (Square, usize, u8) =
            (start, self.size.index(start), 0);
        while squares.len() < self.ways.len() {
            budget.check()?;
            let run: usize = (self.ways.len() - squares.len()).min(1 << 16);
            squares.extend((0..run).map(|_| {
                let here: Square = square;
                // At the end of an open tour no way is left, and the move that follows is never used.
                let way: usize = (self.ways[index] & !way_back).trailing_zeros() as usize % 8;
                let (dx, dy) = (WAYS[way].0 as u32, WAYS[way].1 as u32);
                square = Square::new(here.x().wrapping_add(dx), here.y().wrapping_add(dy));
                (index, way_back) = (index.wrapping_add_signed(offsets[way]), 0x80 >> way);
                orient(here)
            }));
        }
        Ok(squares)
    }
}
