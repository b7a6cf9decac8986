//! Rules whose moves carry weights.

use super::any_rule::{AnyRule, Steady, sealed::Sealed, zip_moves};
use super::fn_rule::closure_wrapper_traits;

use crate::engine::tally::Tally;
use crate::weight::{Modulus, Residue, Weight};
use core::hash::Hash;
use core::marker::PhantomData;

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
pub fn weighted_rule<S, W, I, F>(successors: F) -> WeightedRule<S, F>
where
    S: Clone + Eq + Hash,
    W: Weight,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S) -> I,
{
    WeightedRule { successors, state: PhantomData }
}

/// The rule that [`weighted_rule`] makes.
pub struct WeightedRule<S, F> {
    successors: F,
    state: PhantomData<fn(S) -> S>,
}

closure_wrapper_traits!(WeightedRule);

impl<S, W, I, F> WeightedRule<S, F>
where
    S: Clone + Eq + Hash,
    W: Weight<Context = ()>,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S) -> I,
{
    /// Starts a tally of the total weight of the paths to each state. Each start has weight one.
    ///
    /// ```
    /// use stagewise::{Stage, weight::MinPlus, weighted_rule};
    ///
    /// let hops = weighted_rule(|at: u32| [(at + 1, MinPlus::new(2)), (at + 2, MinPlus::new(5))]);
    /// assert_eq!(hops.tally([0]).after(3).get(&4), MinPlus::new(9));
    /// ```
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
    /// Starts a tally whose weights are remainders. The moves' weights must come from the same
    /// `modulus`.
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
    /// If the weight needs a context, as a [`Residue`] does, pass [`Weighted`] to [`Tally::new`]
    /// instead.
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

impl<S, W, I, F> WeightedMoves for WeightedRule<S, F>
where
    S: Clone + Eq + Hash,
    W: Weight,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S) -> I,
{
    type State = S;
    type Weight = W;

    #[inline]
    fn successors(&self, state: &S, mut emit: impl FnMut(S, W)) {
        for (next, weight) in (self.successors)(state.clone()) {
            emit(next, weight);
        }
    }
}

/// The wrapper in which a [`Tally`] holds a rule that implements [`WeightedMoves`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Weighted<R>(pub R);

impl<R: WeightedMoves> AnyRule<R::Weight> for Weighted<R> {
    type State = R::State;
    const IS_STEADY: bool = true;

    #[inline]
    fn spread(&self, _: u64, state: &R::State, mut emit: impl FnMut(R::State, Option<R::Weight>)) {
        self.0.successors(state, |next, weight| emit(next, Some(weight)));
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
    const IS_STEADY: bool = true;

    #[inline]
    fn spread(&self, step: u64, state: &S, emit: impl FnMut(S, Option<W>)) {
        Weighted(self).spread(step, state, emit);
    }

    #[inline]
    fn spread_beside<T>(
        &self,
        _: u64,
        state: &S,
        partners: impl ExactSizeIterator<Item = T>,
        emit: impl FnMut(S, Option<W>, T),
    ) -> bool {
        zip_moves((self.successors)(state.clone()).into_iter(), partners, emit)
    }
}

impl<R> Sealed for Weighted<R> {}
impl<S, F> Sealed for WeightedRule<S, F> {}
impl<R> Steady for Weighted<R> {}
impl<S, F> Steady for WeightedRule<S, F> {}
