//! Breadth-first layers that remember every state.

use super::describe_layer;
use super::tree::Tree;
use crate::budget::{Budget, GaveUp};
use crate::engine::path::Path;
use crate::engine::rule::any_rule::{AnyRule, Steady};
use crate::engine::stage::Stage;
use crate::engine::step::Step;
use crate::engine::tally::Tally;
use crate::engine::watch::Watch;
use crate::weight::Weight;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

/// The states at one distance from the nearest start, made by
/// [`Rule::layers`](crate::Rule::layers) or [`Tally::layers`].
///
/// It is a [`Stage`]: each step goes one move deeper, and past the last layer it stays empty. It
/// remembers every state that it has seen, so it can give the depth of each and a way to it. For
/// less memory, see [`Frontier`](crate::engine::Frontier) and [`DenseLayers`](crate::engine::DenseLayers).
///
/// ```
/// use stagewise::{Rule, Stage, rule};
///
/// let clock = rule(|hour: u32| [(hour + 5) % 12, (hour + 7) % 12]);
/// let layers = clock.layers([0]).after(3);
/// assert_eq!(layers.states().collect::<Vec<_>>(), [&3, &9]);
/// assert_eq!(layers.depth_of(&10), Some(2));
/// assert_eq!(layers.path_to(&9).unwrap().states(), [0, 7, 2, 9]);
/// assert_eq!(clock.layers([0]).sizes(&stagewise::Budget::new())?, [1, 2, 2, 2, 2, 2, 1]);
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
pub struct Layers<M: AnyRule<W>, W: Weight = bool> {
    pub(crate) rule: Arc<M>,
    tree: Tree<M::State>,
    depth: u64,
}

impl<M: AnyRule<W> + Steady, W: Weight> Tally<M, W> {
    /// Breadth-first layers from this tally's states. They remember every state, with its depth
    /// and a way to it.
    ///
    /// Weights play no part, except that a move of weight zero is never made.
    ///
    /// ```
    /// use stagewise::{Budget, weighted_rule};
    ///
    /// let bet = weighted_rule(|coins: u32| [((coins + 1).min(3), 0.5), (coins / 2, 0.5), (9, 0.0)]);
    /// assert_eq!(bet.tally([1]).layers().sizes(&Budget::new())?, [1, 2, 1]);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[doc(alias("bfs", "flood_fill"))]
    pub fn layers(&self) -> Layers<M, W> {
        Layers::new(Arc::clone(&self.moves), self.starts())
    }
}

breadth_first!(Layers);

impl<M: AnyRule<W>, W: Weight> Layers<M, W> {
    pub(crate) fn new(rule: Arc<M>, starts: impl IntoIterator<Item = M::State>) -> Self {
        Self { rule, tree: Tree::new(starts), depth: 0 }
    }

    /// The states of this layer, in the order in which they were found.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &M::State> {
        self.tree.seen.states_from(self.tree.layer_start())
    }

    /// Every state of this layer and the earlier ones, with its depth, nearest first.
    pub fn seen(&self) -> impl Iterator<Item = (&M::State, u64)> {
        self.tree.seen.states().enumerate().map(|(node, state)| (state, self.tree.depth_at(node)))
    }

    /// The fewest moves to `state`, or `None` if the search has not seen it.
    pub fn depth_of(&self, state: &M::State) -> Option<u64> {
        self.tree.seen.place_of(state).map(|node| self.tree.depth_at(node))
    }

    /// A shortest path to `state`, or `None` if the search has not seen it.
    pub fn path_to(&self, state: &M::State) -> Option<Path<M::State>> {
        self.tree.seen.place_of(state).map(|node| self.tree.path(node))
    }

    fn step<G: Watch>(&mut self, watch: &mut G) -> Result<(), G::Stop> {
        self.tree.grow(Step::new(&*self.rule, 0), watch)
    }
}

impl<M: AnyRule<W>, W: Weight> Clone for Layers<M, W> {
    fn clone(&self) -> Self {
        Self { rule: Arc::clone(&self.rule), tree: self.tree.clone(), depth: self.depth }
    }
}

impl<M: AnyRule<W>, W: Weight> fmt::Debug for Layers<M, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe_layer(f, "Layers", self.depth, self.len())
    }
}
