//! Breadth-first layers for reversible moves, which need only the last two.

use super::describe_layer;
use crate::budget::{Budget, GaveUp};
use crate::engine::rule::any_rule::{AnyRule, Steady};
use crate::engine::stage::Stage;
use crate::engine::state_map::StateSet;
use crate::engine::step::Step;
use crate::engine::tally::Tally;
use crate::engine::watch::Watch;
use crate::weight::Weight;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::mem;

/// A breadth-first search that keeps only its last two layers, made by
/// [`Rule::frontier`](crate::Rule::frontier) or [`Tally::frontier`].
///
/// Use it in place of [`Layers`](crate::engine::Layers) when every move can be undone by a single
/// move. The successors of a layer then lie in that layer, the one before or the one after, so
/// older layers can be forgotten. With any other rule, old states are found again, and the search
/// may never end.
///
/// ```
/// use stagewise::{Rule, Stage, rule};
///
/// let grid = rule(|(x, y): (i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
/// assert_eq!(grid.frontier([(0, 0)]).after(100).len(), 400);
/// ```
#[doc(alias("frontier search"))]
pub struct Frontier<M: AnyRule<W>, W: Weight = bool> {
    pub(crate) rule: Arc<M>,
    pub(crate) previous: StateSet<M::State>,
    current: StateSet<M::State>,
    depth: u64,
}

impl<M: AnyRule<W> + Steady, W: Weight> Tally<M, W> {
    /// Like [`layers`](Self::layers), but keeps only the last two layers. This is correct only if
    /// every move can be undone by a single move.
    ///
    /// ```
    /// use stagewise::{Stage, weighted_rule};
    ///
    /// let walk = weighted_rule(|x: i32| [(x - 1, 0.5), (x + 1, 0.5)]);
    /// assert!(walk.tally([0]).frontier().after(9).states().eq(&[-9, 9]));
    /// ```
    pub fn frontier(&self) -> Frontier<M, W> {
        Frontier::new(Arc::clone(&self.moves), self.starts())
    }
}

breadth_first!(Frontier);

impl<M: AnyRule<W>, W: Weight> Frontier<M, W> {
    pub(crate) fn new(rule: Arc<M>, starts: impl IntoIterator<Item = M::State>) -> Self {
        Self { rule, previous: StateSet::default(), current: StateSet::of(starts), depth: 0 }
    }

    /// Returns the states of this layer, in the order in which they were found.
    ///
    /// ```
    /// use stagewise::{Rule, Stage, rule};
    ///
    /// let ring = rule(|at: u8| [(at + 1) % 8, (at + 7) % 8]);
    /// assert!(ring.frontier([0]).after(3).states().eq(&[3, 5]));
    /// ```
    pub fn states(&self) -> impl ExactSizeIterator<Item = &M::State> {
        self.current.states()
    }

    fn step<G: Watch>(&mut self, watch: &mut G) -> Result<(), G::Stop> {
        let kept = self.previous.len() + self.current.len();
        watch.charge(kept, kept * StateSet::<M::State>::ENTRY_BYTES);
        let mut found = StateSet::default();
        for state in self.current.states() {
            Step::new(&*self.rule, 0).expand(state, watch, |next, watch| {
                if next.is_possible()
                    && !self.previous.contains(&next.to)
                    && !self.current.contains(&next.to)
                {
                    found.meet(next.to, watch);
                }
            })?;
        }
        self.previous = mem::replace(&mut self.current, found);
        Ok(())
    }
}

impl<M: AnyRule<W>, W: Weight> Clone for Frontier<M, W> {
    fn clone(&self) -> Self {
        Self {
            rule: Arc::clone(&self.rule),
            previous: self.previous.clone(),
            current: self.current.clone(),
            depth: self.depth,
        }
    }
}

impl<M: AnyRule<W>, W: Weight> fmt::Debug for Frontier<M, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe_layer(f, "Frontier", self.depth, self.len())
    }
}
