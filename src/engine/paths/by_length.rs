//! The sets of paths that have a given number of moves, or the fewest.

use super::path_set::{Dag, Paths};
use super::unrolled::Unrolled;
use crate::budget::{Budget, Gauge, GaveUp};
use crate::engine::count::Tally;
use crate::engine::moves::{AnyRule, Explored, Origin, Step};
use crate::engine::table::{Edges, Store};
use crate::weight::Weight;
use alloc::vec::Vec;
use bitvec::vec::BitVec;
use core::hash::Hash;
use core::iter;

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    /// Finds all the paths of exactly `moves` moves to a state for which `accept` returns true.
    ///
    /// The result can count, list, rank and sample them. It holds the states and moves of every
    /// step. Each state of the tally is one start. Weights are ignored, except that a move of
    /// weight zero is never made, so every path counts once.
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
    /// Fails if the budget runs out. Each of the `moves` costs one step.
    pub fn paths(
        &self,
        moves: u64,
        accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Paths<M::State>, GaveUp> {
        let (origin, gauge) = self.origin(budget)?;
        Paths::of_length(&origin, moves, accept, gauge)
    }

    /// Finds all the paths with the fewest moves to a state for which `accept` returns true.
    ///
    /// It searches as [`shortest_path`](Self::shortest_path) does. If there is no path, the count
    /// of the result is zero.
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
    /// Fails if the budget runs out. Each layer of the search costs one step.
    pub fn shortest_paths(
        &self,
        accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Paths<M::State>, GaveUp> {
        let (origin, gauge) = self.origin(budget)?;
        Paths::shortest(&origin, accept, gauge)
    }
}

impl<S: Clone + Eq + Hash> Paths<S> {
    pub(crate) fn of_length<M: AnyRule<W, State = S>, W: Weight>(
        origin: &Origin<M, W>,
        moves: u64,
        accept: impl FnMut(&S) -> bool,
        gauge: Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let (budget, mut trellis) = (gauge.budget(), Growing::new(origin.states(), gauge)?);
        for done in 0..moves {
            if trellis.levels.newest().is_empty() {
                break;
            }
            budget.report(done, moves);
            trellis.grow(origin.step(done))?;
        }
        let accepted = trellis.levels.newest().iter().map(accept).collect();
        trellis.into_paths(accepted)
    }

    pub(crate) fn shortest<M: AnyRule<W, State = S>, W: Weight>(
        origin: &Origin<M, W>,
        mut accept: impl FnMut(&S) -> bool,
        gauge: Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let is_last = |accepted: &BitVec| accepted.is_empty() || accepted.any();
        let mut moves = 0;
        if !M::IS_STEADY {
            let mut trellis = Growing::new(origin.states(), gauge)?;
            loop {
                let accepted = trellis.levels.newest().iter().map(&mut accept).collect();
                if is_last(&accepted) {
                    return trellis.into_paths(accepted);
                }
                trellis.grow(origin.step(moves as u64))?;
                moves += 1;
            }
        }
        let mut graph = Explored::new(origin.states(), gauge)?;
        loop {
            let accepted = graph.newest().map(&mut accept).collect();
            if is_last(&accepted) {
                let Explored { states, edges, starts, gauge, .. } = graph;
                let states = states.into_states();
                let ends = ends_among_last(edges.sources(), accepted);
                let backwards = (0..ends.len()).rev();
                let dag = Dag { states, edges: edges.unweighted(), starts, ends };
                return Self::new(dag, backwards, Some(moves), gauge);
            }
            let layer = graph.edges.sources()..graph.states.len();
            graph.grow(origin.step(0), &origin.context)?;
            layer.clone().for_each(|node| graph.edges.retain(node, |target| target >= layer.end));
            moves += 1;
        }
    }
}

/// Levels with every move between them, by the numbers of their nodes.
struct Growing<'b, S> {
    levels: Unrolled<S>,
    edges: Edges<()>,
    starts: Vec<usize>,
    gauge: Gauge<'b>,
}

impl<'b, S: Clone + Eq + Hash> Growing<'b, S> {
    fn new(starts: impl IntoIterator<Item = S>, mut gauge: Gauge<'b>) -> Result<Self, GaveUp> {
        let (levels, starts) = Unrolled::new(starts, &mut gauge)?;
        Ok(Self { levels, edges: Edges::new(), starts, gauge })
    }

    /// Pays one step and adds a level.
    fn grow<M: AnyRule<W, State = S>, W: Weight>(
        &mut self,
        step: Step<'_, M, W>,
    ) -> Result<(), GaveUp> {
        let Self { levels, edges, gauge, .. } = self;
        gauge.budget().spend(1)?;
        let nodes = levels.nodes(levels.depth());
        levels.expand(
            step,
            |_| true,
            gauge,
            |source, hop, gauge| {
                edges.put(nodes.start + source, hop.choice, nodes.end + hop.to, gauge)
            },
        )?;
        levels.close_level(gauge)
    }

    /// The paths to the `accepted` places of the last level.
    fn into_paths(self, accepted: BitVec) -> Result<Paths<S>, GaveUp> {
        let Self { levels, edges, starts, gauge } = self;
        let (moves, last) = (levels.depth(), levels.nodes(levels.depth()));
        let ends = ends_among_last(last.start, accepted);
        let dag = Dag { states: levels.into_stored(), edges, starts, ends };
        Paths::new(dag, (0..last.end).rev(), Some(moves), gauge)
    }
}

fn ends_among_last(earlier: usize, accepted: BitVec) -> BitVec {
    iter::repeat_n(false, earlier).chain(accepted).collect()
}
