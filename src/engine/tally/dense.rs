//! A tally in arrays.

use super::slots::{ByConversion, Indexer, Slots};
use super::traits::printed_as_table;
use super::{Tally, totals};
use crate::budget::{Budget, GaveUp};
use crate::engine::coordinates::{ByCoordinates, Coordinates};
use crate::engine::rule::any_rule::{AnyRule, Steady};
use crate::engine::stage::{Stage, stage_by_steps};
use crate::engine::step::Step;
use crate::engine::watch::{Unwatched, Watch};
use crate::weight::Weight;
use alloc::borrow::Cow;
use alloc::sync::Arc;
use core::mem;

/// A [`Tally`] that indexes arrays where the other hashes, made by [`Tally::dense`],
/// [`Tally::dense_grid`] or [`Tally::dense_by`].
///
/// Each step visits all of `0..len`, so this pays when a good share of those states is in use. A
/// state outside the range is no error: it goes to a hash table on the side. For the questions
/// that a dense tally does not answer itself, call [`to_hashed`](Self::to_hashed).
///
/// ```
/// use stagewise::{BigUint, Budget, Rule, Stage, rule};
///
/// // Rolls of 30 dice, by their sum modulo 7.
/// let dice = rule(|sum: u8| (1..=6).map(move |face| (sum + face) % 7));
/// let dense = dice.tally::<BigUint>([0]).dense(7, &Budget::new())?.after(30);
/// assert_eq!(dense.get(&0), dice.tally::<BigUint>([0]).after(30).get(&0));
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
pub struct DenseTally<M: AnyRule<W>, W: Weight, X = ByConversion> {
    pub(crate) moves: Arc<M>,
    pub(crate) context: W::Context,
    pub(crate) indexer: Arc<X>,
    steps: u64,
    pub(crate) weights: Slots<M::State, W>,
    spare: Slots<M::State, W>,
}

impl<M: AnyRule<W>, W: Weight> Tally<M, W> {
    /// Moves the tally into arrays, for states that are numbers in `0..len`. Use it when many of those
    /// numbers are states, since indexing is several times as fast as hashing.
    ///
    /// A state is an integer, or any type that converts to a `usize` and back to itself.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, Stage, rule};
    ///
    /// let coin = rule(|heads: usize| [heads, heads + 1]).tally::<BigUint>([0]);
    /// let tosses = coin.dense(5, &Budget::new())?.after(4);
    /// assert_eq!(tosses.get(&2), 6_u32.into());
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Two arrays of `len` weights do not fit in the budget's memory.
    pub fn dense(self, len: usize, budget: &Budget) -> Result<DenseTally<M, W>, GaveUp>
    where
        M::State: TryInto<usize> + TryFrom<usize>,
    {
        DenseTally::new(self, len, ByConversion, budget)
    }

    /// Moves the tally into arrays, for states such as `(row, column)` whose parts are each below one
    /// of the `sides`. The cells are in the order of the tuples, so the last part changes fastest.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, rule};
    ///
    /// // Ways through a town of 4 by 6 crossings, going only down or right.
    /// let budget = Budget::new();
    /// let walk = rule(|(y, x): (u8, u8)| [(y + 1, x), (y, x + 1)].into_iter().filter(|&(y, x)| y < 4 && x < 6));
    /// let ways = walk.tally::<BigUint>([(0, 0)]).dense_grid([4, 6], &budget)?.sweep(&budget)?;
    /// assert_eq!(ways.get(&(3, 5)), 56_u32.into());
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Two arrays with a weight for each cell do not fit in the budget's memory.
    #[doc(alias("table", "2d"))]
    pub fn dense_grid<const N: usize>(
        self,
        sides: [usize; N],
        budget: &Budget,
    ) -> Result<DenseTally<M, W, ByCoordinates<N>>, GaveUp>
    where
        M::State: Coordinates<N>,
    {
        let grid = ByCoordinates::new(sides);
        DenseTally::new(self, grid.cells(), grid, budget)
    }

    /// Moves the tally into arrays, for any states that `index` gives numbers in `0..len`.
    ///
    /// Each slot holds its state as well as its weight. A poor `index` costs time, but cannot make
    /// a result wrong: a state whose number is too large, or is taken, goes to a hash table.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, Stage, rule};
    ///
    /// let walk = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]);
    /// let walks = walk.dense_by(13, |&x| (x + 6) as usize, &Budget::new())?.after(6);
    /// assert_eq!(walks.get(&-2), 15_u32.into());
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Two arrays of `len` states and weights do not fit in the budget's memory.
    pub fn dense_by<F: Fn(&M::State) -> usize>(
        self,
        len: usize,
        index: F,
        budget: &Budget,
    ) -> Result<DenseTally<M, W, F>, GaveUp> {
        DenseTally::new(self, len, index, budget)
    }
}

impl<M: AnyRule<W>, W: Weight, X: Indexer<M::State>> DenseTally<M, W, X> {
    fn new(tally: Tally<M, W>, len: usize, indexer: X, budget: &Budget) -> Result<Self, GaveUp> {
        budget.hold(len, 2 * Slots::<M::State, W>::bytes_each::<X>())?;
        let (mut weights, spare) =
            (Slots::reserved::<X>(len, budget)?, Slots::reserved::<X>(len, budget)?);
        let Tally { moves, context, steps, weights: starts, .. } = tally;
        weights.start_from(&starts, len, &indexer, &context);
        Ok(Self { moves, context, indexer: Arc::new(indexer), steps, weights, spare })
    }

    /// Returns the number of the next step, as [`Tally::steps`] does.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Returns the weight of all the paths to `state`, which is zero if there is none.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, Stage, rule};
    ///
    /// let coin = rule(|heads: usize| [heads, heads + 1]).tally::<BigUint>([0]);
    /// let tosses = coin.dense(5, &Budget::new())?.after(4);
    /// assert_eq!((tosses.get(&1), tosses.get(&9)), (4_u32.into(), BigUint::ZERO));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    pub fn get(&self, state: &M::State) -> W {
        self.weights.get(&*self.indexer, state).cloned().unwrap_or_else(|| W::zero(&self.context))
    }

    totals!(M::State);

    /// Lists the states and their weights: those in `0..len` in ascending order, then any others.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, Stage, rule};
    ///
    /// let coin = rule(|heads: usize| [heads, heads + 1]).tally::<BigUint>([0]);
    /// let tosses = coin.dense(5, &Budget::new())?.after(4);
    /// assert!(tosses.iter().map(|(heads, _)| heads).eq(0..5));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (M::State, &W)> {
        self.weights.iter(&*self.indexer)
    }

    /// Drops the states that `keep` refuses, as [`Tally::retain`] does.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, Stage, rule};
    ///
    /// let coin = rule(|heads: usize| [heads, heads + 1]).tally::<BigUint>([0]);
    /// let mut tosses = coin.dense(5, &Budget::new())?.after(4);
    /// tosses.retain(|&heads, _| heads >= 3);
    /// assert_eq!(tosses.total(), 5_u32.into());
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    pub fn retain(&mut self, mut keep: impl FnMut(&M::State, &W) -> bool) {
        self.refill(|state, weight| keep(&state, weight).then_some(state));
    }

    /// Replaces each state and merges those that become equal, as [`Tally::map_states`] does.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, Stage, rule};
    ///
    /// let coin = rule(|heads: usize| [heads, heads + 1]).tally::<BigUint>([0]);
    /// let tosses = coin.dense(5, &Budget::new())?.after(4);
    /// assert_eq!(tosses.map_states(|heads| heads % 2).to_string(), "0: 8\n1: 8");
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[must_use]
    pub fn map_states(mut self, mut map: impl FnMut(M::State) -> M::State) -> Self {
        self.refill(|state, _| Some(map(state)));
        self
    }

    /// Copies the states, weights and step number to a hashed tally, which answers every question.
    ///
    /// ```
    /// use stagewise::{Budget, Rule, Stage, rule, weight::Mod};
    ///
    /// let budget = Budget::new();
    /// let dense = rule(|last: u8| 0..=1 - last).tally::<Mod<1_000>>([0]).dense(2, &budget)?;
    /// assert_eq!(dense.after(5).to_hashed().jump(5, &budget)?.total().get(), 144);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    pub fn to_hashed(&self) -> Tally<M, W> {
        let weights = self.iter().map(|(state, weight)| (state, weight.clone())).collect();
        Tally::of_parts(Arc::clone(&self.moves), self.context.clone(), self.steps, weights)
    }

    fn clear_spare(&mut self) {
        self.spare.clear(self.weights.weights.len(), self.weights.states.first(), &self.context);
    }

    fn refill(&mut self, mut change: impl FnMut(M::State, &W) -> Option<M::State>) {
        self.clear_spare();
        {
            let mut add = self.spare.adder(&*self.indexer, &self.context);
            for (state, weight) in self.weights.iter(&*self.indexer) {
                if let Some(state) = change(state, weight) {
                    add(state, Cow::Borrowed(weight), &mut Unwatched);
                }
            }
        }
        mem::swap(&mut self.weights, &mut self.spare);
    }

    fn step<G: Watch>(&mut self, watch: &mut G) -> Result<(), G::Stop> {
        self.clear_spare();
        let (now, context) = (&self.weights, &self.context);
        watch.charge(0, 2 * now.weights.len() * Slots::<M::State, W>::bytes_each::<X>());
        watch.charge_weights(now.weights.iter());
        now.outside.charge(watch);
        let step = Step::new(&*self.moves, self.steps);
        now.carry_to(&mut self.spare, step, &*self.indexer, context, watch)?;
        mem::swap(&mut self.weights, &mut self.spare);
        Ok(())
    }
}

impl<M: AnyRule<W>, W: Weight, X: Indexer<M::State>> Stage for DenseTally<M, W, X> {
    stage_by_steps!(steps);
}

impl<M: AnyRule<W>, W: Weight, X> Clone for DenseTally<M, W, X> {
    fn clone(&self) -> Self {
        Self {
            moves: Arc::clone(&self.moves),
            context: self.context.clone(),
            indexer: Arc::clone(&self.indexer),
            steps: self.steps,
            weights: self.weights.clone(),
            spare: self.spare.clone(),
        }
    }
}

/// Dense tallies are equal when [`Tally`]s of the same weights would be.
impl<M: AnyRule<W> + Steady, W: Weight + PartialEq, X: Indexer<M::State>> PartialEq
    for DenseTally<M, W, X>
{
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self.iter().all(|(state, w)| other.weights.get(&*other.indexer, &state) == Some(w))
    }
}

impl<M: AnyRule<W> + Steady, W: Weight + Eq, X: Indexer<M::State>> Eq for DenseTally<M, W, X> {}

/// The states and their weights, in the order of [`DenseTally::iter`].
impl<M: AnyRule<W>, W: Weight, X: Indexer<M::State>> IntoIterator for DenseTally<M, W, X> {
    type Item = (M::State, W);
    type IntoIter = super::TallyIntoIter<M::State, W>;

    fn into_iter(self) -> Self::IntoIter {
        self.to_hashed().into_iter()
    }
}

printed_as_table!([M: AnyRule<W>, W: Weight, X: Indexer<M::State>] DenseTally<M, W, X>, M::State);
