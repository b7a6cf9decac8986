//! The sets of paths that have a given number of moves, or the fewest.

use super::Unrolled;
use super::paths::{Dag, Paths};
use crate::budget::{Budget, GaveUp};
use crate::engine::graph::Explored;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::step::Step;
use crate::engine::tally::Tally;
use crate::weight::Weight;
use bitvec::vec::BitVec;
use core::hash::Hash;
use core::iter;

impl<M: AnyRule<W>, W: Weight> Tally<M, W> {
    /// All the paths of exactly `moves` moves from here to a state that `accept`s.
    ///
    /// Each state of the tally is one start. Weights play no part, except that a move of weight
    /// zero is never made, so every path counts once.
    ///
    /// ```
    /// use stagewise::{Budget, weighted_rule};
    ///
    /// let coin = weighted_rule(|heads: u32| [(heads + 1, 0.9), (heads, 0.1)]);
    /// let tosses = coin.tally([0]).paths(10, |&heads| heads == 5, &Budget::new())?;
    /// assert_eq!(tosses.count(), &252_u32.into());
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The budget ran out. Each move costs one step, and every stage is held.
    pub fn paths(
        &self,
        moves: u64,
        accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Paths<M::State>, GaveUp> {
        Paths::of_length(self.coming_step(), &self.context, self.starts(), moves, accept, budget)
    }

    /// All the paths with the fewest moves from here to a state that `accept`s: none, if there is
    /// no path. It searches as [`shortest_path`](Self::shortest_path) does.
    ///
    /// ```
    /// use stagewise::{Budget, step_rule};
    ///
    /// let hops = step_rule(|x: i64, step| [x - step as i64 - 1, x + step as i64 + 1]);
    /// let ways = hops.tally::<bool>([0]).shortest_paths(|&x| x == 5, &Budget::new())?;
    /// assert_eq!((ways.moves(), ways.count()), (Some(5), &3_u32.into()));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The budget ran out before the search did.
    pub fn shortest_paths(
        &self,
        accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Paths<M::State>, GaveUp> {
        Paths::shortest(self.coming_step(), &self.context, self.starts(), accept, budget)
    }
}

impl<S: Clone + Eq + Hash> Paths<S> {
    pub(crate) fn of_length<M: AnyRule<W, State = S>, W: Weight>(
        step: Step<'_, M, W>,
        context: &W::Context,
        starts: impl IntoIterator<Item = S>,
        moves: u64,
        accept: impl FnMut(&S) -> bool,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let mut trellis = Unrolled::new(starts, budget.gauge());
        for done in 0..moves {
            if trellis.newest().is_empty() {
                break;
            }
            budget.report(done, moves);
            trellis.grow(step.later(done), context)?;
        }
        let accepted = trellis.newest().iter().map(accept).collect();
        Self::to_last_level(trellis, accepted, moves as usize)
    }

    pub(crate) fn shortest<M: AnyRule<W, State = S>, W: Weight>(
        step: Step<'_, M, W>,
        context: &W::Context,
        starts: impl IntoIterator<Item = S>,
        mut accept: impl FnMut(&S) -> bool,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let is_last = |accepted: &BitVec| accepted.is_empty() || accepted.any();
        let mut moves = 0;
        if !M::IS_STEADY {
            let mut trellis = Unrolled::new(starts, budget.gauge());
            loop {
                let accepted = trellis.newest().iter().map(&mut accept).collect();
                if is_last(&accepted) {
                    return Self::to_last_level(trellis, accepted, moves);
                }
                trellis.grow(step.later(moves as u64), context)?;
                moves += 1;
            }
        }
        let mut graph = Explored::new(starts, budget.gauge());
        loop {
            let accepted = graph.newest().map(&mut accept).collect();
            if is_last(&accepted) {
                let Explored { states, edges, starts, gauge, .. } = graph;
                let states = states.into_entries().into_iter().map(|(state, ())| state).collect();
                let ends = ends_among_last(edges.sources(), accepted);
                let backwards = (0..ends.len()).rev();
                let dag = Dag { states, edges: edges.unweighted(), starts, ends };
                return Self::new(dag, backwards, Some(moves), gauge);
            }
            let layer = graph.edges.sources()..graph.states.len();
            graph.grow(step, context)?;
            layer.clone().for_each(|node| graph.edges.retain(node, |target| target >= layer.end));
            moves += 1;
        }
    }

    fn to_last_level<W>(
        trellis: Unrolled<'_, S, W>,
        accepted: BitVec,
        moves: usize,
    ) -> Result<Self, GaveUp> {
        let Unrolled { states, edges, starts, gauge, .. } = trellis;
        let (backwards, ends) =
            ((0..states.len()).rev(), ends_among_last(edges.sources(), accepted));
        Self::new(
            Dag { states, edges: edges.unweighted(), starts, ends },
            backwards,
            Some(moves),
            gauge,
        )
    }
}

fn ends_among_last(earlier: usize, accepted: BitVec) -> BitVec {
    iter::repeat_n(false, earlier).chain(accepted).collect()
}
