//! A jump by repeated squaring, which is right in every semiring.

use super::system::{System, add_scaled};
use crate::engine::weight::Weight;
use crate::{Budget, GaveUp};
use alloc::vec::Vec;

pub(super) fn after<W: Weight>(
    system: &System<W>,
    mut steps: u64,
    budget: &Budget,
) -> Result<Vec<W>, GaveUp> {
    let (side, context): (usize, &W::Context) = (system.start.len(), &system.context);
    let cells: usize = side.saturating_mul(side);
    budget.hold_bytes((cells as u64).saturating_mul(2 * size_of::<W>() as u64))?;
    let mut power: Vec<W> = budget.filled(W::zero(context), cells)?;
    for source in 0..side {
        for (target, weight) in system.edges.from(source) {
            power[source * side + target].plus(weight, context);
        }
    }
    let mut weights: Vec<W> = system.start.clone();
    while steps > 0 {
        if steps & 1 == 1 {
            weights = product(&weights, &power, side, context, budget)?;
        }
        steps >>= 1;
        if steps > 0 {
            power = product(&power, &power, side, context, budget)?;
        }
    }
    Ok(weights)
}

/// The product of some rows with a square matrix, all `side` wide and stored row by row.
fn product<W: Weight>(
    rows: &[W],
    square: &[W],
    side: usize,
    context: &W::Context,
    budget: &Budget,
) -> Result<Vec<W>, GaveUp> {
    budget.spend(1)?;
    let mut result: Vec<W> = budget.filled(W::zero(context), rows.len())?;
    for (sums, row) in result.chunks_mut(side).zip(rows.chunks(side)) {
        budget.check()?;
        for (factor, terms) in row.iter().zip(square.chunks(side)) {
            add_scaled(sums, factor, terms, context);
        }
    }
    Ok(result)
}
