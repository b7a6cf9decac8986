//! The trellis: a rule unrolled into one level of states for each step, with every move kept.

mod best_path;
mod by_length;
mod path_iter;
mod paths;

pub(super) use best_path::{BestEnd, Found, Lengths, check_known};
pub use path_iter::PathIter;
pub(super) use paths::Dag;
pub use paths::Paths;

use super::batch::Batch;
use super::edges::Edges;
use super::rule::any_rule::AnyRule;
use super::state_map::StateSet;
use super::step::Step;
use super::watch::{Watch, listed_bytes};
use crate::budget::{Gauge, GaveUp};
use crate::weight::Weight;
use alloc::vec::Vec;
use core::hash::Hash;

/// The nodes are numbered level by level, so every edge leads to a higher number.
pub(super) struct Unrolled<'b, S, W> {
    pub(super) states: Vec<S>,
    pub(super) edges: Edges<W>,
    /// The node of each start, in the order given.
    pub(super) starts: Vec<usize>,
    pub(super) gauge: Gauge<'b>,
    /// The level that is being made, and the successors that have yet to join it.
    level: StateSet<S>,
    batch: Batch<S, usize>,
}

impl<'b, S: Clone + Eq + Hash, W: Weight> Unrolled<'b, S, W> {
    pub(super) fn new(starts: impl IntoIterator<Item = S>, mut gauge: Gauge<'b>) -> Self {
        let mut level = StateSet::default();
        let starts = starts.into_iter().map(|start| level.meet(start, &mut gauge).0).collect();
        let (states, edges, batch) = (Vec::new(), Edges::new(), Batch::new());
        let mut unrolled = Self { states, edges, starts, gauge, level, batch };
        unrolled.close_level();
        unrolled
    }

    /// The states of the last level, whose moves are not known yet.
    pub(super) fn newest(&self) -> &[S] {
        &self.states[self.edges.sources()..]
    }

    /// Pays one step and adds a level.
    pub(super) fn grow<M: AnyRule<W, State = S>>(
        &mut self,
        step: Step<'_, M, W>,
        context: &W::Context,
    ) -> Result<(), GaveUp> {
        let Self { states, edges, gauge, level, batch, .. } = self;
        gauge.budget().spend(1)?;
        for state in &states[edges.sources()..] {
            edges.record(step, state, context, batch, gauge)?;
            if batch.is_full() || edges.sources() == states.len() {
                edges.connect(batch, level, states.len(), gauge)?;
            }
        }
        self.close_level();
        Ok(())
    }

    fn close_level(&mut self) {
        let len = self.level.len();
        self.gauge.resize(len * StateSet::<S>::ENTRY_BYTES, len * listed_bytes::<S>());
        self.states.extend(self.level.drain().map(|(state, ())| state));
    }
}
