//! Breadth-first layers in parts: a step of a tally, less the states that have been seen.

use super::column::Column;
use super::part::{MOST_PARTS, part_of, parts_for};
use super::tally::ParallelTally;
use crate::budget::{Budget, GaveUp, Ledger};
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::rule::possible::Possible;
use crate::engine::search::{Frontier, Layers, breadth_first, describe_layer};
use crate::engine::stage::Stage;
use crate::engine::state_map::StateMap;
use crate::engine::watch::Watch;
use crate::weight::Weight;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::{fmt, mem};
use rayon::prelude::*;

/// Breadth-first layers of millions of states on every core, made by [`Layers::parallel`] or
/// [`Frontier::parallel`].
///
/// The layers have the same states as those that it was made from would, in another order, which
/// does not depend on the number of threads. It keeps no paths.
///
/// ```
/// use stagewise::{Budget, Rule, Stage, rule};
///
/// let flip = rule(|bits: u16| (0..16).map(move |bit| bits ^ 1 << bit));
/// let layers = flip.layers([0]).parallel().after(3);
/// assert_eq!((layers.len(), layers.depth_of(&0b101)), (560, Some(2)));
/// assert_eq!((layers.depth(), layers.is_empty()), (3, false));
/// assert_eq!(flip.frontier([0]).parallel().sizes(&Budget::new())?[8], 12_870);
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
pub struct ParallelLayers<M: AnyRule<W>, W: Weight = bool> {
    layer: ParallelTally<Possible<M, W>, bool>,
    /// The depths of the states that are remembered, in the most parts that a layer can have.
    seen: Vec<StateMap<M::State, u64>>,
    forgets: bool,
    depth: u64,
}

impl<M: AnyRule<W>, W: Weight> Layers<M, W> {
    /// Goes on with the search on every core. It pays from layers of some tens of thousands of states.
    ///
    /// ```
    /// use stagewise::{Rule, Stage, rule};
    ///
    /// let flip = rule(|bits: u8| (0..8).map(move |bit| bits ^ 1 << bit));
    /// let layers = flip.layers([0]).parallel().after(3);
    /// assert_eq!(layers.len(), 56);
    /// ```
    pub fn parallel(self) -> ParallelLayers<M, W> {
        ParallelLayers::new(Arc::clone(&self.rule), self.seen(), self.depth(), false)
    }
}

impl<M: AnyRule<W>, W: Weight> Frontier<M, W> {
    /// Goes on with the search on every core, and still keeps only the last two layers.
    ///
    /// ```
    /// use stagewise::{Rule, Stage, rule};
    ///
    /// let flip = rule(|bits: u8| (0..8).map(move |bit| bits ^ 1 << bit));
    /// let layers = flip.frontier([0]).parallel().after(3);
    /// assert_eq!((layers.depth_of(&0b111), layers.depth_of(&0)), (Some(3), None));
    /// ```
    pub fn parallel(self) -> ParallelLayers<M, W> {
        let previous = self.previous.states().map(|state| (state, self.depth() - 1));
        let seen = previous.chain(self.states().map(|state| (state, self.depth())));
        ParallelLayers::new(Arc::clone(&self.rule), seen, self.depth(), true)
    }
}

breadth_first!(ParallelLayers, [State: Send + Sync] + Send + Sync);

impl<M: AnyRule<W>, W: Weight> ParallelLayers<M, W> {
    fn new<'s>(
        rule: Arc<M>,
        known: impl Iterator<Item = (&'s M::State, u64)>,
        depth: u64,
        forgets: bool,
    ) -> Self
    where
        M::State: 's,
    {
        let (mut seen, mut newest) = (alloc::vec![StateMap::default(); MOST_PARTS], Vec::new());
        for (state, its_depth) in known {
            seen[part_of(state, MOST_PARTS)].insert(state.clone(), its_depth);
            newest.extend((its_depth == depth).then(|| (state.clone(), true)));
        }
        let mut layer = ParallelTally::empty(Arc::new(Possible::new(rule)), ());
        layer.refill(parts_for(newest.len() as u64), newest);
        Self { layer, seen, forgets, depth }
    }

    /// The states of this layer, in an order that is the same in every run.
    ///
    /// ```
    /// use stagewise::{Rule, Stage, rule};
    ///
    /// let flip = rule(|bits: u8| (0..8).map(move |bit| bits ^ 1 << bit));
    /// let layers = flip.layers([0]).parallel().after(3);
    /// assert!(layers.states().all(|bits| bits.count_ones() == 3));
    /// ```
    pub fn states(&self) -> impl ExactSizeIterator<Item = &M::State> {
        let mut states = self.layer.parts.iter().flat_map(|part| &part.states);
        (0..self.layer.held()).map(move |_| states.next().expect("the parts have that many"))
    }

    /// The fewest moves to `state`, or `None` if the search has not seen it or has forgotten it.
    ///
    /// ```
    /// use stagewise::{Rule, Stage, rule};
    ///
    /// let flip = rule(|bits: u8| (0..8).map(move |bit| bits ^ 1 << bit));
    /// let layers = flip.layers([0]).parallel().after(3);
    /// assert_eq!((layers.depth_of(&0b11), layers.depth_of(&0b1111)), (Some(2), None));
    /// ```
    pub fn depth_of(&self, state: &M::State) -> Option<u64> {
        self.seen[part_of(state, MOST_PARTS)].get(state).copied()
    }
}

impl<M: AnyRule<W, State: Send + Sync> + Send + Sync, W: Weight> ParallelLayers<M, W> {
    const SEEN_BYTES: usize = StateMap::<M::State, u64>::ENTRY_BYTES;

    fn step<G: Watch>(&mut self, watch: &mut G) -> Result<(), G::Stop> {
        watch.within(|budget| self.find_next(budget))?;
        mem::swap(&mut self.layer.parts, &mut self.layer.spare);
        let (parts, depth) = (&self.layer.parts, self.depth);
        let tables_a_part = MOST_PARTS / parts.len();
        self.seen.par_chunks_mut(tables_a_part).zip(parts).for_each(|(tables, part)| {
            for table in tables.iter_mut().filter(|table| self.forgets && !table.is_empty()) {
                let kept: Vec<_> = table.drain().filter(|&(_, old)| old == depth).collect();
                kept.into_iter().for_each(|(state, depth)| _ = table.insert(state, depth));
            }
            for state in &part.states {
                tables[part_of(state, MOST_PARTS) % tables_a_part].insert(state.clone(), depth + 1);
            }
        });
        Ok(())
    }

    /// Makes the next layer in the tally's spare parts, and checks that it can be remembered.
    fn find_next(&mut self, budget: &Budget) -> Result<(), GaveUp> {
        let (ledger, seen) = (Ledger::new(budget, None), &self.seen);
        let known: usize = seen.iter().map(StateMap::len).sum();
        ledger.update(|gauge| gauge.charge(0, known * Self::SEEN_BYTES));
        self.layer.make_next(&ledger)?;
        self.layer.spare.par_iter_mut().try_for_each(|part| {
            part.states.retain(|state| !seen[part_of(state, MOST_PARTS)].contains(state));
            part.weights = Column::Whole(alloc::vec![true; part.states.len()]);
            budget.check()
        })?;
        let new: usize = self.layer.spare.iter().map(|part| part.states.len()).sum();
        budget.hold(known + new, Self::SEEN_BYTES)?;
        ledger.update(|gauge| {
            gauge.charge(0, new * Self::SEEN_BYTES);
            gauge.check()
        })
    }
}

impl<M: AnyRule<W>, W: Weight> Clone for ParallelLayers<M, W> {
    fn clone(&self) -> Self {
        Self { layer: self.layer.clone(), seen: self.seen.clone(), ..*self }
    }
}

impl<M: AnyRule<W>, W: Weight> fmt::Debug for ParallelLayers<M, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe_layer(f, "ParallelLayers", self.depth, self.layer.held())
    }
}
