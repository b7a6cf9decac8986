//! The moves of a graph, read backwards.

use crate::budget::{Gauge, GaveUp};
use alloc::vec::Vec;

/// For each node, the sources that lead to it, in their own order. A source that leads there twice
/// comes twice.
pub(crate) struct Inverse<T> {
    bounds: Vec<usize>,
    sources: Vec<T>,
}

impl<T: Copy + Default> Inverse<T> {
    pub(crate) fn new<I: Iterator<Item = usize>>(
        nodes: usize,
        sources: impl Iterator<Item = T> + Clone,
        targets: impl Fn(T) -> I,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        // Each count starts two places on, and filling the lists moves it one back.
        let mut bounds: Vec<usize> = gauge.filled(0, nodes + 2)?;
        for source in sources.clone() {
            targets(source).for_each(|target| bounds[target + 2] += 1);
            gauge.tick()?;
        }
        (2..bounds.len()).for_each(|place| bounds[place] += bounds[place - 1]);
        let mut listed = gauge.filled(T::default(), bounds[nodes + 1])?;
        for source in sources {
            for target in targets(source) {
                listed[bounds[target + 1]] = source;
                bounds[target + 1] += 1;
            }
            gauge.tick()?;
        }
        Ok(Self { bounds, sources: listed })
    }

    #[inline]
    pub(crate) fn of(&self, node: usize) -> &[T] {
        &self.sources[self.bounds[node]..self.bounds[node + 1]]
    }
}
