//! Every path that has the least cost.

use super::path_set::{Dag, Paths};
use crate::budget::{Budget, Gauge, GaveUp};
use crate::engine::count::Tally;
use crate::engine::moves::{AnyRule, Origin, extended};
use crate::engine::search::{BestFirst, no_heuristic};
use crate::engine::table::{Edges, Tables};
use crate::weight::rounding::{added_slack, slack_of, ties};
use crate::weight::{Tropical, Weight};
use alloc::vec::Vec;
use bitvec::vec::BitVec;

#[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
impl<M: AnyRule<W>, W: Weight, K: Tables<M::State>> Tally<M, W, K> {
    /// Finds all the cheapest paths to a state for which `accept` returns true, with their cost.
    /// Returns `None` if there is no path.
    ///
    /// A path ends at the first accepted state that it meets. The [`Paths`] know their exact
    /// number, and build each path only when you ask for it.
    ///
    /// This runs [`dijkstra`](Self::dijkstra), and then asks the rule for each state's moves once
    /// more. Float costs tie if they differ by no more than their rounding error.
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
    ) -> Result<Option<(Paths<M::State>, W)>, GaveUp>
    where
        W: Tropical,
    {
        let ((origin, mut gauge), limit) = (self.origin(budget)?, self.limit.as_ref());
        if M::IS_STEADY {
            return cheapest(&origin, accept, |state| state, limit, gauge);
        }
        cheapest(
            &origin.timed(&mut gauge)?,
            |(state, _)| accept(state),
            |(state, _)| state,
            limit,
            gauge,
        )
    }
}

/// Searches as far as the least cost of a goal, and keeps the moves that lie on cheapest paths.
fn cheapest<M: AnyRule<W>, W: Tropical, S>(
    origin: &Origin<M, W>,
    mut accept: impl FnMut(&M::State) -> bool,
    convert: impl Fn(M::State) -> S,
    limit: Option<&W>,
    gauge: Gauge<'_>,
) -> Result<Option<(Paths<S>, W)>, GaveUp> {
    let mut search = BestFirst::new(origin, no_heuristic, limit, gauge)?;
    let (mut slacks, mut goals, mut least) = (Slacks(Vec::new()), Vec::new(), None);
    let mut closed = Vec::new();
    while let Some(node) = search.close_next()? {
        let cost = *search.cost(node);
        let slack = slacks.get(node).max(slack_of(&cost));
        if least.is_some_and(|(least, its_slack): (W, f64)| !ties(&least, &cost, its_slack + slack))
        {
            break;
        }
        if accept(search.state(node)) {
            least.get_or_insert((cost, slack));
            search.gauge.push(&mut goals, node)?;
        } else {
            search.gauge.push(&mut closed, node as u32)?;
            search.expand(node, |_| true)?;
            if W::EPSILON > 0.0 {
                slacks.pass_on(node, origin, &mut search)?;
            }
        }
    }
    let Some((least, _)) = least else { return search.find(|_| false).map(|_| None) };

    let (known, mut gauge) = (search.best.known, search.gauge);
    let node_at = |state: &M::State, cost: &W, slack: f64| {
        known
            .place_of(state)
            .filter(|&node| ties(&known.value(node).cost, cost, slack + slacks.get(node)))
    };
    // A start that is cheaper to reach from another keeps its place, as a node with no moves.
    let dead_end = known.len();
    let starts = origin
        .starts
        .iter()
        .map(|(state, cost)| node_at(state, cost, slack_of(cost)).unwrap_or(dead_end));
    let starts = gauge.collect(starts)?;
    let [mut ends, mut is_expanded]: [BitVec; 2] =
        [(); 2].map(|()| BitVec::repeat(false, dead_end + 1));
    goals.iter().for_each(|&goal| ends.set(goal, true));
    closed.iter().for_each(|&node| is_expanded.set(node as usize, true));
    let mut edges = Edges::new();
    for (node, (state, so_far)) in known.entries().iter().enumerate() {
        if is_expanded[node] {
            origin.step(0).expand(state, &mut gauge, |next, gauge| {
                let cost = extended(&so_far.cost, next.weight.as_ref(), &());
                let slack =
                    slacks.get(node) + added_slack(&so_far.cost, next.weight.as_ref(), &cost);
                edges.push_target(node_at(&next.to, &cost, slack), gauge)
            })?;
        }
        edges.end_source(&mut gauge)?;
    }
    let filler = known.state(goals[0]).clone();
    let states = known.into_entries().into_iter().map(|(state, _)| state).chain([filler]);
    let dag = Dag { states: gauge.collect(states.map(convert))?, edges, starts, ends };
    Ok(Some((count(dag, gauge)?, least)))
}

/// A bound on the rounding error of each node's cost. Integers need no list.
struct Slacks(Vec<f64>);

impl Slacks {
    fn get(&self, node: usize) -> f64 {
        self.0.get(node).copied().unwrap_or(0.0)
    }

    /// Gives a slack to each node whose best path so far comes from `node`.
    fn pass_on<M: AnyRule<W>, W: Tropical>(
        &mut self,
        node: usize,
        origin: &Origin<M, W>,
        search: &mut BestFirst<'_, M, W, impl FnMut(&M::State) -> Result<Option<W>, GaveUp>>,
    ) -> Result<(), GaveUp> {
        search.offer_pending()?;
        let (known, links) = (&search.best.known, &search.best.links);
        search.gauge.resize(&mut self.0, known.len(), 0.0)?;
        let (state, so_far) = (known.state(node), known.value(node).cost);
        self.0[node] = self.0[node].max(slack_of(&so_far));
        origin.step(0).for_each(state, |next| {
            let is_its_link =
                |&to: &usize| links.parent(to) == Some(node) && links.choice(to) == next.choice;
            if let Some(to) = known.place_of(&next.to).filter(is_its_link) {
                self.0[to] = self.0[node]
                    + added_slack(&so_far, next.weight.as_ref(), &known.value(to).cost);
            }
        });
        Ok(())
    }
}

/// The paths of a graph that may have cycles, as long as none of them leads to an end.
fn count<S>(dag: Dag<S>, mut gauge: Gauge<'_>) -> Result<Paths<S>, GaveUp> {
    // Whatever follows a cycle is missing from the order.
    let order = dag.edges.topological_order(dag.states.len(), &mut gauge)?;
    if order.iter().filter(|&&node| dag.ends[node as usize]).count() < dag.ends.count_ones() {
        return Err(GaveUp::FreeCycle);
    }
    Paths::new(dag, order.into_iter().rev().map(|node| node as usize), None, gauge)
}
