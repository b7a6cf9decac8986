//! The k cheapest paths without loops: Yen's algorithm, with Lawler's partition of the rest.

use super::best_first::{BestFirst, no_heuristic};
use super::order::{Ranked, is_better};
use crate::budget::{Budget, GaveUp};
use crate::engine::arena::Link;
use crate::engine::path::Path;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::tally::Tally;
use crate::weight::Selective;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::iter;

/// The best of the paths that share its first `shared` states, and whose next choice is not banned.
struct Candidate<S, W> {
    path: Path<S>,
    /// The cost as far as each state.
    costs: Vec<W>,
    shared: usize,
    banned: Vec<usize>,
}

impl<S, W> Candidate<S, W> {
    fn bytes(&self) -> usize {
        self.costs.len() * size_of::<(S, usize, W)>() + size_of::<(Self, W, u64, usize)>()
    }
}

#[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
impl<M: AnyRule<W>, W: Selective> Tally<M, W> {
    /// Finds the `k` cheapest paths to a state for which `accept` returns true, with their costs,
    /// cheapest first. It returns fewer if there are not that many.
    ///
    /// No path visits a state twice, unless the moves depend on the step, and each ends at the
    /// first accepted state that it meets.
    ///
    /// This is Yen's algorithm, which runs [`dijkstra`](Self::dijkstra) up to once for each move of
    /// each path that it returns. If infinitely many states can be reached, the search for a detour
    /// that does not exist can use up the budget. For paths of one fixed length,
    /// [`Trellis::best_paths`](crate::engine::Trellis::best_paths) is far quicker.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// let roads = [
    ///     ('A', 'B', 1),
    ///     ('A', 'C', 4),
    ///     ('B', 'A', 1),
    ///     ('B', 'C', 1),
    ///     ('B', 'D', 7),
    ///     ('C', 'D', 2),
    /// ];
    /// let drive = weighted_rule(|at: char| {
    ///     roads.iter().filter(move |road| road.0 == at).map(|&(_, to, km)| (to, MinPlus::new(km)))
    /// });
    /// let routes = drive.tally(['A']).k_cheapest_paths(5, |&at| at == 'D', &Budget::new())?;
    /// let routes = Vec::from_iter(
    ///     routes.iter().map(|(path, km)| format!("{}: {km}", String::from_iter(path))),
    /// );
    /// assert_eq!(routes, ["ABCD: 4", "ACD: 6", "ABD: 8"]);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`dijkstra`](Self::dijkstra) does. The steps of all the searches add up.
    #[doc(alias("yen", "k shortest paths"))]
    pub fn k_cheapest_paths(
        &self,
        k: usize,
        mut accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Vec<(Path<M::State>, W)>, GaveUp> {
        if M::IS_STEADY {
            return self.yen(k, accept, budget);
        }
        let found = self.timed().yen(k, |(state, _)| accept(state), budget)?;
        Ok(found.into_iter().map(|(path, cost)| (path.map(|(state, _)| state), cost)).collect())
    }

    fn yen(
        &self,
        k: usize,
        mut accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Vec<(Path<M::State>, W)>, GaveUp> {
        let (context, mut gauge) = (&self.context, budget.gauge());
        let mut waiting = BTreeMap::<Ranked<'_, W>, Candidate<M::State, W>>::new();
        let (mut found, mut turn, mut has_overflowed) = (Vec::new(), 0, false);
        // The last path that was found, and the ways in which others may leave it.
        let mut last: Option<Candidate<M::State, W>> = None;
        while found.len() < k {
            let wanted = k - found.len();
            let splits = last.as_ref().map_or(0..1, |last| last.shared..last.costs.len());
            // Late splits come first: they are short searches, and set a limit for the others.
            for shared in splits.rev() {
                let worst = waiting.last_key_value().filter(|_| waiting.len() == wanted);
                let limit = worst.map(|(rank, _)| &rank.weight);
                // No detour can beat the path that it leaves.
                let floor = found.last().map(|(_, cost)| cost);
                if limit.is_some() && limit == floor {
                    break;
                }
                let mut search = BestFirst::empty(self, no_heuristic, gauge.clone());
                match self.detour(&mut search, last.as_ref(), shared, limit, &mut accept)? {
                    Some((weight, candidate)) => {
                        gauge.charge(candidate.costs.len(), candidate.bytes());
                        turn += 1;
                        waiting.insert(Ranked { weight, turn, context }, candidate);
                    }
                    None => has_overflowed |= search.has_lost_ways(),
                }
                if waiting.len() > wanted
                    && let Some((_, dropped)) = waiting.pop_last()
                {
                    gauge.release(dropped.costs.len(), dropped.bytes());
                }
                gauge.check()?;
            }
            let Some((rank, best)) = waiting.pop_first() else {
                return if has_overflowed { Err(GaveUp::Overflow) } else { Ok(found) };
            };
            found.push((best.path.clone(), rank.weight));
            last = Some(best);
        }
        Ok(found)
    }

    /// The best path that leaves `from` after `shared` states, if it is better than `limit`.
    fn detour(
        &self,
        search: &mut BestFirst<'_, M, W, impl FnMut(&M::State) -> Option<W>>,
        from: Option<&Candidate<M::State, W>>,
        shared: usize,
        limit: Option<&W>,
        accept: &mut impl FnMut(&M::State) -> bool,
    ) -> Result<Option<(W, Candidate<M::State, W>)>, GaveUp> {
        let mut banned = Vec::new();
        if let Some(from) = from {
            let mut hops = from.path.hops().zip(&from.costs);
            for (node, ((state, choice), cost)) in hops.by_ref().take(shared).enumerate() {
                let link =
                    node.checked_sub(1).map_or(Link::start(choice), |p| Link::new(p, choice));
                search.add_closed(state.clone(), cost.clone(), link);
            }
            banned.extend(hops.next().map(|((_, choice), _)| choice));
            banned.extend(from.banned.iter().filter(|_| shared == from.shared));
            banned.sort_unstable();
        }
        let is_allowed = |choice: usize| banned.binary_search(&choice).is_err();
        match shared.checked_sub(1) {
            Some(last) => search.expand(last, is_allowed)?,
            None => search.start(self, is_allowed)?,
        }
        let is_within = |cost: &W| limit.is_none_or(|limit| is_better(cost, limit, &self.context));
        let end = search.run_until(|state, cost| !is_within(cost) || accept(state))?;
        Ok(end.filter(|&end| is_within(search.cost(end))).map(|end| {
            let nodes = iter::successors(Some(end), |&node| search.ways.links.parent(node));
            let mut costs = Vec::from_iter(nodes.map(|node| search.cost(node).clone()));
            costs.reverse();
            (search.cost(end).clone(), Candidate { path: search.path(end), costs, shared, banned })
        }))
    }
}
