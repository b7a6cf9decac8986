//! Steps of a tally that does not fit in the cache, or whose counts would each be an allocation.
//!
//! They reach the states in the same order as a plain step, so the results are the same.

use super::Tally;
use crate::budget::{Budget, Gauge, GaveUp};
use crate::engine::limbs::{Limbs, Transfer};
use crate::engine::pending::Pending;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::state_map::{StateMap, StateSet, hash};
use crate::engine::step::{Step, extended};
use crate::weight::Weight;
use alloc::vec::Vec;
use core::mem;

/// A table of about this many states outgrows the nearer caches.
pub(super) const FEWEST_TO_BATCH: usize = 1 << 15;
const FEWEST_TO_PACK: usize = 256;
/// Packing and unpacking cost about as much as one step.
const FEWEST_PACKED_STEPS: u64 = 4;

/// Makes the moves out of some numbered states, and has `store` put them in `next` a batch at a
/// time. Each move's note is its target's hash, and its slot has by then come from memory.
#[inline]
fn expand_in_batches<'s, M: AnyRule<W, State: 's>, W: Weight, V>(
    step: Step<'_, M, W>,
    mut sources: impl Iterator<Item = (usize, &'s M::State)>,
    next: &mut StateMap<M::State, V>,
    gauge: &mut Gauge<'_>,
    mut store: impl FnMut(
        &mut Pending<M, W, u64>,
        &mut StateMap<M::State, V>,
        &mut Gauge<'_>,
    ) -> Result<(), GaveUp>,
) -> Result<(), GaveUp> {
    let (mut batch, mut has_more) = (Pending::new(), true);
    while has_more {
        let hash_and_prefetch = |to: &M::State| {
            let hash = hash(to);
            next.prefetch_slot(hash);
            hash
        };
        while has_more && !batch.is_full() {
            match sources.next() {
                Some((source, state)) => {
                    batch.gather(step, state, source, hash_and_prefetch, gauge)?
                }
                None => has_more = false,
            }
        }
        batch.notes().for_each(|&hash| next.prefetch_entry(hash));
        store(&mut batch, next, gauge)?;
    }
    Ok(())
}

impl<M: AnyRule<W>, W: Weight> Tally<M, W> {
    #[inline(never)]
    pub(super) fn batched_step(&mut self, budget: &Budget) -> Result<(), GaveUp> {
        let (mut next, gauge) = (mem::take(&mut self.spare), &mut budget.gauge());
        let (now, context) = (self.weights.entries(), &self.context);
        self.weights.charge(gauge);
        let sources = (now.iter().enumerate().filter(|(_, (_, weight))| !weight.is_zero()))
            .map(|(source, (state, _))| (source, state));
        expand_in_batches(self.coming_step(), sources, &mut next, gauge, |batch, next, gauge| {
            batch.try_drain(gauge, |to, hash, source, factor, gauge| {
                next.add_hashed(
                    to,
                    hash,
                    extended(&now[source].1, factor, context),
                    context,
                    gauge,
                );
            })
        })?;
        self.spare = mem::replace(&mut self.weights, next);
        self.spare.clear();
        Ok(())
    }

    #[inline]
    pub(super) fn is_worth_packing(&self, steps: u64) -> bool {
        (const { W::AS_BIG_UINT.is_some() && !M::HAS_WEIGHTS })
            && steps >= FEWEST_PACKED_STEPS
            && self.weights.len() >= FEWEST_TO_PACK
    }

    /// Goes on towards `steps` with the counts in [`Limbs`], for as long as that pays.
    pub(super) fn packed_steps(
        &mut self,
        done: &mut u64,
        steps: u64,
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        let (Some(big), true) =
            (W::AS_BIG_UINT, const { W::AS_BIG_UINT.is_some() && !M::HAS_WEIGHTS })
        else {
            return Ok(());
        };
        let fits = |count: &W| (1..=Limbs::WIDEST).contains(&Limbs::width_of((big.view)(count)));
        if !self.weights.entries().iter().all(|(_, count)| fits(count)) {
            return Ok(());
        }
        self.spare = StateMap::default();
        let mut counts = Limbs::new(1);
        let states =
            mem::take(&mut self.weights).map_values(|count| counts.push((big.view)(&count)));
        let (mut now, mut spare) = (Packed { states, counts }, Packed::empty());
        let mut outcome = Ok(());
        while *done < steps && now.is_worth_keeping() && outcome.is_ok() {
            budget.report(*done, steps);
            outcome =
                budget.spend(1).and_then(|()| now.step(self.coming_step(), &mut spare, budget));
            if outcome.is_ok() {
                mem::swap(&mut now, &mut spare);
                (*done, self.steps) = (*done + 1, self.steps.saturating_add(1));
            }
        }
        drop(spare);
        let mut places = 0..;
        self.weights =
            now.states.map_values(|()| (big.make)(now.counts.get(places.next().unwrap_or(0))));
        outcome
    }
}

/// A stage of exact counts, none of which is zero.
struct Packed<S> {
    states: StateSet<S>,
    counts: Limbs,
}

impl<S: Clone + Eq + core::hash::Hash> Packed<S> {
    fn empty() -> Self {
        Self { states: StateSet::default(), counts: Limbs::new(1) }
    }

    fn is_worth_keeping(&self) -> bool {
        self.states.len() >= FEWEST_TO_PACK / 4 && self.counts.width() <= Limbs::WIDEST
    }

    fn step<M: AnyRule<W, State = S>, W: Weight>(
        &self,
        step: Step<'_, M, W>,
        Self { states, counts }: &mut Self,
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        let (gauge, mut transfers) = (&mut budget.gauge(), Vec::new());
        let bytes_each = StateSet::<S>::ENTRY_BYTES + 3 * self.counts.bytes_each() / 2;
        gauge.charge(0, self.states.len() * bytes_each);
        states.clear();
        counts.reset(self.counts.width());
        let sources = self.states.states().enumerate();
        expand_in_batches(step, sources, states, gauge, |batch, states, gauge| {
            let known = states.len();
            transfers.clear();
            batch.try_drain(gauge, |to, hash, source, _, _| {
                let place = states.upsert_hashed(to, hash, (), |()| (), |(), ()| {});
                transfers.push(Transfer { from: source as u32, to: place as u32 });
            })?;
            gauge.charge(states.len() - known, (states.len() - known) * bytes_each);
            gauge.check()?;
            counts.add_along(states.len(), &self.counts, &transfers);
            Ok(())
        })
    }
}
