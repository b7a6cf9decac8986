//! Every path that has the least cost.

use super::best_first::{BestFirst, no_heuristic};
use super::order::is_better;
use crate::budget::{Budget, Gauge, GaveUp};
use crate::engine::edges::Edges;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::step::extended;
use crate::engine::tally::Tally;
use crate::engine::trellis::{Dag, Paths};
use crate::engine::watch::listed_bytes;
use crate::weight::Tropical;
use alloc::vec::Vec;
use bitvec::vec::BitVec;

#[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
impl<M: AnyRule<W>, W: Tropical> Tally<M, W> {
    /// Finds all the cheapest paths to a state for which `accept` returns true, with their cost.
    /// Returns `None` if there is no path.
    ///
    /// A path ends at the first accepted state that it meets. The [`Paths`] know their exact
    /// number, and build each path only when you ask for it.
    ///
    /// This runs [`dijkstra`](Self::dijkstra), and then asks the rule for each state's moves once
    /// more. Float costs tie only if their sums are exactly equal, so prefer integers.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// let walk = weighted_rule(|(x, y): (i32, i32)| {
    ///     [((x + 1, y), 2), ((x - 1, y), 2), ((x, y + 1), 3), ((x, y - 1), 3)]
    ///         .map(|(to, cost)| (to, MinPlus::new(cost)))
    /// });
    /// let (paths, cost) =
    ///     walk.tally([(0, 0)]).cheapest_paths(|&at| at == (40, 40), &Budget::new())?.unwrap();
    /// assert_eq!(cost, MinPlus::new(200));
    /// assert_eq!(paths.count().to_string(), "107507208733336176461620");
    /// assert_eq!(paths.iter().next().unwrap().states()[40], (40, 0));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`dijkstra`](Self::dijkstra) does. If a cycle of cost zero makes the number of
    /// paths infinite, the error is [`GaveUp::FreeCycle`].
    #[doc(alias("all shortest paths", "astar_bag", "count shortest paths"))]
    pub fn cheapest_paths(
        &self,
        mut accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Option<(Paths<M::State>, W)>, GaveUp> {
        if M::IS_STEADY {
            self.steady_cheapest_paths(accept, |state| state, budget)
        } else {
            self.timed().steady_cheapest_paths(
                |(state, _)| accept(state),
                |(state, _)| state,
                budget,
            )
        }
    }

    /// Searches as far as the least cost of a goal, and keeps the moves that lie on cheapest ways.
    fn steady_cheapest_paths<S>(
        &self,
        mut accept: impl FnMut(&M::State) -> bool,
        convert: impl Fn(M::State) -> S,
        budget: &Budget,
    ) -> Result<Option<(Paths<S>, W)>, GaveUp> {
        let mut search = BestFirst::new(self, no_heuristic, budget.gauge())?;
        let Some(first) = search.find(&mut accept)? else { return Ok(None) };
        let (least, mut goals) = (*search.cost(first), Vec::from([first]));
        let is_within = |cost: &W| !cost.has_overflowed() && !is_better(&least, cost, &());
        while let Some(node) = search.close_next()?.filter(|&node| is_within(search.cost(node))) {
            if accept(search.state(node)) {
                goals.push(node);
            } else {
                search.expand(node, |_| true)?;
            }
        }

        let (known, mut gauge) = (search.ways.known, search.gauge);
        let node_at = |state: &M::State, cost: &W| {
            known.place_of(state).filter(|&node| known.entries()[node].1.cost == *cost)
        };
        // A start that is cheaper to reach from another keeps its place, as a node with no moves.
        let dead_end = known.len();
        let starts = self.iter().map(|(state, cost)| node_at(state, cost).unwrap_or(dead_end));
        let starts = starts.collect();
        let mut ends: BitVec = BitVec::repeat(false, dead_end + 1);
        goals.into_iter().for_each(|goal| ends.set(goal, true));

        let mut edges = Edges::new();
        for (node, (state, so_far)) in known.entries().iter().enumerate() {
            if is_within(&so_far.cost) && !ends[node] {
                search.step.expand(state, &mut gauge, |next, gauge| {
                    let cost = extended(&so_far.cost, next.weight.as_ref(), &());
                    gauge.charge(0, listed_bytes::<u32>());
                    edges.push_target(node_at(&next.to, &cost));
                })?;
            }
            gauge.charge(0, listed_bytes::<usize>());
            edges.end_source();
        }
        let filler = known.state(first).clone();
        let states = known.into_entries().into_iter().map(|(state, _)| state).chain([filler]);
        let dag = Dag { states: states.map(convert).collect(), edges, starts, ends };
        Ok(Some((count(dag, gauge)?, least)))
    }
}

/// The paths of a graph that may have cycles, as long as none of them leads to an end.
fn count<S>(dag: Dag<S>, mut gauge: Gauge<'_>) -> Result<Paths<S>, GaveUp> {
    gauge.charge(0, dag.states.len() * size_of::<(usize, u32)>());
    gauge.check()?;
    // Whatever follows a cycle is missing from the order.
    let order = dag.edges.topological_order(dag.states.len());
    if order.iter().filter(|&&node| dag.ends[node as usize]).count() < dag.ends.count_ones() {
        return Err(GaveUp::FreeCycle);
    }
    Paths::new(dag, order.into_iter().rev().map(|node| node as usize), None, gauge)
}
