//! Fills the tiles of a region by anti-diagonals, whose tiles can run on different threads.

use super::{Band, Frame, Region, Tile, bytes_of};
use crate::budget::{Budget, GaveUp};
use crate::parallel;
use alloc::vec::Vec;
use core::ops::Range;

/// Fills a tile, and says what it found there.
pub(crate) type Fill<'a, C, R> = &'a (dyn Fn(Tile<'_, C>) -> Result<R, GaveUp> + Sync);

/// With fewer cells than this on an anti-diagonal of tiles, waking threads costs more than it saves.
const FEWEST_SHARED_CELLS: u64 = 1 << 20;

/// How a table is cut up.
#[derive(Clone, Copy)]
pub(crate) struct Tiling<C> {
    /// The height and width of a whole tile.
    pub(crate) shape: [usize; 2],
    pub(crate) band: Option<Band<C>>,
    /// What one thread holds while it fills a tile.
    pub(crate) tile_bytes: u64,
    /// What the call holds beside the frame that is being swept.
    pub(crate) other_bytes: u64,
}

impl<C: Copy + Send + Sync> Tiling<C> {
    /// Fills a frame as if it were one tile. `visit` sees each tile once it is filled, after every
    /// tile that it depends on, and in the same order on any number of threads.
    pub(crate) fn sweep<R: Send>(
        &self,
        frame: &mut Frame<C>,
        fill: Fill<'_, C, R>,
        visit: &mut dyn FnMut(Tile<'_, C>, R),
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        let [height, width] = self.shape;
        let (down, across) = (frame.left.len().div_ceil(height), frame.top.len().div_ceil(width));
        if down == 0 || across == 0 {
            return budget.check();
        }
        let threads: usize = if down.min(across) > 1 { parallel::threads() } else { 1 };
        let working: u64 = self.tile_bytes.saturating_mul(threads.min(down).min(across) as u64);
        budget.hold_bytes(self.other_bytes + frame.bytes() + bytes_of::<C>(down) + working)?;

        // For each row of tiles, the corner of the next tile in it.
        let mut corners: Vec<C> = budget.reserved(down)?;
        corners.push(frame.corner);
        corners.extend((1..down).map(|row| frame.left[row * height - 1]));

        let is_whole_table: bool = frame.region.rows.start == 0 && frame.region.columns.start == 0;
        let (total, mut done): (u64, u64) = (self.cells_in(&frame.region), 0);
        for diagonal in 0..down + across - 1 {
            let mut rows: Range<usize> =
                (diagonal + 1).saturating_sub(across)..down.min(diagonal + 1);
            if let Some(band) = &self.band {
                let touched: Range<usize> = band.tile_rows_at(&frame.region, self.shape, diagonal);
                rows = rows.start.max(touched.start)..rows.end.min(touched.end);
            }
            if rows.is_empty() {
                continue;
            }
            let mut tiles: Vec<Tile<'_, C>> = budget.reserved(rows.len())?;
            tiles.extend(self.tiles(frame, &mut corners, diagonal, rows));
            let cells: u64 = tiles.iter().map(|tile| self.cells_in(&tile.region)).sum();
            budget.spend(cells)?;

            let fill_one = |tile: &mut Tile<'_, C>| {
                budget.check()?;
                let region: Region = tile.region.clone();
                fill(Tile { region, corner: tile.corner, top: tile.top, left: tile.left })
            };
            let found: Vec<Result<R, GaveUp>> = if threads > 1 && cells >= FEWEST_SHARED_CELLS {
                parallel::map(tiles.iter_mut(), fill_one)
            } else {
                tiles.iter_mut().map(fill_one).collect()
            };
            for (tile, found) in tiles.into_iter().zip(found) {
                visit(tile, found?);
            }
            done += cells;
            if is_whole_table {
                budget.report(done, total);
            }
        }
        Ok(())
    }

    /// Lends the tiles in `rows` of one anti-diagonal their edges, and moves their corners on.
    fn tiles<'a>(
        &self,
        Frame { region, top, left, .. }: &'a mut Frame<C>,
        corners: &mut [C],
        diagonal: usize,
        rows: Range<usize>,
    ) -> impl Iterator<Item = Tile<'a, C>> {
        let [height, width] = self.shape;
        let tops = top.chunks_mut(width).take(diagonal - rows.start + 1).rev();
        let lefts = left.chunks_mut(height).skip(rows.start);
        rows.zip(tops.zip(lefts)).map(move |(row, (top, left))| {
            let i: usize = region.rows.start + row * height;
            let j: usize = region.columns.start + (diagonal - row) * width;
            let region = Region { rows: i..i + left.len(), columns: j..j + top.len() };
            let corner: C = core::mem::replace(&mut corners[row], top[top.len() - 1]);
            Tile { region, corner, top, left }
        })
    }

    pub(crate) fn cells_in(&self, region: &Region) -> u64 {
        match &self.band {
            Some(band) => band.cells_in(region),
            None => (region.rows.len() as u64).saturating_mul(region.columns.len() as u64),
        }
    }
}
