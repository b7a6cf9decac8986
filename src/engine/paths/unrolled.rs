//! The levels of a trellis: the states that each number of moves can reach.

use crate::budget::{Gauge, GaveUp, owned_bytes};
use crate::engine::moves::{AnyRule, Move, Step};
use crate::engine::table::StateSet;
use crate::weight::Weight;
use alloc::vec::Vec;
use core::hash::Hash;
use core::ops::Range;

/// A *node* is a state at one level. Nodes are numbered level by level, and a node's *place* is its
/// number within its level.
#[derive(Clone, Debug)]
pub(super) struct Unrolled<S> {
    /// A level that repeats the one before adds none.
    states: Vec<S>,
    /// Never empty.
    levels: Vec<Level>,
    /// The level that is being made.
    coming: StateSet<S>,
}

/// A budget keeps the nodes below 2³¹.
#[derive(Clone, Copy, Debug)]
struct Level {
    first_node: u32,
    first_state: u32,
    len: u32,
}

impl<S: Clone + Eq + Hash> Unrolled<S> {
    /// The first level, and the node of each start.
    pub(super) fn new(
        starts: impl IntoIterator<Item = S>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(Self, Vec<usize>), GaveUp> {
        let (coming, nodes) = StateSet::numbered(starts, gauge)?;
        let mut unrolled = Self { states: Vec::new(), levels: Vec::new(), coming };
        unrolled.close_level(gauge)?;
        Ok((unrolled, nodes))
    }

    /// The number of the last level.
    #[inline]
    pub(super) fn depth(&self) -> usize {
        self.levels.len() - 1
    }

    /// The nodes of a level. The range is empty for the level after the last.
    #[inline]
    pub(super) fn nodes(&self, level: usize) -> Range<usize> {
        self.levels.get(level).map_or(0..0, |level| level.range_from(level.first_node))
    }

    /// Where the states of a level are stored.
    #[inline]
    pub(super) fn slots(&self, level: usize) -> Range<usize> {
        self.levels.get(level).map_or(0..0, |level| level.range_from(level.first_state))
    }

    #[inline]
    pub(super) fn states(&self, level: usize) -> &[S] {
        &self.states[self.slots(level)]
    }

    #[inline]
    pub(super) fn newest(&self) -> &[S] {
        self.states(self.depth())
    }

    /// The stored states. If no level was repeated, there is one for each node.
    pub(super) fn stored(&self) -> &[S] {
        &self.states
    }

    pub(super) fn into_stored(self) -> Vec<S> {
        self.states
    }

    /// Makes the coming level from the places of the last that are live. `arrive` gets each move
    /// that can be made, from one place to another. Places are given out in the order of arrival.
    #[inline]
    pub(super) fn expand<M: AnyRule<W, State = S>, W: Weight>(
        &mut self,
        step: Step<'_, M, W>,
        is_live: impl Fn(usize) -> bool,
        gauge: &mut Gauge<'_>,
        mut arrive: impl FnMut(usize, Move<usize, W>, &mut Gauge<'_>) -> Result<(), GaveUp>,
    ) -> Result<(), GaveUp> {
        let sources = self.states[self.slots(self.depth())].iter().enumerate();
        for (source, state) in sources.filter(|&(source, _)| is_live(source)) {
            step.expand(state, gauge, |next, gauge| {
                if !next.is_possible() {
                    return Ok(());
                }
                let (to, _) = self.coming.meet(next.to, gauge)?;
                arrive(source, Move { to, choice: next.choice, weight: next.weight }, gauge)
            })?;
        }
        Ok(())
    }

    /// Makes the coming level the last.
    pub(super) fn close_level(&mut self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        self.push_level(self.states.len(), self.coming.len(), gauge)?;
        gauge.reserve(&mut self.states, self.coming.len())?;
        self.states.extend(self.coming.take_entries(gauge).map(|(state, ())| state));
        Ok(())
    }

    /// Whether the coming level has the states of the last, in the same order.
    pub(super) fn coming_is_same(&self) -> bool {
        self.coming.states().eq(self.newest())
    }

    /// If the coming level has just the states of the last, the place that each has in the last.
    pub(super) fn match_coming(&self, gauge: &Gauge<'_>) -> Result<Option<Vec<usize>>, GaveUp> {
        if self.coming.len() != self.newest().len() {
            return Ok(None);
        }
        let mut places = gauge.clone().filled(0, self.coming.len())?;
        for (place, state) in self.newest().iter().enumerate() {
            let Some(coming) = self.coming.place_of(state) else { return Ok(None) };
            places[coming] = place;
        }
        Ok(Some(places))
    }

    /// Drops the coming level, and adds one with the states of the last.
    pub(super) fn repeat_coming(&mut self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        gauge.release(self.coming.len(), 0);
        gauge.disown(self.coming.states().map(owned_bytes).sum());
        self.coming.take_entries(gauge);
        self.repeat_level(gauge)
    }

    /// Adds a level with the states of the last.
    #[inline]
    pub(super) fn repeat_level(&mut self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        let slots = self.slots(self.depth());
        gauge.count(slots.len())?;
        self.push_level(slots.start, slots.len(), gauge)
    }

    /// Whether the last level repeats the one before.
    #[inline]
    pub(super) fn has_repeated(&self) -> bool {
        matches!(self.levels[..], [.., before, last] if before.first_state == last.first_state)
    }

    #[inline]
    fn push_level(
        &mut self,
        first_state: usize,
        len: usize,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let first_node = self.levels.last().map_or(0, |last| last.first_node + last.len);
        gauge.push(
            &mut self.levels,
            Level { first_node, first_state: first_state as u32, len: len as u32 },
        )
    }
}

impl Level {
    #[inline]
    fn range_from(self, first: u32) -> Range<usize> {
        first as usize..(first + self.len) as usize
    }
}
