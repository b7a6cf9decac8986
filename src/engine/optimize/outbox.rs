//! The successors of some states, sorted by the shard that each belongs to.

use super::layer::Layer;
use super::model::{Model, SumOf};
use super::shard::Candidate;
use super::sum::Sum;
use crate::budget::{Gauge, GaveUp};
use crate::engine::arena::Link;
use crate::engine::watch::listed_bytes;
use alloc::vec::Vec;
use core::ops::Range;

/// The cost of a way to an accepted state, and its last move. The less of two is the better, or
/// else the earlier.
pub(super) type Goal<P> = (SumOf<P>, Link);

/// What came of expanding some states, apart from their successors.
pub(super) struct Findings<P: Model> {
    pub(super) successors: usize,
    pub(super) goal: Option<Goal<P>>,
    /// Whether a way was dropped because it costs more than its type can hold.
    pub(super) has_overflowed: bool,
}

impl<P: Model> Findings<P> {
    pub(super) const NONE: Self = Self { successors: 0, goal: None, has_overflowed: false };

    pub(super) fn add(&mut self, other: &Self) {
        self.successors += other.successors;
        self.goal = self.goal.into_iter().chain(other.goal).min();
        self.has_overflowed |= other.has_overflowed;
    }
}

pub(super) struct Outbox<P: Model> {
    /// One list for each shard.
    pub(super) lists: Vec<Vec<Candidate<P>>>,
}

impl<P: Model> Outbox<P> {
    pub(super) const CANDIDATE_BYTES: usize = listed_bytes::<Candidate<P>>();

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
        let (mut findings, mut fault) = (Findings::<P>::NONE, None);
        for place in places {
            let so_far = layer.costs[place];
            step.expand(&layer.states[place], &mut gauge, |next, gauge| {
                let weight = match next.weight.map_or(Ok(Some(Sum::ZERO)), Sum::of) {
                    Ok(Some(weight)) => weight,
                    Ok(None) => return,
                    Err(cause) => return fault = Some(cause),
                };
                let Some(cost) = so_far.checked_add(weight) else {
                    return findings.has_overflowed = true;
                };
                let (state, link) = (next.to, Link::new(first_node + place, next.choice));
                if model.accepts(&state) && findings.goal.is_none_or(|(best, _)| cost < best) {
                    findings.goal = Some((cost, link));
                }
                findings.successors += 1;
                gauge.charge(0, Self::CANDIDATE_BYTES);
                let shard = self.shard_of(model, &state);
                self.lists[shard].push(Candidate { state, cost, link });
            })?;
        }
        if findings.has_overflowed && !SumOf::<P>::OVERFLOW_LOSES {
            fault.get_or_insert(GaveUp::Overflow);
        }
        fault.map_or(Ok(findings), Err)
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
