//! The moves between numbered states, which both a trellis and an explored graph are made of.

use super::batch::Batch;
use super::rule::any_rule::AnyRule;
use super::state_map::StateSet;
use super::step::Step;
use super::watch::{Watch, listed_bytes};
use crate::budget::{Gauge, GaveUp};
use crate::memory::push_to_large;
use crate::weight::Weight;
use alloc::vec::Vec;
use core::ops::Range;

/// The moves out of the nodes 0, 1, 2 and so on, each node's in the rule's order.
///
/// A move that cannot be made keeps its place, so that a move's place is its choice.
#[derive(Clone, Debug)]
pub(crate) struct Edges<W> {
    /// Where each node's moves start, and where the last node's end.
    bounds: Vec<usize>,
    targets: Vec<u32>,
    /// The moves past the end of this list have the weight one, so a plain rule stores none.
    weights: Vec<W>,
}

const NOWHERE: u32 = u32::MAX;

pub(crate) struct Edge<'a, W> {
    pub(crate) target: usize,
    pub(crate) choice: usize,
    /// `None` stands for one.
    pub(crate) weight: Option<&'a W>,
}

impl<W> Edges<W> {
    pub(crate) fn new() -> Self {
        Self { bounds: [0].into(), targets: Vec::new(), weights: Vec::new() }
    }

    /// From each node's targets and weights, in turn.
    pub(crate) fn from_lists(lists: impl IntoIterator<Item = Vec<(usize, W)>>) -> Self {
        let mut edges = Self::new();
        for list in lists {
            edges.targets.extend(list.iter().map(|&(target, _)| target as u32));
            edges.weights.extend(list.into_iter().map(|(_, weight)| weight));
            edges.bounds.push(edges.len());
        }
        edges
    }

    /// Appends a move of weight one to those of the next node, or else one that cannot be made.
    pub(crate) fn push_target(&mut self, target: Option<usize>) {
        self.targets.push(target.map_or(NOWHERE, |target| target as u32));
    }

    /// Ends the moves of the next node.
    pub(crate) fn end_source(&mut self) {
        self.bounds.push(self.len());
    }

    /// The number of nodes whose moves are here. Any later node has none.
    pub(crate) fn sources(&self) -> usize {
        self.bounds.len() - 1
    }

    pub(crate) fn len(&self) -> usize {
        self.targets.len()
    }

    #[inline]
    fn places(&self, source: usize) -> Range<usize> {
        if source < self.sources() { self.bounds[source]..self.bounds[source + 1] } else { 0..0 }
    }

    #[inline]
    pub(crate) fn from(&self, source: usize) -> impl Iterator<Item = Edge<'_, W>> {
        self.from_choice(source, 0)
    }

    /// The moves out of `source`, from the one whose choice is `first` on.
    #[inline]
    #[expect(clippy::wrong_self_convention, reason = "an edge goes from a node")]
    pub(crate) fn from_choice(
        &self,
        source: usize,
        first: usize,
    ) -> impl Iterator<Item = Edge<'_, W>> {
        let places = self.places(source);
        let weights = self.weights.get(places.start..).unwrap_or_default();
        let targets = self.targets[places].get(first..).unwrap_or_default();
        (targets.iter().zip(first..)).filter(|&(&target, _)| target != NOWHERE).map(
            move |(&target, choice)| Edge {
                target: target as usize,
                choice,
                weight: weights.get(choice),
            },
        )
    }

    /// Adds a move without a weight. Moves must come in order: by source, and then by choice.
    #[inline]
    pub(crate) fn put(
        &mut self,
        source: usize,
        choice: usize,
        target: usize,
        gauge: &mut Gauge<'_>,
    ) {
        while self.sources() <= source {
            gauge.charge(0, listed_bytes::<usize>());
            self.bounds.push(self.len());
        }
        let place = self.bounds[source] + choice;
        gauge.charge(0, (place + 1 - self.len()) * listed_bytes::<u32>());
        self.targets.resize(place, NOWHERE);
        self.targets.push(target as u32);
        self.bounds[source + 1] = self.len();
    }

    /// The target of each choice out of `source`. A move that cannot be made has one past any node.
    #[inline]
    pub(crate) fn targets(&self, source: usize) -> &[u32] {
        &self.targets[self.places(source)]
    }

    /// Gives new numbers to the targets of the nodes from `first_source` on.
    pub(crate) fn renumber(&mut self, first_source: usize, numbers: &[usize]) {
        let first = self.bounds[first_source.min(self.sources())];
        for target in self.targets[first..].iter_mut().filter(|target| **target != NOWHERE) {
            *target = numbers[*target as usize] as u32;
        }
    }

    /// Keeps only the moves out of `source` whose target passes.
    pub(crate) fn retain(&mut self, source: usize, mut passes: impl FnMut(usize) -> bool) {
        let places = self.places(source);
        for target in &mut self.targets[places] {
            if *target != NOWHERE && !passes(*target as usize) {
                *target = NOWHERE;
            }
        }
    }

    /// The nodes `0..nodes` in an order in which every move goes forwards (Kahn's method). Those
    /// on a cycle, or after one, are missing from it.
    pub(crate) fn topological_order(&self, nodes: usize) -> Vec<u32> {
        let mut unmet: Vec<usize> = alloc::vec![0; nodes];
        self.targets.iter().filter(|&&to| to != NOWHERE).for_each(|&to| unmet[to as usize] += 1);
        let (mut order, mut done) = (Vec::with_capacity(nodes), 0);
        // The order follows the nodes' own as far as it can, since that is their order in memory.
        for next in 0..nodes {
            order.extend((unmet[next] == 0).then_some(next as u32));
            while let Some(&node) = order.get(done) {
                done += 1;
                for edge in self.from(node as usize) {
                    unmet[edge.target] -= 1;
                    if unmet[edge.target] == 0 && edge.target < next {
                        order.push(edge.target as u32);
                    }
                }
            }
        }
        order
    }

    /// A node on a cycle, given a topological order from which some nodes are missing.
    pub(crate) fn node_on_cycle(&self, order: &[u32]) -> usize {
        let mut is_left = alloc::vec![true; self.sources()];
        order.iter().for_each(|&node| is_left[node as usize] = false);
        let (mut before, mut last) = (alloc::vec![0; self.sources()], 0);
        for node in (0..self.sources()).filter(|&node| is_left[node]) {
            self.from(node).for_each(|edge| before[edge.target] = node);
            last = node;
        }
        // Each node that is left has one before it, so a long walk backwards ends on a cycle.
        (order.len()..self.sources()).fold(last, |node, _| before[node])
    }

    /// Whether every move leads to a node with a higher number.
    pub(crate) fn lead_forwards(&self) -> bool {
        (0..self.sources()).all(|node| self.from(node).all(|edge| edge.target > node))
    }

    pub(crate) fn map<V>(&self, convert: impl Fn(&W) -> V) -> Edges<V> {
        let weights = self.weights.iter().map(convert).collect();
        Edges { bounds: self.bounds.clone(), targets: self.targets.clone(), weights }
    }

    pub(crate) fn unweighted<V>(self) -> Edges<V> {
        Edges { bounds: self.bounds, targets: self.targets, weights: Vec::new() }
    }

    /// Stores `one` for every move that has no weight of its own.
    pub(crate) fn fill(&mut self, one: W, gauge: &mut Gauge<'_>) -> Result<(), GaveUp>
    where
        W: Clone,
    {
        gauge.charge(0, (self.len() - self.weights.len()).saturating_mul(size_of::<W>()));
        gauge.check()?;
        self.weights.resize(self.len(), one);
        Ok(())
    }
}

impl<W: Weight> Edges<W> {
    /// Appends the next node's moves. Their targets wait in `batch` until [`Self::connect`].
    #[inline]
    pub(crate) fn record<M: AnyRule<W>>(
        &mut self,
        step: Step<'_, M, W>,
        state: &M::State,
        context: &W::Context,
        batch: &mut Batch<M::State, usize>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        gauge.charge(0, listed_bytes::<usize>());
        step.expand(state, gauge, |next, gauge| {
            let (place, is_possible) = (self.len(), next.is_possible());
            push_to_large(&mut self.targets, NOWHERE);
            let weight_bytes = if next.weight.is_some() { listed_bytes::<W>() } else { 0 };
            gauge.charge(0, listed_bytes::<u32>() + weight_bytes);
            if let Some(weight) = next.weight {
                if self.weights.len() < place {
                    self.weights.resize(place, W::one(context));
                }
                push_to_large(&mut self.weights, gauge.keep(weight));
            }
            if is_possible {
                batch.push(next.to, place, gauge);
            }
        })?;
        self.bounds.push(self.len());
        Ok(())
    }

    /// Numbers the targets that wait in `batch` by their places in `known`, counted from `first`.
    #[inline]
    pub(crate) fn connect<S: Eq + core::hash::Hash>(
        &mut self,
        batch: &mut Batch<S, usize>,
        known: &mut StateSet<S>,
        first: usize,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        batch.flush(known, gauge, |edge, place, _, _| self.targets[edge] = (first + place) as u32)
    }
}
