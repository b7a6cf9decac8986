//! Rules whose moves carry weights.

use super::fn_rule::{FromFn, emit_weighted};
use crate::engine::count::Tally;
use crate::engine::moves::{AnyRule, Sealed, Steady};
use crate::weight::{Modulus, Residue, Weight, ZeroModulus};
use core::hash::Hash;

/// Makes a rule from a closure that lists each successor with the weight of the move to it.
///
/// A weight is a probability, a cost or any other [`Weight`]. Weights multiply along a path, and
/// add up over the paths to a state.
///
/// ```
/// use stagewise::{Stage, weighted_rule};
///
/// let coin = weighted_rule(|heads: u32| [(heads + 1, 0.75), (heads, 0.25)]);
/// assert_eq!(coin.tally([0]).after(2).get(&1), 0.375);
/// ```
///
/// If your weight needs a context, pass the rule to [`Tally::new`].
pub fn weighted_rule<S, W, I, F>(successors: F) -> Weighted<FromFn<S, F>>
where
    S: Clone + Eq + Hash,
    W: Weight,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S) -> I,
{
    Weighted(FromFn::new(successors))
}

/// Moves that carry weights, as a type of your own.
///
/// Implement it to name a weighted rule, or to look at a large state without a clone. A tally of
/// it has the type `Tally<Weighted<YourRule>, YourWeight>`, which a struct can hold.
///
/// ```
/// use stagewise::{Stage, Tally, WeightedMoves, engine::Weighted, weight::MinPlus};
///
/// struct Roads(Vec<Vec<(usize, u32)>>);
///
/// impl WeightedMoves for Roads {
///     type State = usize;
///     type Weight = MinPlus<u32>;
///
///     fn successors(&self, &town: &usize, mut emit: impl FnMut(usize, MinPlus<u32>)) {
///         for &(next, miles) in &self.0[town] {
///             emit(next, MinPlus::new(miles));
///         }
///     }
/// }
///
/// let roads = Roads(vec![vec![(1, 5), (0, 1)], vec![(0, 2)]]);
/// let trips: Tally<Weighted<Roads>, MinPlus<u32>> = roads.tally([0]);
/// assert_eq!(trips.after(2).get(&1), MinPlus::new(6));
/// ```
///
/// The rule of [`weighted_rule`] implements it too, so a function can return one:
///
/// ```
/// use stagewise::{Stage, WeightedMoves, weighted_rule};
///
/// fn coin(bias: f64) -> impl WeightedMoves<State = u32, Weight = f64> {
///     weighted_rule(move |heads| [(heads + 1, bias), (heads, 1.0 - bias)])
/// }
///
/// assert_eq!(coin(0.25).tally([0]).after(2).get(&0), 0.5625);
/// ```
pub trait WeightedMoves: Sized {
    /// What the moves lead from and to. Equal states are merged.
    type State: Clone + Eq + Hash;

    /// What each move carries.
    type Weight: Weight;

    /// Calls `emit` once for each move out of `state`, with its successor and its weight.
    ///
    /// The moves must be finite, and the same each time that they are asked for.
    fn successors(&self, state: &Self::State, emit: impl FnMut(Self::State, Self::Weight));

    /// Starts a tally of the total weight of the paths to each state. Each start has weight one.
    ///
    /// To count modulo a number, call [`Weighted::tally_mod`].
    fn tally(
        self,
        starts: impl IntoIterator<Item = Self::State>,
    ) -> Tally<Weighted<Self>, Self::Weight>
    where
        Self::Weight: Weight<Context = ()>,
    {
        Tally::of_ones(Weighted(self), starts, ())
    }
}

impl<R: WeightedMoves> WeightedMoves for &R {
    type State = R::State;
    type Weight = R::Weight;

    #[inline]
    fn successors(&self, state: &R::State, emit: impl FnMut(R::State, R::Weight)) {
        R::successors(self, state, emit);
    }
}

impl<S, W, I, F> WeightedMoves for FromFn<S, F>
where
    S: Clone + Eq + Hash,
    W: Weight,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S) -> I,
{
    type State = S;
    type Weight = W;

    #[inline(always)]
    fn successors(&self, state: &S, emit: impl FnMut(S, W)) {
        emit_weighted((self.successors)(state.clone()), emit);
    }
}

/// A rule that implements [`WeightedMoves`], as a [`Tally`] holds it and as [`weighted_rule`] makes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Weighted<R>(pub R);

impl<R: WeightedMoves> Weighted<R> {
    /// Starts a tally of the total weight of the paths to each state. Each start has weight one.
    pub fn tally(self, starts: impl IntoIterator<Item = R::State>) -> Tally<Self, R::Weight>
    where
        R::Weight: Weight<Context = ()>,
    {
        Tally::of_ones(self, starts, ())
    }
}

impl<R: WeightedMoves<Weight = Residue>> Weighted<R> {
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

impl<R: WeightedMoves> WeightedMoves for Weighted<R> {
    type State = R::State;
    type Weight = R::Weight;

    #[inline(always)]
    fn successors(&self, state: &R::State, emit: impl FnMut(R::State, R::Weight)) {
        self.0.successors(state, emit);
    }
}

impl<R: WeightedMoves> AnyRule<R::Weight> for Weighted<R> {
    type State = R::State;
    const IS_STEADY: bool = true;

    #[inline(always)]
    fn spread(&self, _: u64, state: &R::State, mut emit: impl FnMut(R::State, Option<R::Weight>)) {
        self.0.successors(
            state,
            #[inline(always)]
            |next, weight| emit(next, Some(weight)),
        );
    }
}

impl<R> Sealed for Weighted<R> {}
impl<R> Steady for Weighted<R> {}
