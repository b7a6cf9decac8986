//! Breadth-first layers in parts: a step of a tally, less the states that have been seen.

use super::part::{MOST_PARTS, part_of, parts_for};
use super::tally::{Parallel, Parts};
use crate::budget::{Gauge, GaveUp, Ledger, unlimited};
use crate::engine::count::Steps;
use crate::engine::moves::{AnyRule, Converted, Step, ToPossible};
use crate::engine::search::{Frontier, Layers, Memory, Remembers};
use crate::engine::table::{StateMap, Table};
use crate::weight::Weight;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::Hash;
use core::mem;
use rayon::prelude::*;

impl<M: AnyRule<W, State: Send + Sync> + Send + Sync, W: Weight> Layers<M, W> {
    /// Goes on with the search on every core. It pays from layers of some tens of thousands of states.
    ///
    /// The layers have the same states, in another order, which does not depend on the number of
    /// threads. It keeps no paths.
    ///
    /// ```
    /// use stagewise::{Budget, Rule, rule};
    ///
    /// let flips = rule(|bits: u8| (0..4).map(move |bit| bits ^ 1 << bit));
    /// assert_eq!(flips.layers([0]).parallel().sizes(&Budget::new())?, [1, 4, 6, 4, 1]);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    pub fn parallel(self) -> Layers<M, W, Parallel> {
        let memory = unlimited(|gauge| InParts::new(self.seen(), self.depth, None, gauge));
        Layers { rule: self.rule, memory, depth: self.depth }
    }
}

impl<M: AnyRule<W, State: Send + Sync> + Send + Sync, W: Weight> Layers<M, W, Frontier> {
    /// Goes on with the search on every core, and still keeps only the last two layers.
    pub fn parallel(self) -> Layers<M, W, Parallel> {
        let (known, depth) = (&self.memory, self.depth);
        let memory = unlimited(|gauge| match &known.tree {
            Some(tree) => InParts::new(tree.depths(), depth, None, gauge),
            None => {
                let previous = known.previous.states().map(|state| (state, depth - 1));
                let seen = previous.chain(self.states().map(|state| (state, depth)));
                InParts::new(seen, depth, Some(known.starts.clone()), gauge)
            }
        });
        Layers { rule: self.rule, memory, depth }
    }
}

impl<M: AnyRule<W, State: Send + Sync> + Send + Sync, W: Weight> Layers<M, W, Parallel> {
    /// Returns the fewest moves to `state`, or `None` if the search has not seen it or has
    /// forgotten it.
    pub fn depth_of(&self, state: &M::State) -> Option<u64> {
        self.memory.depth_of(state)
    }
}

#[derive(Clone)]
#[expect(missing_debug_implementations, reason = "users cannot name it")]
pub struct InParts<S> {
    layer: Parts<S, bool>,
    /// It is kept for its room.
    spare: Parts<S, bool>,
    /// The depths of the states that are remembered, in the most parts that a layer can have.
    seen: Vec<StateMap<S, u64>>,
    /// The starts, for as long as only the last two layers are remembered.
    restart: Option<Vec<S>>,
}

impl<S: Clone + Eq + Hash + Send + Sync> InParts<S> {
    fn new<'s>(
        known: impl Iterator<Item = (&'s S, u64)>,
        depth: u64,
        restart: Option<Vec<S>>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp>
    where
        S: 's,
    {
        let (mut seen, mut newest) = (alloc::vec![StateMap::default(); MOST_PARTS], Vec::new());
        for (state, its_depth) in known {
            seen[part_of(state, MOST_PARTS)].insert(state.clone(), its_depth, gauge)?;
            newest.extend((its_depth == depth).then(|| (state.clone(), true)));
        }
        let layer = Parts::new(parts_for(newest.len() as u64), newest, gauge)?;
        Ok(Self { layer, spare: Parts::new(1, [], gauge)?, seen, restart })
    }

    fn depth_of(&self, state: &S) -> Option<u64> {
        self.seen[part_of(state, MOST_PARTS)].get(state).copied()
    }

    /// Makes the next layer in `spare`, and tells whether it can be trusted.
    fn find_next<M: AnyRule<bool, State = S> + Send + Sync>(
        &mut self,
        step: Step<'_, M, bool>,
        depth: u64,
        gauge: &mut Gauge<'_>,
    ) -> Result<bool, GaveUp> {
        self.seen.iter().try_for_each(|table| table.charge(gauge))?;
        Parallel::step(&mut self.layer, &mut self.spare, step, &(), &mut gauge.clone())?;
        let (budget, mut found) = (gauge.budget(), mem::take(&mut self.spare.parts));
        let has_move_back = |state: &S| step.any(state, |back| self.depth_of(back) == Some(depth));
        let checked = found.par_iter_mut().flatten().map(|chunk| {
            budget.check()?;
            // Every weight is `true`, so those that are left over do no harm.
            chunk.states.retain(|state| self.depth_of(state).is_none());
            Ok(self.restart.is_none() || chunk.states.iter().all(has_move_back))
        });
        let is_right = checked.try_reduce(|| true, |a, b| Ok(a && b));
        self.spare.parts = found;
        is_right
    }

    /// Remembers the states of `spare`, which then becomes the layer.
    fn remember(&mut self, depth: u64, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        let (lens, parts) =
            (Vec::from_iter(self.seen.iter().map(StateMap::len)), &self.spare.parts);
        gauge.count(lens.iter().sum())?;
        self.layer.charge(gauge)?;
        self.spare.charge(gauge)?;
        let (ledger, tables_a_part) = (Ledger::new(gauge, None), MOST_PARTS / parts.len());
        let added =
            self.seen.par_chunks_mut(tables_a_part).zip(parts).try_for_each(|(tables, part)| {
                let mut account = ledger.account();
                for state in part.iter().flat_map(|chunk| &chunk.states) {
                    let table = &mut tables[part_of(state, MOST_PARTS) % tables_a_part];
                    table.insert(state.clone(), depth + 1, &mut account.gauge)?;
                }
                account.settle()
            });
        if added.is_err() {
            self.seen.iter_mut().zip(lens).for_each(|(table, len)| table.truncate(len));
            return added;
        }
        if self.restart.is_some() {
            self.seen
                .par_iter_mut()
                .for_each(|table| table.retain(|&its_depth| its_depth >= depth));
        }
        mem::swap(&mut self.layer, &mut self.spare);
        Ok(())
    }
}

impl<M: AnyRule<W, State: Send + Sync> + Send + Sync, W: Weight> Remembers<M, W> for Parallel {
    type Memory = InParts<M::State>;
}

impl<M: AnyRule<W, State: Send + Sync> + Send + Sync, W: Weight> Memory<M, W>
    for InParts<M::State>
{
    fn states<'m>(&'m self) -> impl ExactSizeIterator<Item = &'m M::State>
    where
        M::State: 'm,
    {
        let mut states = self.layer.chunks().flat_map(|chunk| &chunk.states);
        (0..self.layer.held()).map(move |_| states.next().expect("the parts have that many"))
    }

    fn has_seen(&self, state: &M::State) -> bool {
        self.depth_of(state).is_some()
    }

    fn grow(&mut self, rule: &Arc<M>, depth: u64, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        let possible = Converted::<M, ToPossible<W>>::new(rule);
        if self.find_next(Step::new(&possible, 0), depth, gauge)? {
            return self.remember(depth, gauge);
        }
        // A state has no move back, so the search starts again and forgets nothing.
        let mut again =
            Self::new(self.restart.iter().flatten().map(|start| (start, 0)), 0, None, gauge)?;
        for done in 0..=depth {
            gauge.release_all();
            Memory::<M, W>::grow(&mut again, rule, done, gauge)?;
        }
        *self = again;
        Ok(())
    }
}
