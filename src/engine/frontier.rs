//! Breadth-first layers for reversible moves, which need only the last two.

use super::layers::{describe_layer, sizes_to_the_end};
use super::state_map::StateSet;
use super::watch::{Watch, stage_by_steps};
use super::{Rule, Stage};
use crate::{Budget, GaveUp};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::{fmt, mem};

/// [`Layers`](super::Layers) that keep only the last two, made by [`Rule::frontier`].
///
/// If every move can be undone by one move, a layer's successors lie in that layer, the one before
/// or the one after, so older ones can go. With other moves old states come back, and the layers
/// may never end.
///
/// ```
/// use stagewise::{Rule, Stage, rule};
///
/// let grid = rule(|(x, y): (i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
/// assert_eq!(grid.frontier([(0, 0)]).after(100).len(), 400);
/// ```
pub struct Frontier<R: Rule> {
    rule: Arc<R>,
    previous: StateSet<R::State>,
    current: StateSet<R::State>,
    depth: u64,
}

impl<R: Rule> Frontier<R> {
    pub(super) fn new(rule: R, starts: impl IntoIterator<Item = R::State>) -> Self {
        let current: StateSet<R::State> = StateSet::of(starts);
        Self { rule: Arc::new(rule), previous: StateSet::default(), current, depth: 0 }
    }

    /// The moves from the nearest start to each state of this layer.
    pub fn depth(&self) -> u64 {
        self.depth
    }

    /// The states of this layer, in the order in which they were found.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &R::State> {
        self.current.states()
    }

    /// The number of states in this layer.
    pub fn len(&self) -> usize {
        self.current.len()
    }

    /// Whether the search has run out of states.
    pub fn is_empty(&self) -> bool {
        self.current.is_empty()
    }

    /// The size of this layer and of each later one, which leaves the search at its end.
    ///
    /// # Errors
    ///
    /// The budget ran out. The search is then at its last whole layer.
    pub fn sizes(&mut self, budget: &Budget) -> Result<Vec<usize>, GaveUp> {
        sizes_to_the_end(self, Self::len, budget)
    }

    fn step<B: Watch>(&mut self, watch: B) -> Result<(), B::Stop> {
        let bytes_each: usize = StateSet::<R::State>::ENTRY_BYTES;
        let kept: usize = self.previous.len() + self.current.len();
        let mut next: StateSet<R::State> = StateSet::default();
        for (expanded, state) in self.current.states().enumerate() {
            watch.poll(expanded, kept + next.len(), bytes_each)?;
            self.rule.successors(state, |state| {
                if !self.previous.contains(&state) && !self.current.contains(&state) {
                    next.insert(state, ());
                }
            });
        }
        watch.allow(kept + next.len(), bytes_each)?;
        self.previous = mem::replace(&mut self.current, next);
        self.depth = self.depth.saturating_add(1);
        Ok(())
    }
}

impl<R: Rule> Stage for Frontier<R> {
    stage_by_steps!();
}

impl<R: Rule> Clone for Frontier<R> {
    fn clone(&self) -> Self {
        Self {
            rule: Arc::clone(&self.rule),
            previous: self.previous.clone(),
            current: self.current.clone(),
            depth: self.depth,
        }
    }
}

impl<R: Rule> fmt::Debug for Frontier<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe_layer(f, "Frontier", self.depth, self.len())
    }
}
