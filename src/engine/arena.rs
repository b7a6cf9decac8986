//! The one arena of parent links, from which every search reads its paths.

use super::path::Path;
use super::watch::{Watch, listed_bytes};
use alloc::vec::Vec;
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
    pub(crate) const NODE_BYTES: usize = listed_bytes::<Link>();

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(crate) fn push(&mut self, link: Link, watch: &mut impl Watch) {
        watch.charge(0, Self::NODE_BYTES);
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

    pub(crate) fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    /// Makes room for `more` nodes, with less to spare than a list's usual doubling.
    pub(crate) fn reserve(&mut self, more: usize) {
        if self.0.capacity() - self.len() < more {
            self.0.reserve_exact(more + self.len() / 4);
        }
    }

    /// Keeps only the nodes from `first` on and their ancestors, in order, and numbers them anew.
    /// Every parent must come before `first`, and before its children.
    pub(crate) fn keep_ancestors(&mut self, first: usize) {
        // First 1 for each node that is kept, and then its new number. The last stands for no parent.
        let mut numbers: Vec<u32> = alloc::vec![0; first + 1];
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
    }

    /// The choices of the way that ends with `last`, from that of its start on.
    pub(crate) fn choices_through(&self, last: Link) -> Vec<usize> {
        let links = iter::successors(Some(last), |link| link.parent().map(|node| self.0[node]));
        let mut choices = Vec::from_iter(links.map(|link| link.choice as usize));
        choices.reverse();
        choices
    }

    /// The path from a start to the node `end`.
    pub(crate) fn path<S>(&self, end: usize, state_of: impl Fn(usize) -> S) -> Path<S> {
        let nodes = iter::successors(Some(end), |&node| self.parent(node));
        Path::from_reversed(nodes.map(|node| (state_of(node), self.0[node].choice as usize)))
    }
}
