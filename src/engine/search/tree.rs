//! The breadth-first tree: every state that has been seen, with a shortest way to it.

use super::all_or_nothing;
use crate::budget::{Budget, GaveUp};
use crate::engine::arena::{Arena, Link};
use crate::engine::batch::Batch;
use crate::engine::path::Path;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::state_map::StateSet;
use crate::engine::step::Step;
use crate::engine::tally::Tally;
use crate::engine::watch::{Unwatched, Watch};
use crate::weight::Weight;
use alloc::vec::Vec;
use core::hash::Hash;

/// A state's place in `seen` is its node in the arena.
#[derive(Clone)]
pub(super) struct Tree<S> {
    pub(super) seen: StateSet<S>,
    links: Arena,
    /// Where each layer starts in `seen`, up to the first empty one.
    layer_starts: Vec<usize>,
}

impl<S: Clone + Eq + Hash> Tree<S> {
    pub(super) fn new(starts: impl IntoIterator<Item = S>) -> Self {
        let (mut seen, mut links) = (StateSet::default(), Arena::default());
        for (choice, start) in starts.into_iter().enumerate() {
            if let (_, true) = seen.meet(start, &mut Unwatched) {
                links.push(Link::start(choice), &mut Unwatched);
            }
        }
        Self { seen, links, layer_starts: [0].into() }
    }

    pub(super) fn layer_start(&self) -> usize {
        self.layer_starts.last().copied().unwrap_or(0)
    }

    pub(super) fn depth_at(&self, node: usize) -> u64 {
        self.layer_starts.partition_point(|&start| start <= node) as u64 - 1
    }

    pub(super) fn path(&self, end: usize) -> Path<S> {
        self.links.path(end, |node| self.seen.state(node).clone())
    }

    /// Adds the next layer, unless the last one is empty.
    pub(super) fn grow<M: AnyRule<W, State = S>, W: Weight, G: Watch>(
        &mut self,
        step: Step<'_, M, W>,
        watch: &mut G,
    ) -> Result<(), G::Stop> {
        let end = self.seen.len();
        if self.layer_start() < end {
            watch.charge(end, end * (StateSet::<S>::ENTRY_BYTES + Arena::NODE_BYTES));
            all_or_nothing(
                self,
                |tree| tree.expand_layer(step, watch),
                |tree| {
                    tree.seen.truncate(end);
                    tree.links.truncate(end);
                },
            )?;
            self.layer_starts.push(end);
        }
        Ok(())
    }

    fn expand_layer<M: AnyRule<W, State = S>, W: Weight, G: Watch>(
        &mut self,
        step: Step<'_, M, W>,
        watch: &mut G,
    ) -> Result<(), G::Stop> {
        let (mut batch, end) = (Batch::new(), self.seen.len());
        for node in self.layer_start()..end {
            // Many moves only undo the last one, and a comparison costs less than a look-up.
            let before = self.seen.state(self.links.parent(node).unwrap_or(node));
            step.expand(self.seen.state(node), watch, |next, watch| {
                if next.is_possible() && next.to != *before {
                    batch.push(next.to, Link::new(node, next.choice), watch);
                }
            })?;
            if batch.is_full() || node + 1 == end {
                batch.flush(&mut self.seen, watch, |link, _, is_new, watch| {
                    if is_new {
                        self.links.push(link, watch);
                    }
                })?;
            }
        }
        Ok(())
    }
}

/// The first path with the fewest moves to an accepted state, under a steady rule.
pub(crate) fn shortest_path<M: AnyRule<W>, W: Weight>(
    step: Step<'_, M, W>,
    starts: impl IntoIterator<Item = M::State>,
    mut accept: impl FnMut(&M::State) -> bool,
    budget: &Budget,
) -> Result<Option<Path<M::State>>, GaveUp> {
    let mut tree = Tree::new(starts);
    while tree.layer_start() < tree.seen.len() {
        if let Some(offset) = tree.seen.states_from(tree.layer_start()).position(&mut accept) {
            return Ok(Some(tree.path(tree.layer_start() + offset)));
        }
        budget.spend(1)?;
        tree.grow(step, &mut budget.gauge())?;
    }
    Ok(None)
}

impl<M: AnyRule<W>, W: Weight> Tally<M, W> {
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
        if M::IS_STEADY {
            shortest_path(self.coming_step(), self.starts(), accept, budget)
        } else {
            Ok(self.shortest_paths(accept, budget)?.iter().next())
        }
    }
}
