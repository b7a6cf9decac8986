//! The moves between numbered states, which both a trellis and an explored graph are made of.

use crate::budget::{Gauge, GaveUp};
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
    #[inline]
    pub(crate) fn push_target(
        &mut self,
        target: Option<usize>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        gauge.push(&mut self.targets, target.map_or(NOWHERE, |target| target as u32))
    }

    /// Gives a target to the move at this place among them all.
    #[inline]
    pub(crate) fn connect(&mut self, edge: usize, target: usize) {
        self.targets[edge] = target as u32;
    }

    /// Ends the moves of the next node.
    #[inline]
    pub(crate) fn end_source(&mut self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        gauge.push(&mut self.bounds, self.targets.len())
    }

    /// The targets and the weights of all the moves.
    pub(crate) fn into_lists(self) -> (Vec<u32>, Vec<W>) {
        (self.targets, self.weights)
    }

    /// The number of nodes whose moves are here. Any later node has none.
    pub(crate) fn sources(&self) -> usize {
        self.bounds.len() - 1
    }

    pub(crate) fn len(&self) -> usize {
        self.targets.len()
    }

    /// Where the moves out of `source` are among them all.
    #[inline]
    pub(crate) fn places(&self, source: usize) -> Range<usize> {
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
    ) -> Result<(), GaveUp> {
        while self.sources() <= source {
            self.end_source(gauge)?;
        }
        gauge.resize(&mut self.targets, self.bounds[source] + choice, NOWHERE)?;
        self.push_target(Some(target), gauge)?;
        self.bounds[source + 1] = self.len();
        Ok(())
    }

    /// The target of each choice out of `source`. If the move cannot be made, it is `u32::MAX`.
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
    pub(crate) fn topological_order(
        &self,
        nodes: usize,
        gauge: &mut Gauge<'_>,
    ) -> Result<Vec<u32>, GaveUp> {
        let mut unmet: Vec<usize> = gauge.filled(0, nodes)?;
        self.targets.iter().filter(|&&to| to != NOWHERE).for_each(|&to| unmet[to as usize] += 1);
        let (mut order, mut done) = (gauge.with_capacity(nodes)?, 0);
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
        gauge.free(unmet);
        Ok(order)
    }

    /// The nodes of a cycle, from its least, given a topological order from which some are missing.
    pub(crate) fn cycle(&self, order: &[u32], gauge: &mut Gauge<'_>) -> Result<Vec<usize>, GaveUp> {
        let mut is_left = gauge.filled(true, self.sources())?;
        order.iter().for_each(|&node| is_left[node as usize] = false);
        let (mut before, mut last) = (gauge.filled(0, self.sources())?, 0);
        for node in (0..self.sources()).filter(|&node| is_left[node]) {
            self.from(node).for_each(|edge| before[edge.target] = node);
            last = node;
        }
        // Each node that is left has one before it, so a long walk backwards ends on a cycle.
        let end = (order.len()..self.sources()).fold(last, |node, _| before[node]);
        let lap = core::iter::successors(Some(end), |&node| {
            Some(before[node]).filter(|&node| node != end)
        });
        let mut cycle = gauge.collect(lap)?;
        cycle.reverse();
        let least = (0..cycle.len()).min_by_key(|&place| cycle[place]).unwrap_or(0);
        cycle.rotate_left(least);
        Ok(cycle)
    }

    /// Whether every move leads to a node with a higher number.
    pub(crate) fn lead_forwards(&self) -> bool {
        (0..self.sources()).all(|node| self.from(node).all(|edge| edge.target > node))
    }

    pub(crate) fn map<V: Weight>(
        &self,
        convert: impl Fn(&W) -> V,
        gauge: &mut Gauge<'_>,
    ) -> Result<Edges<V>, GaveUp> {
        let mut weights = gauge.with_capacity(self.weights.len())?;
        for weight in &self.weights {
            weights.push(gauge.keep(convert(weight))?);
        }
        let bounds = gauge.collect(self.bounds.iter().copied())?;
        Ok(Edges { bounds, targets: gauge.collect(self.targets.iter().copied())?, weights })
    }

    pub(crate) fn unweighted<V>(self) -> Edges<V> {
        Edges { bounds: self.bounds, targets: self.targets, weights: Vec::new() }
    }

    /// Stores `one` for every move that has no weight of its own.
    pub(crate) fn fill(&mut self, one: W, gauge: &mut Gauge<'_>) -> Result<(), GaveUp>
    where
        W: Clone,
    {
        gauge.resize(&mut self.weights, self.targets.len(), one)
    }
}

impl<W: Weight> Edges<W> {
    /// Appends a move that leads nowhere until it is connected. A weight of `None` is one.
    #[inline(always)]
    pub(crate) fn push_weighted(
        &mut self,
        weight: Option<W>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        if let Some(weight) = weight {
            if self.weights.len() < self.len() {
                self.fill(W::one(context), gauge)?;
            }
            let weight = gauge.keep(weight)?;
            gauge.push(&mut self.weights, weight)?;
        }
        self.push_target(None, gauge)
    }
}
