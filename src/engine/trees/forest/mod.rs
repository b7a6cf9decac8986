//! The algorithms behind charts and lattices, over the forest of all the trees of one root.
//!
//! A forest keeps a value for each state, and asks the rule for a state's ways whenever it needs
//! them. [`Ways`] adds up at once those whose parts are in a dense table, and lists the others.

mod best;
mod counts;
mod grid;
mod inside;
mod listing;
mod outside;
mod sample;
mod slots;
mod values;
mod ways;

pub(super) use counts::Counts;
pub(super) use grid::Grid;
pub(super) use outside::Uses;
pub use outside::Way;
pub use ways::Ways;

use crate::budget::{Budget, Gauge, GaveUp};
use crate::weight::Weight;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;
use listing::Listing;
use slots::Slots;
use values::{Value, Values};

/// A rule that gives the ways to build a state, and a cell to those states that it can number.
pub(super) trait Recurrence {
    type State: Clone + Eq + Hash;
    type Weight: Weight;

    fn ways(&self, state: Self::State, ways: &mut Ways<'_, Self::State, Self::Weight>);

    /// The number of cells, which is 0 if every state is hashed.
    fn cells(&self) -> usize;

    /// The cell of a state, if it is less than the number of cells.
    fn cell(&self, state: &Self::State) -> Option<usize>;

    /// The state of a cell. It is `None` for every cell or for none.
    fn state_of(&self, cell: usize) -> Option<Self::State>;

    /// The grid that gives the same cells as [`Self::cell`], or the empty one.
    fn grid(&self) -> Grid {
        Grid::EMPTY
    }
}

/// The states that a root needs, each with the total weight of its trees.
#[derive(Clone)]
pub(super) struct Forest<R, S, W: Weight> {
    rule: R,
    context: W::Context,
    slots: Slots<S>,
    values: Values<W>,
    /// The slots of the states, each after its parts. The root is the last.
    order: Vec<u32>,
    /// For the calls that take none. It has the memory limit of the one that made the forest.
    budget: Arc<Budget>,
}

impl<R: Recurrence<State = S, Weight = W>, S: Clone + Eq + Hash, W: Weight> Forest<R, S, W> {
    pub(super) fn describe(&self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result
    where
        W: fmt::Debug,
    {
        f.debug_struct(name).field("total", &self.total()).finish_non_exhaustive()
    }

    pub(super) fn total(&self) -> W {
        self.value(self.root()).sum.into_weight()
    }

    pub(super) fn get(&self, state: &S) -> W {
        self.find(state)
            .map_or_else(|| W::zero(&self.context), |slot| self.value(slot).sum.into_weight())
    }

    /// The states with their values, each after its parts.
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = (S, W)> {
        self.order.iter().map(|&slot| (self.state(slot), self.value(slot).sum.into_weight()))
    }

    fn root(&self) -> u32 {
        self.order[self.order.len() - 1]
    }

    #[inline]
    fn find(&self, state: &S) -> Option<u32> {
        self.slots.find(&self.rule, state).filter(|&slot| self.slots.mark(slot).is_done())
    }

    #[inline]
    fn state(&self, slot: u32) -> S {
        self.slots.state(&self.rule, slot)
    }

    #[inline]
    fn value(&self, slot: u32) -> Value<W> {
        self.values.get(slot)
    }

    /// The total weight of the trees that begin with one way.
    #[inline(always)]
    fn value_of_way(&self, weight: &W, parts: &[u32]) -> Value<W> {
        let mut product = Value::new(weight.clone());
        for &part in parts {
            product = product.times(&self.value(part), &self.context);
        }
        product
    }

    /// Lists all the ways of a finished state.
    fn list(
        &self,
        slot: u32,
        listing: &mut Listing<S, W>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        self.ask(slot, ways::Task::List, listing, gauge)?;
        self.find_parts(slot, listing, gauge)
    }

    /// Gives slots to the listed parts of a finished state. They must have finished before it, so
    /// that not even a rule which changes its mind can lead a walk round a cycle.
    fn find_parts(
        &self,
        slot: u32,
        listing: &mut Listing<S, W>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let own = self.slots.mark(slot);
        listing.number_parts(gauge, |part, _| {
            let found = self.slots.find(&self.rule, &part);
            found.filter(|&part| self.slots.mark(part) < own).ok_or(GaveUp::UnstableMoves)
        })
    }

    /// A gauge for a call that takes no budget.
    pub(super) fn gauge(&self) -> Gauge<'_> {
        self.budget.gauge()
    }
}

/// Tells the compiler to keep a branch out of the way of the loop.
#[cold]
#[inline]
fn seldom() {}
