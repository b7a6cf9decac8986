//! A stage from states to weights.

use super::any_rule::{Absorbing, AnyRule, Steady};
use super::state_map::StateMap;
use super::watch::{Watch, stage_by_steps};
use super::{DenseTally, Path, Stage, best_path, best_path_up_to, jump};
use crate::weight::{Selective, Weight, sum};
use crate::{Budget, GaveUp};
use alloc::borrow::Cow;
use alloc::sync::Arc;
use core::borrow::Borrow;
use core::hash::Hash;
use core::{fmt, mem};

/// The weight of all the ways to each state, after some number of steps.
///
/// It is a [`Stage`]: each step makes every move out of every state and merges equal states. It
/// holds two stages at most and never recurses. A state whose weight is zero is not in the tally.
///
/// ```
/// use stagewise::{Rule, Stage, rule, weight::Checked};
///
/// let coin = rule(|heads: u32| [heads, heads + 1]);
/// let tosses = coin.tally::<Checked<u64>>([0]).after(4);
/// let row: Vec<(u32, u64)> = tosses.iter().map(|(&k, ways)| (k, ways.get().unwrap())).collect();
/// assert_eq!(row, [(0, 1), (1, 4), (2, 6), (3, 4), (4, 1)]);
///
/// // 2^64 ways do not fit, and the total says so.
/// assert!(tosses.after(60).total().get().is_err());
/// ```
pub struct Tally<M: AnyRule<W>, W: Weight> {
    pub(super) moves: Arc<M>,
    pub(super) context: W::Context,
    pub(super) steps: u64,
    pub(super) weights: StateMap<M::State, W>,
    /// Empty between steps, and kept for its capacity.
    spare: StateMap<M::State, W>,
}

impl<M: AnyRule<W>, W: Weight> Tally<M, W> {
    /// A tally at step 0 from any kind of rule, starts with weights, and the weights' context.
    ///
    /// [`Rule::tally`](crate::Rule::tally) is the short way when each start has the weight one.
    ///
    /// ```
    /// use stagewise::{Stage, Tally, weight::Modulus, weighted_rule};
    ///
    /// let modulus = Modulus::new(1_000)?;
    /// let triple = weighted_rule(|()| [((), modulus.residue(3))]);
    /// let tally = Tally::new(triple, [((), modulus.residue(5))], modulus);
    /// assert_eq!(tally.after(6).total().get(), 5 * 729 % 1_000);
    /// # Ok::<(), stagewise::weight::ZeroModulus>(())
    /// ```
    pub fn new(
        moves: M,
        starts: impl IntoIterator<Item = (M::State, W)>,
        context: W::Context,
    ) -> Self {
        let one: W = W::one(&context);
        let mut weights: StateMap<M::State, W> = StateMap::default();
        for (state, weight) in starts {
            // The product brings a weight that was made under another context into this one.
            weights.add(state, Cow::Owned(weight.times(&one, &context)), &context);
        }
        Self { moves: Arc::new(moves), context, steps: 0, weights, spare: StateMap::default() }
    }

    pub(super) fn of_ones(
        moves: M,
        starts: impl IntoIterator<Item = M::State>,
        context: W::Context,
    ) -> Self {
        let one: W = W::one(&context);
        Self::new(moves, starts.into_iter().map(|state| (state, one.clone())), context)
    }

    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The weight of one state: zero, if no way leads to it.
    pub fn get<Q: Eq + Hash + ?Sized>(&self, state: &Q) -> W
    where
        M::State: Borrow<Q>,
    {
        self.weights.get(state).cloned().unwrap_or_else(|| W::zero(&self.context))
    }

    /// The sum of all the weights.
    pub fn total(&self) -> W {
        self.total_where(|_| true)
    }

    /// The sum of the weights of the states that `accept`s.
    pub fn total_where(&self, mut accept: impl FnMut(&M::State) -> bool) -> W {
        sum(self.iter().filter(|(state, _)| accept(state)).map(|(_, w)| w), &self.context)
    }

    /// The states and their weights, in the order in which the last step first reached them.
    pub fn iter(&self) -> impl Iterator<Item = (&M::State, &W)> {
        self.weights.entries().iter().map(|(s, w)| (s, w)).filter(|(_, weight)| !weight.is_zero())
    }

    /// The number of states. It takes a pass over them.
    pub fn len(&self) -> usize {
        self.iter().count()
    }

    /// Whether every way has died out.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// Lets the states that `has_ended` accepts stay put with their weight, for games that end at
    /// different times. Without this, a state with no moves drops out.
    ///
    /// ```
    /// use stagewise::{Stage, weighted_rule};
    ///
    /// // Bet one coin at a time, until you have none or four.
    /// let bet = weighted_rule(|coins: u32| [(coins + 1, 0.5), (coins - 1, 0.5)]);
    /// let games = bet.tally([1]).absorbing(|&coins| coins == 0 || coins == 4).after(200);
    /// assert!((games.get(&4) - 0.25_f64).abs() < 1e-12);
    /// ```
    pub fn absorbing<P: Fn(&M::State) -> bool>(self, has_ended: P) -> Tally<Absorbing<M, P>, W> {
        let Self { moves, context, steps, weights, spare } = self;
        Tally { moves: Arc::new(Absorbing { moves, has_ended }), context, steps, weights, spare }
    }

    /// The same tally in arrays, for states that convert to and from numbers in `0..len`.
    ///
    /// # Errors
    ///
    /// Two arrays of `len` weights do not fit in the budget's memory.
    pub fn dense(self, len: usize, budget: &Budget) -> Result<DenseTally<M, W>, GaveUp>
    where
        M::State: TryInto<usize> + TryFrom<usize>,
    {
        DenseTally::new(self, len, budget)
    }

    /// The tally `steps` steps on, in about log₂(`steps`) products. The states must be finite.
    ///
    /// It explores the states into a graph, then takes the cheapest of plain steps, a power of the
    /// graph's matrix and, for exact and modular counts, the shortest linear recurrence. A
    /// recurrence is checked against every state before it is used, so any modulus is safe. The
    /// weights equal those of [`after`](Stage::after), and the states come in breadth-first order.
    ///
    /// Two kinds of weight can differ. A signed cost may overflow in a part of a way although the
    /// whole fits. And `f64` rounds: where the chances out of each state add up to 1 the total is
    /// kept at 1, but elsewhere the relative error grows to about `steps` × 10⁻¹⁶.
    ///
    /// ```
    /// use stagewise::{Budget, Rule, rule};
    ///
    /// // Strings of 10^18 bits without two ones in a row, modulo 10^9.
    /// let bits = rule(|last: u8| 0..=1 - last).tally_mod([0], 1_000_000_000)?;
    /// assert_eq!(bits.jump(10_u64.pow(18), &Budget::new())?.total().get(), 21_484_376);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The budget ran out: the states have no end, the matrix is too large, or an exact count
    /// would not fit in memory. Each layer of the exploration and each product costs one step.
    pub fn jump(&self, steps: u64, budget: &Budget) -> Result<Self, GaveUp>
    where
        M: Steady,
    {
        Ok(Self {
            moves: Arc::clone(&self.moves),
            context: self.context.clone(),
            steps: self.steps.saturating_add(steps),
            weights: jump::weights_after(self, steps, budget)?,
            spare: StateMap::default(),
        })
    }

    /// The best path of exactly `moves` moves from here to a state that `accept`s, with its
    /// weight, or `None` if there is no such path.
    ///
    /// It keeps every stage. Which of several best paths comes back is unspecified.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_step_rule};
    ///
    /// // The cheapest way down a triangle.
    /// let rows: [&[u32]; 3] = [&[3, 4], &[6, 5, 7], &[4, 1, 8, 3]];
    /// let down = weighted_step_rule(|i: usize, row| [i, i + 1].map(|j| (j, MinPlus::new(rows[row][j]))));
    /// let (path, cost) = down.tally([0]).best_path(3, |_| true, &Budget::new())?.unwrap();
    /// assert_eq!((path.states(), cost), (&[0, 0, 1, 1][..], MinPlus::new(9)));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The budget ran out, or the sum along a way that might be the best overflowed.
    #[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
    pub fn best_path(
        &self,
        moves: u64,
        accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Option<(Path<M::State>, W)>, GaveUp>
    where
        W: Selective,
    {
        best_path::find(self, moves, accept, budget)
    }

    /// The best path of at most `moves` moves from here to a state that `accept`s, with its weight,
    /// or `None` if there is no such path. Which of several is unspecified.
    ///
    /// A stage goes on only from the states whose weight it has just improved, and the search ends
    /// when there are none. So if the states are finite and no loop is a gain, pass `u64::MAX`.
    /// Costs may be negative.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// let flights = [("LHR", "JFK", 900), ("LHR", "KEF", 200), ("KEF", "JFK", 300), ("KEF", "LHR", 150)];
    /// let fly = weighted_rule(|at: &str| {
    ///     flights.iter().filter(move |flight| flight.0 == at).map(|&(_, to, fare)| (to, MinPlus::new(fare)))
    /// });
    /// let (trips, budget) = (fly.tally(["LHR"]), Budget::new());
    /// let (trip, fare) = trips.best_path_up_to(u64::MAX, |&at| at == "JFK", &budget)?.unwrap();
    /// assert_eq!((trip.states(), fare.get()?), (&["LHR", "KEF", "JFK"][..], Some(500)));
    /// assert_eq!(trips.best_path_up_to(1, |&at| at == "JFK", &budget)?.unwrap().1.get()?, Some(900));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The budget ran out, or the sum along a way that might be the best overflowed.
    #[doc(alias("cheapest_path", "bellman_ford"))]
    #[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
    pub fn best_path_up_to(
        &self,
        moves: u64,
        accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Option<(Path<M::State>, W)>, GaveUp>
    where
        M: Steady,
        W: Selective,
    {
        best_path_up_to::find(self, moves, accept, budget)
    }

    fn step<B: Watch>(&mut self, watch: B) -> Result<(), B::Stop> {
        let bytes_each: usize = 2 * StateMap::<M::State, W>::ENTRY_BYTES;
        let mut next: StateMap<M::State, W> = mem::take(&mut self.spare);
        let context: &W::Context = &self.context;
        for (expanded, (state, weight)) in self.weights.entries().iter().enumerate() {
            watch.poll(expanded, next.len(), bytes_each)?;
            if !weight.is_zero() {
                self.moves.spread(self.steps, state, weight, context, |state, weight| {
                    next.add(state, weight, context);
                });
            }
        }
        watch.allow(next.len(), bytes_each)?;
        watch.allow_weights(next.entries().iter().map(|(_, weight)| weight))?;
        self.spare = mem::replace(&mut self.weights, next);
        self.spare.clear();
        self.steps = self.steps.saturating_add(1);
        Ok(())
    }
}

impl<M: AnyRule<W>, W: Weight> Stage for Tally<M, W> {
    stage_by_steps!();
}

impl<M: AnyRule<W>, W: Weight> Clone for Tally<M, W> {
    fn clone(&self) -> Self {
        Self {
            moves: Arc::clone(&self.moves),
            context: self.context.clone(),
            steps: self.steps,
            weights: self.weights.clone(),
            spare: StateMap::default(),
        }
    }
}

/// Tallies are equal when they give each state the same weight, whatever their step numbers.
///
/// Only steady moves have this, for only there do equal tallies have equal futures, which
/// [`Stage::cycle`] and [`Stage::fixed_point`] rely on.
impl<M: AnyRule<W> + Steady, W: Weight + PartialEq> PartialEq for Tally<M, W> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self.iter().all(|(state, weight)| other.weights.get(state) == Some(weight))
    }
}

impl<M: AnyRule<W, State: fmt::Debug>, W: Weight + fmt::Debug> fmt::Debug for Tally<M, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
