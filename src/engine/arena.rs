//! The one arena of parent links, from which every search reads its paths.

use super::path::Path;
use super::watch::{Watch, listed_bytes};
use alloc::vec::Vec;
use core::iter;

/// The way into a node: the node before it and the move from there, or else which start it is.
#[derive(Clone, Copy, Debug)]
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

    /// The path from a start to the node `end`.
    pub(crate) fn path<S>(&self, end: usize, state_of: impl Fn(usize) -> S) -> Path<S> {
        let nodes = iter::successors(Some(end), |&node| self.parent(node));
        Path::from_reversed(nodes.map(|node| (state_of(node), self.0[node].choice as usize)))
    }
}
