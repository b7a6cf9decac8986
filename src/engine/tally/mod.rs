//! A stage from states to weights.

mod dense;
mod large;
mod slots;
mod traits;

pub use dense::DenseTally;
pub(super) use slots::Slots;
pub use slots::{ByConversion, ByHash, Indexer};
pub(super) use traits::printed_as_table;
pub use traits::{TallyIntoIter, TallyIter};

use super::rule::absorbing::Absorbing;
use super::rule::any_rule::AnyRule;
use super::rule::timed::Timed;
use super::stage::{Stage, stage_by_steps};
use super::state_map::StateMap;
use super::step::Step;
use super::watch::{Unwatched, Watch};
use crate::budget::{Budget, GaveUp};
use crate::weight::Weight;
use alloc::borrow::Cow;
use alloc::sync::Arc;
use core::borrow::Borrow;
use core::hash::Hash;
use core::mem;

/// The sums of a table of weights that has `iter` and a `context`.
macro_rules! totals {
    ($state:ty) => {
        /// Returns the sum of all the weights: the number of paths, or the cost of the best one.
        ///
        /// ```
        /// use stagewise::{BigUint, Rule, Stage, rule};
        ///
        /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).after(4);
        /// assert_eq!(walks.total(), 16_u32.into());
        /// ```
        pub fn total(&self) -> W {
            $crate::weight::sum(self.iter().map(|(_, weight)| weight), &self.context)
        }

        /// Returns the sum of the weights of the states for which `accept` is true.
        ///
        /// ```
        /// use stagewise::{BigUint, Rule, Stage, rule};
        ///
        /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).after(4);
        /// assert_eq!(walks.total_where(|&x| x > 0), 5_u32.into());
        /// ```
        pub fn total_where(&self, mut accept: impl FnMut(&$state) -> bool) -> W {
            let accepted = self.iter().filter(|(state, _)| accept(state));
            $crate::weight::sum(accepted.map(|(_, weight)| weight), &self.context)
        }

        /// Counts the states whose weight is not zero. This takes a pass over the states.
        ///
        /// ```
        /// use stagewise::{BigUint, Rule, Stage, rule};
        ///
        /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).after(4);
        /// assert_eq!(walks.len(), 5);
        /// ```
        pub fn len(&self) -> usize {
            self.iter().count()
        }

        /// Returns whether every state has the weight zero, which means that no path is left.
        ///
        /// ```
        /// use stagewise::{Rule, Stage, rule};
        ///
        /// let countdown = rule(|n: u8| n.checked_sub(1)).tally::<bool>([3]);
        /// assert!(!countdown.clone().after(3).is_empty() && countdown.after(4).is_empty());
        /// ```
        pub fn is_empty(&self) -> bool {
            self.iter().next().is_none()
        }
    };
}
pub(super) use totals;

/// A table of the weight of all the paths to each state, after some number of steps.
///
/// A tally is a [`Stage`]. Each step makes every move out of every state, and adds up the weights
/// of paths that meet. A step takes time in proportion to those moves, and only the tables before
/// and after it are in memory. A state whose weight is zero is not in the tally.
///
/// Every kind of rule becomes a tally, so every other question starts here too, from the tally's
/// states and step number. The [front page](crate#from-question-to-call) lists the questions.
///
/// ```
/// use stagewise::{Rule, Stage, rule, weight::Checked};
///
/// let coin = rule(|heads: u32| [heads, heads + 1]);
/// let tosses = coin.tally::<Checked<u64>>([0]).after(4);
/// let row: Vec<(u32, u64)> = tosses.iter().map(|(&k, ways)| (k, ways.get().unwrap())).collect();
/// assert_eq!(row, [(0, 1), (1, 4), (2, 6), (3, 4), (4, 1)]);
///
/// // 2^64 paths do not fit, and the total says so.
/// assert!(tosses.after(60).total().get().is_err());
/// ```
#[doc(alias("dp", "forward", "counter", "transfer matrix", "frontier method", "broken profile"))]
pub struct Tally<M: AnyRule<W>, W: Weight> {
    pub(super) moves: Arc<M>,
    pub(super) context: W::Context,
    pub(super) steps: u64,
    pub(super) weights: StateMap<M::State, W>,
    /// Empty between steps, and kept for its capacity.
    spare: StateMap<M::State, W>,
}

impl<M: AnyRule<W>, W: Weight> Tally<M, W> {
    /// Makes a tally at step 0 from any kind of rule, starts that have weights of their own, and the
    /// weights' context, which is `()` for all but [`Residue`](crate::weight::Residue).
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
        let (weights, spare) = Default::default();
        let mut tally = Self { moves: Arc::new(moves), context, steps: 0, weights, spare };
        tally.extend(starts);
        tally
    }

    pub(super) fn of_ones(
        moves: M,
        starts: impl IntoIterator<Item = M::State>,
        context: W::Context,
    ) -> Self {
        let one: W = W::one(&context);
        Self::new(moves, starts.into_iter().map(|state| (state, one.clone())), context)
    }

    pub(super) fn of_parts(
        moves: Arc<M>,
        context: W::Context,
        steps: u64,
        weights: StateMap<M::State, W>,
    ) -> Self {
        Self { moves, context, steps, weights, spare: StateMap::default() }
    }

    /// A tally of the same rule with other weights, `steps` steps later.
    pub(super) fn with_weights(&self, weights: StateMap<M::State, W>, steps: u64) -> Self {
        let (moves, context) = (Arc::clone(&self.moves), self.context.clone());
        Self::of_parts(moves, context, self.steps.saturating_add(steps), weights)
    }

    /// The step that comes next.
    pub(super) fn coming_step(&self) -> Step<'_, M, W> {
        Step::new(&self.moves, self.steps)
    }

    /// The states, as the starts of a search.
    pub(super) fn starts(&self) -> impl Iterator<Item = M::State> {
        self.iter().map(|(state, _)| state.clone())
    }

    /// The same paths under a steady rule, whose states hold the step number.
    pub(super) fn timed(&self) -> Tally<Timed<M>, W> {
        let starts = self.iter().map(|(state, w)| ((state.clone(), self.steps), w.clone()));
        Tally::new(Timed(Arc::clone(&self.moves)), starts, self.context.clone())
    }

    /// Sets the number of the next step, so that a rule which depends on it goes on from there.
    ///
    /// ```
    /// use stagewise::{BigUint, Stage, step_rule};
    ///
    /// let coins = [1, 2, 5, 10];
    /// let subsets = step_rule(|sum: u32, step| [sum, sum + coins[step]]);
    /// let last_two = subsets.tally::<BigUint>([0]).at_step(2).after(2);
    /// assert_eq!((last_two.steps(), last_two.get(&15)), (4, 1_u32.into()));
    /// ```
    #[must_use]
    pub fn at_step(mut self, step: u64) -> Self {
        self.steps = step;
        self
    }

    /// Returns the number of the next step. That is how many steps were taken, if the first was 0.
    ///
    /// ```
    /// use stagewise::{BigUint, Rule, Stage, rule};
    ///
    /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).after(4);
    /// assert_eq!(walks.after(3).steps(), 7);
    /// ```
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Returns the weight of all the paths to `state`, which is zero if there is none.
    ///
    /// ```
    /// use stagewise::{BigUint, Rule, Stage, rule};
    ///
    /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).after(4);
    /// assert_eq!((walks.get(&0), walks.get(&1)), (6_u32.into(), BigUint::ZERO));
    /// ```
    pub fn get<Q: Eq + Hash + ?Sized>(&self, state: &Q) -> W
    where
        M::State: Borrow<Q>,
    {
        self.weights.get(state).cloned().unwrap_or_else(|| W::zero(&self.context))
    }

    totals!(M::State);

    /// Lists the states and their weights, in the order in which the last step first reached them.
    ///
    /// ```
    /// use stagewise::{BigUint, Rule, Stage, rule};
    ///
    /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).after(4);
    /// assert_eq!(walks.iter().max_by_key(|&(_, ways)| ways), Some((&0, &6_u32.into())));
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (&M::State, &W)> {
        self.into_iter()
    }

    /// Drops the states that `keep` refuses. The others keep their weights and their order.
    ///
    /// Call it between steps to prune states that cannot matter any more.
    ///
    /// ```
    /// use stagewise::{BigUint, Rule, Stage, rule};
    ///
    /// let mut walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]);
    /// for left in (0..10).rev() {
    ///     walks.advance();
    ///     walks.retain(|x, _| x.abs() <= left); // The others are too far to get home.
    /// }
    /// assert_eq!(walks.total(), 252_u32.into());
    /// ```
    #[doc(alias("prune", "filter"))]
    pub fn retain(&mut self, mut keep: impl FnMut(&M::State, &W) -> bool) {
        let kept = self.iter().filter(|(state, weight)| keep(state, weight));
        self.weights = kept.map(|(state, weight)| (state.clone(), weight.clone())).collect();
    }

    /// Replaces each state, and adds up the weights of those that become equal.
    ///
    /// To go on under another rule, or with another type of state, pass the tally's entries to
    /// [`Tally::new`].
    ///
    /// ```
    /// use stagewise::{BigUint, Rule, Stage, rule};
    ///
    /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).after(4);
    /// let by_distance = walks.map_states(i32::abs);
    /// assert_eq!(by_distance.to_string(), "4: 2\n2: 8\n0: 6");
    /// ```
    #[must_use]
    pub fn map_states(self, mut map: impl FnMut(M::State) -> M::State) -> Self {
        let mut mapped = self.with_weights(StateMap::default(), 0);
        for (state, weight) in self {
            mapped.weights.add(map(state), Cow::Owned(weight), &mapped.context, &mut Unwatched);
        }
        mapped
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

    /// A function of its own has registers enough for the tables.
    #[inline(never)]
    fn carry_to<G: Watch>(
        &self,
        next: &mut StateMap<M::State, W>,
        watch: &mut G,
    ) -> Result<(), G::Stop> {
        let context = &self.context;
        self.coming_step().carry(
            self.weights.weights(),
            context,
            watch,
            #[inline(always)]
            |state, weight, watch| next.add(state, weight, context, watch),
        )
    }

    fn step<G: Watch>(&mut self, watch: &mut G) -> Result<(), G::Stop> {
        if self.weights.len() >= large::FEWEST_TO_BATCH {
            return watch.within(|budget| self.batched_step(budget));
        }
        let mut next = mem::take(&mut self.spare);
        self.weights.charge(watch);
        self.carry_to(&mut next, watch)?;
        self.spare = mem::replace(&mut self.weights, next);
        self.spare.clear();
        Ok(())
    }
}

impl<M: AnyRule<W>, W: Weight> Stage for Tally<M, W> {
    stage_by_steps!(steps, packed_steps if is_worth_packing);
}
