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

/// A breadth-first search that has reached some depth, made by
/// [`Rule::layers`](crate::Rule::layers) or [`Tally::layers`].
///
/// A layer is the set of states at one distance from the nearest start. This type is a [`Stage`]:
/// each step goes one layer deeper, and after the last layer it stays empty. It remembers every
/// state that it has seen, so it can give the distance of each and a shortest path to it.
/// [`Frontier`](crate::engine::Frontier) and [`DenseLayers`](crate::engine::DenseLayers) use less
/// memory.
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
    /// Starts a breadth-first search from this tally's states, which you advance one layer at a
    /// time.
    ///
    /// It remembers every state that it has seen, with its distance and a shortest path to it.
    /// Weights are ignored, except that a move of weight zero is never made.
    ///
    /// ```
    /// use stagewise::{Budget, weighted_rule};
    ///
    /// let bet =
    ///     weighted_rule(|coins: u32| [((coins + 1).min(3), 0.5), (coins / 2, 0.5), (9, 0.0)]);
    /// assert_eq!(bet.tally([1]).layers().sizes(&Budget::new())?, [1, 2, 1]);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[doc(alias("bfs", "flood fill"))]
    pub fn layers(&self) -> Layers<M, W> {
        Layers::new(Arc::clone(&self.moves), self.starts())
    }
}

breadth_first!(Layers);

impl<M: AnyRule<W>, W: Weight> Layers<M, W> {
    pub(crate) fn new(rule: Arc<M>, starts: impl IntoIterator<Item = M::State>) -> Self {
        Self { rule, tree: Tree::new(starts), depth: 0 }
    }

    /// Returns the states of this layer, in the order in which they were found.
    ///
    /// ```
    /// use stagewise::{Rule, Stage, rule};
    ///
    /// let layers = rule(|n: u32| [n + 1, n * 3]).layers([1]).after(2);
    /// assert!(layers.states().eq(&[6, 4, 9]));
    /// ```
    pub fn states(&self) -> impl ExactSizeIterator<Item = &M::State> {
        self.tree.seen.states_from(self.tree.layer_start())
    }

    /// Returns every state of this layer and the earlier ones with its depth, nearest first.
    ///
    /// ```
    /// use stagewise::{Rule, Stage, rule};
    ///
    /// let layers = rule(|n: u32| [n + 1, n * 3]).layers([1]).after(2);
    /// assert!(layers.seen().take(4).eq([(&1, 0), (&2, 1), (&3, 1), (&6, 2)]));
    /// ```
    pub fn seen(&self) -> impl Iterator<Item = (&M::State, u64)> {
        self.tree.seen.states().enumerate().map(|(node, state)| (state, self.tree.depth_at(node)))
    }

    /// Returns the fewest moves that lead to `state`, or `None` if the search has not seen it yet.
    ///
    /// ```
    /// use stagewise::{Rule, Stage, rule};
    ///
    /// let layers = rule(|n: u32| [n + 1, n * 3]).layers([1]).after(2);
    /// assert_eq!((layers.depth_of(&9), layers.depth_of(&10)), (Some(2), None));
    /// ```
    pub fn depth_of(&self, state: &M::State) -> Option<u64> {
        self.tree.seen.place_of(state).map(|node| self.tree.depth_at(node))
    }

    /// Returns a shortest path to `state`, or `None` if the search has not seen it yet.
    ///
    /// ```
    /// use stagewise::{Rule, Stage, rule};
    ///
    /// let layers = rule(|n: u32| [n + 1, n * 3]).layers([1]).after(2);
    /// assert_eq!(layers.path_to(&4).unwrap().states(), [1, 3, 4]);
    /// ```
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
