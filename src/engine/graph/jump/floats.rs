//! What a matrix of floats needs beyond one of any weight: no drift, and no overflow on the way.

use super::matrix;
use super::system::System;
use crate::budget::GaveUp;
use crate::weight::{Private, Scaled, Weight, WideFloats, sum};
use alloc::vec::Vec;

/// While no factor is larger, a product that underflows is too small to matter, and none overflows.
const LARGEST_SAFE_FACTOR: f64 = 1e30;

/// A jump by the matrix, for any weight.
pub(super) fn by_matrix<W: Weight>(
    system: &System<'_, W>,
    start: Vec<W>,
    steps: u64,
) -> Result<Vec<W>, GaveUp> {
    if let Some(WideFloats { to_scaled, from_scaled, .. }) = W::as_wide_floats() {
        let start = start.iter().map(to_scaled).collect();
        let weights = of_wide_floats(&system.map(to_scaled, ()), start, steps)?;
        return Ok(weights.into_iter().map(from_scaled).collect());
    }
    let mut model = W::one(&system.context);
    if model.as_float(Private).is_none() {
        return matrix::after(system, start, steps, |_| {});
    }
    let to_float = |weight: &W| weight.clone().as_float(Private).map_or(0.0, |float| *float);
    let floats = of_floats(&system.map(to_float, ()), start.iter().map(to_float).collect(), steps)?;
    let from_float = |float: f64| {
        model.as_float(Private).into_iter().for_each(|place| *place = float);
        model.clone()
    };
    Ok(floats.into_iter().map(from_float).collect())
}

fn of_floats(system: &System<'_, f64>, start: Vec<f64>, steps: u64) -> Result<Vec<f64>, GaveUp> {
    let side = start.len();
    let conserving = conserving_rows(system, side);
    let is_safe = |factor: &f64| factor.abs() <= LARGEST_SAFE_FACTOR;
    let mut moves = (0..side).flat_map(|source| system.edges.from(source));
    let mut was_safe =
        start.iter().all(is_safe) && moves.all(|edge| edge.weight.is_none_or(is_safe));
    if was_safe {
        let weights = matrix::after(system, start.clone(), steps, |power| {
            was_safe &= power.iter().all(is_safe);
            normalize(power, side, &conserving, |chance, total| chance / total);
        })?;
        if was_safe && weights.iter().all(is_safe) {
            return Ok(weights);
        }
    }
    // A power of the matrix can leave the range of `f64` although the answer does not.
    let widen = |&float: &f64| Scaled::from_f64(float);
    let weights = of_wide_floats(&system.map(widen, ()), start.iter().map(widen).collect(), steps)?;
    Ok(weights.into_iter().map(Scaled::to_f64).collect())
}

fn of_wide_floats(
    system: &System<'_, Scaled>,
    start: Vec<Scaled>,
    steps: u64,
) -> Result<Vec<Scaled>, GaveUp> {
    let side = start.len();
    let conserving = conserving_rows(&system.map(|chance| chance.to_f64(), ()), side);
    matrix::after(system, start, steps, |power| {
        normalize(power, side, &conserving, Scaled::quotient)
    })
}

/// Brings the total of some rows back to 1, since each squaring would double its rounding error.
fn normalize<W: Weight<Context = ()> + Copy>(
    power: &mut [W],
    side: usize,
    rows: &[usize],
    divide: impl Fn(W, W) -> W,
) {
    for &source in rows {
        let row = &mut power[source * side..][..side];
        let total = sum(row.iter(), &());
        row.iter_mut().for_each(|chance| *chance = divide(*chance, total));
    }
}

/// The states whose chances add up to 1, as do those of all the states that they lead to.
fn conserving_rows(system: &System<'_, f64>, side: usize) -> Vec<usize> {
    let chances =
        |source: usize| system.edges.from(source).map(|edge| edge.weight.map_or(1.0, |&w| w));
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
