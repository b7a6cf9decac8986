//! Rules whose moves carry weights.

use super::Tally;
use super::any_rule::{AnyRule, Steady, sealed::Sealed};
use super::fn_rule::closure_wrapper_traits;
use super::step_rule::step_index;
use crate::weight::{Modulus, Residue, Weight};
use alloc::borrow::Cow;
use core::fmt;
use core::hash::Hash;
use core::marker::PhantomData;

/// A rule from a closure that lists each successor with the weight of the move to it.
///
/// ```
/// use stagewise::{Stage, weighted_rule};
///
/// let coin = weighted_rule(|heads: u32| [(heads + 1, 0.75), (heads, 0.25)]);
/// assert_eq!(coin.tally([0]).after(2).get(&1), 0.375);
/// ```
///
/// For a weight of your own that needs a context, pass the rule to [`Tally::new`].
pub fn weighted_rule<S, W, I, F>(successors: F) -> WeightedRule<S, F>
where
    S: Clone + Eq + Hash,
    W: Weight,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S) -> I,
{
    WeightedRule { successors, state: PhantomData }
}

/// A rule whose moves carry weights and depend on the step number, which is 0 for the first move.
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

/// The rule that [`weighted_rule`] makes.
pub struct WeightedRule<S, F> {
    successors: F,
    state: PhantomData<fn(S) -> S>,
}

/// The rule that [`weighted_step_rule`] makes.
pub struct WeightedStepRule<S, F> {
    successors: F,
    state: PhantomData<fn(S) -> S>,
}

impl<S, W, I, F> WeightedRule<S, F>
where
    S: Clone + Eq + Hash,
    W: Weight<Context = ()>,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S) -> I,
{
    /// Weighs the ways to reach each state. Each start has the weight one.
    pub fn tally(self, starts: impl IntoIterator<Item = S>) -> Tally<Self, W> {
        Tally::of_ones(self, starts, ())
    }
}

impl<S, W, I, F> WeightedStepRule<S, F>
where
    S: Clone + Eq + Hash,
    W: Weight<Context = ()>,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S, usize) -> I,
{
    /// Weighs the ways to reach each state. Each start has the weight one.
    pub fn tally(self, starts: impl IntoIterator<Item = S>) -> Tally<Self, W> {
        Tally::of_ones(self, starts, ())
    }
}

impl<S, I, F> WeightedRule<S, F>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = (S, Residue)>,
    F: Fn(S) -> I,
{
    /// Weighs the ways modulo a number. Make each move's weight with this same modulus.
    ///
    /// ```
    /// use stagewise::{Stage, weight::Modulus, weighted_rule};
    ///
    /// let modulus = Modulus::new(1_000)?;
    /// let letters = weighted_rule(|()| [((), modulus.residue(26))]);
    /// assert_eq!(letters.tally_mod([()], modulus).after(3).total().get(), 576);
    /// # Ok::<(), stagewise::weight::ZeroModulus>(())
    /// ```
    pub fn tally_mod(
        self,
        starts: impl IntoIterator<Item = S>,
        modulus: Modulus,
    ) -> Tally<Self, Residue> {
        Tally::of_ones(self, starts, modulus)
    }
}

impl<S, I, F> WeightedStepRule<S, F>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = (S, Residue)>,
    F: Fn(S, usize) -> I,
{
    /// Weighs the ways modulo a number. Make each move's weight with this same modulus.
    pub fn tally_mod(
        self,
        starts: impl IntoIterator<Item = S>,
        modulus: Modulus,
    ) -> Tally<Self, Residue> {
        Tally::of_ones(self, starts, modulus)
    }
}

impl<S, W, I, F> AnyRule<W> for WeightedRule<S, F>
where
    S: Clone + Eq + Hash,
    W: Weight,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S) -> I,
{
    type State = S;

    #[inline]
    fn spread(&self, _: u64, state: &S, weight: &W, cx: &W::Context, emit: impl FnMut(S, Cow<W>)) {
        scale((self.successors)(state.clone()), weight, cx, emit);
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

    #[inline]
    fn spread(&self, at: u64, state: &S, weight: &W, cx: &W::Context, emit: impl FnMut(S, Cow<W>)) {
        scale((self.successors)(state.clone(), step_index(at)), weight, cx, emit);
    }
}

#[inline]
fn scale<S, W: Weight>(
    moves: impl IntoIterator<Item = (S, W)>,
    weight: &W,
    context: &W::Context,
    mut emit: impl FnMut(S, Cow<'_, W>),
) {
    for (next, factor) in moves {
        emit(next, Cow::Owned(weight.times(&factor, context)));
    }
}

impl<S, F> Sealed for WeightedRule<S, F> {}
impl<S, F> Sealed for WeightedStepRule<S, F> {}
impl<S, F> Steady for WeightedRule<S, F> {}

closure_wrapper_traits!(WeightedRule);
closure_wrapper_traits!(WeightedStepRule);
