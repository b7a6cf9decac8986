//! A tally as linear algebra: the sparse matrix of its moves, and a vector that it steps.

use crate::budget::{Budget, Gauge, GaveUp};
use crate::engine::moves::extended;
use crate::engine::table::{Edge, Edges};
use crate::weight::Weight;
use alloc::vec::Vec;
use core::mem;

pub(super) struct System<'b, W: Weight> {
    pub(super) edges: Edges<W>,
    pub(super) context: W::Context,
    /// What the graph holds. Each method adds its own to a copy.
    pub(super) gauge: Gauge<'b>,
}

impl<'b, W: Weight> System<'b, W> {
    pub(super) fn budget(&self) -> &'b Budget {
        self.gauge.budget()
    }

    pub(super) fn map<V: Weight>(
        &self,
        convert: impl Fn(&W) -> V,
        context: V::Context,
    ) -> Result<System<'b, V>, GaveUp> {
        let mut gauge = self.gauge.clone();
        Ok(System { edges: self.edges.map(convert, &mut gauge)?, context, gauge })
    }

    /// A vector of `len` weights that begins with these, which is held as long as the system is.
    pub(super) fn vector(
        &mut self,
        first: impl Iterator<Item = W>,
        len: usize,
    ) -> Result<Vec<W>, GaveUp> {
        let mut vector = self.gauge.filled(W::zero(&self.context), len)?;
        for (place, weight) in vector.iter_mut().zip(first) {
            *place = self.gauge.keep(weight)?;
        }
        Ok(vector)
    }

    /// The same system and vector in another type of weight.
    pub(super) fn map_with<V: Weight>(
        &self,
        vector: &[W],
        convert: impl Fn(&W) -> V,
        context: V::Context,
    ) -> Result<(System<'b, V>, Vec<V>), GaveUp> {
        let mut system = self.map(&convert, context)?;
        let vector = system.vector(vector.iter().map(convert), vector.len())?;
        Ok((system, vector))
    }
}

/// Plain steps, which cost only as much as the states that are in use.
pub(super) struct Run<'s, 'b, W: Weight> {
    system: &'s System<'b, W>,
    weights: Vec<W>,
    /// All zero between steps.
    spare: Vec<W>,
    /// The states whose weight may not be zero, ascending, so that floats add up in one order.
    in_use: Vec<u32>,
    reached: Vec<u32>,
    gauge: Gauge<'b>,
}

impl<'s, 'b, W: Weight> Run<'s, 'b, W> {
    pub(super) fn new(system: &'s System<'b, W>, weights: Vec<W>) -> Result<Self, GaveUp> {
        let mut gauge = system.gauge.clone();
        let spare = gauge.filled(W::zero(&system.context), weights.len())?;
        let (mut in_use, reached) = (gauge.with_capacity(weights.len())?, Vec::new());
        in_use.extend(non_zero(&weights));
        Ok(Self { system, weights, spare, in_use, reached, gauge })
    }

    /// Starts from a copy of `weights`.
    pub(super) fn from_copy(system: &'s System<'b, W>, weights: &[W]) -> Result<Self, GaveUp> {
        let mut run = Self::new(system, system.gauge.clone().collect(weights.iter().cloned())?)?;
        run.gauge.hold(&run.weights)?;
        run.gauge.hold_weights(weights).map(|()| run)
    }

    pub(super) fn weights(&self) -> &[W] {
        &self.weights
    }

    pub(super) fn into_weights(self) -> Vec<W> {
        self.weights
    }

    /// The states in use and their moves.
    pub(super) fn work(&self) -> usize {
        self.in_use.iter().map(|&state| 1 + self.system.edges.from(state as usize).count()).sum()
    }

    pub(super) fn advance(&mut self, steps: u64) -> Result<(), GaveUp> {
        let mut meter = self.system.budget().meter();
        for _ in 0..steps {
            if self.in_use.is_empty() {
                break;
            }
            meter.step()?;
            self.step()?;
        }
        Ok(())
    }

    fn step(&mut self) -> Result<(), GaveUp> {
        let Self { system, weights, spare, in_use, reached, gauge } = self;
        let context = &system.context;
        let is_sparse = 32 * in_use.len() < weights.len();
        for source in in_use.drain(..).map(|source| source as usize) {
            let weight = mem::replace(&mut weights[source], W::zero(context));
            if is_sparse {
                let targets = system.edges.from(source).map(|edge| edge.target);
                targets
                    .filter(|&to| spare[to].is_zero())
                    .try_for_each(|to| gauge.push(reached, to as u32))?;
            }
            add_along(system.edges.from(source), &weight, spare, context, gauge)?;
            gauge.forget(&weight);
            gauge.tick()?;
        }
        mem::swap(weights, spare);
        if is_sparse {
            reached.sort_unstable();
            reached.dedup();
            in_use.extend(reached.drain(..).filter(|&state| !weights[state as usize].is_zero()));
        } else {
            in_use.extend(non_zero(weights));
        }
        Ok(())
    }
}

#[inline]
fn add_along<'e, W: Weight + 'e>(
    edges: impl Iterator<Item = Edge<'e, W>>,
    weight: &W,
    sums: &mut [W],
    context: &W::Context,
    gauge: &mut Gauge<'_>,
) -> Result<(), GaveUp> {
    for edge in edges {
        gauge.plus(&mut sums[edge.target], &extended(weight, edge.weight, context), context)?;
    }
    Ok(())
}

fn non_zero<W: Weight>(weights: &[W]) -> impl Iterator<Item = u32> {
    weights.iter().zip(0..).filter(|(weight, _)| !weight.is_zero()).map(|(_, state)| state)
}

/// Adds `factor` times each of `terms` to its sum.
pub(super) fn add_scaled<W: Weight>(
    sums: &mut [W],
    factor: &W,
    terms: &[W],
    context: &W::Context,
    gauge: &mut Gauge<'_>,
) -> Result<(), GaveUp> {
    if factor.is_zero() {
        return Ok(());
    }
    for (sum, term) in sums.iter_mut().zip(terms) {
        gauge.plus(sum, &factor.times(term, context), context)?;
        // Only a product of long weights takes time or memory enough to look after.
        if sum.heap_bytes() > 0 {
            gauge.tick()?;
        }
    }
    gauge.tick()
}
