//! The cells near the main diagonal.

use super::Region;
use core::ops::Range;

/// The cells `(i, j)` with `i - below <= j <= i + above`. Every other cell holds `outside`.
#[derive(Clone, Copy)]
pub(crate) struct Band<C> {
    below: usize,
    above: usize,
    pub(crate) outside: C,
}

impl<C> Band<C> {
    /// The cells within `radius` of the diagonals through the first and last cells, or between them.
    pub(crate) fn new([height, width]: [usize; 2], radius: usize, outside: C) -> Self {
        let below: usize = height.saturating_sub(width).saturating_add(radius).min(height);
        let above: usize = width.saturating_sub(height).saturating_add(radius).min(width);
        Self { below, above, outside }
    }

    pub(crate) fn contains(&self, i: usize, j: usize) -> bool {
        i.saturating_sub(j) <= self.below && j.saturating_sub(i) <= self.above
    }

    /// The values of `i` in the band on the anti-diagonal where `i + j` is `sum`.
    #[inline(always)]
    pub(crate) fn rows_at(&self, sum: usize) -> Range<usize> {
        sum.saturating_sub(self.above).div_ceil(2)..sum.midpoint(self.below) + 1
    }

    /// The rows of the tiles on one anti-diagonal of tiles that touch the band, if only with an edge.
    pub(crate) fn tile_rows_at(
        &self,
        region: &Region,
        [height, width]: [usize; 2],
        diagonal: usize,
    ) -> Range<usize> {
        let (top, left) = (region.rows.start as i64, region.columns.start as i64);
        let (height, width) = (height as i64, width as i64);
        // This is `j - i` at the corner of the tile in row 0, and each row takes `stride` from it.
        let (offset, stride) = (left - top + diagonal as i64 * width, height + width);
        let first: i64 = (offset - height - self.above as i64 + stride - 1).div_euclid(stride);
        let last: i64 = (offset + width + self.below as i64).div_euclid(stride);
        first.max(0) as usize..(last + 1).max(0) as usize
    }

    pub(crate) fn cells_in(&self, Region { rows, columns }: &Region) -> u64 {
        let cells_of_row = |row: usize| {
            let end: usize = row.saturating_add(self.above + 1).min(columns.end);
            end.saturating_sub(row.saturating_sub(self.below).max(columns.start)) as u64
        };
        rows.clone().map(cells_of_row).sum()
    }
}
