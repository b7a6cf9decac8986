//! A jump along a linear recurrence.
//!
//! A recurrence of order d is its coefficients c, with stage d = c₀·stage 0 + … + c_{d-1}·stage d-1.
//! Stage n is then a like sum, whose coefficients are those of xⁿ modulo xᵈ - Σ cᵢxⁱ.

use super::shortest_recurrence::{self, Guess};
use super::system::{Run, System, add_scaled};
use crate::budget::{Gauge, GaveUp};
use crate::weight::arithmetic::Integers;
use crate::weight::{Modulus, Residue, Weight};
use alloc::vec;
use alloc::vec::Vec;
use num_bigint::BigInt;

/// The weights `steps` steps on, or `None` if no recurrence up to the `longest` passed its check.
pub(super) fn jump<W: Weight>(
    system: &System<'_, W>,
    start: &[W],
    integers: &Integers<W>,
    steps: u64,
    longest: usize,
) -> Result<Option<Vec<W>>, GaveUp> {
    let (exact, start) = system.map_with(start, integers.to_integer, ())?;
    let weights = match (integers.modulus)(&system.context) {
        Some(modulus) => modular_jump(&exact, &start, modulus, steps, longest)?
            .map(|residues| residues.iter().map(|residue| residue.get().into()).collect()),
        None => match shortest_recurrence::over_integers(&exact, &start, longest)? {
            Some(found) => after(&exact, &start, &found, steps, BigInt::bits)?,
            None => None,
        },
    };
    Ok(weights.map(|weights| weights.into_iter().map(integers.from_integer).collect()))
}

fn modular_jump(
    exact: &System<'_, BigInt>,
    exact_start: &[BigInt],
    modulus: Modulus,
    steps: u64,
    longest: usize,
) -> Result<Option<Vec<Residue>>, GaveUp> {
    let reduced =
        |numbers: &[BigInt]| numbers.iter().map(|n| modulus.reduce(n)).collect::<Vec<_>>();
    let (system, start) = exact.map_with(exact_start, |n| modulus.reduce(n), modulus)?;
    match shortest_recurrence::modular(&system, &start, longest)? {
        Guess::TooLong => return Ok(None),
        Guess::Found(found) => {
            if let Some(weights) = after(&system, &start, &found, steps, |_| 0)? {
                return Ok(Some(weights));
            }
        }
        Guess::NoInverse => {}
    }
    // A composite or tiny modulus can defeat that search, but what holds over the integers holds
    // under every modulus. That takes a search for each word of the coefficients.
    let words = 1 + longest / 16;
    let longest =
        if steps / words as u64 > 64 * start.len() as u64 { longest } else { longest / words };
    match shortest_recurrence::over_integers(exact, exact_start, longest)? {
        Some(found) => after(&system, &start, &reduced(&found), steps, |_| 0),
        None => Ok(None),
    }
}

/// Stage `steps`, or `None` if the system does not obey the recurrence.
///
/// `bits` tells how large a weight has grown.
fn after<W: Weight + PartialEq>(
    system: &System<'_, W>,
    start: &[W],
    recurrence: &[W],
    steps: u64,
    bits: impl Fn(&W) -> u64,
) -> Result<Option<Vec<W>>, GaveUp> {
    if !is_obeyed(system, start, recurrence)? {
        return Ok(None);
    }
    let (context, budget) = (&system.context, system.budget());
    let mut power = reduce(vec![W::one(context)], recurrence, context, &mut system.gauge.clone())?;
    let polynomial_growth: u64 = recurrence.iter().map(|c| 64 + bits(c)).sum();
    for bit in (0..u64::BITS - steps.leading_zeros()).rev() {
        budget.spend(1)?;
        let largest = power.iter().map(&bits).max().unwrap_or(0);
        if largest > 1024 + 4 * polynomial_growth {
            // The counts grow exponentially: each squaring that is left doubles their length.
            let bytes_each = (largest / 8).saturating_mul(2 << bit.min(62));
            budget.hold_bytes(bytes_each.saturating_mul(start.len() as u64))?;
        }
        let gauge = &mut system.gauge.clone();
        gauge.hold_weights(&power)?;
        let shift = (steps >> bit & 1) as usize;
        let mut square = gauge.filled(W::zero(context), 2 * power.len() + shift)?;
        for (degree, factor) in power.iter().enumerate() {
            add_scaled(&mut square[degree + shift..], factor, &power, context, gauge)?;
        }
        power = reduce(square, recurrence, context, gauge)?;
    }
    Ok(Some(combine_first_stages(system, start, &power)?.0))
}

/// A step is linear, so what holds for all states at stage d holds at every later stage.
pub(super) fn is_obeyed<W: Weight + PartialEq>(
    system: &System<'_, W>,
    start: &[W],
    recurrence: &[W],
) -> Result<bool, GaveUp> {
    let (predicted, actual) = combine_first_stages(system, start, recurrence)?;
    Ok(predicted == actual)
}

/// The sum of the first stages, each times its factor, and the stage that follows them.
fn combine_first_stages<W: Weight>(
    system: &System<'_, W>,
    start: &[W],
    factors: &[W],
) -> Result<(Vec<W>, Vec<W>), GaveUp> {
    let (mut run, mut gauge) = (Run::from_copy(system, start)?, system.gauge.clone());
    let mut sum = gauge.filled(W::zero(&system.context), start.len())?;
    for factor in factors {
        add_scaled(&mut sum, factor, run.weights(), &system.context, &mut gauge)?;
        run.advance(1)?;
    }
    Ok((sum, run.into_weights()))
}

/// Rewrites the terms of degree d and above, from the top down.
fn reduce<W: Weight>(
    mut polynomial: Vec<W>,
    recurrence: &[W],
    context: &W::Context,
    gauge: &mut Gauge<'_>,
) -> Result<Vec<W>, GaveUp> {
    while polynomial.len() > recurrence.len()
        && let Some(top) = polynomial.pop()
    {
        let lowest = polynomial.len() - recurrence.len();
        add_scaled(&mut polynomial[lowest..], &top, recurrence, context, gauge)?;
        gauge.forget(&top);
    }
    Ok(polynomial)
}
