//! A sweep by one pass along an array.

use super::Order;
use crate::budget::{Gauge, GaveUp};
use crate::engine::moves::{AnyRule, Origin, Step, at_hand, extended};
use crate::engine::table::{Indexer, Slots};
use crate::weight::Weight;

/// The slots that are paid for at a time.
const BLOCK: usize = 4096;

/// `None` unless every move goes the same way along the array, to a slot that its target can have.
#[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
pub(super) fn sweep<M: AnyRule<W>, W: Weight, X: Indexer<M::State>>(
    origin: &Origin<M, W>,
    indexer: &X,
    gauge: &Gauge<'_>,
) -> Result<Option<(Slots<M::State, W, X>, Order)>, GaveUp> {
    let (mut slots, context) = (Slots::new(indexer.clone()), &origin.context);
    let starts_low =
        origin.starts.iter().any(|(start, _)| indexer.index(start) <= Some(indexer.slots() / 2));
    for is_ascending in [starts_low, !starts_low] {
        let gauge = &mut gauge.clone();
        slots.clear(context, gauge)?;
        for (start, weight) in &origin.starts {
            match indexer
                .index(start)
                .filter(|&slot| slots.weights.get(slot).is_some_and(W::is_zero))
            {
                Some(slot) => slots.weights[slot] = gauge.keep(weight.clone())?,
                None => return Ok(None),
            }
            if let Some(kept) = indexer.index(start).and_then(|slot| slots.states.get_mut(slot)) {
                *kept = Some(start.clone());
            }
        }
        let Slots { weights, states, .. } = &mut slots;
        let pass = if is_ascending { pass::<M, W, X, true> } else { pass::<M, W, X, false> };
        if pass((indexer, weights, states), origin.step(0), context, gauge)? {
            return Ok(Some((
                slots,
                if is_ascending { Order::Ascending } else { Order::Descending },
            )));
        }
    }
    Ok(None)
}

/// Carries each slot's weight to later slots, and tells whether every move led to one.
fn pass<M: AnyRule<W>, W: Weight, X: Indexer<M::State>, const IS_ASCENDING: bool>(
    (indexer, weights, states): (&X, &mut [W], &mut [Option<M::State>]),
    step: Step<'_, M, W>,
    context: &W::Context,
    gauge: &mut Gauge<'_>,
) -> Result<bool, GaveUp> {
    let (len, budget) = (weights.len(), gauge.budget());
    for first in (0..len).step_by(BLOCK) {
        let turns = (first, len.min(first + BLOCK));
        budget.report(first as u64, len as u64);
        budget.spend((turns.1 - first) as u64)?;
        if !carry::<M, W, X, IS_ASCENDING>(turns, weights, states, step, indexer, context, gauge)? {
            return Ok(false);
        }
    }
    budget.report(1, 1);
    Ok(true)
}

/// With the arrays as its arguments, the compiler knows that writing them changes nothing that the
/// rule reads, and can keep that in registers.
#[inline(never)]
fn carry<M: AnyRule<W>, W: Weight, X: Indexer<M::State>, const IS_ASCENDING: bool>(
    (mut turn, end): (usize, usize),
    weights: &mut [W],
    states: &mut [Option<M::State>],
    step: Step<'_, M, W>,
    indexer: &X,
    context: &W::Context,
    gauge: &mut Gauge<'_>,
) -> Result<bool, GaveUp> {
    let (len, row_len) = (weights.len(), indexer.row_len());
    let (mut rows_done, mut columns_done) = (turn / row_len, turn % row_len);
    let mirrored = |done: usize, len: usize| if IS_ASCENDING { done } else { len - 1 - done };
    let rows = len / row_len;
    while turn < end {
        // Along a row, whatever the rule works out from the other coordinates stays the same.
        let run = gauge.ticks((end - turn).min(row_len - columns_done))?;
        let row = mirrored(rows_done, rows);
        let (mut done, last, mut is_in_order) = (columns_done, columns_done + run, true);
        let is_live = |weights: &[W], done: usize| {
            !weights[row * row_len + mirrored(done, row_len)].is_zero()
        };
        while done < last {
            if !is_live(weights, done) {
                done += 1;
                continue;
            }
            // The rule is asked at the top of this loop, so its loads can be lifted out of it.
            loop {
                let column = mirrored(done, row_len);
                let slot = row * row_len + column;
                let (lower, rest) = weights.split_at_mut(slot);
                let Some((weight, higher)) = rest.split_first_mut() else { return Ok(false) };
                let state = if X::keeps_states() {
                    states[slot].clone()
                } else {
                    indexer.state(row, column)
                };
                let (Some(state), weight) = (state, at_hand(weight)) else { return Ok(false) };
                // One check of bounds covers both the order and the end of the array.
                let (later, offset) = if IS_ASCENDING { (higher, slot + 1) } else { (lower, 0) };
                step.try_for_each(
                    &state,
                    #[inline(always)]
                    |next| {
                        if let Some(index) = indexer.index(&next.to)
                            && let Some(sum) = later.get_mut(index.wrapping_sub(offset))
                            && (!X::keeps_states()
                                || sum.is_zero()
                                || states[index].as_ref() == Some(&next.to))
                        {
                            if X::keeps_states() && sum.is_zero() {
                                gauge.own_state(&next.to)?;
                                states[index] = Some(next.to);
                            }
                            return gauge.plus(
                                sum,
                                &extended(&*weight, next.weight.as_ref(), context),
                                context,
                            );
                        }
                        is_in_order &= !next.is_possible();
                        Ok(())
                    },
                )?;
                done += 1;
                if done == last || !is_live(weights, done) {
                    break;
                }
            }
        }
        if !is_in_order {
            return Ok(false);
        }
        (turn, columns_done) = (turn + run, columns_done + run);
        if columns_done == row_len {
            (rows_done, columns_done) = (rows_done + 1, 0);
        }
    }
    Ok(true)
}
