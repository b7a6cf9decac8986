//! Gives each state a slot: its cell if it has one, or else a number after all the cells.

use super::Recurrence;
use crate::budget::{Gauge, GaveUp};
use crate::engine::table::StateSet;
use alloc::vec::Vec;
use core::hash::Hash;

/// How far the work on a state has come. Finished states compare in the order of finishing, and
/// before all others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark(pub(super) u32);

impl Mark {
    pub(super) const NEW: Self = Self(u32::MAX);
    /// The state waits for some of its parts.
    pub(super) const OPEN: Self = Self(u32::MAX - 1);

    #[inline(always)]
    pub(super) fn is_done(self) -> bool {
        self < Self::OPEN
    }
}

#[derive(Clone)]
pub(super) struct Slots<S> {
    cells: usize,
    /// The state of each cell, if it cannot be made from the cell's number. Of two states that claim
    /// one cell, the later is hashed.
    pub(super) kept: Vec<Option<S>>,
    hashed: StateSet<S>,
    pub(super) marks: Vec<Mark>,
}

impl<S: Clone + Eq + Hash> Slots<S> {
    pub(super) fn new(
        rule: &impl Recurrence<State = S>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let cells = rule.cells();
        gauge.count(cells)?;
        let keeps_states = cells > 0 && rule.state_of(0).is_none();
        let kept = gauge.filled(None, if keeps_states { cells } else { 0 })?;
        let marks = gauge.filled(Mark::NEW, cells)?;
        Ok(Self { cells, kept, hashed: StateSet::default(), marks })
    }

    pub(super) fn len(&self) -> usize {
        self.marks.len()
    }

    #[inline]
    pub(super) fn mark(&self, slot: u32) -> Mark {
        self.marks[slot as usize]
    }

    #[inline]
    pub(super) fn are_done(&self, slots: &[u32]) -> bool {
        slots.iter().all(|&slot| self.mark(slot).is_done())
    }

    #[inline]
    pub(super) fn find(&self, rule: &impl Recurrence<State = S>, state: &S) -> Option<u32> {
        let cell = self.cell(rule, state);
        let slot = cell.or_else(|| Some(self.cells + self.hashed.place_of(state)?))?;
        Some(slot as u32)
    }

    /// The slot of a state, which gets one if it is new.
    #[inline]
    pub(super) fn meet(
        &mut self,
        rule: &impl Recurrence<State = S>,
        state: S,
        gauge: &mut Gauge<'_>,
    ) -> Result<u32, GaveUp> {
        if let Some(cell) = self.cell(rule, &state) {
            if let Some(vacant @ None) = self.kept.get_mut(cell) {
                gauge.own_state(&state)?;
                *vacant = Some(state);
            }
            return Ok(cell as u32);
        }
        let (place, is_new) = self.hashed.meet(state, gauge)?;
        if is_new {
            gauge.push(&mut self.marks, Mark::NEW)?;
        }
        Ok((self.cells + place) as u32)
    }

    #[inline]
    pub(super) fn state(&self, rule: &impl Recurrence<State = S>, slot: u32) -> S {
        let slot = slot as usize;
        if let Some(place) = slot.checked_sub(self.cells) {
            return self.hashed.state(place).clone();
        }
        let state = self.kept.get(slot).map_or_else(|| rule.state_of(slot), Option::clone);
        state.expect("a cell in use has a state")
    }

    /// The cell of a state, unless another state has taken it.
    #[inline(always)]
    fn cell(&self, rule: &impl Recurrence<State = S>, state: &S) -> Option<usize> {
        let is_free = |&cell: &usize| !matches!(self.kept.get(cell), Some(Some(s)) if s != state);
        rule.cell(state).filter(|&cell| cell < self.cells).filter(is_free)
    }
}
