//! The breadth-first tree: every state that has been seen, with a shortest path to it.

use super::layers::{Layers, Memory, Remembers, all_or_nothing};
use crate::budget::{Budget, Gauge, GaveUp, unlimited};
use crate::engine::count::Tally;
use crate::engine::moves::{AnyRule, Origin, Steady, Step};
use crate::engine::table::{Arena, Batch, Hashed, Link, Path, StateSet, Store};
use crate::weight::Weight;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::Hash;

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    /// Starts a breadth-first search from this tally's states, which you advance one layer at a
    /// time. [`Layers`] has an example.
    ///
    /// It remembers every state that it has seen, with its distance and a shortest path to it.
    /// Weights are ignored, except that a move of weight zero is never made.
    #[doc(alias("bfs", "flood fill"))]
    pub fn layers(&self) -> Layers<M, W>
    where
        M: Steady,
    {
        unlimited(|gauge| self.search_from(|starts| Tree::new(starts, gauge)))
    }

    /// Finds a path with the fewest moves to a state for which `accept` returns true, or returns
    /// `None` if there is no such path.
    ///
    /// This is breadth-first search. Weights are ignored, except that a move of weight zero is
    /// never made; for the cheapest path, use [`dijkstra`](Self::dijkstra). If several paths are
    /// equally short, it is unspecified which one you get.
    ///
    /// If the moves depend on the step, a state may have to be visited again at a later step. The
    /// search can then return `None` only once a step has no states left.
    ///
    /// ```
    /// use stagewise::{Budget, step_rule};
    ///
    /// // The first hop is one long, the second two, and so on.
    /// let hops = step_rule(|x: i64, step| [x - step as i64 - 1, x + step as i64 + 1]);
    /// let path = hops.tally::<bool>([0]).shortest_path(|&x| x == 4, &Budget::new())?.unwrap();
    /// assert_eq!(path.states(), [0, -1, 1, 4]);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out. Each layer of the search costs one step.
    #[doc(alias("bfs", "breadth first search", "breadth-first search"))]
    pub fn shortest_path(
        &self,
        accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Option<Path<M::State>>, GaveUp> {
        let (origin, gauge) = self.origin(budget)?;
        shortest_path(&origin, accept, gauge)
    }
}

impl<M: AnyRule<W>, W: Weight> Layers<M, W> {
    /// Returns every state of this layer and the earlier ones with its depth, nearest first.
    pub fn seen(&self) -> impl Iterator<Item = (&M::State, u64)> {
        self.memory.depths()
    }

    /// Returns the fewest moves that lead to `state`, or `None` if the search has not seen it yet.
    pub fn depth_of(&self, state: &M::State) -> Option<u64> {
        self.memory.seen.place_of(state).map(|node| self.memory.depth_at(node))
    }

    /// Returns a shortest path to `state`, or `None` if the search has not seen it yet.
    pub fn path_to(&self, state: &M::State) -> Option<Path<M::State>> {
        self.memory
            .seen
            .place_of(state)
            .map(|node| unlimited(|gauge| self.memory.path(node, gauge)))
    }
}

pub(crate) fn shortest_path<M: AnyRule<W>, W: Weight>(
    origin: &Origin<M, W>,
    mut accept: impl FnMut(&M::State) -> bool,
    mut gauge: Gauge<'_>,
) -> Result<Option<Path<M::State>>, GaveUp> {
    if M::IS_STEADY {
        return first_path(origin, accept, gauge);
    }
    let found = first_path(&origin.timed(&mut gauge)?, |(state, _)| accept(state), gauge)?;
    Ok(found.map(|path| path.map(|(state, _)| state)))
}

fn first_path<M: AnyRule<W>, W: Weight>(
    origin: &Origin<M, W>,
    mut accept: impl FnMut(&M::State) -> bool,
    mut gauge: Gauge<'_>,
) -> Result<Option<Path<M::State>>, GaveUp> {
    let (mut tree, mut batch) = (Tree::new(origin.states(), &mut gauge)?, Batch::new());
    let mut first = 0;
    while first < tree.seen.len() {
        if let Some(offset) = tree.seen.states_from(first).position(&mut accept) {
            return tree.path(first + offset, &mut gauge).map(Some);
        }
        gauge.budget().spend(1)?;
        let end = tree.seen.len();
        tree.expand_from(first, origin.step(0), &mut batch, &mut gauge)?;
        first = end;
    }
    Ok(None)
}

/// A state's place in `seen` is its node in the arena.
#[derive(Clone)]
#[expect(missing_debug_implementations, reason = "users cannot name it")]
pub struct Tree<S> {
    pub(super) seen: StateSet<S>,
    links: Arena,
    /// Where each layer starts in `seen`, up to the first empty one.
    layer_starts: Vec<usize>,
}

impl<S: Clone + Eq + Hash> Tree<S> {
    pub(super) fn new(
        starts: impl IntoIterator<Item = S>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let (mut seen, mut links) = (StateSet::default(), Arena::default());
        for (choice, start) in starts.into_iter().enumerate() {
            if let (_, true) = seen.meet(start, gauge)? {
                links.push(Link::start(choice), gauge)?;
            }
        }
        Ok(Self { seen, links, layer_starts: [0].into() })
    }

    pub(super) fn layer_start(&self) -> usize {
        self.layer_starts.last().copied().unwrap_or(0)
    }

    pub(crate) fn depths(&self) -> impl Iterator<Item = (&S, u64)> {
        self.seen.states().enumerate().map(|(node, state)| (state, self.depth_at(node)))
    }

    fn depth_at(&self, node: usize) -> u64 {
        self.layer_starts.partition_point(|&start| start <= node) as u64 - 1
    }

    fn path(&self, end: usize, gauge: &mut Gauge<'_>) -> Result<Path<S>, GaveUp> {
        self.links.path(end, |node| self.seen.state(node).clone(), gauge)
    }

    /// Expands the nodes from `first` to the last that is here now.
    fn expand_from<M: AnyRule<W, State = S>, W: Weight>(
        &mut self,
        first: usize,
        step: Step<'_, M, W>,
        batch: &mut Batch<S, Link>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let (end, Self { seen, links, .. }) = (self.seen.len(), self);
        for node in first..end {
            // Many moves only undo the last one, and a comparison costs less than a look-up.
            let before = seen.state(links.parent(node).unwrap_or(node));
            step.expand(seen.state(node), gauge, |next, gauge| {
                let is_worth_a_look = next.is_possible() && next.to != *before;
                if is_worth_a_look {
                    batch.push(next.to, Link::new(node, next.choice), seen, gauge)
                } else {
                    Ok(())
                }
            })?;
            if batch.is_full() || node + 1 == end {
                for (state, hash, link) in batch.drain(seen, gauge) {
                    if let (_, true) = seen.meet_hashed(state, hash, gauge)? {
                        links.push(link, gauge)?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl<M: AnyRule<W>, W: Weight> Remembers<M, W> for Hashed {
    type Memory = Tree<M::State>;
}

impl<M: AnyRule<W>, W: Weight> Memory<M, W> for Tree<M::State> {
    fn states<'m>(&'m self) -> impl ExactSizeIterator<Item = &'m M::State>
    where
        M::State: 'm,
    {
        self.seen.states_from(self.layer_start())
    }

    fn has_seen(&self, state: &M::State) -> bool {
        self.seen.contains(state)
    }

    fn grow(&mut self, rule: &Arc<M>, _: u64, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        let end = self.seen.len();
        gauge.count(end)?;
        self.seen.charge(gauge)?;
        self.links.charge(gauge)?;
        gauge.hold(&self.layer_starts)?;
        let add_layer = |tree: &mut Self| {
            tree.expand_from(tree.layer_start(), Step::new(&**rule, 0), &mut Batch::new(), gauge)?;
            gauge.push(&mut tree.layer_starts, end)
        };
        all_or_nothing(self, add_layer, |tree| {
            tree.seen.truncate(end);
            tree.links.truncate(end);
        })
    }
}
