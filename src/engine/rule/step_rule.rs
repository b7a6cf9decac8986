//! Rules whose moves depend on the step number.

use super::fn_rule::{FromFn, emit_each};
use crate::budget::{Budget, GaveUp};
use crate::engine::count::Tally;
use crate::engine::moves::{AnyRule, Origin, Sealed};
use crate::engine::paths::Paths;
use crate::weight::{Modulus, Residue, Weight, ZeroModulus};
use core::hash::Hash;

/// Makes a rule from a closure of the state and the step number, which is 0 for the first move.
///
/// Use it when each step deals with the next item of a list.
///
/// ```
/// use stagewise::{BigUint, Stage, step_rule};
///
/// // Subsets of the coins, by their sum.
/// let coins = [1, 2, 3, 4, 5];
/// let subsets = step_rule(|sum: u32, step| [sum, sum + coins[step]]);
/// assert_eq!(subsets.tally::<BigUint>([0]).after(5).get(&7), 3_u32.into());
/// ```
///
/// The step is a `usize`, so that you can index with it. On a 32-bit target it stops rising at
/// `usize::MAX`.
pub fn step_rule<S, I, F>(successors: F) -> Stepped<FromFn<S, F>>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
    F: Fn(S, usize) -> I,
{
    Stepped(FromFn::new(successors))
}

impl<R: StepMoves> Stepped<R> {
    /// Starts a count of the paths to each state, as [`Rule::tally`](crate::Rule::tally) does.
    ///
    /// ```
    /// use stagewise::{BigUint, Stage, step_rule};
    ///
    /// // Throw a four-sided die and then a six-sided one.
    /// let dice = step_rule(|sum: u32, step| sum + 1..=sum + [4, 6][step]);
    /// assert_eq!(dice.tally::<BigUint>([0]).after(2).get(&7), 4_u32.into());
    /// ```
    pub fn tally<W: Weight<Context = ()>>(
        self,
        starts: impl IntoIterator<Item = R::State>,
    ) -> Tally<Self, W> {
        Tally::of_ones(self, starts, ())
    }

    /// Like [`tally`](Self::tally), but counts modulo a number that is chosen at run time.
    ///
    /// ```
    /// use stagewise::{Stage, step_rule};
    ///
    /// // There is one more choice at each step, so the total is 10!.
    /// let orders = step_rule(|(), step| vec![(); step + 1]);
    /// assert_eq!(orders.tally_mod([()], 1_000)?.after(10).total().get(), 800);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the modulus is 0.
    pub fn tally_mod(
        self,
        starts: impl IntoIterator<Item = R::State>,
        modulus: u64,
    ) -> Result<Tally<Self, Residue>, ZeroModulus> {
        Ok(Tally::of_ones(self, starts, Modulus::new(modulus)?))
    }

    /// Finds all the paths of a given length, as [`Rule::paths`](crate::Rule::paths) does.
    ///
    /// ```
    /// use stagewise::{Budget, step_rule};
    ///
    /// // The subsets of these coins that make 7. Choice 1 takes a coin.
    /// let coins = [1, 2, 4, 5];
    /// let subsets = step_rule(|sum: u32, step| [sum, sum + coins[step]]);
    /// let sevens = subsets.paths([0], 4, |&sum| sum == 7, &Budget::new())?;
    /// assert_eq!(sevens.unrank(0).unwrap().choices(), [0, 1, 0, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out. Each of the `moves` costs one step.
    pub fn paths(
        self,
        starts: impl IntoIterator<Item = R::State>,
        moves: u64,
        accept: impl FnMut(&R::State) -> bool,
        budget: &Budget,
    ) -> Result<Paths<R::State>, GaveUp> {
        let mut gauge = budget.gauge();
        Paths::of_length(&Origin::plain(self, starts, &mut gauge)?, moves, accept, gauge)
    }
}

pub(super) fn step_index(step: u64) -> usize {
    usize::try_from(step).unwrap_or(usize::MAX)
}

/// A rule whose moves depend on the step number.
///
/// [`step_rule`] makes one from a closure. Implement the trait yourself if you want to name the
/// type, or if your states are too large to clone for each call.
///
/// ```
/// use stagewise::{BigUint, Stage, StepMoves};
///
/// /// Subsets of these coins, by their sum.
/// struct Subsets(Vec<u32>);
///
/// impl StepMoves for Subsets {
///     type State = u32;
///
///     fn successors(&self, &sum: &u32, coin: usize, mut emit: impl FnMut(u32)) {
///         emit(sum);
///         emit(sum + self.0[coin]);
///     }
/// }
///
/// let sums = Subsets(vec![1, 2, 3, 4, 5]).tally::<BigUint>([0]).after(5);
/// assert_eq!(sums.get(&7), 3_u32.into());
/// ```
pub trait StepMoves: Sized {
    /// What the moves lead from and to. Equal states are merged.
    type State: Clone + Eq + Hash;

    /// Calls `emit` once for each move out of `state` at this `step`.
    ///
    /// The moves must be finite, and the same each time that they are asked for.
    fn successors(&self, state: &Self::State, step: usize, emit: impl FnMut(Self::State));

    /// Counts the ways to reach each state, as [`Rule::tally`](crate::Rule::tally) does.
    ///
    /// To count modulo a number, call [`Stepped::tally_mod`].
    fn tally<W: Weight<Context = ()>>(
        self,
        starts: impl IntoIterator<Item = Self::State>,
    ) -> Tally<Stepped<Self>, W> {
        Tally::of_ones(Stepped(self), starts, ())
    }
}

impl<R: StepMoves> StepMoves for &R {
    type State = R::State;

    #[inline]
    fn successors(&self, state: &R::State, step: usize, emit: impl FnMut(R::State)) {
        R::successors(self, state, step, emit);
    }
}

impl<S, I, F> StepMoves for FromFn<S, F>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
    F: Fn(S, usize) -> I,
{
    type State = S;

    #[inline(always)]
    fn successors(&self, state: &S, step: usize, emit: impl FnMut(S)) {
        emit_each((self.successors)(state.clone(), step), emit);
    }
}

/// A rule that implements [`StepMoves`], as a [`Tally`] holds it and as [`step_rule`] makes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stepped<R>(pub R);

impl<R: StepMoves, W: Weight> AnyRule<W> for Stepped<R> {
    type State = R::State;
    const IS_STEADY: bool = false;
    const HAS_WEIGHTS: bool = false;

    #[inline(always)]
    fn spread(&self, step: u64, state: &R::State, mut emit: impl FnMut(R::State, Option<W>)) {
        self.0.successors(
            state,
            step_index(step),
            #[inline(always)]
            |next| emit(next, None),
        );
    }
}

impl<R: StepMoves> StepMoves for Stepped<R> {
    type State = R::State;

    #[inline(always)]
    fn successors(&self, state: &R::State, step: usize, emit: impl FnMut(R::State)) {
        self.0.successors(state, step, emit);
    }
}

impl<R> Sealed for Stepped<R> {}
