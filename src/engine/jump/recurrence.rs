//! A jump along a linear recurrence.
//!
//! A recurrence of order d is its coefficients c, with stage d = c₀·stage 0 + … + c_{d-1}·stage d-1.
//! Stage n is then a like sum, whose coefficients are those of xⁿ modulo xᵈ - Σ cᵢxⁱ.

use super::system::{System, add_scaled};
use crate::weight::Weight;
use crate::{Budget, GaveUp};
use alloc::vec;
use alloc::vec::Vec;

/// Stage `steps`, or `None` if the system does not obey the recurrence.
///
/// `bits` tells how large a weight has grown.
pub(super) fn after<W: Weight + PartialEq>(
    system: &System<W>,
    recurrence: &[W],
    steps: u64,
    bits: impl Fn(&W) -> u64,
    budget: &Budget,
) -> Result<Option<Vec<W>>, GaveUp> {
    // A step is linear, so what holds for all states at stage d holds at every later stage.
    let (predicted, actual) = combine_first_stages(system, recurrence, budget)?;
    if predicted != actual {
        return Ok(None);
    }
    let context: &W::Context = &system.context;
    let mut power: Vec<W> = reduce(vec![W::one(context)], recurrence, context, budget)?;
    for bit in (0..u64::BITS - steps.leading_zeros()).rev() {
        budget.spend(1)?;
        let largest: u64 = power.iter().map(&bits).max().unwrap_or(0);
        let polynomial_growth: u64 = recurrence.iter().map(|c| 64 + bits(c)).sum();
        if largest > 1024 + 4 * polynomial_growth {
            // The counts grow exponentially: each squaring that is left doubles their length.
            let bytes_each: u64 = (largest / 8).saturating_mul(2 << bit.min(62));
            budget.hold_bytes(bytes_each.saturating_mul(system.start.len() as u64))?;
        }
        let shift: usize = (steps >> bit & 1) as usize;
        let mut square: Vec<W> = vec![W::zero(context); 2 * power.len() + shift];
        for (degree, factor) in power.iter().enumerate() {
            budget.check()?;
            add_scaled(&mut square[degree + shift..], factor, &power, context);
        }
        power = reduce(square, recurrence, context, budget)?;
    }
    Ok(Some(combine_first_stages(system, &power, budget)?.0))
}

/// The sum of the first stages, each times its factor, and the stage that follows them.
fn combine_first_stages<W: Weight>(
    system: &System<W>,
    factors: &[W],
    budget: &Budget,
) -> Result<(Vec<W>, Vec<W>), GaveUp> {
    let (mut sum, mut stage): (Vec<W>, Vec<W>) = (system.zeros(), system.start.clone());
    for factor in factors {
        add_scaled(&mut sum, factor, &stage, &system.context);
        stage = system.step(&stage, budget)?;
    }
    Ok((sum, stage))
}

/// Rewrites the terms of degree d and above, from the top down.
fn reduce<W: Weight>(
    mut polynomial: Vec<W>,
    recurrence: &[W],
    context: &W::Context,
    budget: &Budget,
) -> Result<Vec<W>, GaveUp> {
    while polynomial.len() > recurrence.len()
        && let Some(top) = polynomial.pop()
    {
        budget.check()?;
        let lowest: usize = polynomial.len() - recurrence.len();
        add_scaled(&mut polynomial[lowest..], &top, recurrence, context);
    }
    Ok(polynomial)
}
