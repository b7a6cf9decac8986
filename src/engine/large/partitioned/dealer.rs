//! One thread's work of making moves and putting each in the outbox of its target's part.

use super::chunk::{CHUNK, Chunk, Chunks};
use super::grouping::group;
use super::outbox::Outbox;
use super::part::part_of;
use crate::budget::{Gauge, GaveUp};
use crate::engine::moves::{AnyRule, Move, Step};
use crate::memory::prefetch;
use crate::weight::Weight;
use alloc::vec::Vec;
use core::mem::needs_drop;

/// The moves that are listed before any is dealt.
const LISTED_MOVES: usize = 128;
/// The states of a chunk whose moves decide how the others are grouped.
const SAMPLED_STATES: usize = 12;

/// A move, with its target's part and its source's place.
struct Listed<S> {
    to: S,
    part: u16,
    from: u16,
}

/// It first lists some moves, and then deals them by a loop without the rule's branches, in which
/// many writes wait for memory together.
pub(super) struct Dealer<'d, M: AnyRule<W>, W: Weight> {
    step: Step<'d, M, W>,
    context: &'d W::Context,
    pool: &'d Chunks<M::State, W>,
    listed: Vec<Listed<M::State>>,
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

    /// Deals the moves out of `source`, and meanwhile fetches the chunk that is `coming`.
    pub(super) fn deal_chunk(
        &mut self,
        source: &Chunk<M::State, W>,
        coming: &Chunk<M::State, W>,
        outboxes: &mut [Outbox<M::State, W>],
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let (sampled, parts) = (SAMPLED_STATES.min(source.len()), outboxes.len());
        let mut order: [u16; CHUNK] = core::array::from_fn(|place| place as u16);
        let mut done = self.list(source, coming, &order[..sampled], parts, gauge)?;
        // Hashing a state on the heap once more would cost what grouping gains.
        if !needs_drop::<M::State>() && source.len() > CHUNK / 4 {
            let sample =
                self.listed.iter().map(|next| (&source.states[usize::from(next.from)], &next.to));
            group(&source.states, sample.take(2 * SAMPLED_STATES), done, &mut order);
        }
        while done < source.len() || !self.listed.is_empty() {
            done += self.list(source, coming, &order[done..source.len()], parts, gauge)?;
            match source.weights.shape() {
                Some(1) => self.deal_listed::<1>(source, outboxes, gauge),
                Some(2) => self.deal_listed::<2>(source, outboxes, gauge),
                Some(3) => self.deal_listed::<3>(source, outboxes, gauge),
                Some(4) => self.deal_listed::<4>(source, outboxes, gauge),
                _ => self.deal_listed::<0>(source, outboxes, gauge),
            }?;
        }
        Ok(())
    }

    /// Lists the moves out of the first places until it has enough, and tells how many those were.
    #[inline(never)]
    fn list(
        &mut self,
        source: &Chunk<M::State, W>,
        coming: &Chunk<M::State, W>,
        places: &[u16],
        parts: usize,
        gauge: &mut Gauge<'_>,
    ) -> Result<usize, GaveUp> {
        let Self { step, listed, factors, .. } = self;
        let (step, mut failure) = (*step, None);
        for (done, &from) in places.iter().enumerate() {
            if listed.len() >= LISTED_MOVES {
                return failure.map_or(Ok(done), Err);
            }
            coming.prefetch(from.into());
            if !source.weights.is_zero(from.into()) {
                step.for_each(
                    &source.states[usize::from(from)],
                    #[inline(always)]
                    |next| {
                        if next.is_possible()
                            && let Err(cause) =
                                Self::add(next, (from, parts), (listed, factors), gauge)
                        {
                            keep_first(&mut failure, cause);
                        }
                    },
                );
            }
            gauge.tick()?;
        }
        failure.map_or(Ok(places.len()), Err)
    }

    #[inline(always)]
    fn add(
        next: Move<M::State, W>,
        (from, parts): (u16, usize),
        (listed, factors): (&mut Vec<Listed<M::State>>, &mut Vec<Option<W>>),
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        if M::HAS_WEIGHTS {
            let factor = next.weight.map(|factor| gauge.keep(factor)).transpose()?;
            gauge.push(factors, factor)?;
        }
        gauge.own_state(&next.to)?;
        let part = part_of(&next.to, parts) as u16;
        gauge.push(listed, Listed { to: next.to, part, from })
    }

    /// `WIDTH` is that of the packed counts, or 0 for any weights.
    #[inline(never)]
    fn deal_listed<const WIDTH: usize>(
        &mut self,
        source: &Chunk<M::State, W>,
        outboxes: &mut [Outbox<M::State, W>],
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        for (index, Listed { to, part, from }) in self.listed.drain(..).enumerate() {
            let outbox = &mut outboxes[usize::from(part)];
            if outbox.open.len() == outbox.open.states.capacity().min(CHUNK) {
                outbox.make_room(self.pool, gauge)?;
            }
            let Chunk { states, weights } = &mut outbox.open;
            // No processor follows this many streams of writes by itself.
            prefetch(states.as_ptr_range().end.wrapping_byte_add(64));
            states.push(to);
            let factor = if M::HAS_WEIGHTS { self.factors[index].as_ref() } else { None };
            weights.push_product::<WIDTH>(
                (&source.weights, from.into()),
                factor,
                self.context,
                gauge,
            )?;
        }
        self.factors.drain(..).flatten().for_each(|factor| gauge.forget(&factor));
        Ok(())
    }
}

/// It is out of line so that the loop over the moves carries no error in its registers.
#[cold]
#[inline(never)]
fn keep_first(failure: &mut Option<GaveUp>, cause: GaveUp) {
    failure.get_or_insert(cause);
}
