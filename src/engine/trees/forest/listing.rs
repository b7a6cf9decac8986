//! The ways of one state, written down.

use crate::budget::{Gauge, GaveUp};
use crate::weight::Weight;
use alloc::vec::Vec;
use core::mem::needs_drop;
use core::ops::Range;

#[derive(Clone)]
pub(super) struct Listed<W> {
    pub(super) weight: W,
    /// Its place among the ways that the rule gave, if all of them were listed.
    pub(super) choice: usize,
    pub(super) parts: Range<usize>,
}

/// It leaves out the ways of weight zero, so their parts are never visited.
pub(super) struct Listing<S, W> {
    ways: Vec<Listed<W>>,
    /// The parts, first as states and then as slots.
    states: Vec<S>,
    slots: Vec<u32>,
    /// What the listed states and weights own.
    owned: usize,
}

impl<S, W: Weight> Listing<S, W> {
    pub(super) fn new() -> Self {
        Self { ways: Vec::new(), states: Vec::new(), slots: Vec::new(), owned: 0 }
    }

    #[inline]
    pub(super) fn number_parts(
        &mut self,
        gauge: &mut Gauge<'_>,
        mut slot_of: impl FnMut(S, &mut Gauge<'_>) -> Result<u32, GaveUp>,
    ) -> Result<(), GaveUp> {
        gauge.reserve(&mut self.slots, self.states.len())?;
        for state in self.states.drain(..) {
            self.slots.push(slot_of(state, gauge)?);
        }
        Ok(())
    }

    /// Each way with the slots of its parts.
    #[inline]
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = (&Listed<W>, &[u32])> {
        self.ways.iter().map(|way| (way, &self.slots[way.parts.clone()]))
    }

    pub(super) fn len(&self) -> usize {
        self.ways.len()
    }

    pub(super) fn get(&self, place: usize) -> (&Listed<W>, &[u32]) {
        (&self.ways[place], &self.slots[self.ways[place].parts.clone()])
    }
}

/// Where the ways go that are not added up at once.
pub(super) trait Record<S, W> {
    fn part(&mut self, state: S);

    /// Ends the way that has the parts since the last one, and then these.
    fn way(&mut self, weight: W, last_parts: [Option<S>; 3]);
}

/// Fills a listing. It cannot stop the rule, so it keeps a failure until the rule returns.
pub(super) struct Recorder<'r, 'b, S, W: Weight> {
    listing: &'r mut Listing<S, W>,
    context: &'r W::Context,
    gauge: &'r mut Gauge<'b>,
    choice: usize,
    first_part: usize,
    failure: Option<GaveUp>,
}

impl<'r, 'b, S: core::hash::Hash, W: Weight> Recorder<'r, 'b, S, W> {
    #[inline]
    pub(super) fn new(
        listing: &'r mut Listing<S, W>,
        context: &'r W::Context,
        gauge: &'r mut Gauge<'b>,
    ) -> Self {
        listing.ways.clear();
        listing.states.clear();
        listing.slots.clear();
        if needs_drop::<(S, W)>() {
            gauge.disown(core::mem::take(&mut listing.owned));
        }
        Self { listing, context, gauge, choice: 0, first_part: 0, failure: None }
    }

    #[inline]
    pub(super) fn finish(self) -> Result<(), GaveUp> {
        self.failure.map_or_else(|| self.gauge.tick(), Err)
    }

    #[inline]
    fn push_part(&mut self, state: S) -> Result<(), GaveUp> {
        self.listing.owned += self.gauge.own_state(&state)?;
        self.gauge.push(&mut self.listing.states, state)
    }

    #[inline]
    fn push_way(&mut self, mut weight: W) -> Result<(), GaveUp> {
        if size_of::<W::Context>() > 0 {
            // A product reduces a weight that was made without its modulus.
            weight = weight.times(&W::one(self.context), self.context);
        }
        if weight.is_zero() {
            self.listing.states.truncate(self.first_part);
            return Ok(());
        }
        let parts = self.first_part..self.listing.states.len();
        self.first_part = parts.end;
        self.listing.owned += weight.heap_bytes();
        let way = Listed { weight: self.gauge.keep(weight)?, choice: self.choice, parts };
        self.gauge.push(&mut self.listing.ways, way)
    }
}

impl<S: core::hash::Hash, W: Weight> Record<S, W> for Recorder<'_, '_, S, W> {
    fn part(&mut self, state: S) {
        if self.failure.is_none()
            && let Err(cause) = self.push_part(state)
        {
            self.failure = Some(cause);
        }
    }

    fn way(&mut self, weight: W, last_parts: [Option<S>; 3]) {
        for part in last_parts {
            let Some(part) = part else { break };
            self.part(part);
        }
        if self.failure.is_none()
            && let Err(cause) = self.push_way(weight)
        {
            self.failure = Some(cause);
        }
        self.choice += 1;
    }
}
