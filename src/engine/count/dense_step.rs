//! One step of a dense tally.

use super::steps::Steps;
use crate::budget::{Gauge, GaveUp};
use crate::engine::moves::{AnyRule, Move, Step, at_hand, extended};
use crate::engine::table::{DenseTable, Indexer, IsDense, Slots, StateMap, Table, add_to_slot};
use crate::weight::Weight;
use alloc::borrow::Cow;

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
#[expect(
    clippy::type_complexity,
    reason = "a slice argument tells the compiler that nothing overlaps"
)]
fn carry<M: AnyRule<W>, W: Weight, X: Indexer<M::State>>(
    now: &Slots<M::State, W, X>,
    weights: &mut [W],
    (states, outside): (&mut [Option<M::State>], &mut StateMap<M::State, W>),
    step: Step<'_, M, W>,
    context: &W::Context,
    gauge: &mut Gauge<'_>,
) -> Result<(), GaveUp> {
    let indexer = &now.indexer;
    let (mut left, mut row, mut column) = (now.weights.as_slice(), 0, 0);
    while !left.is_empty() {
        let run;
        (run, left) = left.split_at(gauge.ticks(indexer.row_len() - column)?);
        // The quick pass calls nothing, and leaves what it cannot place to the full one.
        let mut is_any_left = X::keeps_states();
        if !X::keeps_states() {
            for_each_move(
                (now, run),
                (row, column),
                step,
                context,
                #[inline(always)]
                |to, product| match indexer.index(&to).and_then(|index| weights.get_mut(index)) {
                    Some(sum) => gauge.plus(sum, &product, context),
                    None => {
                        is_any_left = true;
                        Ok(())
                    }
                },
            )?;
        }
        if is_any_left {
            for_each_move(
                (now, run),
                (row, column),
                step,
                context,
                #[inline(always)]
                |to, product| {
                    if !X::keeps_states()
                        && indexer.index(&to).is_some_and(|index| index < weights.len())
                    {
                        return Ok(());
                    }
                    add_to_slot((indexer, weights, states), outside, to, product, context, gauge)
                },
            )?;
        }
        (row, column) = if column + run.len() == indexer.row_len() {
            (row + 1, 0)
        } else {
            (row, column + run.len())
        };
    }
    Ok(())
}

/// Shows `visit` the target and the product of each move out of a run of slots.
#[inline(always)]
fn for_each_move<M: AnyRule<W>, W: Weight, X: Indexer<M::State>>(
    (now, run): (&Slots<M::State, W, X>, &[W]),
    (row, column): (usize, usize),
    step: Step<'_, M, W>,
    context: &W::Context,
    mut visit: impl FnMut(M::State, Cow<'_, W>) -> Result<(), GaveUp>,
) -> Result<(), GaveUp> {
    let mut at = 0;
    while let Some(gap) = run[at..].iter().position(|weight| !weight.is_zero()) {
        at += gap;
        // The rule is asked at the top of this loop, so its loads can be lifted out of it.
        loop {
            let weight = at_hand(&run[at]);
            if let Some(state) = now.state(row, column + at) {
                step.try_for_each(
                    &state,
                    #[inline(always)]
                    |next| visit(next.to, extended(&*weight, next.weight.as_ref(), context)),
                )?;
            }
            at += 1;
            if run.get(at).is_none_or(W::is_zero) {
                break;
            }
        }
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
