//! The paths of a set, in order.

use super::path_set::{Hop, Paths};
use crate::engine::table::Path;
use alloc::vec::Vec;
use core::hash::Hash;
use core::iter::FusedIterator;

/// The iterator of [`Paths::iter`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct PathIter<'a, S> {
    paths: &'a Paths<S>,
    /// The coming path, which is empty after the last.
    hops: Vec<Hop>,
}

impl<'a, S> PathIter<'a, S> {
    pub(super) fn new(paths: &'a Paths<S>) -> Self {
        let mut iter = Self { paths, hops: Vec::new() };
        iter.advance();
        iter
    }

    /// Goes depth first to the next node at which a path ends. There are no dead ends on the way.
    fn advance(&mut self) {
        let mut first_choice = 0;
        loop {
            let at = self.hops.last().map(|hop| hop.node);
            if let Some(hop) = self.paths.hops(at, first_choice).next() {
                self.hops.push(hop);
                if self.paths.dag.ends[hop.node] {
                    return;
                }
                first_choice = 0;
            } else {
                let Some(undone) = self.hops.pop() else { return };
                first_choice = undone.choice + 1;
            }
        }
    }
}

impl<S: Clone> Iterator for PathIter<'_, S> {
    type Item = Path<S>;

    fn next(&mut self) -> Option<Path<S>> {
        self.hops.first()?;
        let path = self.paths.path_along(&self.hops);
        self.advance();
        Some(path)
    }
}

impl<S: Clone> FusedIterator for PathIter<'_, S> {}

impl<'a, S: Clone + Eq + Hash> IntoIterator for &'a Paths<S> {
    type Item = Path<S>;
    type IntoIter = PathIter<'a, S>;

    fn into_iter(self) -> PathIter<'a, S> {
        self.iter()
    }
}
