//! A sweep in an order that the user knows, which forgets each state once it is expanded.

use super::error::SweepError;
use crate::budget::{Budget, Gauge};
use crate::engine::rule::any_rule::{AnyRule, Steady};
use crate::engine::state_map::{StateHasher, StateMap};
use crate::engine::step::extended;
use crate::engine::tally::Tally;
use crate::engine::watch::{Watch, listed_bytes};
use crate::weight::Weight;
use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use core::hash::Hash;
use hashbrown::hash_map::{Entry, HashMap};
use smallvec::SmallVec;

impl<M: AnyRule<W> + Steady, W: Weight> Tally<M, W> {
    /// Like [`sweep`](Self::sweep), where every move raises `rank`. It gives only the states that
    /// `accept`s, and holds only those and the states that are reached but not yet expanded.
    ///
    /// A rank is anything that can be ordered: a row, a sum, a tuple or a
    /// [`Reverse`](core::cmp::Reverse). The result is a tally in order of rank. Since the other
    /// states are gone, it cannot give a best path.
    ///
    /// ```
    /// use stagewise::{Budget, Rule, rule, weight::Mod};
    ///
    /// // Sequences of dice rolls that add up to 100,000, with a few states in memory at a time.
    /// let roll = rule(|sum: u32| sum + 1..=100_000.min(sum + 6));
    /// let budget = Budget::new().with_states(10);
    /// let ways = roll.tally::<Mod<1_000_000_007>>([0]).sweep_by(|&sum| sum, |&sum| sum == 100_000, &budget)?;
    /// assert_eq!(ways.total().get(), 797_925_478);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A move does not raise the rank, or the budget ran out. Each state costs one step.
    pub fn sweep_by<R: Ord>(
        &self,
        rank: impl Fn(&M::State) -> R,
        mut accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Self, SweepError<M::State>> {
        let (context, gauge, mut meter) = (&self.context, &mut budget.gauge(), budget.meter());
        let (mut open, mut accepted) = (Open::new(), StateMap::default());
        for (start, weight) in self.iter() {
            open.add(start.clone(), rank(start), Cow::Borrowed(weight), context, gauge);
        }
        while let Some((lowest, states)) = open.by_rank.pop_first() {
            gauge.release(0, Open::<M::State, W, R>::RANK_BYTES);
            for state in states {
                meter.step()?;
                let Some(weight) = open.take(&state, gauge) else { continue };
                let mut fault = None;
                self.coming_step().expand(&state, gauge, |next, gauge| {
                    if !next.is_possible() {
                        return;
                    }
                    let product = extended(&weight, next.weight.as_ref(), context);
                    match rank(&next.to) {
                        higher if higher > lowest => {
                            open.add(next.to, higher, product, context, gauge)
                        }
                        _ => fault = Some(next.to),
                    }
                })?;
                if let Some(to) = fault {
                    return Err(SweepError::OutOfOrder { from: state, to });
                }
                if accept(&state) {
                    accepted.add(state, Cow::Owned(weight), context, gauge);
                }
            }
        }
        gauge.check()?;
        Ok(self.with_weights(accepted, 0))
    }
}

/// The states that have been reached, and wait for their turn.
struct Open<S, W, R> {
    weights: HashMap<S, W, StateHasher>,
    /// Each rank's states in the order of their arrival, so that no result depends on a hash.
    by_rank: BTreeMap<R, SmallVec<[S; 1]>>,
}

impl<S: Clone + Eq + Hash, W: Weight, R: Ord> Open<S, W, R> {
    const STATE_BYTES: usize = 2 * size_of::<(S, W)>() + listed_bytes::<S>();
    const RANK_BYTES: usize = listed_bytes::<(R, SmallVec<[S; 1]>)>();

    fn new() -> Self {
        Self { weights: HashMap::default(), by_rank: BTreeMap::new() }
    }

    #[inline]
    fn add(
        &mut self,
        state: S,
        rank: R,
        weight: Cow<'_, W>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) {
        match self.weights.entry(state) {
            Entry::Occupied(known) => gauge.plus(known.into_mut(), &weight, context),
            Entry::Vacant(new) => {
                let peers = self.by_rank.entry(rank).or_default();
                gauge.charge(
                    1,
                    Self::STATE_BYTES + usize::from(peers.is_empty()) * Self::RANK_BYTES,
                );
                peers.push(new.key().clone());
                new.insert(gauge.keep(weight.into_owned()));
            }
        }
    }

    fn take(&mut self, state: &S, gauge: &mut Gauge<'_>) -> Option<W> {
        let weight = self.weights.remove(state)?;
        gauge.release(1, Self::STATE_BYTES + weight.heap_bytes());
        Some(weight)
    }
}
