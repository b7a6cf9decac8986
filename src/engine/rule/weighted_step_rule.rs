//! Rules whose moves carry weights and depend on the step number.

use super::fn_rule::{FromFn, emit_weighted};
use super::step_rule::step_index;
use crate::engine::count::Tally;
use crate::engine::moves::{AnyRule, Sealed};
use crate::weight::{Modulus, Residue, Weight, ZeroModulus};
use core::hash::Hash;

/// Makes a rule whose moves carry weights and depend on the step number, which is 0 for the first
/// move.
///
/// Use it when each step reads the next item or observation, as in a knapsack or a hidden Markov
/// model.
///
/// ```
/// use stagewise::{Stage, weight::MaxPlus, weighted_step_rule};
///
/// // Rob houses, but never two in a row.
/// let cash = [2, 7, 9, 3, 1];
/// let rob = weighted_step_rule(|robbed_last: bool, house| {
///     let rob = (!robbed_last).then(|| (true, MaxPlus::new(cash[house])));
///     [(false, MaxPlus::new(0))].into_iter().chain(rob)
/// });
/// assert_eq!(rob.tally([false]).after(5).total(), MaxPlus::new(12));
/// ```
pub fn weighted_step_rule<S, W, I, F>(successors: F) -> WeightedStepped<FromFn<S, F>>
where
    S: Clone + Eq + Hash,
    W: Weight,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S, usize) -> I,
{
    WeightedStepped(FromFn::new(successors))
}

/// A rule whose moves carry weights and depend on the step number.
///
/// [`weighted_step_rule`] makes one from a closure. Implement the trait yourself if you want to
/// name the type, or if your states are too large to clone for each call.
///
/// ```
/// use stagewise::{Stage, WeightedStepMoves};
///
/// /// Coins with these chances of heads, tossed in turn.
/// struct Coins(Vec<f64>);
///
/// impl WeightedStepMoves for Coins {
///     type State = u32;
///     type Weight = f64;
///
///     fn successors(&self, &heads: &u32, toss: usize, mut emit: impl FnMut(u32, f64)) {
///         emit(heads + 1, self.0[toss]);
///         emit(heads, 1.0 - self.0[toss]);
///     }
/// }
///
/// assert_eq!(Coins(vec![0.5, 0.25]).tally([0]).after(2).get(&2), 0.125);
/// ```
pub trait WeightedStepMoves: Sized {
    /// What the moves lead from and to. Equal states are merged.
    type State: Clone + Eq + Hash;

    /// What each move carries.
    type Weight: Weight;

    /// Calls `emit` once for each move out of `state` at this `step`, with its successor and its
    /// weight.
    ///
    /// The moves must be finite, and the same each time that they are asked for.
    fn successors(
        &self,
        state: &Self::State,
        step: usize,
        emit: impl FnMut(Self::State, Self::Weight),
    );

    /// Starts a tally of the total weight of the paths to each state. Each start has weight one.
    ///
    /// To count modulo a number, call [`WeightedStepped::tally_mod`].
    fn tally(
        self,
        starts: impl IntoIterator<Item = Self::State>,
    ) -> Tally<WeightedStepped<Self>, Self::Weight>
    where
        Self::Weight: Weight<Context = ()>,
    {
        Tally::of_ones(WeightedStepped(self), starts, ())
    }
}

impl<R: WeightedStepMoves> WeightedStepMoves for &R {
    type State = R::State;
    type Weight = R::Weight;

    #[inline]
    fn successors(&self, state: &R::State, step: usize, emit: impl FnMut(R::State, R::Weight)) {
        R::successors(self, state, step, emit);
    }
}

impl<S, W, I, F> WeightedStepMoves for FromFn<S, F>
where
    S: Clone + Eq + Hash,
    W: Weight,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S, usize) -> I,
{
    type State = S;
    type Weight = W;

    #[inline(always)]
    fn successors(&self, state: &S, step: usize, emit: impl FnMut(S, W)) {
        emit_weighted((self.successors)(state.clone(), step), emit);
    }
}

/// A rule that implements [`WeightedStepMoves`], as a [`Tally`] holds it and as [`weighted_step_rule`] makes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WeightedStepped<R>(pub R);

impl<R: WeightedStepMoves> WeightedStepped<R> {
    /// Starts a tally of the total weight of the paths to each state. Each start has weight one.
    pub fn tally(self, starts: impl IntoIterator<Item = R::State>) -> Tally<Self, R::Weight>
    where
        R::Weight: Weight<Context = ()>,
    {
        Tally::of_ones(self, starts, ())
    }
}

impl<R: WeightedStepMoves<Weight = Residue>> WeightedStepped<R> {
    /// Like [`tally`](Self::tally), but counts modulo a number that is chosen at run time.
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
}

impl<R: WeightedStepMoves> WeightedStepMoves for WeightedStepped<R> {
    type State = R::State;
    type Weight = R::Weight;

    #[inline(always)]
    fn successors(&self, state: &R::State, step: usize, emit: impl FnMut(R::State, R::Weight)) {
        self.0.successors(state, step, emit);
    }
}

impl<R: WeightedStepMoves> AnyRule<R::Weight> for WeightedStepped<R> {
    type State = R::State;
    const IS_STEADY: bool = false;

    #[inline(always)]
    fn spread(
        &self,
        step: u64,
        state: &R::State,
        mut emit: impl FnMut(R::State, Option<R::Weight>),
    ) {
        self.0.successors(
            state,
            step_index(step),
            #[inline(always)]
            |next, weight| emit(next, Some(weight)),
        );
    }
}

impl<R> Sealed for WeightedStepped<R> {}
