//! Strongly connected components, by Tarjan's algorithm without recursion.

use crate::budget::{Gauge, GaveUp};
use alloc::vec::Vec;

/// The largest sets of nodes that all reach each other. No move leads to a later component.
pub(crate) struct Components {
    /// Component by component. Within one, a node tends to come after those that it leads to.
    nodes: Vec<u32>,
    bounds: Vec<u32>,
    component_of: Vec<u32>,
}

const UNSEEN: u32 = u32::MAX;

/// A node on the way down, with the earliest open node that it is known to reach.
struct Visit<I> {
    node: usize,
    earliest: u32,
    successors: I,
}

impl Components {
    pub(crate) fn new<I: Iterator<Item = usize>>(
        len: usize,
        successors: impl Fn(usize) -> I,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let (nodes, bounds) = (gauge.with_capacity(len)?, gauge.with_capacity(len + 1)?);
        let mut found = Self { nodes, bounds, component_of: gauge.filled(UNSEEN, len)? };
        found.bounds.push(0);
        let mut gauge = gauge.clone();
        let (mut arrival, mut seen) = (gauge.filled(UNSEEN, len)?, 0);
        let (mut way, mut finished): (Vec<Visit<I>>, Vec<u32>) = (Vec::new(), Vec::new());
        for root in 0..len {
            let mut coming = Some(root).filter(|&root| arrival[root] == UNSEEN);
            loop {
                if let Some(node) = coming {
                    arrival[node] = seen;
                    gauge.push(
                        &mut way,
                        Visit { node, earliest: seen, successors: successors(node) },
                    )?;
                    seen += 1;
                    gauge.tick()?;
                }
                let Some(visit) = way.last_mut() else { break };
                coming = visit.successors.find(|&next| {
                    if found.component_of[next] == UNSEEN {
                        visit.earliest = visit.earliest.min(arrival[next]);
                    }
                    arrival[next] == UNSEEN
                });
                if coming.is_none()
                    && let Some(Visit { node, earliest, .. }) = way.pop()
                {
                    gauge.push(&mut finished, node as u32)?;
                    if earliest == arrival[node] {
                        let is_older = |&other: &u32| arrival[other as usize] < earliest;
                        let first = finished.iter().rposition(is_older).map_or(0, |last| last + 1);
                        found.push(finished.drain(first..));
                    } else if let Some(parent) = way.last_mut() {
                        parent.earliest = parent.earliest.min(earliest);
                    }
                }
            }
        }
        Ok(found)
    }

    fn push(&mut self, members: impl Iterator<Item = u32>) {
        for node in members {
            self.component_of[node as usize] = self.bounds.len() as u32 - 1;
            self.nodes.push(node);
        }
        self.bounds.push(self.nodes.len() as u32);
    }

    /// The nodes of each component.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &[u32]> + ExactSizeIterator {
        self.bounds.windows(2).map(|ends| &self.nodes[ends[0] as usize..ends[1] as usize])
    }

    /// Puts the nodes of each component that has more than `len` in falling order.
    pub(crate) fn sort_larger_than(&mut self, len: usize) {
        for ends in self.bounds.windows(2).filter(|ends| (ends[1] - ends[0]) as usize > len) {
            self.nodes[ends[0] as usize..ends[1] as usize].sort_unstable_by(|a, b| b.cmp(a));
        }
    }

    /// The place of each node among the members of its component.
    pub(crate) fn places(&self, gauge: &mut Gauge<'_>) -> Result<Vec<u32>, GaveUp> {
        let mut places = gauge.filled(0, self.nodes.len())?;
        for members in self.iter() {
            members.iter().zip(0..).for_each(|(&node, place)| places[node as usize] = place);
        }
        Ok(places)
    }

    #[inline]
    pub(crate) fn are_together(&self, node: usize, other: usize) -> bool {
        self.component_of[node] == self.component_of[other]
    }
}
