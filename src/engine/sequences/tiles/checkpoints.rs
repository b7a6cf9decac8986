//! Finds the frame of any tile again, from a few rows and columns that a sweep kept.
//!
//! The kept lines cut a region into a grid of blocks. A block that is larger than a tile is swept
//! when it is needed, and keeps a grid of its own. So the memory is linear in the sequences, and a
//! walk across the table sweeps only a small share of it again.

use super::{Fill, Frame, Region, Tile, Tiling, bytes_of, copied};
use crate::budget::{Budget, GaveUp};
use alloc::vec::Vec;

/// The most blocks along a side of a grid. More would trade memory for time.
const BLOCKS: usize = 16;

pub(crate) struct Checkpoints<C> {
    tiling: Tiling<C>,
    /// The grid of the whole table, and then that of one block of each grid.
    grids: Vec<Grid<C>>,
    /// The cell that was last asked for.
    latest: (usize, usize),
}

struct Grid<C> {
    region: Region,
    /// The height and width of a whole block.
    block: [usize; 2],
    /// The row above each row of blocks, which starts on the region's left edge.
    rows: Vec<C>,
    /// The column to the left of each column of blocks.
    columns: Vec<C>,
}

impl<C: Copy + Send + Sync> Checkpoints<C> {
    /// Does the work of [`Tiling::sweep`] on the frame of a whole table.
    pub(crate) fn sweep<R: Send>(
        tiling: Tiling<C>,
        frame: &mut Frame<C>,
        fill: Fill<'_, C, R>,
        visit: &mut dyn FnMut(R),
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let mut checkpoints = Self { tiling, grids: Vec::new(), latest: (usize::MAX, usize::MAX) };
        checkpoints.push_grid(frame, fill, visit, budget)?;
        Ok(checkpoints)
    }

    pub(crate) fn tiling(&self) -> &Tiling<C> {
        &self.tiling
    }

    /// The frame of the tile that owns a cell, which is in neither the first row nor the first column.
    pub(crate) fn frame_at<R: Send>(
        &mut self,
        (i, j): (usize, usize),
        fill: Fill<'_, C, R>,
        budget: &Budget,
    ) -> Result<Frame<C>, GaveUp> {
        // A walk towards the first cell never needs what lies below or right of where it is.
        let is_walking_back: bool = i <= self.latest.0 && j <= self.latest.1;
        self.latest = (i, j);
        self.grids.retain(|grid| grid.region.owns(i, j));
        loop {
            let grid: &Grid<C> = &self.grids[self.grids.len() - 1];
            let mut frame: Frame<C> = grid.frame_at(i, j, is_walking_back, budget)?;
            if grid.block == self.tiling.shape {
                return Ok(frame);
            }
            self.push_grid(&mut frame, fill, &mut drop, budget)?;
        }
    }

    fn push_grid<R: Send>(
        &mut self,
        frame: &mut Frame<C>,
        fill: Fill<'_, C, R>,
        visit: &mut dyn FnMut(R),
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        let mut tiling: Tiling<C> = self.tiling;
        tiling.other_bytes += self.grids.iter().map(Grid::bytes).sum::<u64>();
        let mut grid: Grid<C> = Grid::new(frame, &tiling, budget)?;
        tiling.other_bytes += grid.bytes();
        let mut keep = |tile: Tile<'_, C>, found: R| {
            grid.keep(&tile);
            visit(found);
        };
        tiling.sweep(frame, fill, &mut keep, budget)?;
        self.grids.push(grid);
        Ok(())
    }
}

impl<C: Copy> Grid<C> {
    fn new(frame: &Frame<C>, tiling: &Tiling<C>, budget: &Budget) -> Result<Self, GaveUp> {
        let (height, width) = (frame.left.len(), frame.top.len());
        let side = |len: usize, tile: usize| len.div_ceil(tile * BLOCKS).max(1) * tile;
        let block: [usize; 2] = [side(height, tiling.shape[0]), side(width, tiling.shape[1])];
        let in_rows: usize = height.div_ceil(block[0]).max(1).saturating_mul(width + 1);
        let in_columns: usize = width.div_ceil(block[1]).max(1).saturating_mul(height);
        let bytes: u64 = bytes_of::<C>(in_rows.saturating_add(in_columns));
        budget.hold_bytes(bytes.saturating_add(tiling.other_bytes + frame.bytes()))?;

        // A sweep passes over the tiles outside a band, so their edges must be right from the start.
        let blank: C = tiling.band.map_or(frame.corner, |band| band.outside);
        let (mut rows, mut columns) =
            (budget.filled(blank, in_rows)?, budget.filled(blank, in_columns)?);
        rows[1..=width].copy_from_slice(&frame.top);
        columns[..height].copy_from_slice(&frame.left);
        for (line, row) in rows.chunks_mut(width + 1).enumerate() {
            row[0] = frame.edge(line * block[0], 0).unwrap_or(blank);
        }
        Ok(Self { region: frame.region.clone(), block, rows, columns })
    }

    /// Copies the last row and column of a filled tile, where they lie between blocks.
    fn keep(&mut self, Tile { region, top, left, .. }: &Tile<'_, C>) {
        let (height, width) = (self.region.rows.len(), self.region.columns.len());
        let bottom: usize = region.rows.end - self.region.rows.start;
        let right: usize = region.columns.end - self.region.columns.start;
        if bottom < height && bottom.is_multiple_of(self.block[0]) {
            let end: usize = bottom / self.block[0] * (width + 1) + 1 + right;
            self.rows[end - top.len()..end].copy_from_slice(top);
        }
        if right < width && right.is_multiple_of(self.block[1]) {
            let end: usize = right / self.block[1] * height + bottom;
            self.columns[end - left.len()..end].copy_from_slice(left);
        }
    }

    /// The frame of the block that owns a cell. A trimmed one ends at that cell.
    fn frame_at(
        &self,
        i: usize,
        j: usize,
        trim: bool,
        budget: &Budget,
    ) -> Result<Frame<C>, GaveUp> {
        let Region { rows, columns } = &self.region;
        let down: usize = (i - 1 - rows.start) / self.block[0];
        let across: usize = (j - 1 - columns.start) / self.block[1];
        let top: usize = rows.start + down * self.block[0];
        let left: usize = columns.start + across * self.block[1];
        let whole = (rows.end.min(top + self.block[0]), columns.end.min(left + self.block[1]));
        let (bottom, right): (usize, usize) = if trim { (i, j) } else { whole };
        let row: &[C] = &self.rows[down * (columns.len() + 1) + across * self.block[1]..];
        let column: &[C] = &self.columns[across * rows.len() + down * self.block[0]..];
        Ok(Frame {
            region: Region { rows: top..bottom, columns: left..right },
            corner: row[0],
            top: copied(&row[1..=right - left], budget)?,
            left: copied(&column[..bottom - top], budget)?,
        })
    }

    fn bytes(&self) -> u64 {
        bytes_of::<C>(self.rows.len() + self.columns.len())
    }
}
