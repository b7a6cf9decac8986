//! A table over two sequences, cut into tiles that need only the edges above and left of them.
//!
//! Cell `(i, j)` stands for the first `i` elements of one sequence and the first `j` of the other.
//! What fills a tile is the caller's affair, so `wavefront` and `align` share everything here.

mod band;
mod checkpoints;
mod sweep;

pub(crate) use band::Band;
pub(crate) use checkpoints::Checkpoints;
pub(crate) use sweep::{Fill, Tiling};

use crate::budget::{Budget, GaveUp};
use alloc::vec::Vec;
use core::ops::Range;

/// A range of elements of each sequence, and so the cells whose prefixes end with those elements.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    pub(crate) rows: Range<usize>,
    pub(crate) columns: Range<usize>,
}

impl Region {
    /// Whether the cell is one of the region's own, whose neighbours are in it or on its edges.
    #[inline]
    pub(crate) fn owns(&self, i: usize, j: usize) -> bool {
        self.rows.contains(&i.wrapping_sub(1)) && self.columns.contains(&j.wrapping_sub(1))
    }
}

/// A region with the cells just above and left of it, which are all that it depends on.
pub(crate) struct Frame<C> {
    pub(crate) region: Region,
    pub(crate) corner: C,
    pub(crate) top: Vec<C>,
    pub(crate) left: Vec<C>,
}

/// A borrowed [`Frame`]. To fill it is to replace `top` by its last row and `left` by its last column.
pub(crate) struct Tile<'a, C> {
    pub(crate) region: Region,
    pub(crate) corner: C,
    pub(crate) top: &'a mut [C],
    pub(crate) left: &'a mut [C],
}

impl<C: Copy> Frame<C> {
    /// The frame of a whole table, whose first row and column come from `border`.
    pub(crate) fn whole(
        [height, width]: [usize; 2],
        border: impl Fn(usize, usize) -> C,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        budget.hold_bytes(bytes_of::<C>(height.saturating_add(width)))?;
        let (mut top, mut left) = (budget.reserved(width)?, budget.reserved(height)?);
        top.extend((0..width).map(|j| border(0, j + 1)));
        left.extend((0..height).map(|i| border(i + 1, 0)));
        let region = Region { rows: 0..height, columns: 0..width };
        Ok(Self { region, corner: border(0, 0), top, left })
    }

    pub(crate) fn as_tile(&mut self) -> Tile<'_, C> {
        let region: Region = self.region.clone();
        Tile { region, corner: self.corner, top: &mut self.top, left: &mut self.left }
    }

    /// The cell of an edge, by its place within the frame. The region's own cells give `None`.
    #[inline]
    pub(crate) fn edge(&self, row: usize, column: usize) -> Option<C> {
        match (row, column) {
            (0, 0) => Some(self.corner),
            (0, _) => Some(self.top[column - 1]),
            (_, 0) => Some(self.left[row - 1]),
            _ => None,
        }
    }

    fn bytes(&self) -> u64 {
        bytes_of::<C>(self.top.len() + self.left.len())
    }
}

impl<C: Copy> Tile<'_, C> {
    pub(crate) fn to_frame(&self, budget: &Budget) -> Result<Frame<C>, GaveUp> {
        let (top, left) = (copied(self.top, budget)?, copied(self.left, budget)?);
        Ok(Frame { region: self.region.clone(), corner: self.corner, top, left })
    }
}

/// A cell counts as a byte at least, so that a budget also bounds a table of empty values.
pub(crate) fn bytes_of<C>(cells: usize) -> u64 {
    (cells as u64).saturating_mul(size_of::<C>().max(1) as u64)
}

fn copied<C: Copy>(cells: &[C], budget: &Budget) -> Result<Vec<C>, GaveUp> {
    let mut copy: Vec<C> = budget.reserved(cells.len())?;
    copy.extend_from_slice(cells);
    Ok(copy)
}
