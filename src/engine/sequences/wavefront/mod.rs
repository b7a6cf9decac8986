//! A table over two sequences, from the user's own cell function.

mod best;
mod kernel;
mod table;

pub use table::WavefrontTable;

use super::tiles::{Band, Frame, Tile, Tiling, bytes_of};
use crate::budget::{Budget, GaveUp};
use crate::cpu::Planes;
use alloc::vec::Vec;
use best::{Placed, best_in_tile, better};
use core::fmt;
use kernel::{Kernel, tile_height};

/// Up to this many cells, a plain loop is done before the vectors are set up.
const MOST_PLAIN_CELLS: usize = 1024;

/// States a table over two slices, in which each cell follows from its three neighbours.
///
/// Cell `(i, j)` stands for the first `i` elements of `a` and the first `j` of `b`. `border(i, j)`
/// gives the cells where `i` or `j` is 0. Every other cell is `cell(&a[i - 1], &b[j - 1], near)`,
/// where [`near`](Near) holds its neighbours.
///
/// ```
/// use stagewise::{Budget, wavefront};
///
/// let edits = wavefront(b"kitten", b"sitting", |i, j| (i + j) as u32, |x, y, near| {
///     (near.diagonal + u32::from(x != y)).min(near.up.min(near.left) + 1)
/// });
/// assert_eq!(edits.last(&Budget::new()), Ok(3));
/// ```
///
/// The cells of an anti-diagonal do not depend on each other, so the compiler can fill several with
/// each instruction, and with the feature `rayon` a large table is filled on every core. A cell is any
/// `Copy` value. The fastest are narrow numbers, and arrays or structs of them, under a function that
/// only does arithmetic, compares and chooses. One that can panic, as indexing can, fills a cell at a
/// time.
///
/// Both functions may be called more than once for a cell, in any order, and must give the same value
/// each time. A step of the budget is one cell. The [manual](crate::guide::sequences) has recipes.
///
/// Plain integers in a cell wrap in a release build, as they do in any Rust. Count in
/// [`Checked`](crate::weight::Checked), and give a distance a type that holds its largest value.
pub fn wavefront<'a, A, B, C, E, F>(
    a: &'a [A],
    b: &'a [B],
    border: E,
    cell: F,
) -> Wavefront<'a, A, B, C, E, F>
where
    E: Fn(usize, usize) -> C,
    F: Fn(&A, &B, Near<C>) -> C,
{
    Wavefront { border, kernel: Kernel { a, b, cell, band: None } }
}

/// The neighbours of cell `(i, j)` of a [`wavefront`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Near<C> {
    /// Cell `(i - 1, j - 1)`, which has neither element.
    pub diagonal: C,
    /// Cell `(i - 1, j)`, which lacks the element of `a`.
    pub up: C,
    /// Cell `(i, j - 1)`, which lacks the element of `b`.
    pub left: C,
}

/// A table over two slices that is yet to be filled. [`wavefront`] makes one.
#[must_use = "nothing is filled until you ask for `last`, `max_by_key` or `table`"]
pub struct Wavefront<'a, A, B, C, E, F> {
    border: E,
    kernel: Kernel<'a, A, B, C, F>,
}

impl<'a, A, B, C, E, F> Wavefront<'a, A, B, C, E, F>
where
    A: Sync,
    B: Sync,
    C: Copy + Send + Sync,
    E: Fn(usize, usize) -> C,
    F: Fn(&A, &B, Near<C>) -> C + Sync,
{
    /// Fills only the cells with `i` and `j` at most `radius` apart, as in Sakoe and Chiba's band.
    ///
    /// If one slice is the longer, the band is wider on that side by the difference, so that it holds
    /// the last cell. Every other cell is `outside`, even on the border. Choose a value that never
    /// wins and that your cell function can add to, such as infinity or `u32::MAX / 2`.
    pub fn with_band(mut self, radius: usize, outside: C) -> Self {
        self.kernel.band = Some(Band::new(self.lens(), radius, outside));
        self
    }

    /// Returns the cell for the whole of both slices. It holds one row and one column.
    ///
    /// # Errors
    ///
    /// The budget runs out.
    pub fn last(&self, budget: &Budget) -> Result<C, GaveUp> {
        let [height, width] = self.lens();
        if height == 0 || width == 0 {
            return budget.check().map(|()| self.given(height, width));
        }
        if height.saturating_mul(width) <= MOST_PLAIN_CELLS && self.kernel.band.is_none() {
            return self.last_by_rows(budget);
        }
        let (kernel, mut frame) = (&self.kernel, self.frame(budget)?);
        let fill = |tile: Tile<'_, C>| kernel.fill(tile, None, budget);
        self.wide_tiling().sweep(&mut frame, &fill, &mut |_, ()| {}, budget)?;
        Ok(frame.top[width - 1])
    }

    /// Returns the place `(i, j)` and the value of the cell with the greatest key. It holds one row and
    /// one column.
    ///
    /// Of equal cells it takes the first by row, and then by column. The border counts, the cells
    /// outside a band do not, and a key that is NaN loses to every other. For the least cell, negate the
    /// key or wrap it in [`Reverse`](core::cmp::Reverse).
    ///
    /// ```
    /// use stagewise::{Budget, wavefront};
    ///
    /// // The longest common substring.
    /// let (a, b) = (b"wavefront", b"confronted");
    /// let runs = wavefront(a, b, |_, _| 0_u16, |x, y, near| if x == y { near.diagonal + 1 } else { 0 });
    /// let ((end, _), len) = runs.max_by_key(|&len| len, &Budget::new())?;
    /// assert_eq!(&a[end - usize::from(len)..end], b"front");
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The budget runs out.
    pub fn max_by_key<K: PartialOrd>(
        &self,
        key: impl Fn(&C) -> K + Sync,
        budget: &Budget,
    ) -> Result<((usize, usize), C), GaveUp> {
        let (kernel, mut frame) = (&self.kernel, self.frame(budget)?);
        let first_row = (1..).zip(&frame.top).map(|(j, &cell)| ((0, j), cell));
        let first_column = (1..).zip(&frame.left).map(|(i, &cell)| ((i, 0), cell));
        let mut best: Placed<C> = (first_row.chain(first_column))
            .filter(|&((i, j), _)| self.is_in_band(i, j))
            .fold(((0, 0), frame.corner), |one, other| better(one, other, &key));
        let fill = |tile: Tile<'_, C>| best_in_tile(kernel, tile, &key, budget);
        let mut keep = |_: Tile<'_, C>, found: Option<Placed<C>>| {
            best = found.map_or(best, |found| better(best, found, &key));
        };
        self.wide_tiling().sweep(&mut frame, &fill, &mut keep, budget)?;
        Ok(best)
    }

    /// Fills the table, and keeps enough of it to give any cell again. [`WavefrontTable`] has an example.
    ///
    /// # Errors
    ///
    /// The budget runs out.
    pub fn table(self, budget: &'a Budget) -> Result<WavefrontTable<'a, A, B, C, E, F>, GaveUp> {
        WavefrontTable::new(self, budget)
    }

    fn last_by_rows(&self, budget: &Budget) -> Result<C, GaveUp> {
        let Kernel { a, b, .. } = self.kernel;
        let mut row: Vec<C> = budget.reserved(b.len())?;
        budget.spend((a.len() * b.len()) as u64)?;
        row.extend((0..b.len()).map(|j| (self.border)(0, j + 1)));
        let mut diagonal: C = (self.border)(0, 0);
        for (i, x) in (1..).zip(a) {
            let left: C = (self.border)(i, 0);
            self.kernel.next_row(x, b, diagonal, left, &mut row);
            diagonal = left;
        }
        Ok(row[b.len() - 1])
    }

    fn lens(&self) -> [usize; 2] {
        [self.kernel.a.len(), self.kernel.b.len()]
    }

    fn is_in_band(&self, i: usize, j: usize) -> bool {
        self.kernel.band.is_none_or(|band| band.contains(i, j))
    }

    /// A cell that is on the border or outside the band.
    fn given(&self, i: usize, j: usize) -> C {
        match self.kernel.band {
            Some(band) if !band.contains(i, j) => band.outside,
            _ => (self.border)(i, j),
        }
    }

    fn frame(&self, budget: &Budget) -> Result<Frame<C>, GaveUp> {
        Frame::whole(self.lens(), |i, j| self.given(i, j), budget)
    }

    fn tiling(&self, shape: [usize; 2]) -> Tiling<C> {
        // Three anti-diagonals, and the best cell of each row with its place.
        let tile_bytes: u64 = bytes_of::<([C; 4], u32)>(Planes::<C>::LEN);
        Tiling { shape, band: self.kernel.band, tile_bytes, other_bytes: 0 }
    }

    /// Most anti-diagonals of a wide tile have their full length. A band would miss much of one.
    fn wide_tiling(&self) -> Tiling<C> {
        let height: usize = tile_height::<C>();
        self.tiling([height, if self.kernel.band.is_some() { height } else { 2 * height }])
    }
}

impl<A, B, C, E, F> fmt::Debug for Wavefront<'_, A, B, C, E, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Wavefront")
            .field("rows", &self.kernel.a.len())
            .field("columns", &self.kernel.b.len())
            .finish_non_exhaustive()
    }
}
