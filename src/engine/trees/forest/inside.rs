//! The inside pass: a depth-first search, on a stack of its own, that values each state it finishes.

use super::listing::Listing;
use super::slots::{Mark, Slots};
use super::values::{Value, Values, is_negative_float};
use super::ways::Task;
use super::{Forest, Recurrence};
use crate::budget::{Gauge, GaveUp};
use crate::engine::error::ModelError;
use crate::weight::Weight;
use alloc::vec::Vec;
use core::hash::Hash;
use core::mem::needs_drop;

/// How many parts may be put off for each slot. Past that, a state's rule is asked again instead.
const PARTS_PUT_OFF_FOR_A_SLOT: usize = 8;

struct Search<'b, R, S, W: Weight> {
    forest: Forest<R, S, W>,
    /// The states to finish, the next one last. One may be here several times.
    pending: Vec<u32>,
    /// The states that wait for parts, each of which is a part of the one before.
    open: Vec<Open<W>>,
    /// The ways of those states that have an unfinished part, each with its number of parts.
    put_off: Vec<(W, usize)>,
    put_off_parts: Vec<u32>,
    listing: Listing<S, W>,
    gauge: Gauge<'b>,
}

struct Open<W> {
    slot: u32,
    /// The sum of the other ways and how many are put off, unless the rule must be asked again.
    progress: Option<(Value<W>, usize)>,
}

impl<R: Recurrence<State = S, Weight = W>, S: Clone + Eq + Hash, W: Weight> Forest<R, S, W> {
    pub(crate) fn new(
        rule: R,
        root: S,
        context: W::Context,
        mut gauge: Gauge<'_>,
    ) -> Result<Self, ModelError<S>> {
        let budget = gauge.budget();
        let mut slots = Slots::new(&rule, &mut gauge)?;
        let root = slots.meet(&rule, root, &mut gauge)?;
        let mut values = Values::new(rule.grid().cells(), &mut gauge)?;
        values.grow_to(slots.len(), &context, &mut gauge)?;
        let for_later = budget.for_later();
        let mut search = Search {
            forest: Self { rule, context, slots, values, order: Vec::new(), budget: for_later },
            pending: gauge.collect([root])?,
            open: Vec::new(),
            put_off: Vec::new(),
            put_off_parts: Vec::new(),
            listing: Listing::new(),
            gauge,
        };
        let mut meter = budget.meter();
        while let Some(&slot) = search.pending.last() {
            match search.forest.slots.mark(slot) {
                Mark::NEW => meter.step().map_err(Into::into).and_then(|()| search.begin(slot))?,
                Mark::OPEN => search.resume()?,
                _ => drop(search.pending.pop()),
            }
        }
        search.forest.value(root).sum.check(&search.forest.context)?;
        budget.report(1, 1);
        Ok(search.forest)
    }
}

impl<R: Recurrence<State = S, Weight = W>, S: Clone + Eq + Hash, W: Weight> Search<'_, R, S, W> {
    /// Finishes a new state, or opens it and has its unfinished parts come first.
    fn begin(&mut self, slot: u32) -> Result<(), ModelError<S>> {
        let (sum, is_whole) = self.sum_finished_ways(slot)?;
        if is_whole {
            return Ok(self.finish(slot, sum)?);
        }
        self.forest.slots.marks[slot as usize] = Mark::OPEN;
        let progress = self.put_off_ways(sum)?;
        self.gauge.push(&mut self.open, Open { slot, progress })?;
        if self.pending.len() > 2 * self.forest.slots.len() {
            self.drop_repeats()?;
        }
        for &part in self.listing.iter().flat_map(|(_, parts)| parts).rev() {
            match self.forest.slots.mark(part) {
                Mark::NEW => self.gauge.push(&mut self.pending, part)?,
                Mark::OPEN => return Err(self.cycle_from(part)),
                _ => {}
            }
        }
        Ok(())
    }

    /// Finishes the last open state, whose parts are now finished.
    fn resume(&mut self) -> Result<(), GaveUp> {
        let Open { slot, progress } = self.open.pop().expect("the pending state is open");
        let Some((mut sum, ways)) = progress else {
            let (sum, is_whole) = self.sum_finished_ways(slot)?;
            return if is_whole { self.finish(slot, sum) } else { Err(GaveUp::UnstableMoves) };
        };
        self.gauge.disown(sum.heap_bytes());
        for (weight, parts) in self.put_off.drain(self.put_off.len() - ways..).rev() {
            let first = self.put_off_parts.len() - parts;
            let value = self.forest.value_of_way(&weight, &self.put_off_parts[first..]);
            sum.plus(&value, &self.forest.context);
            self.put_off_parts.truncate(first);
            self.gauge.forget(&weight);
        }
        self.gauge.tick()?;
        self.finish(slot, sum)
    }

    /// The sum of the ways whose parts are finished, and whether those are all the ways.
    #[inline]
    fn sum_finished_ways(&mut self, slot: u32) -> Result<(Value<W>, bool), GaveUp> {
        let Self { forest, listing, gauge, .. } = self;
        let mut sum = forest.ask(slot, Task::Sum, listing, gauge)?;
        let known = forest.slots.len();
        listing.number_parts(gauge, |part, gauge| forest.slots.meet(&forest.rule, part, gauge))?;
        if forest.slots.len() > known {
            forest.values.grow_to(forest.slots.len(), &forest.context, gauge)?;
        }
        let mut is_whole = true;
        for (way, parts) in listing.iter() {
            forest.values.has_negative_float |= is_negative_float(&way.weight);
            if forest.slots.are_done(parts) {
                sum.plus(&forest.value_of_way(&way.weight, parts), &forest.context);
            } else {
                is_whole = false;
            }
        }
        Ok((sum, is_whole))
    }

    /// Keeps the listed ways that have an unfinished part, unless memory would then grow with the
    /// ways and not with the states.
    fn put_off_ways(&mut self, sum: Value<W>) -> Result<Option<(Value<W>, usize)>, GaveUp> {
        let Self { forest: Forest { slots, .. }, put_off, put_off_parts, gauge, .. } = self;
        if put_off_parts.len() / PARTS_PUT_OFF_FOR_A_SLOT > slots.len() {
            return Ok(None);
        }
        let before = put_off.len();
        for (way, parts) in self.listing.iter().rev().filter(|(_, parts)| !slots.are_done(parts)) {
            let weight = gauge.keep(way.weight.clone())?;
            gauge.push(put_off, (weight, parts.len()))?;
            parts.iter().try_for_each(|&part| gauge.push(put_off_parts, part))?;
        }
        if needs_drop::<W>() {
            gauge.own(sum.heap_bytes())?;
        }
        Ok(Some((sum, put_off.len() - before)))
    }

    #[inline]
    fn finish(&mut self, slot: u32, value: Value<W>) -> Result<(), GaveUp> {
        let Self { forest, gauge, .. } = self;
        if needs_drop::<W>() {
            gauge.own(value.heap_bytes())?;
        }
        self.pending.pop();
        forest.values.set(slot, value);
        forest.slots.marks[slot as usize] = Mark(forest.order.len() as u32);
        gauge.push(&mut forest.order, slot)
    }

    /// Leaves each pending state only where it will come up first.
    #[cold]
    fn drop_repeats(&mut self) -> Result<(), GaveUp> {
        let mut is_seen = self.gauge.filled(false, self.forest.slots.len())?;
        self.pending.reverse();
        self.pending.retain(|&slot| !core::mem::replace(&mut is_seen[slot as usize], true));
        self.pending.reverse();
        self.gauge.free(is_seen);
        Ok(())
    }

    #[cold]
    fn cycle_from(&self, first: u32) -> ModelError<S> {
        let cycle = self.open.iter().skip_while(|open| open.slot != first);
        ModelError::new(GaveUp::Cycle, cycle.map(|open| self.forest.state(open.slot)))
    }
}
