//! The levels of states behind `Paths`: built forwards, then counted and pruned backwards.

use super::Rule;
use super::any_rule::AnyRule;
use super::state_map::StateSet;
use crate::{Budget, GaveUp};
use alloc::vec::Vec;
use core::hash::Hash;
use core::mem;
use num_bigint::BigUint;

/// A way into a level: which of the rule's moves (or which start) it is, and the state's place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) choice: usize,
    target: usize,
}

#[derive(Clone, Debug)]
struct Level<S> {
    states: Vec<S>,
    /// How many accepted paths go on from each state.
    counts: Vec<BigUint>,
    /// The edges into this level, grouped by the state that they leave.
    edges: Vec<Edge>,
    /// Where each group starts, and where the last ends. The starts are the one group of level 0.
    bounds: Vec<usize>,
}

/// Every edge lies on an accepted path. With no such path, there are no levels.
#[derive(Clone, Debug)]
pub(super) struct Trellis<S> {
    levels: Vec<Level<S>>,
    count: BigUint,
}

impl<S> Trellis<S> {
    pub(super) fn count(&self) -> &BigUint {
        &self.count
    }

    /// The number of states on each path.
    pub(super) fn depth(&self) -> usize {
        self.levels.len()
    }

    /// The edges into `level` that go on from `last`, which is `None` at level 0.
    pub(super) fn edges_into(&self, level: usize, last: Option<Edge>) -> &[Edge] {
        let (level, group) = (&self.levels[level], last.map_or(0, |edge| edge.target));
        &level.edges[level.bounds[group]..level.bounds[group + 1]]
    }

    pub(super) fn state(&self, level: usize, edge: Edge) -> &S {
        &self.levels[level].states[edge.target]
    }

    pub(super) fn paths_from(&self, level: usize, edge: Edge) -> &BigUint {
        &self.levels[level].counts[edge.target]
    }
}

impl<S: Clone + Eq + Hash> Trellis<S> {
    pub(super) fn of_length(
        rule: &impl AnyRule<bool, State = S>,
        starts: impl IntoIterator<Item = S>,
        moves: u64,
        accept: impl FnMut(&S) -> bool,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let mut builder: Builder<S> = Builder::new(starts, budget);
        for step in 0..moves {
            if builder.newest().is_empty() {
                break;
            }
            budget.report(step, moves);
            builder.seen.clear();
            builder.grow(rule, step)?;
        }
        let accepted: Vec<bool> = builder.newest().iter().map(accept).collect();
        builder.finish(&accepted)
    }

    pub(super) fn shortest(
        rule: &impl Rule<State = S>,
        starts: impl IntoIterator<Item = S>,
        mut accept: impl FnMut(&S) -> bool,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let mut builder: Builder<S> = Builder::new(starts, budget);
        loop {
            let accepted: Vec<bool> = builder.newest().iter().map(&mut accept).collect();
            if accepted.is_empty() || accepted.contains(&true) {
                return builder.finish(&accepted);
            }
            builder.grow(rule, 0)?;
        }
    }
}

struct Builder<'a, S> {
    levels: Vec<Level<S>>,
    /// States that the next level must leave out.
    seen: StateSet<S>,
    held_states: usize,
    held_bytes: u64,
    budget: &'a Budget,
}

impl<'a, S: Clone + Eq + Hash> Builder<'a, S> {
    const STATE_BYTES: usize = StateSet::<S>::ENTRY_BYTES + size_of::<(S, BigUint, usize)>();

    fn new(starts: impl IntoIterator<Item = S>, budget: &'a Budget) -> Self {
        let mut seen: StateSet<S> = StateSet::default();
        let edges: Vec<Edge> = (starts.into_iter().enumerate())
            .map(|(choice, start)| Edge { choice, target: seen.insert(start, ()) })
            .collect();
        let bounds: Vec<usize> = [0, edges.len()].into();
        let states: Vec<S> = seen.states().cloned().collect();
        let levels: Vec<Level<S>> = [Level { states, counts: Vec::new(), edges, bounds }].into();
        Self { levels, held_states: seen.len(), seen, held_bytes: 0, budget }
    }

    fn newest(&self) -> &[S] {
        self.levels.last().map_or(&[], |level| &level.states)
    }

    fn hold(&self, more_states: usize, more_bytes: usize) -> Result<(), GaveUp> {
        let states: usize = self.held_states + more_states;
        self.budget.hold(states, 0)?;
        let state_bytes: u64 = states as u64 * Self::STATE_BYTES as u64;
        self.budget.hold_bytes(state_bytes + self.held_bytes + more_bytes as u64)
    }

    fn grow(&mut self, rule: &impl AnyRule<bool, State = S>, step: u64) -> Result<(), GaveUp> {
        self.budget.spend(1)?;
        let mut seen: StateSet<S> = mem::take(&mut self.seen);
        let first_new: usize = seen.len();
        let mut edges: Vec<Edge> = Vec::new();
        let mut bounds: Vec<usize> = [0].into();
        for (expanded, state) in self.newest().iter().enumerate() {
            if expanded % 64 == 63 {
                self.hold(seen.len() - first_new, size_of_val(edges.as_slice()))?;
            }
            let mut choice: usize = 0;
            rule.spread(step, state, &true, &(), |next, _| {
                let target: Option<usize> = seen.insert(next, ()).checked_sub(first_new);
                edges.extend(target.map(|target| Edge { choice, target }));
                choice += 1;
            });
            bounds.push(edges.len());
        }
        edges.shrink_to_fit();
        let states: Vec<S> = seen.states_from(first_new).cloned().collect();
        self.held_states += states.len();
        self.held_bytes += (size_of_val(edges.as_slice()) + 2 * size_of::<Level<S>>()) as u64;
        self.levels.push(Level { states, counts: Vec::new(), edges, bounds });
        self.seen = seen;
        self.hold(0, 0)
    }

    /// Counts the paths from each state, last level first, and drops the edges that have none.
    fn finish(mut self, accepted: &[bool]) -> Result<Trellis<S>, GaveUp> {
        let mut levels: Vec<Level<S>> = mem::take(&mut self.levels);
        let mut counts: Vec<BigUint> = accepted.iter().map(|&end| u8::from(end).into()).collect();
        for level in levels.iter_mut().rev() {
            self.held_bytes += counts.iter().map(|count| count.bits() / 8).sum::<u64>();
            self.hold(0, 0)?;
            level.counts = counts;
            counts = level.prune_and_sum();
        }
        let count: BigUint = counts.pop().unwrap_or_default();
        if count == BigUint::ZERO {
            levels.clear();
        }
        self.budget.report(1, 1);
        Ok(Trellis { levels, count })
    }
}

impl<S> Level<S> {
    /// The counts of the level before this one.
    fn prune_and_sum(&mut self) -> Vec<BigUint> {
        let mut sums: Vec<BigUint> = Vec::with_capacity(self.bounds.len() - 1);
        let (mut group_start, mut kept): (usize, usize) = (0, 0);
        for bound in &mut self.bounds[1..] {
            let mut sum = BigUint::ZERO;
            for index in group_start..*bound {
                let edge: Edge = self.edges[index];
                if self.counts[edge.target] != BigUint::ZERO {
                    sum += &self.counts[edge.target];
                    self.edges[kept] = edge;
                    kept += 1;
                }
            }
            group_start = mem::replace(bound, kept);
            sums.push(sum);
        }
        self.edges.truncate(kept);
        self.edges.shrink_to_fit();
        sums
    }
}
