//! The explored graph: the states that some starts reach, and the moves between them.

use super::any_rule::AnyRule;
use super::origin::Origin;
use super::step::Step;
use crate::budget::{Gauge, GaveUp};
use crate::engine::error::ModelError;
use crate::engine::table::{Batch, Edges, StateSet};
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

/// Takes the moves out of one state. Their targets wait in a batch to be numbered.
pub(crate) struct Recorder<'e, S, W> {
    states: &'e StateSet<S>,
    edges: &'e mut Edges<W>,
    batch: &'e mut Batch<S, usize>,
}

impl<S: Eq + Hash, W: Weight> Recorder<'_, S, W> {
    /// The number of moves so far, out of all the states.
    pub(crate) fn len(&self) -> usize {
        self.edges.len()
    }

    /// A weight of `None` is one. A move of weight zero keeps its place, and leads nowhere.
    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        to: S,
        weight: Option<W>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        if !weight.as_ref().is_some_and(W::is_zero) {
            self.batch.push(to, self.edges.len(), self.states, gauge)?;
        }
        self.edges.push_weighted(weight, context, gauge)
    }
}

impl<'b, S: Clone + Eq + Hash, W: Weight> Explored<'b, S, W> {
    pub(crate) fn new(
        starts: impl IntoIterator<Item = S>,
        mut gauge: Gauge<'b>,
    ) -> Result<Self, GaveUp> {
        let (states, starts) = StateSet::numbered(starts, &mut gauge)?;
        Ok(Self { states, edges: Edges::new(), starts, gauge, batch: Batch::new() })
    }

    /// Explores all that the starts can reach.
    pub(crate) fn whole<M: AnyRule<W, State = S>>(
        origin: &Origin<M, W>,
        gauge: Gauge<'b>,
    ) -> Result<Self, GaveUp> {
        let mut graph = Self::new(origin.states(), gauge)?;
        while !graph.is_whole() {
            graph.grow(origin.step(0), &origin.context)?;
        }
        Ok(graph)
    }

    /// The states of the last layer, whose moves are not known yet.
    pub(crate) fn newest(&self) -> impl ExactSizeIterator<Item = &S> {
        self.states.states_from(self.edges.sources())
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.newest().len() == 0
    }

    /// The nodes of a whole graph, in an order in which every move goes forwards.
    pub(crate) fn sorted(&mut self) -> Result<Vec<u32>, ModelError<S>> {
        let order = self.edges.topological_order(self.states.len(), &mut self.gauge)?;
        if order.len() == self.states.len() {
            return Ok(order);
        }
        let cycle = self.edges.cycle(&order, &mut self.gauge)?;
        Err(ModelError::new(
            GaveUp::Cycle,
            cycle.into_iter().map(|node| self.states.state(node).clone()),
        ))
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
        self.add_layer_by(
            #[inline(always)]
            |state, recorder, gauge| {
                step.expand(
                    state,
                    gauge,
                    #[inline(always)]
                    |next, gauge| recorder.push(next.to, next.weight, context, gauge),
                )
            },
        )
    }

    /// Adds a layer, for which `list` gives the moves out of each state.
    #[inline]
    pub(crate) fn add_layer_by<E: From<GaveUp>>(
        &mut self,
        mut list: impl FnMut(&S, &mut Recorder<'_, S, W>, &mut Gauge<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { states, edges, gauge, batch, .. } = self;
        let end = states.len();
        for node in edges.sources()..end {
            list(states.state(node), &mut Recorder { states, edges, batch }, gauge)?;
            edges.end_source(gauge)?;
            if batch.is_full() || node + 1 == end {
                for (state, hash, edge) in batch.drain(states, gauge) {
                    edges.connect(edge, states.meet_hashed(state, hash, gauge)?.0);
                }
            }
        }
        Ok(())
    }
}
