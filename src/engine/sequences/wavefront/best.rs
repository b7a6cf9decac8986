//! Finds the cell with the greatest key.

use super::Near;
use super::kernel::{Kernel, planes};
use crate::budget::{Budget, GaveUp};
use crate::cpu::{Cpu, Planes, Run, with_best_cpu};
use crate::engine::sequences::tiles::{Region, Tile};
use core::hint::select_unpredictable;
use core::ops::Range;

/// A cell after its row and column.
pub(super) type Placed<C> = ((usize, usize), C);

/// Whether `key` is the greater, where NaN is less than any number.
#[inline(always)]
fn exceeds<K: PartialOrd>(key: &K, other: &K) -> bool {
    let is_number = |key: &K| key.partial_cmp(key).is_some();
    (key > other) | (is_number(key) & !is_number(other))
}

/// The cell with the greater key, or else the one that comes first by row and then by column.
pub(super) fn better<C, K: PartialOrd>(
    one: Placed<C>,
    other: Placed<C>,
    key: impl Fn(&C) -> K,
) -> Placed<C> {
    let (first, second) = if one.0 < other.0 { (one, other) } else { (other, one) };
    if exceeds(&key(&second.1), &key(&first.1)) { second } else { first }
}

/// Fills a tile, and returns the best of its cells that are in the band.
pub(super) fn best_in_tile<A, B, C: Copy, F: Fn(&A, &B, Near<C>) -> C, K: PartialOrd>(
    kernel: &Kernel<'_, A, B, C, F>,
    tile: Tile<'_, C>,
    key: &impl Fn(&C) -> K,
    budget: &Budget,
) -> Result<Option<Placed<C>>, GaveUp> {
    let Region { rows, columns } = tile.region.clone();
    // Each row keeps its own best cell and the anti-diagonal of that, so no step joins the lanes.
    let mut best = planes(tile.corner)?;
    let mut sums = budget.filled(0_u32, Planes::<C>::LEN)?;
    let mut observer = |sum: usize, rows: Range<usize>, cells: &Planes<C>| {
        // A row joins an anti-diagonal at its lower end, and only one joins at a time.
        if let Some(row) = rows.clone().next_back().filter(|&row| sums[row] == 0) {
            best.set(row, cells.get(row));
            sums[row] = sum as u32;
        }
        let sums: &mut [u32] = &mut sums[rows.clone()];
        with_best_cpu!(|cpu| cpu.run_on(
            &mut *best,
            #[inline(always)]
            |best| keep_better(cells, rows.start, sum as u32, best, sums, key)
        ));
    };
    kernel.fill(tile, Some(&mut observer), budget)?;
    let placed = |row: usize| {
        let column: usize = (sums[row] as usize).checked_sub(row)?;
        Some(((rows.start + row, columns.start + column), best.get(row)))
    };
    Ok((1..=rows.len()).filter_map(placed).reduce(|one, other| better(one, other, key)))
}

#[inline(always)]
fn keep_better<C: Copy, K: PartialOrd>(
    cells: &Planes<C>,
    first_row: usize,
    sum: u32,
    best: &mut Planes<C>,
    sums: &mut [u32],
    key: impl Fn(&C) -> K,
) {
    let (cells, mut best) =
        (Run::new(cells, first_row, sums.len()), Run::new(best, first_row, sums.len()));
    for (at, found_at) in sums.iter_mut().enumerate() {
        let (cell, old): (C, C) = (cells.get(at), best.get(at));
        let is_better: bool = exceeds(&key(&cell), &key(&old));
        best.set(at, select_unpredictable(is_better, cell, old));
        *found_at = select_unpredictable(is_better, sum, *found_at);
    }
}
