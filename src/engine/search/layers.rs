//! Breadth-first search as a stage, over a choice of store.

use crate::budget::{Budget, Gauge, GaveUp, unlimited};
use crate::engine::count::Tally;
use crate::engine::moves::AnyRule;
use crate::engine::stage::{Stage, Unfinished};
use crate::engine::table::{Hashed, Store, Table};
use crate::weight::Weight;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

/// A breadth-first search that has reached some depth.
///
/// A layer is the set of states at one distance from the nearest start. This type is a [`Stage`]:
/// each step goes one layer deeper, and after the last layer it stays empty. Its store decides
/// what it remembers of the earlier layers.
///
/// | Made by | Remembers |
/// |---|---|
/// | [`layers`](Tally::layers) | every state, with its distance and a shortest path to it |
/// | [`frontier`](Tally::frontier) | the last two layers, if every move can be undone |
/// | [`dense_layers`](Tally::dense_layers) | one bit for each state |
///
/// ```
/// use stagewise::{Budget, Rule, Stage, rule};
///
/// let moves = rule(|n: u32| [n + 1, n * 2].into_iter().filter(|&n| n <= 10));
/// let mut search = moves.layers([1]).after(3);
/// assert_eq!((search.depth(), search.len()), (3, 3));
/// assert!(search.states().eq(&[6, 5, 8]));
/// assert!(search.has_seen(&4) && !search.has_seen(&7));
/// assert_eq!(search.depth_of(&4), Some(2));
/// assert_eq!(search.path_to(&5).unwrap().states(), [1, 2, 4, 5]);
/// assert_eq!(search.sizes(&Budget::new())?, [3, 3]);
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
pub struct Layers<M: AnyRule<W>, W: Weight, K: Remembers<M, W> = Hashed> {
    pub(crate) rule: Arc<M>,
    pub(crate) memory: K::Memory,
    pub(crate) depth: u64,
}

/// A store of a breadth-first search.
pub trait Remembers<M: AnyRule<W>, W: Weight> {
    type Memory: Memory<M, W>;
}

pub trait Memory<M: AnyRule<W>, W: Weight>: Clone {
    /// The newest layer.
    fn states<'m>(&'m self) -> impl ExactSizeIterator<Item = &'m M::State>
    where
        M::State: 'm;

    fn has_seen(&self, state: &M::State) -> bool;

    /// Adds the layer after `depth`. If that fails or the rule panics, the memory is as it was.
    fn grow(&mut self, rule: &Arc<M>, depth: u64, gauge: &mut Gauge<'_>) -> Result<(), GaveUp>;
}

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    pub(super) fn search_from<L: Remembers<M, W>>(
        &self,
        remember: impl FnOnce(Vec<M::State>) -> Result<L::Memory, GaveUp>,
    ) -> Result<Layers<M, W, L>, GaveUp> {
        let starts = self.table.entries().map(|(state, _)| state.into_owned()).collect();
        Ok(Layers { rule: Arc::clone(&self.rule), memory: remember(starts)?, depth: 0 })
    }
}

impl<M: AnyRule<W>, W: Weight, K: Remembers<M, W>> Layers<M, W, K> {
    /// Returns the number of moves from the nearest start to each state of this layer.
    pub fn depth(&self) -> u64 {
        self.depth
    }

    /// Returns the states of this layer, in an order that is the same in every run. On one thread,
    /// that is the order in which they were found.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &M::State> {
        self.memory.states()
    }

    /// Returns the number of states in this layer.
    pub fn len(&self) -> usize {
        self.states().len()
    }

    /// Returns whether this layer is empty, which means that the search has ended.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns whether `state` is in this layer, or in an earlier one that the store remembers.
    pub fn has_seen(&self, state: &M::State) -> bool {
        self.memory.has_seen(state)
    }

    /// Runs the search to its end, and returns the size of this layer and of each later one.
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out. The search is then left at the last layer that it completed.
    pub fn sizes(&mut self, budget: &Budget) -> Result<Vec<usize>, GaveUp> {
        let (mut sizes, mut gauge) = (Vec::new(), budget.gauge());
        while !self.is_empty() {
            gauge.push(&mut sizes, self.len())?;
            budget.spend(1)?;
            self.step(&mut gauge)?;
            gauge.release_all();
            gauge.hold(&sizes)?;
        }
        Ok(sizes)
    }

    fn step(&mut self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        if !self.is_empty() {
            self.memory.grow(&self.rule, self.depth, gauge)?;
        }
        self.depth = self.depth.saturating_add(1);
        Ok(())
    }

    fn run(&mut self, done: &mut u64, steps: u64, budget: &Budget) -> Result<(), GaveUp> {
        let mut gauge = budget.gauge();
        while *done < steps && !self.is_empty() {
            budget.report(*done, steps);
            budget.spend(1)?;
            gauge.release_all();
            self.step(&mut gauge)?;
            *done += 1;
        }
        if *done < steps {
            budget.spend(steps - *done)?;
            self.depth = self.depth.saturating_add(steps - *done);
        }
        budget.report(1, 1);
        Ok(())
    }
}

impl<M: AnyRule<W>, W: Weight, K: Remembers<M, W>> Stage for Layers<M, W, K> {
    fn next(&self) -> Self {
        self.clone().after(1)
    }

    fn advance(&mut self) {
        unlimited(|gauge| self.step(gauge));
    }

    fn advance_within(&mut self, budget: &Budget) -> Result<(), GaveUp> {
        budget.spend(1)?;
        self.step(&mut budget.gauge())
    }

    fn after(mut self, steps: u64) -> Self {
        unlimited(|gauge| self.run(&mut 0, steps, gauge.budget()));
        self
    }

    fn after_within(mut self, steps: u64, budget: &Budget) -> Result<Self, Unfinished<Self>> {
        let mut done = 0;
        match self.run(&mut done, steps, budget) {
            Ok(()) => Ok(self),
            Err(cause) => Err(Unfinished { stage: self, steps: done, cause }),
        }
    }
}

impl<M: AnyRule<W>, W: Weight, K: Remembers<M, W>> Clone for Layers<M, W, K> {
    fn clone(&self) -> Self {
        Self { rule: Arc::clone(&self.rule), memory: self.memory.clone(), depth: self.depth }
    }
}

impl<M: AnyRule<W>, W: Weight, K: Remembers<M, W>> fmt::Debug for Layers<M, W, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layers")
            .field("depth", &self.depth)
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}

/// Runs `undo` on what it holds if it is dropped unfinished, by an error or by a rule's panic.
struct Rollback<T, F: FnMut(&mut T)> {
    changed: T,
    undo: Option<F>,
}

impl<T, F: FnMut(&mut T)> Drop for Rollback<T, F> {
    fn drop(&mut self) {
        if let Some(undo) = &mut self.undo {
            undo(&mut self.changed);
        }
    }
}

/// Makes a change wholly or not at all.
pub(super) fn all_or_nothing<T>(
    target: &mut T,
    change: impl FnOnce(&mut T) -> Result<(), GaveUp>,
    mut undo: impl FnMut(&mut T),
) -> Result<(), GaveUp> {
    let mut rollback = Rollback { changed: target, undo: Some(|target: &mut &mut T| undo(target)) };
    change(rollback.changed)?;
    rollback.undo = None;
    Ok(())
}
