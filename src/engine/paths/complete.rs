//! Steps at which every state moves to every state in order, as in most hidden Markov models.
//!
//! A move's choice is then the place of its target, so a pass needs no table of targets. Each loop
//! is compiled, with the rule inside it, for the best vector instructions that the CPU has.

use super::flat::Flat;
use crate::budget::{Gauge, GaveUp};
use crate::cpu::{Cpu, with_best_cpu};
use crate::engine::moves::{AnyRule, Move, Step};
use crate::weight::Weight;
use core::hint::select_unpredictable;

/// Shows `visit` each move out of `state` with its choice, and tells whether there are just `width`.
#[inline(always)]
fn each_of<M: AnyRule<W>, W: Weight>(
    step: Step<'_, M, W>,
    state: &M::State,
    width: usize,
    mut visit: impl FnMut(Move<M::State, W>),
) -> bool {
    let mut moves = 0;
    step.for_each(
        state,
        #[inline(always)]
        |next| {
            moves = next.choice + 1;
            if next.choice < width {
                visit(next);
            }
        },
    );
    moves == width
}

/// Adds the moves out of `states` to `sums`, and tells whether they are complete among those states.
///
/// A move of weight zero may stay. If a state has no other way in, the caller finds its sum too small.
pub(super) fn forward<M: AnyRule<W>, W: Weight>(
    step: Step<'_, M, W>,
    states: &[M::State],
    so_far: &[f64],
    sums: &mut [f64],
    gauge: &mut Gauge<'_>,
) -> Result<bool, GaveUp> {
    with_best_cpu!(|cpu| cpu.run(
        #[inline(always)]
        || {
            let sums = &mut sums[..states.len()];
            for (state, &so_far) in states.iter().zip(so_far) {
                let mut is_same = true;
                let are_as_many = each_of(
                    step,
                    state,
                    states.len(),
                    #[inline(always)]
                    |Move { to, choice, weight }| {
                        is_same &= to == states[choice];
                        sums[choice] += so_far * Flat::factor(weight);
                    },
                );
                gauge.tick()?;
                if !(is_same && are_as_many) {
                    return Ok(false);
                }
            }
            Ok(true)
        }
    ))
}

/// Like [`forward`], but keeps the best path into each state, and the place that it comes from.
/// `better` gives the value of a path after a move, and tells whether that beats a rival.
pub(super) fn best<M: AnyRule<W>, W: Weight, V: Clone>(
    step: Step<'_, M, W>,
    (states, so_far): (&[M::State], &[V]),
    (best, sources): (&mut [V], &mut [usize]),
    better: impl Fn(&V, Option<W>, &V) -> (V, bool),
    gauge: &mut Gauge<'_>,
) -> Result<bool, GaveUp> {
    with_best_cpu!(|cpu| cpu.run(
        #[inline(always)]
        || {
            let (best, sources) = (&mut best[..states.len()], &mut sources[..states.len()]);
            for (source, (state, so_far)) in states.iter().zip(so_far.iter().cloned()).enumerate() {
                let mut is_same = true;
                let are_as_many = each_of(
                    step,
                    state,
                    states.len(),
                    #[inline(always)]
                    |Move { to, choice, weight }| {
                        is_same &= to == states[choice];
                        let (value, wins) = better(&so_far, weight, &best[choice]);
                        best[choice] = if wins { value } else { best[choice].clone() };
                        sources[choice] = select_unpredictable(wins, source, sources[choice]);
                    },
                );
                gauge.tick()?;
                if !(is_same && are_as_many) {
                    return Ok(false);
                }
            }
            Ok(true)
        }
    ))
}

/// Sets the sum of each of `states` to that of its moves times the `rest` of their targets.
#[inline(never)]
pub(super) fn backward<M: AnyRule<W>, W: Weight>(
    step: Step<'_, M, W>,
    states: &[M::State],
    rest: &[f64],
    sums: &mut [f64],
    gauge: &mut Gauge<'_>,
) -> Result<(), GaveUp> {
    for (state, total) in states.iter().zip(sums) {
        let mut sum = 0.0;
        let are_as_many = each_of(
            step,
            state,
            rest.len(),
            #[inline(always)]
            |Move { choice, weight, .. }| {
                sum = Flat::plus::<W>(sum, Flat::factor(weight) * rest[choice]);
            },
        );
        // Moves of weight zero may follow the others. NaN has the sum worked out in full.
        *total = if are_as_many { sum } else { f64::NAN };
        gauge.tick()?;
    }
    Ok(())
}
