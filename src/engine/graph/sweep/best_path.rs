//! A sweep's best path, found from its end backwards.

use super::Sweep;
use crate::budget::{Budget, GaveUp};
use crate::engine::path::Path;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::step::extended;
use crate::engine::tally::Indexer;
use crate::engine::trellis::check_known;
use crate::weight::Selective;
use alloc::vec::Vec;

impl<M: AnyRule<W>, W: Selective, X: Indexer<M::State>> Sweep<M, W, X> {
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
        mut accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Option<(Path<M::State>, W)>, GaveUp> {
        let (mut best, mut end) = (W::zero(&self.context), None);
        for (state, weight) in self.iter().filter(|(state, _)| accept(state)) {
            best.plus(weight, &self.context);
            if best == *weight {
                end = Some((state, weight));
            }
        }
        check_known(&best)?;
        end.map(|(end, weight)| Ok((self.path_back_from(end, weight, budget)?, best))).transpose()
    }

    /// Some move into each state of a best path gives exactly that state's weight. It comes from an
    /// earlier state, so one pass against the order finds them all.
    fn path_back_from<'s>(
        &'s self,
        mut at: M::State,
        mut weight: &'s W,
        budget: &Budget,
    ) -> Result<Path<M::State>, GaveUp> {
        let (gauge, mut meter) = (&mut budget.gauge(), budget.meter());
        let is_start = |at: &M::State, weight: &W| self.origin.weights.get(at) == Some(weight);
        let (mut hops, end) = (Vec::new(), at.clone());
        let mut earlier = self.iter().rev().skip_while(|(state, _)| *state != end);
        while !is_start(&at, weight) {
            let (before, so_far, choice) = loop {
                let (state, so_far) = earlier.next().ok_or(GaveUp::UnstableMoves)?;
                let mut choice = None;
                meter.step()?;
                self.origin.coming_step().expand(&state, gauge, |next, _| {
                    if next.to == at
                        && *extended(so_far, next.weight.as_ref(), &self.context) == *weight
                    {
                        choice.get_or_insert(next.choice);
                    }
                })?;
                if let Some(choice) = choice {
                    break (state, so_far, choice);
                }
            };
            gauge.charge(0, size_of::<(M::State, usize)>());
            hops.push((at, choice));
            (at, weight) = (before, so_far);
        }
        let start = self.origin.iter().take_while(|&(start, _)| *start != at).count();
        Ok(Path::from_reversed(hops.into_iter().chain([(at, start)])))
    }
}
