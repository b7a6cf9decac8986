//! A sweep by one pass along an array.

use super::error::SweepError;
use super::{Numbering, Order, Sweep};
use crate::budget::{Budget, Gauge, GaveUp};
use crate::engine::rule::any_rule::{AnyRule, Steady};
use crate::engine::step::{Step, at_hand, extended};
use crate::engine::tally::{DenseTally, Indexer, Slots};
use crate::engine::watch::Watch;
use crate::weight::Weight;
use core::ops::Range;

/// The slots that are paid for at a time.
const BLOCK: usize = 4096;

impl<M: AnyRule<W> + Steady, W: Weight, X: Indexer<M::State>> DenseTally<M, W, X> {
    /// Like [`Tally::sweep`](crate::Tally::sweep), by one pass along the array. It holds no moves,
    /// and is nearly as fast as the loop that you would write.
    ///
    /// That needs every move to raise the index, or every move to lower it, and each state to have
    /// a slot of its own. If a move shows otherwise, the work starts again as a hashed sweep. The
    /// answer is then the same, and only slower.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// // The fewest coins that pay 1,000.
    /// let budget = Budget::new();
    /// let pay = weighted_rule(|owed: usize| {
    ///     [7, 30, 44].into_iter().filter_map(move |coin| Some((owed.checked_sub(coin)?, MinPlus::new(1))))
    /// });
    /// assert_eq!(pay.tally([1_000]).dense(1_001, &budget)?.sweep(&budget)?.get(&0), MinPlus::new(24));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The moves have a cycle, or the budget ran out. Each slot costs one step.
    pub fn sweep(mut self, budget: &Budget) -> Result<Sweep<M, W, X>, SweepError<M::State>> {
        let (origin, len) = (self.to_hashed(), self.weights.weights.len());
        let starts_low = origin.iter().any(|(start, _)| self.indexer.index(start) <= Some(len / 2));
        for is_ascending in [starts_low, !starts_low] {
            let pass = Pass {
                step: origin.coming_step(),
                indexer: &*self.indexer,
                context: &self.context,
            };
            if pass.run(&mut self.weights, is_ascending, budget)? {
                let Self { weights: Slots { weights, states, .. }, indexer, context, .. } = self;
                let order = if is_ascending { Order::Ascending } else { Order::Descending };
                let numbering = Numbering::ByIndex { indexer, states };
                return Ok(Sweep { origin, context, weights, numbering, order });
            }
            self.weights.start_from(&origin.weights, len, &*self.indexer, &self.context);
        }
        drop(self);
        origin.hashed_sweep(budget)
    }
}

/// One pass along the array, in either direction.
struct Pass<'a, M, W: Weight, X> {
    step: Step<'a, M, W>,
    indexer: &'a X,
    context: &'a W::Context,
}

impl<M: AnyRule<W>, W: Weight, X: Indexer<M::State>> Pass<'_, M, W, X> {
    /// Carries each slot's weight to later slots, and tells whether every move led to one.
    fn run(
        &self,
        slots: &mut Slots<M::State, W>,
        is_ascending: bool,
        budget: &Budget,
    ) -> Result<bool, GaveUp> {
        let Slots { weights, states, outside } = slots;
        let (len, gauge) = (weights.len(), &mut budget.gauge());
        gauge.charge(0, len * Slots::<M::State, W>::bytes_each::<X>());
        gauge.charge_weights(weights.iter());
        let carry = if is_ascending { Self::carry::<true> } else { Self::carry::<false> };
        for first in (0..len).step_by(BLOCK) {
            let turns = first..len.min(first + BLOCK);
            budget.report(first as u64, len as u64);
            budget.spend(turns.len() as u64)?;
            if !carry(self, turns, weights, states, gauge)? {
                return Ok(false);
            }
        }
        budget.report(1, 1);
        Ok(outside.is_empty())
    }

    /// With the arrays as its arguments, the compiler knows that writing them changes nothing that
    /// the rule reads, and can keep that in registers.
    #[inline(never)]
    fn carry<const IS_ASCENDING: bool>(
        &self,
        turns: Range<usize>,
        weights: &mut [W],
        states: &mut [M::State],
        gauge: &mut Gauge<'_>,
    ) -> Result<bool, GaveUp> {
        let (&Self { step, indexer, context }, len) = (self, weights.len());
        let mut is_in_order = true;
        for turn in turns {
            let slot = if IS_ASCENDING { turn } else { len - 1 - turn };
            let (lower, rest) = weights.split_at_mut(slot);
            let Some((weight, higher)) = rest.split_first_mut() else { break };
            if weight.is_zero() {
                continue;
            }
            let Some(state) = indexer.state(slot, states) else { continue };
            let weight = at_hand(weight);
            // One check of bounds covers both the order and the end of the array.
            let (later, offset) = if IS_ASCENDING { (higher, slot + 1) } else { (lower, 0) };
            step.expand_in_place(
                &state,
                gauge,
                #[inline(always)]
                |next, gauge| {
                    if let Some(index) = indexer.index(&next.to)
                        && let Some(sum) = later.get_mut(index.wrapping_sub(offset))
                        && (!X::KEEPS_STATES || sum.is_zero() || states[index] == next.to)
                    {
                        if X::KEEPS_STATES {
                            states[index] = next.to;
                        }
                        gauge.plus(
                            sum,
                            &extended(&*weight, next.weight.as_ref(), context),
                            context,
                        );
                    } else if next.is_possible() {
                        is_in_order = false;
                    }
                },
            )?;
            if !is_in_order {
                break;
            }
        }
        Ok(is_in_order)
    }
}
