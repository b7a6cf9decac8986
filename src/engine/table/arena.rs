//! Links from each node of a search to its parent, from which a path is read backwards.

use super::path::Path;
use crate::budget::{Gauge, GaveUp};
use alloc::vec::Vec;
use core::hash::Hash;
use core::iter;

/// The way into a node: the node before it and the move from there, or else which start it is.
///
/// Links sort in the order in which a search that takes its nodes in turn makes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Link {
    parent: u32,
    choice: u32,
}

impl Link {
    const NO_PARENT: u32 = u32::MAX;

    pub(crate) fn start(choice: usize) -> Self {
        Self { parent: Self::NO_PARENT, choice: choice as u32 }
    }

    /// A budget keeps the nodes below 2³¹.
    #[inline]
    pub(crate) fn new(parent: usize, choice: usize) -> Self {
        Self { parent: parent as u32, choice: choice as u32 }
    }

    #[inline]
    pub(crate) fn parent(self) -> Option<usize> {
        (self.parent != Self::NO_PARENT).then_some(self.parent as usize)
    }
}

/// A link for each node of a search. The search knows which state each node stands for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arena(Vec<Link>);

impl Arena {
    pub(crate) fn charge(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        gauge.hold(&self.0)
    }

    pub(crate) fn try_clone(&self, gauge: &mut Gauge<'_>) -> Result<Self, GaveUp> {
        gauge.collect(self.0.iter().copied()).map(Self)
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(crate) fn push(&mut self, link: Link, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        gauge.push(&mut self.0, link)
    }

    /// Adds a node for which [`Self::reserve`] has made room.
    #[inline]
    pub(crate) fn push_reserved(&mut self, link: Link) {
        self.0.push(link);
    }

    #[inline]
    pub(crate) fn relink(&mut self, node: usize, link: Link) {
        self.0[node] = link;
    }

    #[inline]
    pub(crate) fn parent(&self, node: usize) -> Option<usize> {
        self.0[node].parent()
    }

    pub(crate) fn choice(&self, node: usize) -> usize {
        self.0[node].choice as usize
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    /// Makes room for `more` nodes, with less to spare than a list's usual doubling.
    pub(crate) fn reserve(&mut self, more: usize, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        let len = self.len();
        if self.0.capacity() - len < more {
            gauge.reserve_to(&mut self.0, len + more + len / 4)
        } else {
            Ok(())
        }
    }

    /// Keeps only the nodes from `first` on and their ancestors, in order, and numbers them anew.
    /// Every parent must come before `first`, and before its children.
    pub(crate) fn keep_ancestors(
        &mut self,
        first: usize,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        // First 1 for each node that is kept, and then its new number. The last stands for no parent.
        let mut numbers: Vec<u32> = gauge.filled(0, first + 1)?;
        let slot = |link: &Link| (link.parent as usize).min(first);
        self.0[first..].iter().for_each(|link| numbers[slot(link)] = 1);
        for (node, link) in self.0[..first].iter().enumerate().rev() {
            numbers[slot(link)] |= numbers[node];
        }
        numbers[first] = Link::NO_PARENT;
        let mut kept = 0;
        for node in 0..first {
            self.0[kept] = Link { parent: numbers[slot(&self.0[node])], ..self.0[node] };
            kept += core::mem::replace(&mut numbers[node], kept as u32) as usize;
        }
        self.0[first..].iter_mut().for_each(|link| link.parent = numbers[slot(link)]);
        self.0.drain(kept..first);
        gauge.free(numbers);
        Ok(())
    }

    /// The choices of the way that ends with `last`, from that of its start on.
    pub(crate) fn choices_through(&self, last: Link) -> Vec<usize> {
        let links = iter::successors(Some(last), |link| link.parent().map(|node| self.0[node]));
        let mut choices = Vec::from_iter(links.map(|link| link.choice as usize));
        choices.reverse();
        choices
    }

    pub(crate) fn choices_to(&self, node: usize) -> Vec<usize> {
        self.choices_through(self.0[node])
    }

    /// The nodes from `end` back to a start.
    pub(crate) fn ancestry(&self, end: usize) -> impl Iterator<Item = usize> + Clone {
        iter::successors(Some(end), |&node| self.parent(node))
    }

    /// The path from a start to the node `end`.
    pub(crate) fn path<S: Hash>(
        &self,
        end: usize,
        state_of: impl Fn(usize) -> S,
        gauge: &mut Gauge<'_>,
    ) -> Result<Path<S>, GaveUp> {
        let hops = self.ancestry(end).map(|node| (state_of(node), self.choice(node)));
        Path::from_reversed(hops, gauge)
    }
}
