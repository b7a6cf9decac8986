//! The successors of some states, sorted by the shard that each belongs to.

use super::layer::Layer;
use super::model::{Model, SumOf};
use super::shard::Candidate;
use super::sum::Sum;
use crate::budget::{Gauge, GaveUp, uncharged};
use crate::engine::table::Link;
use alloc::vec::Vec;
use core::ops::Range;

/// The cost of a way to an accepted state, and its last move. The less of two is the better, or
/// else the earlier.
pub(super) type Goal<P> = (SumOf<P>, Link);

/// What came of expanding some states, apart from their successors.
pub(super) struct Findings<P: Model> {
    pub(super) successors: usize,
    /// What the successors own on the heap.
    pub(super) owned: usize,
    pub(super) goal: Option<Goal<P>>,
    /// Whether a way was dropped because it costs more than its type can hold.
    pub(super) has_overflowed: bool,
}

impl<P: Model> Findings<P> {
    pub(super) const NONE: Self =
        Self { successors: 0, owned: 0, goal: None, has_overflowed: false };

    pub(super) fn add(&mut self, other: &Self) {
        self.successors += other.successors;
        self.owned += other.owned;
        self.goal = self.goal.into_iter().chain(other.goal).min();
        self.has_overflowed |= other.has_overflowed;
    }
}

pub(super) struct Outbox<P: Model> {
    /// One list for each shard.
    pub(super) lists: Vec<Vec<Candidate<P>>>,
}

impl<P: Model> Outbox<P> {
    pub(super) const CANDIDATE_BYTES: usize = 3 * size_of::<Candidate<P>>() / 2;

    pub(super) fn new(shards: usize) -> Self {
        Self { lists: (0..shards).map(|_| Vec::new()).collect() }
    }

    /// Makes every move out of the states of `layer` that are at these `places`.
    pub(super) fn fill(
        &mut self,
        model: &P,
        layer: &Layer<P>,
        places: Range<usize>,
        mut gauge: Gauge<'_>,
    ) -> Result<Findings<P>, GaveUp> {
        let (step, first_node) = (model.step(layer.depth), layer.first_node());
        let (mut findings, room) = (Findings::<P>::NONE, &mut uncharged());
        for place in places {
            let so_far = layer.costs[place];
            step.expand(&layer.states[place], &mut gauge, |next, gauge| {
                let Some(weight) = next.weight.map_or(Ok(Some(Sum::ZERO)), Sum::of)? else {
                    return Ok(());
                };
                let Some(cost) = so_far.checked_add(weight) else {
                    findings.has_overflowed = true;
                    return Ok(());
                };
                let (state, link) = (next.to, Link::new(first_node + place, next.choice));
                if model.accepts(&state) && findings.goal.is_none_or(|(best, _)| cost < best) {
                    findings.goal = Some((cost, link));
                }
                findings.successors += 1;
                findings.owned += gauge.own_state(&state)?;
                gauge.charge(0, Self::CANDIDATE_BYTES)?;
                let shard = self.shard_of(model, &state);
                room.push(&mut self.lists[shard], Candidate { state, cost, link })
            })?;
        }
        if findings.has_overflowed && !SumOf::<P>::OVERFLOW_LOSES {
            Err(GaveUp::Overflow)
        } else {
            Ok(findings)
        }
    }

    #[inline]
    fn shard_of(&self, model: &P, state: &P::State) -> usize {
        match self.lists.len() {
            1 => 0,
            // A shard's own table uses the two ends of the hash.
            shards => (usize::from((model.hash_key(state) >> 32) as u16) * shards) >> u16::BITS,
        }
    }
}
