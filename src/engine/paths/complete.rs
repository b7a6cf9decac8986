//! Steps at which every state moves to every state in order, as in most hidden Markov models.
//!
//! A move's choice is then the place of its target, so a pass needs no table of targets. Each loop
//! is compiled, with the rule inside it, for the best vector instructions that the CPU has.

use super::flat::Flat;
use crate::budget::{Gauge, GaveUp};
use crate::cpu::{Cpu, LANES, with_best_cpu};
use crate::engine::moves::{AnyRule, Move, Step, extended};
use crate::weight::{Selective, Weight};
use alloc::vec::Vec;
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
pub(super) fn best<M: AnyRule<W>, W: Selective>(
    step: Step<'_, M, W>,
    (states, so_far): (&[M::State], &[W]),
    (best, sources): (&mut [W], &mut [usize]),
    context: &W::Context,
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
                        let product = extended(&so_far, weight.as_ref(), context).into_owned();
                        let wins = product.is_better(&best[choice], context);
                        best[choice] = if wins { product } else { best[choice].clone() };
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

/// The same for flat floats. Few rules can be vectorised, so the weights of some rows are first
/// listed in `factors`, and then compared by a loop that always can.
pub(super) fn likeliest<M: AnyRule<W>, W: Weight>(
    step: Step<'_, M, W>,
    (states, so_far): (&[M::State], &[f64]),
    (best, sources): (&mut Vec<f64>, &mut Vec<usize>),
    factors: &mut Vec<f64>,
    gauge: &mut Gauge<'_>,
) -> Result<bool, GaveUp> {
    const FACTORS_AT_ONCE: usize = 2048;
    let (width, mut first) = (states.len().next_multiple_of(LANES), 0);
    best.clear();
    gauge.resize(best, width, 0.0)?;
    gauge.resize(sources, width, 0)?;
    while first < states.len() {
        let rows = gauge.ticks((states.len() - first).min(FACTORS_AT_ONCE.div_ceil(width)))?;
        gauge.resize(factors, rows * width, 0.0)?;
        if !list_factors(step, &states[first..][..rows], states, factors) {
            return Ok(false);
        }
        keep_largest((first, &so_far[first..][..rows]), factors, best, sources);
        first += rows;
    }
    best.truncate(states.len());
    sources.truncate(states.len());
    Ok(true)
}

#[inline(never)]
fn list_factors<M: AnyRule<W>, W: Weight>(
    step: Step<'_, M, W>,
    sources: &[M::State],
    targets: &[M::State],
    factors: &mut [f64],
) -> bool {
    let (rows, mut is_same) =
        (factors.chunks_exact_mut(targets.len().next_multiple_of(LANES)), true);
    for (state, row) in sources.iter().zip(rows) {
        let row = &mut row[..targets.len()];
        let are_as_many = each_of(
            step,
            state,
            targets.len(),
            #[inline(always)]
            |Move { to, choice, weight }| {
                is_same &= to == targets[choice];
                row[choice] = Flat::factor(weight);
            },
        );
        is_same &= are_as_many;
    }
    is_same
}

/// `factors` has a row for each source from `first` on.
fn keep_largest(
    (first, so_far): (usize, &[f64]),
    factors: &[f64],
    best: &mut [f64],
    sources: &mut [usize],
) {
    with_best_cpu!(|cpu| cpu.run(
        #[inline(always)]
        || {
            let (chunks, factors) = (best.len() / LANES, factors.as_chunks::<LANES>().0);
            let columns =
                best.as_chunks_mut::<LANES>().0.iter_mut().zip(sources.as_chunks_mut::<LANES>().0);
            for (column, (best, sources)) in columns.enumerate() {
                // Floats that are not negative sort as their bits do, and NaN comes after them.
                let mut largest = cpu.load(&best.map(f64::to_bits));
                let mut winners = cpu.load(&sources.map(|source| source as u64));
                for (row, so_far) in so_far.iter().enumerate() {
                    let products = cpu.load(
                        &factors[row * chunks + column].map(|factor| (so_far * factor).to_bits()),
                    );
                    let products = products & cpu.splat(u64::MAX >> 1);
                    let wins = cpu.splat(0) - ((largest - products) >> 63);
                    largest = largest ^ (largest ^ products) & wins;
                    winners = winners ^ (winners ^ cpu.splat((first + row) as u64)) & wins;
                }
                (*best, *sources) = (
                    cpu.store(largest).map(f64::from_bits),
                    cpu.store(winners).map(|source| source as usize),
                );
            }
        }
    ));
}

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
