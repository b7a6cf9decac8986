//! A jump by repeated squaring, which is right in every semiring.

use super::system::{System, add_scaled};
use crate::weight::{Private, Weight};
use crate::{Budget, GaveUp};
use alloc::vec::Vec;

pub(super) fn bytes<W: Weight>(system: &System<W>) -> u64 {
    (system.start.len() as u64).saturating_pow(2).saturating_mul(2 * size_of::<W>() as u64)
}

pub(super) fn after<W: Weight>(
    system: &System<W>,
    mut steps: u64,
    budget: &Budget,
) -> Result<Vec<W>, GaveUp> {
    let (side, context): (usize, &W::Context) = (system.start.len(), &system.context);
    let cells: usize = side.saturating_mul(side);
    budget.hold_bytes(bytes(system))?;
    let mut power: Vec<W> = budget.filled(W::zero(context), cells)?;
    for source in 0..side {
        for (target, weight) in system.edges.from(source) {
            power[source * side + target].plus(weight, context);
        }
    }
    let conserving: Vec<usize> = conserving_rows(system, &mut power);
    let mut weights: Vec<W> = system.start.clone();
    while steps > 0 {
        if steps & 1 == 1 {
            weights = product(&weights, &power, side, context, budget)?;
        }
        steps >>= 1;
        if steps > 0 {
            power = product(&power, &power, side, context, budget)?;
            // Each squaring would double the rounding error in the total of these rows.
            for &source in &conserving {
                let row: &mut [W] = &mut power[source * side..][..side];
                let total: f64 = float_sum(row).unwrap_or(1.0);
                row.iter_mut()
                    .filter_map(|weight| weight.as_float(Private))
                    .for_each(|chance| *chance /= total);
            }
        }
    }
    Ok(weights)
}

/// `None` unless the weights are floats, and none is negative.
fn float_sum<W: Weight>(row: &mut [W]) -> Option<f64> {
    row.iter_mut()
        .map(|weight| weight.as_float(Private).copied().filter(|&chance| chance >= 0.0))
        .sum()
}

/// The states whose chances add up to 1, as do those of all the states that they lead to.
fn conserving_rows<W: Weight>(system: &System<W>, matrix: &mut [W]) -> Vec<usize> {
    let side: usize = system.start.len();
    let adds_up = |(source, row): (usize, &mut [W])| {
        let rounding: f64 = f64::EPSILON * system.edges.from(source).len() as f64;
        float_sum(row).is_some_and(|sum| (sum - 1.0).abs() <= rounding)
    };
    let mut conserves: Vec<bool> =
        matrix.chunks_mut(side.max(1)).enumerate().map(adds_up).collect();
    let leaks = |conserves: &[bool], source: usize| {
        conserves[source] && system.edges.from(source).iter().any(|&(target, _)| !conserves[target])
    };
    while let Some(source) = (0..side).find(|&source| leaks(&conserves, source)) {
        conserves[source] = false;
    }
    (0..side).filter(|&source| conserves[source]).collect()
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
