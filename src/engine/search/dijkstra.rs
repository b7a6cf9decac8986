//! The cheapest path to a goal, with or without a heuristic.

use super::best_first::{BestFirst, no_heuristic};
use super::order::guess;
use crate::budget::{Budget, Gauge, GaveUp, unlimited};
use crate::engine::count::Tally;
use crate::engine::moves::{AnyRule, Found, Origin};
use crate::engine::table::{Hashed, HashedTable, Indexer, Path, Store, Tables};
use crate::weight::{Selective, Weight};
use core::cell::RefCell;
use core::hash::Hash;

/// The store of [`Tally::within`], which allows only the searches by cost.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Within;

impl<S> Indexer<S> for Within {}

impl<S: Clone + Eq + Hash> Tables<S> for Within {
    type Table<W: Weight> = HashedTable<S, W>;

    fn table<W: Weight>(
        &self,
        entries: impl IntoIterator<Item = (S, W)>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<HashedTable<S, W>, GaveUp> {
        Hashed.table(entries, context, gauge)
    }
}

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    /// Limits the searches by cost to paths that cost at most `limit`.
    ///
    /// [`dijkstra_all`](Self::dijkstra_all) then gives everything within that distance, even among
    /// infinitely many states. [`dijkstra`](Self::dijkstra), [`astar`](Self::astar),
    /// [`idastar`](Self::idastar) and the searches for several paths stop at the limit, and find
    /// no path if none is that cheap.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// let coins = weighted_rule(|n: u64| [(n + 1, MinPlus::new(2)), (n * 3, MinPlus::new(5))]);
    /// let (cheap, budget) = (coins.tally([1]).within(7), Budget::new());
    /// assert!(cheap.dijkstra_all(&budget)?.iter().map(|(&n, _)| n).eq([1, 2, 3, 6, 4]));
    /// assert_eq!(cheap.dijkstra(|&n| n == 9, &budget)?, None);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[doc(alias("max cost", "cutoff", "radius", "isochrone", "dijkstra_reach"))]
    pub fn within(&self, limit: impl Into<W>) -> Tally<M, W, Within>
    where
        W: Selective,
    {
        let mut limited = unlimited(|gauge| self.moved_to(Within, gauge));
        limited.limit = Some(limit.into());
        limited
    }
}

#[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
impl<M: AnyRule<W>, W: Weight, K: Tables<M::State>> Tally<M, W, K> {
    /// Finds the cheapest path of any length to a state for which `accept` returns true, with its
    /// cost. Returns `None` if there is no path.
    ///
    /// Each state of the tally is a start, and its weight is the cost of starting there. The search
    /// expands each state once, the cheapest first, so the rule may have cycles and infinitely many
    /// states. It holds every state that it sees. If several paths are equally cheap, it is
    /// unspecified which one you get.
    ///
    /// No move may make a path better. So costs in [`MinPlus`](crate::weight::MinPlus) must not be
    /// negative, and gains in [`MaxPlus`](crate::weight::MaxPlus) must not be positive, which suits
    /// logarithms of probabilities. A [`Selective`] weight of your own works too. If the moves
    /// depend on the step, a state is expanded once for each step at which it is reached.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// // Adding one costs 1, and doubling costs 3.
    /// let keys = weighted_rule(|n: u32| [(n + 1, MinPlus::new(1)), (2 * n, MinPlus::new(3))]);
    /// let (path, cost) = keys.tally([1]).dijkstra(|&n| n == 21, &Budget::new())?.unwrap();
    /// assert_eq!(path.to_string(), "1 -> 2 -> 3 -> 4 -> 5 -> 10 -> 20 -> 21");
    /// assert_eq!(cost, MinPlus::new(11));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// Costs of up to 64 bits are queued in a radix heap, which for small integers works as a
    /// bucket queue. Other weights go in a binary heap, which is slower.
    ///
    /// # Errors
    ///
    /// - The budget ran out. Each state that is expanded costs one step.
    /// - The search met a negative move, which is [`GaveUp::NegativeMove`]. Use
    ///   [`best_path_up_to`](Self::best_path_up_to) for such rules. The search sees only the moves
    ///   out of the states that it expands, so a negative move further away goes unnoticed.
    /// - A cost is NaN, or no path was found and the cost of some path overflowed.
    #[doc(alias("uniform cost search", "cheapest path", "dial", "weighted shortest path"))]
    pub fn dijkstra(
        &self,
        accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Option<(Path<M::State>, W)>, GaveUp>
    where
        W: Selective,
    {
        self.best_first(accept, no_heuristic, budget)
    }

    /// Like [`dijkstra`](Self::dijkstra), but guided towards the goal by a `heuristic`, so that it
    /// expands fewer states. This is the A\* algorithm.
    ///
    /// The heuristic estimates the cost from a state to the nearest goal, as a plain number or as a
    /// weight. It must be admissible, which means that it never overestimates. It need not be
    /// consistent: if it can fall by more than the cost of a move, a state may be expanded again.
    /// To mark a dead end, return [`MinPlus::no_path`](crate::weight::MinPlus::no_path) or an
    /// infinite cost.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// let walk = weighted_rule(|(x, y): (i32, i32)| {
    ///     [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|to| (to, MinPlus::new(1_u32)))
    /// });
    /// let distance = |&(x, y): &(i32, i32)| x.abs_diff(300) + y.abs_diff(400);
    /// let budget = Budget::new();
    /// let (_, cost) =
    ///     walk.tally([(0, 0)]).astar(|&at| at == (300, 400), distance, &budget)?.unwrap();
    /// assert_eq!((cost, budget.progress().steps()), (MinPlus::new(700), 700));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`dijkstra`](Self::dijkstra) does, or if an estimate is NaN. It is a
    /// [`GaveUp::WrongBound`] if the heuristic calls a goal a dead end, or overestimates on the path
    /// that is found.
    #[doc(alias("a star", "best first search", "heuristic search", "A*", "a-star"))]
    pub fn astar<E: Into<W>>(
        &self,
        accept: impl FnMut(&M::State) -> bool,
        mut heuristic: impl FnMut(&M::State) -> E,
        budget: &Budget,
    ) -> Result<Option<(Path<M::State>, W)>, GaveUp>
    where
        W: Selective,
    {
        let shared = RefCell::new(accept);
        let accept = |state: &M::State| shared.borrow_mut()(state);
        self.best_first(accept, |state| guess(state, heuristic(state).into(), accept), budget)
    }

    fn best_first(
        &self,
        mut accept: impl FnMut(&M::State) -> bool,
        mut heuristic: impl FnMut(&M::State) -> Result<Option<W>, GaveUp>,
        budget: &Budget,
    ) -> Found<M::State, W>
    where
        W: Selective,
    {
        let ((origin, mut gauge), limit) = (self.origin(budget)?, self.limit.as_ref());
        if M::IS_STEADY {
            return cheapest(&origin, accept, heuristic, limit, gauge);
        }
        let timed = origin.timed(&mut gauge)?;
        let found = cheapest(
            &timed,
            |(state, _)| accept(state),
            |(state, _)| heuristic(state),
            limit,
            gauge,
        )?;
        Ok(found.map(|(path, cost)| (path.map(|(state, _)| state), cost)))
    }
}

fn cheapest<M: AnyRule<W>, W: Selective>(
    origin: &Origin<M, W>,
    accept: impl FnMut(&M::State) -> bool,
    heuristic: impl FnMut(&M::State) -> Result<Option<W>, GaveUp>,
    limit: Option<&W>,
    gauge: Gauge<'_>,
) -> Found<M::State, W> {
    let mut search = BestFirst::new(origin, heuristic, limit, gauge)?;
    let Some(end) = search.find(accept)? else { return Ok(None) };
    search.check_heuristic(end)?;
    Ok(Some((search.path(end)?, search.cost(end).clone())))
}
