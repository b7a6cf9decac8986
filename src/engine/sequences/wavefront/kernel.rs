//! Fills one tile by anti-diagonals, in a loop that the compiler can vectorise.

use super::Near;
use crate::budget::{Budget, GaveUp};
use crate::cpu::{Cpu, Planes, Run, with_best_cpu};
use crate::engine::sequences::tiles::{Band, Tile, bytes_of};
use alloc::boxed::Box;
use core::ops::Range;

/// Sees each anti-diagonal of a tile: the sum of its row and column, its rows, and its cells by row.
/// Rows and columns count from 1 within the tile.
pub(super) type Observer<'a, C> = &'a mut dyn FnMut(usize, Range<usize>, &Planes<C>);

/// A tile that is thinner than this is filled by rows.
const THIN: usize = 8;
/// A slow cell function must not keep a cancelled call running for a whole tile.
const DIAGONALS_BETWEEN_CHECKS: usize = 256;

/// The cell function with the sequences that it reads.
pub(super) struct Kernel<'a, A, B, C, F> {
    pub(super) a: &'a [A],
    pub(super) b: &'a [B],
    pub(super) cell: F,
    pub(super) band: Option<Band<C>>,
}

/// The most rows in a tile.
pub(super) const fn tile_height<C: Copy>() -> usize {
    Planes::<C>::LEN.next_power_of_two() / 2
}

pub(super) fn planes<C: Copy>(value: C) -> Result<Box<Planes<C>>, GaveUp> {
    Planes::filled(value).ok_or(GaveUp::Allocation { needed: bytes_of::<C>(Planes::<C>::LEN) })
}

impl<A, B, C: Copy, F: Fn(&A, &B, Near<C>) -> C> Kernel<'_, A, B, C, F> {
    /// Replaces a row by the next, which starts after `left`, and returns its last cell.
    #[inline(always)]
    pub(super) fn next_row(
        &self,
        x: &A,
        b: &[B],
        mut diagonal: C,
        mut left: C,
        row: &mut [C],
    ) -> C {
        for (y, up) in b.iter().zip(row) {
            left = (self.cell)(x, y, Near { diagonal, up: *up, left });
            diagonal = core::mem::replace(up, left);
        }
        left
    }

    pub(super) fn fill(
        &self,
        tile: Tile<'_, C>,
        observer: Option<Observer<'_, C>>,
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        let is_thin: bool = tile.top.len().min(tile.left.len()) < THIN;
        if is_thin && observer.is_none() && self.band.is_none() {
            self.fill_by_rows(tile);
            return Ok(());
        }
        with_best_cpu!(|cpu| self.fill_by_diagonals(cpu, tile, observer, budget))
    }

    fn fill_by_rows(&self, Tile { region, mut corner, top, left }: Tile<'_, C>) {
        let b: &[B] = &self.b[region.columns];
        for (x, left) in self.a[region.rows].iter().zip(left) {
            let last: C = self.next_row(x, b, corner, *left, top);
            corner = core::mem::replace(left, last);
        }
    }

    fn fill_by_diagonals(
        &self,
        cpu: impl Cpu,
        Tile { region, corner, top, left }: Tile<'_, C>,
        mut observer: Option<Observer<'_, C>>,
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        let first_cell: (usize, usize) = (region.rows.start, region.columns.start);
        let (a, b): (&[A], &[B]) = (&self.a[region.rows], &self.b[region.columns]);
        let (height, width) = (a.len(), b.len());
        // Anti-diagonal `sum` is kept in list `sum % 3`. A row holds its left edge until it is reached.
        let mut lists = [planes(corner)?, planes(corner)?, planes(corner)?];
        (1..).zip(&*left).for_each(|(row, &edge)| lists[row % 3].set(row, edge));
        let [mut older, mut old, mut new] = lists.each_mut().map(|list| &mut **list);
        old.set(0, top[0]);
        for sum in 2..height + width + 1 {
            if sum.is_multiple_of(DIAGONALS_BETWEEN_CHECKS) {
                budget.check()?;
            }
            if let Some(&edge) = top.get(sum - 1) {
                new.set(0, edge);
            }
            let mut rows: Range<usize> = sum.saturating_sub(width).max(1)..sum.min(height + 1);
            if let Some(band) = &self.band {
                rows = narrowed(rows, band, first_cell, sum, new);
            }
            let (xs, ys) = (&a[rows.start - 1..rows.end - 1], &b[sum - rows.end..sum - rows.start]);
            // With `old` named twice, the compiler loads it twice, which is quicker than shifting it.
            let (above, near) =
                (rows.start - 1, Near { diagonal: &*older, up: &*old, left: &*old });
            cpu.run_on(
                new,
                #[inline(always)]
                move |new| self.fill_diagonal(xs, ys, above, near, new),
            );
            if sum > height {
                top[sum - height - 1] = new.get(height);
            }
            if let Some(observer) = &mut observer {
                observer(sum, rows, new);
            }
            (older, old, new) = (old, new, older);
        }
        (1..).zip(left).for_each(|(row, edge)| *edge = lists[(row + width) % 3].get(row));
        Ok(())
    }

    /// Fills the cells of an anti-diagonal from the row after `above`, one for each element of `a`.
    #[inline(always)]
    fn fill_diagonal(
        &self,
        a: &[A],
        b: &[B],
        above: usize,
        near: Near<&Planes<C>>,
        new: &mut Planes<C>,
    ) {
        // Whole vectors come first. A last one that overlaps them is quicker than single cells.
        let vector: usize = (32 / align_of::<C>()).max(8);
        let mut run: Range<usize> =
            0..a.len() - if a.len() > vector { a.len() % vector } else { 0 };
        loop {
            let (first, len) = (above + run.start, run.end - run.start);
            let (xs, ys) = (&a[run.start..][..len], &b[a.len() - run.end..][..len]);
            let (diagonal, up) =
                (Run::new(near.diagonal, first, len), Run::new(near.up, first, len));
            let left = Run::new(near.left, first + 1, len);
            let mut cells = Run::new(&mut *new, first + 1, len);
            // Only when it counts this way round does the compiler drop every check of bounds.
            for back in (0..len).rev() {
                let at: usize = len - 1 - back;
                let near = Near { diagonal: diagonal.get(at), up: up.get(at), left: left.get(at) };
                cells.set(at, (self.cell)(&xs[at], &ys[back], near));
            }
            if run.end == a.len() {
                return;
            }
            run = a.len() - vector..a.len();
        }
    }
}

/// The rows of an anti-diagonal that are in the band. Of the other cells it sets those that will be
/// read, which are beside the band or on an edge of the tile.
fn narrowed<C: Copy>(
    rows: Range<usize>,
    band: &Band<C>,
    (first_row, first_column): (usize, usize),
    sum: usize,
    cells: &mut Planes<C>,
) -> Range<usize> {
    let inside: Range<usize> = band.rows_at(first_row + first_column + sum);
    let start: usize = inside.start.saturating_sub(first_row).clamp(rows.start, rows.end);
    let end: usize = inside.end.saturating_sub(first_row).clamp(start, rows.end);
    for outside in [rows.start..start, end..rows.end] {
        if !outside.is_empty() {
            cells.set(outside.start, band.outside);
            cells.set(outside.end - 1, band.outside);
        }
    }
    start..end
}
