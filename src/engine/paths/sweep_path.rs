//! A sweep's best path, found from its end backwards.

use crate::budget::{Budget, Gauge, GaveUp};
use crate::engine::count::{Sweep, Swept};
use crate::engine::moves::{AnyRule, Found, Origin, ToScore, extended};
use crate::engine::search::{BestEnd, unscored};
use crate::engine::table::{Path, StateSet, Store};
use crate::weight::Ranked;
use alloc::vec::Vec;

impl<M: AnyRule<W>, W: Ranked, K: Store<M::State>> Sweep<M, W, K> {
    /// The best path to a state that `accept`s, with its weight, or `None` if there is no such
    /// path. Which of several best paths comes back is unspecified.
    ///
    /// A sweep keeps no links, so that those who want only weights do not pay for them. This call
    /// asks the rule for the moves again, and takes up to about as long as the sweep did.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MaxPlus, weighted_rule};
    ///
    /// // The longest rising subsequence, from a start that is lower than every number.
    /// let numbers = [0, 3, 1, 4, 1, 5, 9, 2, 6, 8];
    /// let rise = weighted_rule(|i: usize| {
    ///     (i + 1..numbers.len()).filter(move |&j| numbers[j] > numbers[i]).map(|j| (j, MaxPlus::new(1)))
    /// });
    /// let budget = Budget::new();
    /// let (path, len) = rise.tally([0]).sweep(&budget)?.best_path(|_| true, &budget)?.unwrap();
    /// assert_eq!((path.end(), len), (&9, MaxPlus::new(5)));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The budget ran out, or the sum along a path that might be the best overflowed or is NaN.
    /// Each state that it goes back over costs one step.
    #[doc(alias("backtrack", "traceback", "reconstruct"))]
    #[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
    pub fn best_path(
        &self,
        accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Option<(Path<M::State>, W)>, GaveUp> {
        let gauge = &mut budget.gauge();
        if W::IS_SELECTIVE {
            return unscored(trace_back(&self.origin, &self.swept, accept, gauge)?);
        }
        // These weights are sums over all the paths, so the best ones need a sweep of their own.
        let origin = self.origin.converted::<ToScore<W>>(self.origin.context.clone(), gauge)?;
        let swept = Swept::new(&origin, &self.swept.slots.indexer, gauge.clone())?;
        unscored(trace_back(&origin, &swept, accept, gauge)?)
    }
}

/// Some move into each state of a best path gives exactly that state's weight. It comes from an
/// earlier state, so one pass against the order finds them all.
fn trace_back<M: AnyRule<W>, W: Ranked, K: Store<M::State>>(
    origin: &Origin<M, W>,
    swept: &Swept<M::State, W, K>,
    mut accept: impl FnMut(&M::State) -> bool,
    gauge: &mut Gauge<'_>,
) -> Found<M::State, W::Score> {
    let (context, score) = (&origin.context, |weight: &W| weight.clone().into_score());
    let mut best = BestEnd::new(context);
    swept.try_for_each_back(None, gauge, |place, state, weight, _| {
        if accept(state) {
            best.offer(place, &score(weight), context);
        }
        Ok(true)
    })?;
    let Some((end, total)) = best.checked()? else { return Ok(None) };
    let mut at = swept.state(end).ok_or(GaveUp::UnstableMoves)?.into_owned();
    let starts = StateSet::numbered(origin.states(), gauge)?.0;
    let start = |at: &M::State, weight: &W::Score| {
        starts.place_of(at).filter(|&start| score(&origin.starts[start].1) == *weight)
    };
    let (mut weight, mut hops, mut meter) = (total.clone(), Vec::new(), gauge.budget().meter());
    if start(&at, &weight).is_none() {
        swept.try_for_each_back(
            Some(end),
            gauge,
            #[inline(always)]
            |_, state, so_far, gauge| {
                meter.step()?;
                let mut choice = None;
                origin.step(0).for_each(
                    state,
                    #[inline(always)]
                    |next| {
                        if next.to == at
                            && score(&extended(so_far, next.weight.as_ref(), context)) == weight
                        {
                            choice.get_or_insert(next.choice);
                        }
                    },
                );
                let Some(choice) = choice else { return Ok(true) };
                gauge.push(&mut hops, (core::mem::replace(&mut at, state.clone()), choice))?;
                weight = score(so_far);
                Ok(start(&at, &weight).is_none())
            },
        )?;
    }
    let start = start(&at, &weight).ok_or(GaveUp::UnstableMoves)?;
    Ok(Some((Path::from_reversed(hops.into_iter().chain([(at, start)]), gauge)?, total)))
}
