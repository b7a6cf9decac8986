//! Breadth-first layers for reversible moves, which need only the last two.

use super::breadth_first::Tree;
use super::layers::{Layers, Memory, Remembers};
use crate::budget::{Gauge, GaveUp, unlimited};
use crate::engine::count::Tally;
use crate::engine::moves::{AnyRule, Steady, Step};
use crate::engine::table::{StateSet, Store};
use crate::weight::Weight;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem;

/// The store of [`Tally::frontier`], which keeps only the last two layers of a search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frontier;

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    /// Like [`layers`](Self::layers), but keeps only the last two layers, which is enough if every
    /// move can be undone by a single move.
    ///
    /// It checks that each new state has a move back. If one has none, it searches again from the
    /// starts and remembers every state, so the layers are right for any rule.
    ///
    /// ```
    /// use stagewise::{Budget, Rule, rule};
    ///
    /// let flips = rule(|bits: u8| (0..4).map(move |bit| bits ^ 1 << bit));
    /// assert_eq!(flips.frontier([0]).sizes(&Budget::new())?, [1, 4, 6, 4, 1]);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[doc(alias("frontier search"))]
    pub fn frontier(&self) -> Layers<M, W, Frontier>
    where
        M: Steady,
    {
        unlimited(|gauge| {
            self.search_from(|starts| {
                let (current, _) = StateSet::numbered(starts.iter().cloned(), gauge)?;
                Ok(LastTwo { starts, previous: StateSet::default(), current, tree: None })
            })
        })
    }
}

/// If every new state has a move back, none was in an earlier layer: the state that it moves back
/// to would have been found too soon before it.
#[derive(Clone)]
#[expect(missing_debug_implementations, reason = "users cannot name it")]
pub struct LastTwo<S> {
    pub(crate) starts: Vec<S>,
    pub(crate) previous: StateSet<S>,
    current: StateSet<S>,
    /// Every state, once one has had no move back.
    pub(crate) tree: Option<Tree<S>>,
}

impl<M: AnyRule<W>, W: Weight> Remembers<M, W> for Frontier {
    type Memory = LastTwo<M::State>;
}

impl<M: AnyRule<W>, W: Weight> Memory<M, W> for LastTwo<M::State> {
    fn states<'m>(&'m self) -> impl ExactSizeIterator<Item = &'m M::State>
    where
        M::State: 'm,
    {
        match &self.tree {
            Some(tree) => tree.seen.states_from(tree.layer_start()),
            None => self.current.states_from(0),
        }
    }

    fn has_seen(&self, state: &M::State) -> bool {
        let is_in_tree = self.tree.as_ref().is_some_and(|tree| tree.seen.contains(state));
        is_in_tree || self.current.contains(state) || self.previous.contains(state)
    }

    fn grow(&mut self, rule: &Arc<M>, depth: u64, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        if let Some(tree) = &mut self.tree {
            return Memory::<M, W>::grow(tree, rule, depth, gauge);
        }
        let (step, Self { previous, current, .. }) = (Step::new(&**rule, 0), &mut *self);
        gauge.count(previous.len() + current.len())?;
        previous.charge(gauge)?;
        current.charge(gauge)?;
        let (mut found, mut is_reversible) = (StateSet::default(), true);
        for state in current.states() {
            let known = found.len();
            step.expand(state, gauge, |next, gauge| {
                if next.is_possible() && !previous.contains(&next.to) && !current.contains(&next.to)
                {
                    found.meet(next.to, gauge)?;
                }
                Ok(())
            })?;
            is_reversible &=
                found.states_from(known).all(|new| step.any(new, |back| back == state));
        }
        if is_reversible {
            *previous = mem::replace(current, found);
            return Ok(());
        }
        drop(found);
        let mut tree = Tree::new(self.starts.iter().cloned(), gauge)?;
        for done in 0..=depth {
            gauge.release_all();
            Memory::<M, W>::grow(&mut tree, rule, done, gauge)?;
        }
        (self.previous, self.current, self.tree) =
            (StateSet::default(), StateSet::default(), Some(tree));
        Ok(())
    }
}
