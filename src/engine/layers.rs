//! Breadth-first layers that remember every state.

use super::state_map::StateMap;
use super::watch::{Watch, stage_by_steps};
use super::{Path, Rule, Stage};
use crate::{Budget, GaveUp};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::{fmt, iter};

const BATCH: usize = 64;

/// The states at one distance from the nearest start, made by [`Rule::layers`].
///
/// It is a [`Stage`]: each step goes one move deeper, and past the last layer it stays empty. It
/// remembers every state that it has seen, so it can give the depth of each and a way to it. For
/// less memory, see [`Frontier`](super::Frontier) and [`DenseLayers`](super::DenseLayers).
///
/// ```
/// use stagewise::{Rule, Stage, rule};
///
/// let clock = rule(|hour: u32| [(hour + 5) % 12, (hour + 7) % 12]);
/// let layers = clock.layers([0]).after(3);
/// assert_eq!(layers.states().collect::<Vec<_>>(), [&3, &9]);
/// assert_eq!(layers.depth_of(&10), Some(2));
/// assert_eq!(layers.path_to(&9).unwrap().states(), [0, 7, 2, 9]);
/// ```
pub struct Layers<R: Rule> {
    rule: Arc<R>,
    /// Each state with the place of its parent; for a start, which of the starts it is.
    seen: StateMap<R::State, usize>,
    /// Where each layer starts in `seen`, up to the first empty one.
    layer_starts: Vec<usize>,
    depth: u64,
}

impl<R: Rule> Layers<R> {
    pub(super) fn new(rule: R, starts: impl IntoIterator<Item = R::State>) -> Self {
        let seen: StateMap<R::State, usize> = starts.into_iter().zip(0..).collect();
        Self { rule: Arc::new(rule), seen, layer_starts: [0].into(), depth: 0 }
    }

    /// The moves from the nearest start to each state of this layer.
    pub fn depth(&self) -> u64 {
        self.depth
    }

    /// The states of this layer, in the order in which they were found.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &R::State> {
        self.seen.states_from(self.layer_start())
    }

    /// The number of states in this layer.
    pub fn len(&self) -> usize {
        self.seen.len() - self.layer_start()
    }

    /// Whether the search has run out of states.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The size of this layer and of each later one, which leaves the search at its end.
    ///
    /// ```
    /// use stagewise::{Budget, Rule, rule};
    ///
    /// let mut cube = rule(|corner: u8| [1, 2, 4].map(|axis| corner ^ axis)).layers([0]);
    /// assert_eq!(cube.sizes(&Budget::new())?, [1, 3, 3, 1]);
    /// assert_eq!(cube.seen().count(), 8);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The budget ran out. The search is then at its last whole layer.
    pub fn sizes(&mut self, budget: &Budget) -> Result<Vec<usize>, GaveUp> {
        sizes_to_the_end(self, Self::len, budget)
    }

    /// Every state of this layer and the earlier ones, with its depth, nearest first.
    pub fn seen(&self) -> impl Iterator<Item = (&R::State, u64)> {
        self.seen.states().enumerate().map(|(index, state)| (state, self.depth_at(index)))
    }

    /// The fewest moves to `state`, or `None` if the search has not seen it.
    pub fn depth_of(&self, state: &R::State) -> Option<u64> {
        self.seen.place_of(state).map(|index| self.depth_at(index))
    }

    /// A shortest path to `state`, or `None` if the search has not seen it.
    pub fn path_to(&self, state: &R::State) -> Option<Path<R::State>> {
        let parent =
            |&index: &usize| (self.depth_at(index) > 0).then(|| self.seen.entries()[index].1);
        let lineage = iter::successors(Some(self.seen.place_of(state)?), parent);
        Some(Path::from_reversed(lineage.map(|index| {
            let state: &R::State = &self.seen.entries()[index].0;
            let choice: usize = match parent(&index) {
                Some(parent) => self.choice(&self.seen.entries()[parent].0, state),
                None => self.seen.entries()[index].1,
            };
            (state.clone(), choice)
        })))
    }

    /// The place of `to` among the successors of `from`.
    fn choice(&self, from: &R::State, to: &R::State) -> usize {
        let (mut earlier, mut found): (usize, bool) = (0, false);
        self.rule.successors(from, |next| {
            found |= next == *to;
            earlier += usize::from(!found);
        });
        earlier
    }

    fn layer_start(&self) -> usize {
        self.layer_starts.last().copied().unwrap_or(0)
    }

    fn depth_at(&self, index: usize) -> u64 {
        self.layer_starts.partition_point(|&start| start <= index) as u64 - 1
    }

    fn step<B: Watch>(&mut self, watch: B) -> Result<(), B::Stop> {
        let end: usize = self.seen.len();
        if !self.is_empty() {
            self.expand(watch).inspect_err(|_| self.seen.truncate(end))?;
            self.layer_starts.push(end);
        }
        self.depth = self.depth.saturating_add(1);
        Ok(())
    }

    fn expand<B: Watch>(&mut self, watch: B) -> Result<(), B::Stop> {
        let bytes_each: usize = StateMap::<R::State, usize>::ENTRY_BYTES;
        let end: usize = self.seen.len();
        let mut found: Vec<(R::State, usize)> = Vec::new();
        // Look-ups made back to back wait for memory together, so they go in batches.
        for first in (self.layer_start()..end).step_by(BATCH) {
            let seen: &[(R::State, usize)] = self.seen.entries();
            for parent in first..end.min(first + BATCH) {
                // Many moves only undo the last one, and a comparison costs less than a look-up.
                let before: &R::State =
                    &seen[if self.depth > 0 { seen[parent].1 } else { parent }].0;
                self.rule.successors(&seen[parent].0, |next| {
                    if next != *before {
                        found.push((next, parent));
                    }
                });
            }
            self.seen.warm(found.iter().map(|(state, _)| state));
            for (state, parent) in found.drain(..) {
                self.seen.insert(state, parent);
            }
            watch.allow(self.seen.len(), bytes_each)?;
        }
        Ok(())
    }
}

pub(super) fn sizes_to_the_end<S: Stage>(
    layers: &mut S,
    len: impl Fn(&S) -> usize,
    budget: &Budget,
) -> Result<Vec<usize>, GaveUp> {
    let mut sizes: Vec<usize> = Vec::new();
    while len(layers) > 0 {
        sizes.push(len(layers));
        budget.hold_bytes(2 * size_of_val(sizes.as_slice()) as u64)?;
        layers.advance_within(budget)?;
    }
    Ok(sizes)
}

impl<R: Rule> Stage for Layers<R> {
    stage_by_steps!();
}

impl<R: Rule> Clone for Layers<R> {
    fn clone(&self) -> Self {
        Self {
            rule: Arc::clone(&self.rule),
            seen: self.seen.clone(),
            layer_starts: self.layer_starts.clone(),
            depth: self.depth,
        }
    }
}

impl<R: Rule> fmt::Debug for Layers<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe_layer(f, "Layers", self.depth, self.len())
    }
}

pub(super) fn describe_layer(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    depth: u64,
    len: usize,
) -> fmt::Result {
    f.debug_struct(name).field("depth", &depth).field("len", &len).finish_non_exhaustive()
}
