//! The cheapest way to every state.

use super::best_first::{BestFirst, Known, no_heuristic};
use crate::budget::{Budget, Gauge, GaveUp, unlimited};
use crate::engine::count::Tally;
use crate::engine::moves::AnyRule;
use crate::engine::table::{Arena, Path, StateMap, Tables};
use crate::weight::{Selective, Weight};
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt;
use core::hash::Hash;

/// The least cost of every reachable state and a path of that cost, as [`Tally::dijkstra_all`]
/// finds them.
///
/// ```
/// use stagewise::{Budget, weight::MinPlus, weighted_rule};
///
/// // From each town, a road of 3 km leads to the next, and one of 5 km to the one after.
/// let roads = weighted_rule(|town: u32| {
///     [(town + 1, MinPlus::new(3)), (town + 2, MinPlus::new(5))]
///         .into_iter()
///         .filter(|r| r.0 < 5)
/// });
/// let tree = roads.tally([0]).dijkstra_all(&Budget::new())?;
///
/// assert_eq!((tree.get(&3).get()?, tree.get(&9).get()?), (Some(8), None));
/// assert_eq!(tree.path_to(&4).unwrap().states(), [0, 2, 4]);
///
/// let within_5_km = tree.iter().filter(|(_, km)| **km <= MinPlus::new(5));
/// assert!(within_5_km.map(|(town, _)| town).eq(&[0, 1, 2]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[doc(alias("shortest path tree", "distances"))]
pub struct PathTree<S, W> {
    best: StateMap<S, Known<W>>,
    links: Arena,
    no_path: W,
    /// Without this, a state's place in `best` is its node.
    visits: Option<Visits>,
}

/// Under a step rule, a state has a node for each step at which it is reached.
#[derive(Clone, Default)]
struct Visits {
    place_of_node: Vec<u32>,
    best_node_of_place: Vec<u32>,
}

impl<M: AnyRule<W>, W: Weight, K: Tables<M::State>> Tally<M, W, K> {
    /// Finds the cheapest path to every reachable state, by running [`dijkstra`](Self::dijkstra) to
    /// the end.
    ///
    /// The number of reachable states must be finite, unless [`within`](Self::within) limits
    /// the cost. If the moves depend on the step, the paths must also have a greatest length.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// let roads = [vec![(1, 7.5), (2, 2.0)], vec![], vec![(1, 3.5)], vec![(0, 1.0)]];
    /// let drive =
    ///     weighted_rule(|town: usize| roads[town].iter().map(|&(to, km)| (to, MinPlus::new(km))));
    /// let routes = drive.tally([0]).dijkstra_all(&Budget::new())?;
    /// assert_eq!((routes.get(&1).get(), routes.get(&3).get()), (Ok(Some(5.5)), Ok(None)));
    /// assert_eq!(routes.path_to(&1).unwrap().states(), [0, 2, 1]);
    /// assert_eq!((routes.len(), routes.iter().last()), (3, Some((&2, &MinPlus::new(2.0)))));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`dijkstra`](Self::dijkstra) does, or if the least cost of some state overflows.
    #[doc(alias("single source shortest paths", "sssp"))]
    pub fn dijkstra_all(&self, budget: &Budget) -> Result<PathTree<M::State, W>, GaveUp>
    where
        W: Selective,
    {
        let (no_path, limit) = (W::zero(&self.context), self.limit.as_ref());
        let (origin, mut gauge) = self.origin(budget)?;
        if M::IS_STEADY {
            let mut search = BestFirst::new(&origin, no_heuristic, limit, gauge)?;
            search.find(|_| false)?;
            let (best, links) = (search.best.known, search.best.links);
            return Ok(PathTree { best, links, no_path, visits: None });
        }
        let timed = origin.timed(&mut gauge)?;
        let mut search = BestFirst::new(&timed, no_heuristic, limit, gauge)?;
        search.find(|_| false)?;
        let (best, visits) = best_visits(search.best.known, &self.context, &mut search.gauge)?;
        Ok(PathTree { best, links: search.best.links, no_path, visits: Some(visits) })
    }
}

fn best_visits<S: Eq + Hash, W: Selective>(
    nodes: StateMap<(S, u64), Known<W>>,
    context: &W::Context,
    gauge: &mut Gauge<'_>,
) -> Result<(StateMap<S, Known<W>>, Visits), GaveUp> {
    let (mut best, mut visits) = (StateMap::default(), Visits::default());
    for (((state, _), known), node) in nodes.into_entries().into_iter().zip(0..) {
        gauge.release(1, 0);
        let (place, is_new) = best.insert(state, known.clone(), gauge)?;
        gauge.push(&mut visits.place_of_node, place as u32)?;
        if is_new {
            gauge.push(&mut visits.best_node_of_place, node)?;
        } else if known.cost.is_better(&best.value(place).cost, context) {
            (*best.value_mut(place), visits.best_node_of_place[place]) = (known, node);
        }
        gauge.tick()?;
    }
    Ok((best, visits))
}

impl<S: Clone + Eq + Hash, W: Selective> PathTree<S, W> {
    /// Returns the least cost of `state`, or the zero weight ("no path") if it cannot be reached.
    pub fn get<Q: Eq + Hash + ?Sized>(&self, state: &Q) -> W
    where
        S: Borrow<Q>,
    {
        self.best.get(state).map_or(&self.no_path, |known| &known.cost).clone()
    }

    /// Returns a cheapest path to `state`, or `None` if it cannot be reached.
    pub fn path_to<Q: Eq + Hash + ?Sized>(&self, state: &Q) -> Option<Path<S>>
    where
        S: Borrow<Q>,
    {
        let place = self.best.place_of(state)?;
        let state_at = |place: usize| self.best.state(place).clone();
        Some(unlimited(|gauge| match &self.visits {
            None => self.links.path(place, state_at, gauge),
            Some(visits) => {
                let end = visits.best_node_of_place[place] as usize;
                self.links.path(end, |node| state_at(visits.place_of_node[node] as usize), gauge)
            }
        }))
    }

    /// Returns the states with their least costs, in the order in which the search first saw them.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&S, &W)> {
        self.best.entries().iter().map(|(state, known)| (state, &known.cost))
    }

    /// Returns the number of reachable states, including the starts.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// // Steps of 4 on a clock reach only three of its hours.
    /// let clock = weighted_rule(|hour: u8| [((hour + 4) % 12, MinPlus::new(4))]);
    /// let tree = clock.tally([0]).dijkstra_all(&Budget::new())?;
    /// assert_eq!((tree.len(), tree.is_empty()), (3, false));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn len(&self) -> usize {
        self.best.len()
    }

    /// Returns whether there are no states, which happens only if there was no start.
    pub fn is_empty(&self) -> bool {
        self.best.is_empty()
    }
}

impl<S, W> fmt::Debug for PathTree<S, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PathTree").field("len", &self.best.len()).finish_non_exhaustive()
    }
}
