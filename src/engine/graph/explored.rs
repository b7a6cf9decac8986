//! The explored graph: the states that some starts reach, and the moves between them.

use crate::budget::{Gauge, GaveUp};
use crate::engine::batch::Batch;
use crate::engine::edges::Edges;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::state_map::StateSet;
use crate::engine::step::Step;
use crate::weight::Weight;
use alloc::vec::Vec;
use core::hash::Hash;

/// It grows a layer at a time, so a state's node is its place in breadth-first order.
pub(crate) struct Explored<'b, S, W> {
    pub(crate) states: StateSet<S>,
    pub(crate) edges: Edges<W>,
    /// The node of each start, in the order given.
    pub(crate) starts: Vec<usize>,
    pub(crate) gauge: Gauge<'b>,
    batch: Batch<S, usize>,
}

impl<'b, S: Clone + Eq + Hash, W: Weight> Explored<'b, S, W> {
    pub(crate) fn new(starts: impl IntoIterator<Item = S>, mut gauge: Gauge<'b>) -> Self {
        let mut states = StateSet::default();
        let starts = starts.into_iter().map(|start| states.meet(start, &mut gauge).0).collect();
        Self { states, edges: Edges::new(), starts, gauge, batch: Batch::new() }
    }

    /// The states of the last layer, whose moves are not known yet.
    pub(crate) fn newest(&self) -> impl ExactSizeIterator<Item = &S> {
        self.states.states_from(self.edges.sources())
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.newest().len() == 0
    }

    /// Pays one step and adds a layer.
    pub(crate) fn grow<M: AnyRule<W, State = S>>(
        &mut self,
        step: Step<'_, M, W>,
        context: &W::Context,
    ) -> Result<(), GaveUp> {
        self.gauge.budget().spend(1)?;
        self.add_layer(step, context)
    }

    pub(crate) fn add_layer<M: AnyRule<W, State = S>>(
        &mut self,
        step: Step<'_, M, W>,
        context: &W::Context,
    ) -> Result<(), GaveUp> {
        let Self { states, edges, gauge, batch, .. } = self;
        let end = states.len();
        for node in edges.sources()..end {
            edges.record(step, states.state(node), context, batch, gauge)?;
            if batch.is_full() || node + 1 == end {
                edges.connect(batch, states, 0, gauge)?;
            }
        }
        Ok(())
    }

    pub(crate) fn finish<M: AnyRule<W, State = S>>(
        mut self,
        step: Step<'_, M, W>,
        context: &W::Context,
    ) -> Result<Self, GaveUp> {
        while !self.is_whole() {
            self.grow(step, context)?;
        }
        Ok(self)
    }
}
