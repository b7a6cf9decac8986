//! Stage n of a finite rule in about log n products.

mod matrix;
mod recurrence;
mod shortest_recurrence;
mod system;

use super::Tally;
use super::any_rule::{AnyRule, Steady};
use super::graph::explore;
use super::state_map::{StateMap, StateSet};
use crate::weight::{Integers, Modulus, Residue, Weight};
use crate::{Budget, GaveUp};
use alloc::vec::Vec;
use num_bigint::BigInt;
use system::System;

/// If the matrix does not fit, plain steps stand in for it up to this many products.
const PRODUCTS_WORTH_WAITING_FOR: f64 = 1e10;

pub(super) fn weights_after<M: AnyRule<W> + Steady, W: Weight>(
    tally: &Tally<M, W>,
    steps: u64,
    budget: &Budget,
) -> Result<StateMap<M::State, W>, GaveUp> {
    let context: W::Context = tally.context.clone();
    let mut states: StateSet<M::State> = StateSet::of(tally.iter().map(|(state, _)| state.clone()));
    let edges = explore(&*tally.moves, &mut states, &context, budget)?;
    let start: Vec<W> = states.states().map(|state| tally.get(state)).collect();
    let weights: Vec<W> = cheapest_way(&System { edges, start, context }, steps, budget)?;
    Ok(states.into_entries().into_iter().map(|(state, ())| state).zip(weights).collect())
}

fn cheapest_way<W: Weight>(
    system: &System<W>,
    steps: u64,
    budget: &Budget,
) -> Result<Vec<W>, GaveUp> {
    // Estimates in products. A recurrence is no longer than the states, and finding it takes a few
    // runs of twice its length, so below that many steps plain ones win.
    let (states, squarings) = (system.start.len() as f64, f64::from(steps.max(1).ilog2()));
    let by_steps: f64 = steps as f64 * (system.edges.len() as f64 + states);
    let by_matrix: f64 = squarings * states * states * states;
    if steps as f64 > 4.0 * states
        && let Some(integers) = W::as_integers(&system.context)
        && let Some(weights) = by_recurrence(system, &integers, steps, budget)?
    {
        return Ok(weights);
    }
    let is_matrix_too_large: bool = budget.hold_bytes(matrix::bytes(system)).is_err();
    if by_steps <= by_matrix || is_matrix_too_large && by_steps <= PRODUCTS_WORTH_WAITING_FOR {
        system.after(steps, budget)
    } else {
        matrix::after(system, steps, budget)
    }
}

/// `None` if no recurrence passed its check.
fn by_recurrence<W: Weight>(
    system: &System<W>,
    integers: &Integers<W>,
    steps: u64,
    budget: &Budget,
) -> Result<Option<Vec<W>>, GaveUp> {
    let exact: System<BigInt> = system.map(integers.to_integer, ());
    let weights: Option<Vec<BigInt>> = match integers.modulus {
        Some(modulus) => modular_jump(&exact, modulus, steps, budget)?
            .map(|residues| residues.iter().map(|residue| residue.get().into()).collect()),
        None => match shortest_recurrence::over_integers(&exact, budget)? {
            Some(found) => recurrence::after(&exact, &found, steps, BigInt::bits, budget)?,
            None => None,
        },
    };
    Ok(weights.map(|weights| weights.into_iter().map(integers.from_integer).collect()))
}

fn modular_jump(
    exact: &System<BigInt>,
    modulus: Modulus,
    steps: u64,
    budget: &Budget,
) -> Result<Option<Vec<Residue>>, GaveUp> {
    let system: System<Residue> = exact.map(|n| modulus.reduce(n), modulus);
    if let Some(found) = shortest_recurrence::modular(&system, budget)?
        && let Some(weights) = recurrence::after(&system, &found, steps, |_| 0, budget)?
    {
        return Ok(Some(weights));
    }
    // A composite or tiny modulus can defeat that search, but what holds over the integers holds
    // under every modulus.
    let Some(found) = shortest_recurrence::over_integers(exact, budget)? else { return Ok(None) };
    let reduced: Vec<Residue> = found.iter().map(|n| modulus.reduce(n)).collect();
    recurrence::after(&system, &reduced, steps, |_| 0, budget)
}
