//! Breadth-first layers with one bit for each state.

use super::layers::{describe_layer, sizes_to_the_end};
use super::state_map::StateSet;
use super::watch::{Watch, stage_by_steps};
use super::{Rule, Stage};
use crate::{Budget, GaveUp};
use alloc::sync::Arc;
use alloc::vec::Vec;
use bitvec::vec::BitVec;
use core::fmt;
use core::hash::Hash;

/// [`Layers`](super::Layers) that mark seen states in a bit set, made by [`Rule::dense_layers`].
///
/// A state is an integer, or any type whose values convert to distinct `usize`s. A state outside
/// `0..len` is no error: it goes to a hash table on the side.
///
/// ```
/// use stagewise::{Budget, Rule, rule};
///
/// let budget = Budget::new();
/// let flips = rule(|bits: u32| (0..10).map(move |bit| bits ^ 1 << bit));
/// let sizes = flips.dense_layers([0], 1 << 10, &budget)?.sizes(&budget)?;
/// assert_eq!(sizes, [1, 10, 45, 120, 210, 252, 210, 120, 45, 10, 1]);
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
pub struct DenseLayers<R: Rule> {
    rule: Arc<R>,
    seen: Marks<R::State>,
    current: Vec<R::State>,
    depth: u64,
}

#[derive(Clone)]
struct Marks<S> {
    inside: BitVec,
    outside: StateSet<S>,
}

impl<S: Clone + Eq + Hash + TryInto<usize>> Marks<S> {
    #[inline]
    fn index(&self, state: &S) -> Option<usize> {
        state.clone().try_into().ok().filter(|&index| index < self.inside.len())
    }

    /// Marks `state`, and tells whether it is new.
    #[inline]
    fn mark(&mut self, state: &S) -> bool {
        match self.index(state) {
            Some(index) => !self.inside.replace(index, true),
            None => self.outside.len() == self.outside.insert(state.clone(), ()),
        }
    }

    /// Clears the marks of the states that were marked last.
    fn unmark(&mut self, latest: &[S]) {
        let mut outside_len: usize = self.outside.len();
        for state in latest {
            match self.index(state) {
                Some(index) => self.inside.set(index, false),
                None => outside_len -= 1,
            }
        }
        self.outside.truncate(outside_len);
    }
}

impl<R: Rule<State: TryInto<usize>>> DenseLayers<R> {
    pub(super) fn new(
        rule: R,
        starts: impl IntoIterator<Item = R::State>,
        len: usize,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let words: Vec<usize> = budget.filled(0, len.div_ceil(usize::BITS as usize))?;
        let too_many_bits = |_| GaveUp::Allocation { needed: len as u64 / 8 };
        let inside: BitVec = BitVec::try_from_vec(words).map_err(too_many_bits)?;
        let mut seen: Marks<R::State> = Marks { inside, outside: StateSet::default() };
        let current: Vec<R::State> = starts.into_iter().filter(|start| seen.mark(start)).collect();
        Ok(Self { rule: Arc::new(rule), seen, current, depth: 0 })
    }

    /// The moves from the nearest start to each state of this layer.
    pub fn depth(&self) -> u64 {
        self.depth
    }

    /// The states of this layer, in the order in which they were found.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &R::State> {
        self.current.iter()
    }

    /// The number of states in this layer.
    pub fn len(&self) -> usize {
        self.current.len()
    }

    /// Whether the search has run out of states.
    pub fn is_empty(&self) -> bool {
        self.current.is_empty()
    }

    /// Whether `state` is in this layer or an earlier one.
    pub fn has_seen(&self, state: &R::State) -> bool {
        let outside = || self.seen.outside.contains(state);
        self.seen.index(state).map_or_else(outside, |index| self.seen.inside[index])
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
        let mut next: Vec<R::State> = Vec::with_capacity(self.len());
        if let Err(stop) = self.expand(&mut next, watch) {
            self.seen.unmark(&next);
            return Err(stop);
        }
        self.current = next;
        self.depth = self.depth.saturating_add(1);
        Ok(())
    }

    fn expand<B: Watch>(&mut self, next: &mut Vec<R::State>, watch: B) -> Result<(), B::Stop> {
        let bytes_each: usize = 2 * size_of::<R::State>();
        for (expanded, state) in self.current.iter().enumerate() {
            watch.poll(expanded, self.current.len() + next.len(), bytes_each)?;
            self.rule.successors(state, |state| {
                if self.seen.mark(&state) {
                    next.push(state);
                }
            });
        }
        watch.allow(self.seen.outside.len(), StateSet::<R::State>::ENTRY_BYTES)?;
        watch.allow(self.current.len() + next.len(), bytes_each)
    }
}

impl<R: Rule<State: TryInto<usize>>> Stage for DenseLayers<R> {
    stage_by_steps!();
}

impl<R: Rule> Clone for DenseLayers<R> {
    fn clone(&self) -> Self {
        Self {
            rule: Arc::clone(&self.rule),
            seen: self.seen.clone(),
            current: self.current.clone(),
            depth: self.depth,
        }
    }
}

impl<R: Rule> fmt::Debug for DenseLayers<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe_layer(f, "DenseLayers", self.depth, self.current.len())
    }
}
