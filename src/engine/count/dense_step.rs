//! One step of a dense tally.

use super::steps::Steps;
use crate::budget::{Gauge, GaveUp};
use crate::engine::moves::{AnyRule, Move, Step, at_hand, extended};
use crate::engine::table::{DenseTable, Indexer, IsDense, Slots, StateMap, Table, add_to_slot};
use crate::weight::Weight;

impl<M: AnyRule<W>, W: Weight, X: Indexer<M::State> + IsDense> Steps<M, W> for X {
    #[inline]
    fn step(
        now: &mut DenseTable<M::State, W, X>,
        next: &mut DenseTable<M::State, W, X>,
        step: Step<'_, M, W>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        if now.slots.weights.is_empty() {
            now.spread_out(context, &mut gauge.clone())?;
        }
        now.charge(gauge)?;
        next.slots.clear(context, gauge)?;
        if !next.outside.is_empty() {
            next.outside = StateMap::default();
        }
        let rest = (next.slots.states.as_mut_slice(), &mut next.outside);
        carry(&now.slots, &mut next.slots.weights, rest, step, context, gauge)?;
        if now.outside.is_empty() {
            Ok(())
        } else {
            carry_outside(&now.outside, next, step, context, gauge)
        }
    }
}

/// With `weights` as an argument, the compiler knows that writing them changes nothing that the rule
/// reads, and can keep that in registers.
#[inline(never)]
fn carry<M: AnyRule<W>, W: Weight, X: Indexer<M::State>>(
    now: &Slots<M::State, W, X>,
    weights: &mut [W],
    (states, outside): (&mut [Option<M::State>], &mut StateMap<M::State, W>),
    step: Step<'_, M, W>,
    context: &W::Context,
    gauge: &mut Gauge<'_>,
) -> Result<(), GaveUp> {
    let (indexer, budget) = (&now.indexer, gauge.budget());
    let (mut left, mut row, mut column) = (now.weights.as_slice(), 0, 0);
    while !left.is_empty() {
        let run;
        (run, left) = left.split_at(gauge.ticks(indexer.row_len() - column)?);
        for (weight, column) in run.iter().zip(column..).filter(|(weight, _)| !weight.is_zero()) {
            let (Some(state), weight) = (now.state(row, column), at_hand(weight)) else { continue };
            step.try_for_each(
                &state,
                #[inline(always)]
                |Move { to, weight: factor, .. }| {
                    let product = extended(&*weight, factor.as_ref(), context);
                    add_to_slot((indexer, weights, states), outside, to, product, context, gauge)
                },
            )?;
            if budget.is_cancelled() {
                return Err(GaveUp::Cancelled);
            }
        }
        (row, column) = if column + run.len() == indexer.row_len() {
            (row + 1, 0)
        } else {
            (row, column + run.len())
        };
    }
    Ok(())
}

#[cold]
fn carry_outside<M: AnyRule<W>, W: Weight, X: Indexer<M::State>>(
    now: &StateMap<M::State, W>,
    next: &mut DenseTable<M::State, W, X>,
    step: Step<'_, M, W>,
    context: &W::Context,
    gauge: &mut Gauge<'_>,
) -> Result<(), GaveUp> {
    now.weights().try_for_each(|(state, weight)| {
        step.expand(state, gauge, |Move { to, weight: factor, .. }, gauge| {
            next.add(to, extended(weight, factor.as_ref(), context), context, gauge)
        })
    })
}
