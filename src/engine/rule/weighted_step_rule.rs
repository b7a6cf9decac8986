//! Rules whose moves carry weights and depend on the step number.

use super::any_rule::{AnyRule, sealed::Sealed, zip_moves};
use super::fn_rule::closure_wrapper_traits;
use super::step_rule::step_index;
use crate::engine::tally::Tally;
use crate::weight::{Modulus, Residue, Weight};
use core::hash::Hash;
use core::marker::PhantomData;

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
pub fn weighted_step_rule<S, W, I, F>(successors: F) -> WeightedStepRule<S, F>
where
    S: Clone + Eq + Hash,
    W: Weight,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S, usize) -> I,
{
    WeightedStepRule { successors, state: PhantomData }
}

/// The rule that [`weighted_step_rule`] makes.
pub struct WeightedStepRule<S, F> {
    successors: F,
    state: PhantomData<fn(S) -> S>,
}

closure_wrapper_traits!(WeightedStepRule);

impl<S, W, I, F> WeightedStepRule<S, F>
where
    S: Clone + Eq + Hash,
    W: Weight<Context = ()>,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S, usize) -> I,
{
    /// Starts a tally of the total weight of the paths to each state. Each start has weight one.
    ///
    /// ```
    /// use stagewise::{Stage, weighted_step_rule};
    ///
    /// let bias = [0.5, 0.25];
    /// let coins =
    ///     weighted_step_rule(|heads: u32, n| [(heads + 1, bias[n]), (heads, 1.0 - bias[n])]);
    /// assert_eq!(coins.tally([0]).after(2).get(&1), 0.5);
    /// ```
    pub fn tally(self, starts: impl IntoIterator<Item = S>) -> Tally<Self, W> {
        Tally::of_ones(self, starts, ())
    }
}

impl<S, I, F> WeightedStepRule<S, F>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = (S, Residue)>,
    F: Fn(S, usize) -> I,
{
    /// Starts a tally whose weights are remainders. The moves' weights must come from the same
    /// `modulus`.
    ///
    /// ```
    /// use stagewise::{Stage, weight::Modulus, weighted_step_rule};
    ///
    /// // 10! modulo 1,000.
    /// let modulus = Modulus::new(1_000)?;
    /// let factors = weighted_step_rule(|(), step| [((), modulus.residue(step as u64 + 1))]);
    /// assert_eq!(factors.tally_mod([()], modulus).after(10).total().get(), 800);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tally_mod(
        self,
        starts: impl IntoIterator<Item = S>,
        modulus: Modulus,
    ) -> Tally<Self, Residue> {
        Tally::of_ones(self, starts, modulus)
    }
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
    /// If the weight needs a context, as a [`Residue`] does, pass [`WeightedStepped`] to
    /// [`Tally::new`] instead.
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

impl<S, W, I, F> WeightedStepMoves for WeightedStepRule<S, F>
where
    S: Clone + Eq + Hash,
    W: Weight,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S, usize) -> I,
{
    type State = S;
    type Weight = W;

    #[inline]
    fn successors(&self, state: &S, step: usize, mut emit: impl FnMut(S, W)) {
        for (next, weight) in (self.successors)(state.clone(), step) {
            emit(next, weight);
        }
    }
}

/// The wrapper in which a [`Tally`] holds a rule that implements [`WeightedStepMoves`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WeightedStepped<R>(pub R);

impl<R: WeightedStepMoves> AnyRule<R::Weight> for WeightedStepped<R> {
    type State = R::State;
    const IS_STEADY: bool = false;

    #[inline]
    fn spread(
        &self,
        step: u64,
        state: &R::State,
        mut emit: impl FnMut(R::State, Option<R::Weight>),
    ) {
        self.0.successors(state, step_index(step), |next, weight| emit(next, Some(weight)));
    }
}

impl<S, W, I, F> AnyRule<W> for WeightedStepRule<S, F>
where
    S: Clone + Eq + Hash,
    W: Weight,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S, usize) -> I,
{
    type State = S;
    const IS_STEADY: bool = false;

    #[inline]
    fn spread(&self, step: u64, state: &S, emit: impl FnMut(S, Option<W>)) {
        WeightedStepped(self).spread(step, state, emit);
    }

    #[inline]
    fn spread_beside<T>(
        &self,
        step: u64,
        state: &S,
        partners: impl ExactSizeIterator<Item = T>,
        emit: impl FnMut(S, Option<W>, T),
    ) -> bool {
        zip_moves((self.successors)(state.clone(), step_index(step)).into_iter(), partners, emit)
    }
}

impl<R> Sealed for WeightedStepped<R> {}
impl<S, F> Sealed for WeightedStepRule<S, F> {}
