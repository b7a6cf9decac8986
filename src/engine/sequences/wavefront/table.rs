//! A table that fills a tile again when one of its cells is asked for.

use super::kernel::tile_height;
use super::{Near, Wavefront};
use crate::budget::{Budget, GaveUp};
use crate::cpu::Planes;
use crate::engine::sequences::tiles::{Checkpoints, Frame, Tile, Tiling, bytes_of};
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

/// The cells of a [`Wavefront`], for a walk back from any of them. [`Wavefront::table`] makes one.
///
/// It keeps a few dozen rows and columns and one tile, so its memory is linear in the sequences. A
/// cell outside that tile costs the work of filling another, which the table's budget pays for. A
/// walk towards the first cell is therefore cheap, and reading a large table row by row is not.
///
/// ```
/// use stagewise::{Budget, wavefront};
///
/// // A longest common subsequence.
/// let (a, b) = (b"stagewise", b"strategies");
/// let budget = Budget::new();
/// let mut table = wavefront(a, b, |_, _| 0_u32, |x, y, near| {
///     if x == y { near.diagonal + 1 } else { near.up.max(near.left) }
/// })
/// .table(&budget)?;
///
/// let (mut i, mut j, mut common) = (a.len(), b.len(), Vec::new());
/// while table.get(i, j)? > 0 {
///     let near = table.near(i, j)?;
///     if a[i - 1] == b[j - 1] {
///         common.insert(0, a[i - 1]);
///         (i, j) = (i - 1, j - 1);
///     } else if near.up >= near.left {
///         i -= 1;
///     } else {
///         j -= 1;
///     }
/// }
/// assert_eq!(common, b"stages");
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
pub struct WavefrontTable<'a, A, B, C, E, F> {
    wavefront: Wavefront<'a, A, B, C, E, F>,
    budget: &'a Budget,
    checkpoints: Checkpoints<C>,
    /// The frame of the tile that `cells` holds.
    frame: Option<Frame<C>>,
    /// The anti-diagonals of that tile, one after another, without the cells outside the band.
    cells: Vec<C>,
    /// For each anti-diagonal, the row of its first cell and the place of that in `cells`.
    starts: Vec<(usize, usize)>,
}

impl<'a, A, B, C, E, F> WavefrontTable<'a, A, B, C, E, F>
where
    A: Sync,
    B: Sync,
    C: Copy + Send + Sync,
    E: Fn(usize, usize) -> C,
    F: Fn(&A, &B, Near<C>) -> C + Sync,
{
    pub(super) fn new(
        wavefront: Wavefront<'a, A, B, C, E, F>,
        budget: &'a Budget,
    ) -> Result<Self, GaveUp> {
        let side: usize = tile_height::<C>().min(512);
        let [height, width] = wavefront.lens().map(|len| len.min(side));
        let mut tiling: Tiling<C> = wavefront.tiling([side, side]);
        tiling.other_bytes = bytes_of::<C>(height * width + 2 * (height + width))
            + bytes_of::<(usize, usize)>(height + width);
        let kernel = &wavefront.kernel;
        let fill = |tile: Tile<'_, C>| kernel.fill(tile, None, budget);
        let mut frame: Frame<C> = wavefront.frame(budget)?;
        let checkpoints = Checkpoints::sweep(tiling, &mut frame, &fill, &mut drop, budget)?;
        let (cells, starts) = (budget.reserved(height * width)?, budget.reserved(height + width)?);
        Ok(Self { wavefront, budget, checkpoints, frame: None, cells, starts })
    }

    /// Returns the cell for the first `i` elements of `a` and the first `j` of `b`.
    ///
    /// # Errors
    ///
    /// The budget runs out, or there is [no such cell](GaveUp::OutsideTable).
    pub fn get(&mut self, i: usize, j: usize) -> Result<C, GaveUp> {
        let [height, width] = self.wavefront.lens();
        if i > height || j > width {
            return Err(GaveUp::OutsideTable);
        }
        if i == 0 || j == 0 || !self.wavefront.is_in_band(i, j) {
            return Ok(self.wavefront.given(i, j));
        }
        if let Some(cell) = self.held(i, j) {
            return Ok(cell);
        }
        self.hold_tile_of(i, j)?;
        self.held(i, j).ok_or(GaveUp::OutsideTable)
    }

    /// Returns the three neighbours that the cell function was given for a cell.
    ///
    /// # Errors
    ///
    /// As for [`get`](Self::get). The cells of the first row and column have no neighbours.
    pub fn near(&mut self, i: usize, j: usize) -> Result<Near<C>, GaveUp> {
        let [height, width] = self.wavefront.lens();
        if !(1..=height).contains(&i) || !(1..=width).contains(&j) {
            return Err(GaveUp::OutsideTable);
        }
        // The tile that owns a cell has all of its neighbours, so they cost one filling at most.
        self.hold_tile_of(i, j)?;
        let (diagonal, up) = (self.get(i - 1, j - 1)?, self.get(i - 1, j)?);
        Ok(Near { diagonal, up, left: self.get(i, j - 1)? })
    }

    /// A cell of the band, if it is in the held tile or on the edges of that.
    fn held(&self, i: usize, j: usize) -> Option<C> {
        let frame: &Frame<C> = self.frame.as_ref()?;
        let row = i.checked_sub(frame.region.rows.start).filter(|&row| row <= frame.left.len())?;
        let column = j.checked_sub(frame.region.columns.start).filter(|&n| n <= frame.top.len())?;
        frame.edge(row, column).or_else(|| {
            let (first_row, start) = self.starts[row + column - 2];
            Some(self.cells[start + row - first_row])
        })
    }

    fn hold_tile_of(&mut self, i: usize, j: usize) -> Result<(), GaveUp> {
        if self.frame.as_ref().is_some_and(|frame| frame.region.owns(i, j)) {
            return Ok(());
        }
        let (kernel, budget) = (&self.wavefront.kernel, self.budget);
        let fill = |tile: Tile<'_, C>| kernel.fill(tile, None, budget);
        let mut frame: Frame<C> = self.checkpoints.frame_at((i, j), &fill, budget)?;
        budget.spend(self.checkpoints.tiling().cells_in(&frame.region))?;
        self.frame = None;
        self.cells.clear();
        self.starts.clear();
        let mut keep = |_: usize, rows: Range<usize>, diagonal: &Planes<C>| {
            self.starts.push((rows.start, self.cells.len()));
            self.cells.extend(rows.map(|row| diagonal.get(row)));
        };
        let edges: Frame<C> = frame.as_tile().to_frame(budget)?;
        kernel.fill(frame.as_tile(), Some(&mut keep), budget)?;
        self.frame = Some(edges);
        Ok(())
    }
}

impl<A, B, C, E, F> fmt::Debug for WavefrontTable<'_, A, B, C, E, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WavefrontTable").field("of", &self.wavefront).finish_non_exhaustive()
    }
}
