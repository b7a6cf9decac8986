//! The best path when stages are too large to hold: bounds, dominance and a beam that widens.

mod beam;
mod layer;
mod model;
mod optimized;
mod outbox;
mod replay;
mod revisits;
mod shard;
mod sum;
mod widening;

pub use optimized::{Optimized, Status};

use super::count::Tally;
use super::error::ModelError;
use super::moves::AnyRule;
use super::table::Store;
use crate::budget::Budget;
use crate::weight::{Tropical, Weight};
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;
use core::marker::PhantomData;
use model::Closures;
use sum::Sum;
use widening::Widening;

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    /// Sets up a search for the best path of any length to a state for which `accept` returns true.
    /// Use it for routing, scheduling and packing, where the stages are too large to hold.
    ///
    /// [`MinPlus`](crate::weight::MinPlus) weights are minimised and
    /// [`MaxPlus`](crate::weight::MaxPlus) weights are maximised. Moves may have either sign, and a
    /// path may go on through an accepted state.
    ///
    /// This is complete anytime beam search. It keeps only the most promising states of each stage,
    /// which soon gives a solution. It then tries again with wider and wider beams, until the
    /// answer is proved or the budget runs out. A [bound](Optimizer::with_bound) and a [dominance
    /// test](Optimizer::with_dominance) are optional, but large problems can rarely be proved
    /// without them. The [manual](crate::guide::optimize) explains how to find them.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MaxPlus, weighted_rule};
    ///
    /// // A knapsack. The state is the next item and the room that is left.
    /// let items = [(5, 10), (4, 40), (6, 30), (3, 50)];
    /// let pack = weighted_rule(|(next, room): (usize, u32)| {
    ///     let choices = items.get(next).into_iter().flat_map(|&item| [(0, 0), item]);
    ///     choices.filter_map(move |(size, value)| {
    ///         Some(((next + 1, room.checked_sub(size)?), MaxPlus::new(value)))
    ///     })
    /// });
    /// let found = pack
    ///     .tally([(0, 10)])
    ///     .optimize(|&(next, _)| next == items.len())
    ///     .with_bound(|&(next, _)| {
    ///         MaxPlus::new(items[next..].iter().map(|item| item.1).sum::<u32>())
    ///     })
    ///     .with_dominance(|&(next, _)| next, |a, b| a.1 >= b.1)
    ///     .run(&Budget::new())?;
    /// assert_eq!((found.is_optimal(), found.weight()), (true, Some(MaxPlus::new(90))));
    /// assert_eq!(found.path().unwrap().choices(), [0, 1, 0, 1]);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[doc(alias(
        "optimise",
        "beam search",
        "cabs",
        "branch and bound",
        "didp",
        "anytime",
        "tsp",
        "travelling salesman",
        "scheduling",
        "bin packing"
    ))]
    pub fn optimize<A: Fn(&M::State) -> bool>(&self, accept: A) -> Optimizer<M, W, A>
    where
        W: Tropical,
    {
        let (bound, dominance, known, width) = (None, None, None, None);
        Optimizer { tally: self.to_hashed(), accept, bound, dominance, known, width }
    }
}

/// A search for the best path, made by [`Tally::optimize`] and started by [`run`](Self::run).
#[must_use = "an optimizer does nothing until it is run"]
pub struct Optimizer<
    M: AnyRule<W>,
    W: Tropical,
    A,
    B = fn(&<M as AnyRule<W>>::State) -> W,
    K = fn(&<M as AnyRule<W>>::State),
    D = fn(&<M as AnyRule<W>>::State, &<M as AnyRule<W>>::State) -> bool,
> {
    tally: Tally<M, W>,
    accept: A,
    bound: Option<B>,
    dominance: Option<(K, D)>,
    known: Option<W>,
    width: Option<usize>,
}

impl<M: AnyRule<W>, W: Tropical, A, B, K, D> Optimizer<M, W, A, B, K, D> {
    /// Sets a bound on what the rest of a solution can add, from any state on.
    ///
    /// For costs it must never be too high, and for gains it must never be too low. The bound ranks
    /// the states of the beam, prunes those that cannot beat the best solution so far, and gives
    /// the [gap](Optimized::gap). Return a plain number or a weight. To mark a dead end,
    /// return [`MinPlus::no_path`](crate::weight::MinPlus::no_path).
    ///
    /// A bound that is too pessimistic can prune the best solution. Each solution that is found is
    /// checked against the bound, which catches most such mistakes but cannot catch them all:
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// let stairs =
    ///     weighted_rule(|left: u32| (1..=left.min(2)).map(move |n| (left - n, MinPlus::new(1_u32))));
    /// let climb = || stairs.tally([6]).optimize(|&left| left == 0);
    /// let right = climb().with_bound(|&left| left.div_ceil(2)).run(&Budget::new());
    /// assert_eq!(right.unwrap().weight(), Some(MinPlus::new(3)));
    ///
    /// let wrong = climb().with_bound(|&left| left).run(&Budget::new()).unwrap_err();
    /// assert_eq!((wrong.cause(), wrong.states()), (&stagewise::GaveUp::WrongBound, &[2][..]));
    /// ```
    #[doc(alias("dual bound", "heuristic", "relaxation"))]
    pub fn with_bound<E: Into<W>, F: Fn(&M::State) -> E>(
        self,
        bound: F,
    ) -> Optimizer<M, W, A, F, K, D> {
        let Self { tally, accept, dominance, known, width, .. } = self;
        Optimizer { tally, accept, bound: Some(bound), dominance, known, width }
    }

    /// Sets a dominance test, by which one state can replace another of the same stage.
    ///
    /// Two states are compared only if they have the same `key`. `dominates(a, b)` must mean that
    /// for every path from `b` to a goal, there is one from `a` that is as good and no longer. The
    /// search then drops `b` if `a` was also reached at least as well; it compares those weights
    /// itself. Nothing checks the test, and a wrong one can lose the best solution.
    ///
    /// Each new state is compared with every kept state of its key, so put everything that must be
    /// equal into the key.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// // Each of three legs is either slow and cheap or fast and dear. Arrive within 12 hours.
    /// let legs = weighted_rule(|(done, hours): (u32, u32)| {
    ///     let trips =
    ///         [(5, 10), (2, 30)].map(|(h, fare)| ((done + 1, hours + h), MinPlus::new(fare)));
    ///     trips.into_iter().filter(|&((_, hours), _)| hours <= 12)
    /// });
    /// let search = legs.tally([(0, 0)]).optimize(|&(done, _)| done == 3);
    /// // After the same legs, it can only help to be earlier.
    /// let found = search.with_dominance(|s| s.0, |a, b| a.1 <= b.1).run(&Budget::new())?;
    /// assert_eq!(found.to_string(), "50, optimal");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("pareto", "resource"))]
    pub fn with_dominance<Q, F, G>(self, key: F, dominates: G) -> Optimizer<M, W, A, B, F, G>
    where
        Q: Eq + Hash,
        F: Fn(&M::State) -> Q,
        G: Fn(&M::State, &M::State) -> bool,
    {
        let Self { tally, accept, bound, known, width, .. } = self;
        Optimizer { tally, accept, bound, dominance: Some((key, dominates)), known, width }
    }

    /// Sets the weight of a solution that you already have, so that the search looks only for
    /// better ones.
    ///
    /// If there is no better one, the result is [optimal](Status::Optimal) with this weight, and
    /// has no path. The search does not check that your solution exists.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// let pay = weighted_rule(|owed: u32| {
    ///     [1, 3, 4]
    ///         .into_iter()
    ///         .filter_map(move |coin| Some((owed.checked_sub(coin)?, MinPlus::new(1))))
    /// });
    /// let from =
    ///     |coins| pay.tally([6]).optimize(|&owed| owed == 0).with_incumbent(MinPlus::new(coins));
    /// assert_eq!(from(3).run(&Budget::new())?.path().unwrap().states(), [6, 3, 0]);
    /// let confirmed = from(2).run(&Budget::new())?;
    /// assert!(confirmed.is_optimal() && confirmed.path().is_none());
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[doc(alias("known solution", "primal bound", "warm start"))]
    pub fn with_incumbent(self, weight: impl Into<W>) -> Self {
        Self { known: Some(weight.into()), ..self }
    }

    /// Makes this a plain beam search: a single pass that keeps the best `width` states of each
    /// stage.
    ///
    /// All the starts are kept, and a width of 0 counts as 1. The answer is proved only if none of
    /// the dropped states could have led to a better one.
    ///
    /// ```
    /// use stagewise::{Budget, engine::Status, weight::MaxPlus, weighted_rule};
    ///
    /// // Saving pays in the end, which a greedy search does not see.
    /// let plan = weighted_rule(|(year, saved): (u32, u32)| {
    ///     let choices = [((year + 1, saved), 1 + saved), ((year + 1, saved + 1), 0)];
    ///     choices.into_iter().filter(move |_| year < 9).map(|(to, gain)| (to, MaxPlus::new(gain)))
    /// });
    /// let beam = |width| {
    ///     plan.tally([(0, 0)]).optimize(|s| s.0 == 9).with_width(width).run(&Budget::new())
    /// };
    /// assert_eq!(
    ///     (beam(1)?.status(), beam(1)?.weight()),
    ///     (Status::Feasible, Some(MaxPlus::new(9)))
    /// );
    /// assert_eq!(
    ///     (beam(10)?.status(), beam(10)?.weight()),
    ///     (Status::Optimal, Some(MaxPlus::new(25)))
    /// );
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[doc(alias("beam width", "beam"))]
    pub fn with_width(self, width: usize) -> Self {
        Self { width: Some(width.max(1)), ..self }
    }
}

impl<M, W, A, B, E, K, Q, D> Optimizer<M, W, A, B, K, D>
where
    M: AnyRule<W, State: Send + Sync> + Sync,
    W: Tropical,
    A: Fn(&M::State) -> bool + Sync,
    B: Fn(&M::State) -> E + Sync,
    E: Into<W>,
    K: Fn(&M::State) -> Q + Sync,
    Q: Eq + Hash,
    D: Fn(&M::State, &M::State) -> bool + Sync,
{
    /// Searches until the answer is proved or the budget runs out, and returns the best solution
    /// found.
    ///
    /// Each state that is expanded costs one step. A limit on memory or states stops the beam from
    /// growing: the current pass is finished at the width that fits, and no wider one is tried. A
    /// hard problem can take minutes to reach that limit, so give the budget a timeout.
    ///
    /// With the feature `rayon`, wide stages use every thread of the current pool. The result is
    /// the same for any number of threads, unless the search is cancelled or runs out of time.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// // Pay 6 with the fewest coins of 1, 3 and 4.
    /// let pay = weighted_rule(|owed: u32| {
    ///     [1, 3, 4].into_iter().filter_map(move |c| Some((owed.checked_sub(c)?, MinPlus::new(1))))
    /// });
    /// let search = pay.tally([6]).optimize(|&owed| owed == 0);
    /// assert_eq!(search.run(&Budget::new())?.to_string(), "2, optimal");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the model is at fault: a solution contradicts the bound, the rule's moves change
    /// from one call to the next, a weight overflows or is NaN, or the search meets a cycle that
    /// gains on every lap. Running out of budget is not an error; see [`Optimized::stopped_by`].
    pub fn run(&self, budget: &Budget) -> Result<Optimized<M::State, W>, ModelError<M::State>> {
        self.run_with(|_| {}, budget)
    }

    /// Like [`run`](Self::run), but calls `report` on this thread with each better solution.
    ///
    /// A solution is reported at the end of the stage that found it. If solutions improve at every
    /// stage of a long, narrow pass, some are skipped, but never the last. To stop at a solution
    /// that is good enough, [cancel](Budget::cancel) the budget.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MaxPlus, weighted_rule};
    ///
    /// // Each year, either spend the income or save to raise it.
    /// let plan = weighted_rule(|(year, saved): (u32, u32)| {
    ///     let choices = [((year + 1, saved), 1 + saved), ((year + 1, saved + 1), 0)];
    ///     choices
    ///         .into_iter()
    ///         .filter(move |_| year < 299)
    ///         .map(|(to, gain)| (to, MaxPlus::new(gain)))
    /// });
    /// let mut gains = Vec::new();
    /// let search = plan.tally([(0, 0)]).optimize(|&(year, _)| year == 299);
    /// search.run_with(|found| gains.extend(found.weight()), &Budget::new())?;
    /// assert!(gains.len() > 1);
    /// assert_eq!(gains.last(), Some(&MaxPlus::new(22_500)));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`run`](Self::run) does.
    #[doc(alias("on_solution", "callback"))]
    pub fn run_with(
        &self,
        mut report: impl FnMut(&Optimized<M::State, W>),
        budget: &Budget,
    ) -> Result<Optimized<M::State, W>, ModelError<M::State>> {
        let model = Closures {
            rule: &*self.tally.rule,
            first_step: self.tally.steps,
            weight: PhantomData,
            accept: &self.accept,
            bound: self.bound.as_ref(),
            dominance: self.dominance.as_ref(),
        };
        let mut starts = Vec::new();
        for (state, &weight) in self.tally.iter() {
            starts.extend(Sum::of(weight)?.map(|cost| (state.clone(), cost)));
        }
        let known = self.known.map_or(Ok(None), Sum::of)?;
        Widening::new(&model, starts, known, &mut report, budget).run(self.width)
    }
}

impl<M: AnyRule<W>, W: Tropical, A, B, K, D> fmt::Debug for Optimizer<M, W, A, B, K, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Optimizer")
            .field("has_bound", &self.bound.is_some())
            .field("has_dominance", &self.dominance.is_some())
            .field("width", &self.width)
            .finish_non_exhaustive()
    }
}
