//! One thread's work of making moves and putting each in the outbox of its target's part.

use super::chunk::{CHUNK, Chunk, Chunks};
use super::grouping::Groups;
use super::outbox::Outbox;
use super::part::part_of;
use crate::budget::{Gauge, GaveUp};
use crate::engine::moves::{AnyRule, Step};
use crate::memory::prefetch;
use crate::weight::Weight;
use alloc::vec::Vec;
use core::mem::needs_drop;

/// The moves that are listed before any is dealt.
const LISTED_MOVES: usize = 128;
/// The states of a chunk whose moves decide how the others are grouped.
const SAMPLED_STATES: usize = 12;

/// It first lists some moves, and then deals them by a loop without the rule's branches, in which
/// many writes wait for memory together.
pub(super) struct Dealer<'d, M: AnyRule<W>, W: Weight> {
    step: Step<'d, M, W>,
    context: &'d W::Context,
    pool: &'d Chunks<M::State, W>,
    /// Each move's target, and the place of its source.
    listed: Vec<(M::State, usize)>,
    /// Their weights, if the rule has any.
    factors: Vec<Option<W>>,
}

impl<'d, M: AnyRule<W>, W: Weight> Dealer<'d, M, W> {
    pub(super) fn new(
        step: Step<'d, M, W>,
        context: &'d W::Context,
        pool: &'d Chunks<M::State, W>,
    ) -> Self {
        Self { step, context, pool, listed: Vec::new(), factors: Vec::new() }
    }

    pub(super) fn free(self, gauge: &mut Gauge<'_>) {
        gauge.free(self.listed);
        gauge.free(self.factors);
    }

    pub(super) fn deal_chunk(
        &mut self,
        source: &Chunk<M::State, W>,
        outboxes: &mut [Outbox<M::State, W>],
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let mut places = 0..source.len();
        self.list(source, &mut places.by_ref().take(SAMPLED_STATES), gauge)?;
        let sample = self.listed.iter().map(|(to, from)| (&source.states[*from], to));
        // Hashing a state on the heap once more would cost what grouping gains.
        let groups = (!needs_drop::<M::State>() && places.len() > CHUNK / 4)
            .then(|| Groups::new(&source.states, places.clone(), sample.take(2 * SAMPLED_STATES)));
        match groups.flatten() {
            Some(groups) => self.deal_places(source, groups.places(), outboxes, gauge),
            None => self.deal_places(source, places, outboxes, gauge),
        }
    }

    fn deal_places(
        &mut self,
        source: &Chunk<M::State, W>,
        mut places: impl Iterator<Item = usize>,
        outboxes: &mut [Outbox<M::State, W>],
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        loop {
            let has_more = self.list(source, &mut places, gauge)?;
            self.deal_listed(source, outboxes, gauge)?;
            if !has_more {
                return Ok(());
            }
        }
    }

    /// Lists the moves out of some places, and tells whether it stopped because it had enough.
    #[inline(never)]
    fn list(
        &mut self,
        source: &Chunk<M::State, W>,
        places: &mut impl Iterator<Item = usize>,
        gauge: &mut Gauge<'_>,
    ) -> Result<bool, GaveUp> {
        let Self { step, listed, factors, .. } = self;
        for place in places.filter(|&place| !source.weights.is_zero(place)) {
            source.weights.prefetch(place);
            step.expand(
                &source.states[place],
                gauge,
                #[inline(always)]
                |next, gauge| {
                    if M::HAS_WEIGHTS {
                        if !next.is_possible() {
                            return Ok(());
                        }
                        let factor = next.weight.map(|factor| gauge.keep(factor)).transpose()?;
                        gauge.push(factors, factor)?;
                    }
                    gauge.own_state(&next.to)?;
                    gauge.push(listed, (next.to, place))
                },
            )?;
            if listed.len() >= LISTED_MOVES {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(never)]
    fn deal_listed(
        &mut self,
        source: &Chunk<M::State, W>,
        outboxes: &mut [Outbox<M::State, W>],
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        for (index, (to, from)) in self.listed.drain(..).enumerate() {
            let outbox = &mut outboxes[part_of(&to, outboxes.len())];
            if outbox.open.len() == outbox.open.states.capacity().min(CHUNK) {
                outbox.make_room(self.pool, gauge)?;
            }
            let Chunk { states, weights } = &mut outbox.open;
            // No processor follows this many streams of writes by itself.
            prefetch(states.as_ptr_range().end.wrapping_byte_add(64));
            states.push(to);
            let factor = if M::HAS_WEIGHTS { self.factors[index].as_ref() } else { None };
            weights.push_product((&source.weights, from), factor, self.context, gauge)?;
        }
        self.factors.drain(..).flatten().for_each(|factor| gauge.forget(&factor));
        Ok(())
    }
}
