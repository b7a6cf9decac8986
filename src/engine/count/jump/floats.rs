//! What a matrix of floats needs beyond one of any weight: chances that do not drift.

use super::matrix;
use super::system::System;
use crate::budget::GaveUp;
use crate::weight::arithmetic::WideFloat;
use crate::weight::{Scaled, Weight, sum};
use alloc::vec::Vec;

/// A jump by the matrix, for any weight. A float of ordinary range has been widened by now.
pub(super) fn by_matrix<W: Weight>(
    system: &System<'_, W>,
    start: Vec<W>,
    steps: u64,
) -> Result<Vec<W>, GaveUp> {
    let Some(WideFloat { to_scaled, from_scaled, .. }) = W::ARITHMETIC.wide_float else {
        return matrix::after(system, start, steps, |_| {});
    };
    let (system, start) = system.map_with(&start, to_scaled, ())?;
    Ok(of_wide_floats(&system, start, steps)?.into_iter().map(from_scaled).collect())
}

fn of_wide_floats(
    system: &System<'_, Scaled>,
    start: Vec<Scaled>,
    steps: u64,
) -> Result<Vec<Scaled>, GaveUp> {
    let side = start.len();
    matrix::room_for(system, side)?;
    let conserving = conserving_rows(system, side);
    matrix::after(system, start, steps, |power| normalize(power, side, &conserving))
}

/// Brings the total of some rows back to 1, since each squaring would double its rounding error.
fn normalize(power: &mut [Scaled], side: usize, rows: &[usize]) {
    for &source in rows {
        let row = &mut power[source * side..][..side];
        let total = sum::<Scaled>(row.iter(), &());
        row.iter_mut().for_each(|chance| *chance = chance.quotient(total));
    }
}

/// The states whose chances add up to 1, as do those of all the states that they lead to.
fn conserving_rows(system: &System<'_, Scaled>, side: usize) -> Vec<usize> {
    let chances = |source: usize| {
        system.edges.from(source).map(|edge| edge.weight.map_or(1.0, |w| w.to_f64()))
    };
    let adds_up = |source: usize| {
        let rounding = f64::EPSILON * chances(source).count() as f64;
        chances(source).all(|chance| chance >= 0.0)
            && (chances(source).sum::<f64>() - 1.0).abs() <= rounding
    };
    let mut conserves: Vec<bool> = (0..side).map(adds_up).collect();
    let leaks = |conserves: &[bool], source: usize| {
        conserves[source] && system.edges.from(source).any(|edge| !conserves[edge.target])
    };
    while let Some(source) = (0..side).find(|&source| leaks(&conserves, source)) {
        conserves[source] = false;
    }
    (0..side).filter(|&source| conserves[source]).collect()
}
