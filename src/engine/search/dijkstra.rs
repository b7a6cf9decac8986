//! The cheapest path to a goal, with or without a heuristic.

use super::best_first::{BestFirst, no_heuristic};
use crate::budget::{Budget, GaveUp};
use crate::engine::path::Path;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::tally::Tally;
use crate::engine::trellis::Found;
use crate::weight::Selective;

#[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
impl<M: AnyRule<W>, W: Selective> Tally<M, W> {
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
    ) -> Result<Option<(Path<M::State>, W)>, GaveUp> {
        self.best_first(accept, no_heuristic, budget)
    }

    /// Like [`dijkstra`](Self::dijkstra), but guided towards the goal by a `heuristic`, so that it
    /// expands fewer states. This is the A\* algorithm.
    ///
    /// The heuristic estimates the cost from a state to the nearest goal. The path is the cheapest
    /// if the heuristic is admissible, which means that it never overestimates. Nothing checks
    /// this. It need not be consistent: if it can fall by more than the cost of a move, the answer
    /// is still right, but a state may be expanded several times. To mark a dead end, return the
    /// zero weight, such as `MinPlus::default()` or an infinite cost.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// let walk = weighted_rule(|(x, y): (i32, i32)| {
    ///     [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|to| (to, MinPlus::new(1)))
    /// });
    /// let distance = |&(x, y): &(i32, i32)| MinPlus::new(x.abs_diff(300) + y.abs_diff(400));
    /// let budget = Budget::new();
    /// let (_, cost) =
    ///     walk.tally([(0, 0)]).astar(|&at| at == (300, 400), distance, &budget)?.unwrap();
    /// assert_eq!((cost, budget.progress().steps()), (MinPlus::new(700), 700));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`dijkstra`](Self::dijkstra) does, or if an estimate is NaN.
    #[doc(alias("a star", "best first search", "heuristic search", "A*", "a-star"))]
    pub fn astar(
        &self,
        accept: impl FnMut(&M::State) -> bool,
        mut heuristic: impl FnMut(&M::State) -> W,
        budget: &Budget,
    ) -> Result<Option<(Path<M::State>, W)>, GaveUp> {
        self.best_first(accept, |state| Some(heuristic(state)), budget)
    }

    fn best_first(
        &self,
        mut accept: impl FnMut(&M::State) -> bool,
        mut heuristic: impl FnMut(&M::State) -> Option<W>,
        budget: &Budget,
    ) -> Found<M::State, W> {
        if M::IS_STEADY {
            return self.steady_best_first(accept, heuristic, budget);
        }
        let found = self.timed().steady_best_first(
            |(state, _)| accept(state),
            |(state, _)| heuristic(state),
            budget,
        )?;
        Ok(found.map(|(path, cost)| (path.map(|(state, _)| state), cost)))
    }

    fn steady_best_first(
        &self,
        accept: impl FnMut(&M::State) -> bool,
        heuristic: impl FnMut(&M::State) -> Option<W>,
        budget: &Budget,
    ) -> Found<M::State, W> {
        let mut search = BestFirst::new(self, heuristic, budget.gauge())?;
        let end = search.find(accept)?;
        Ok(end.map(|end| (search.path(end), search.cost(end).clone())))
    }
}
