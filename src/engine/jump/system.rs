//! A tally as linear algebra: a vector, and the sparse matrix that steps it.

use crate::engine::graph::Edges;
use crate::weight::Weight;
use crate::{Budget, GaveUp};
use alloc::vec;
use alloc::vec::Vec;

pub(super) struct System<W: Weight> {
    pub(super) edges: Edges<W>,
    pub(super) start: Vec<W>,
    pub(super) context: W::Context,
}

impl<W: Weight> System<W> {
    pub(super) fn map<V: Weight>(&self, convert: impl Fn(&W) -> V, to: V::Context) -> System<V> {
        let start: Vec<V> = self.start.iter().map(&convert).collect();
        System { edges: self.edges.map(convert), start, context: to }
    }

    pub(super) fn zeros(&self) -> Vec<W> {
        vec![W::zero(&self.context); self.start.len()]
    }

    pub(super) fn step(&self, weights: &[W], budget: &Budget) -> Result<Vec<W>, GaveUp> {
        budget.spend(1)?;
        let mut next: Vec<W> = self.zeros();
        for (source, weight) in weights.iter().enumerate().filter(|(_, w)| !w.is_zero()) {
            for (target, factor) in self.edges.from(source) {
                next[*target].plus(&weight.times(factor, &self.context), &self.context);
            }
        }
        Ok(next)
    }

    pub(super) fn after(&self, steps: u64, budget: &Budget) -> Result<Vec<W>, GaveUp> {
        (0..steps).try_fold(self.start.clone(), |weights, _| self.step(&weights, budget))
    }
}

/// Adds `factor` times each of `terms` to its sum.
pub(super) fn add_scaled<W: Weight>(sums: &mut [W], factor: &W, terms: &[W], context: &W::Context) {
    if !factor.is_zero() {
        for (sum, term) in sums.iter_mut().zip(terms) {
            sum.plus(&factor.times(term, context), context);
        }
    }
}
