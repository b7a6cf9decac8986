//! Breadth-first layers on a padded board, for any leap and any shape.

use crate::budget::{Budget, GaveUp};
use crate::grid::Square;
use crate::knight::Board;
use alloc::vec::Vec;
use bitvec::vec::BitVec;
use smallvec::SmallVec;

/// One bit for each square that is yet to be reached. Padding and blocked squares never are, so a
/// move needs no other check.
pub(super) struct Padded {
    unseen: BitVec,
    stride: usize,
    /// Each move that fits on the board: what it adds to an index, to x and to y.
    moves: SmallVec<[(isize, i32, i32); 8]>,
}

impl Padded {
    pub(super) fn new(board: &Board, budget: &Budget) -> Result<Self, GaveUp> {
        let (width, height) = (board.size().width() as usize, board.size().height() as usize);
        let fits = |&(dx, dy): &(i64, i64)| dx.abs() < width as i64 && dy.abs() < height as i64;
        let offsets = board.leap().offsets().filter(fits);
        // The padding after each row also lies before the next. Above and below, the bits just end.
        let stride: usize =
            width + offsets.clone().map(|(dx, _)| dx as isize).max().unwrap_or(0) as usize;
        let moves = offsets
            .map(|(dx, dy)| (dy as isize * stride as isize + dx as isize, dx as i32, dy as i32));
        let words: usize = (stride * height).div_ceil(usize::BITS as usize);
        let mut unseen: BitVec = BitVec::from_vec(budget.filled(0, words)?);
        for (y, row) in unseen.chunks_exact_mut(stride).take(height).enumerate() {
            if y % 4096 == 4095 {
                budget.check()?;
            }
            row[..width].fill(true);
        }
        let mut padded = Self { unseen, stride, moves: moves.collect() };
        board.blocked_squares().for_each(|square| _ = padded.take(square));
        Ok(padded)
    }

    pub(super) fn bytes(&self) -> usize {
        self.unseen.len() / 8
    }

    fn index(&self, square: Square) -> usize {
        square.y() as usize * self.stride + square.x() as usize
    }

    /// Marks a square of the board as reached, and tells whether it was not before.
    pub(super) fn take(&mut self, square: Square) -> bool {
        let index: usize = self.index(square);
        self.unseen.replace(index, false)
    }

    /// Lets a later search reach this square again.
    pub(super) fn put_back(&mut self, square: Square) {
        let index: usize = self.index(square);
        self.unseen.set(index, true);
    }

    /// Takes the unreached squares one move from `from`, and adds them to `next`.
    #[inline]
    pub(super) fn take_moves(&mut self, from: Square, next: &mut Vec<Square>) {
        const BITS: usize = usize::BITS as usize;
        let origin: usize = self.index(from);
        let words: &mut [usize] = self.unseen.as_raw_mut_slice();
        for &(offset, dx, dy) in &self.moves {
            let index: usize = origin.wrapping_add_signed(offset);
            if let Some(word) = words.get_mut(index / BITS)
                && *word >> (index % BITS) & 1 == 1
            {
                *word ^= 1 << (index % BITS);
                next.push(Square::new(
                    from.x().wrapping_add_signed(dx),
                    from.y().wrapping_add_signed(dy),
                ));
            }
        }
    }
}
