//! Rules whose moves depend on the step number.

use super::any_rule::{AnyRule, sealed::Sealed};
use super::fn_rule::closure_wrapper_traits;
use super::{Paths, Tally};
use crate::weight::{Modulus, Residue, Weight, ZeroModulus};
use crate::{Budget, GaveUp};
use alloc::borrow::Cow;
use core::fmt;
use core::hash::Hash;
use core::marker::PhantomData;

/// A rule from a closure of the state and the step number, which is 0 for the first move.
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
/// The step is a `usize`, to index with. On a 32-bit target it stops at `usize::MAX`.
pub fn step_rule<S, I, F>(successors: F) -> StepRule<S, F>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
    F: Fn(S, usize) -> I,
{
    StepRule { successors, state: PhantomData }
}

/// The rule that [`step_rule`] makes.
pub struct StepRule<S, F> {
    successors: F,
    state: PhantomData<fn(S) -> S>,
}

impl<S, I, F> StepRule<S, F>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
    F: Fn(S, usize) -> I,
{
    /// Counts the ways to reach each state, as [`Rule::tally`](crate::Rule::tally) does.
    pub fn tally<W: Weight<Context = ()>>(
        self,
        starts: impl IntoIterator<Item = S>,
    ) -> Tally<Self, W> {
        Tally::of_ones(self, starts, ())
    }

    /// Counts modulo a number, as [`Rule::tally_mod`](crate::Rule::tally_mod) does.
    ///
    /// # Errors
    ///
    /// The modulus is 0.
    pub fn tally_mod(
        self,
        starts: impl IntoIterator<Item = S>,
        modulus: u64,
    ) -> Result<Tally<Self, Residue>, ZeroModulus> {
        Ok(Tally::of_ones(self, starts, Modulus::new(modulus)?))
    }

    /// The paths of a given length, as [`Rule::paths`](crate::Rule::paths) gives them.
    ///
    /// # Errors
    ///
    /// The budget ran out.
    pub fn paths(
        self,
        starts: impl IntoIterator<Item = S>,
        moves: u64,
        accept: impl FnMut(&S) -> bool,
        budget: &Budget,
    ) -> Result<Paths<S>, GaveUp> {
        Paths::of_length(&self, starts, moves, accept, budget)
    }
}

pub(super) fn step_index(step: u64) -> usize {
    usize::try_from(step).unwrap_or(usize::MAX)
}

impl<S, F> Sealed for StepRule<S, F> {}

impl<S, I, F, W> AnyRule<W> for StepRule<S, F>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
    F: Fn(S, usize) -> I,
    W: Weight,
{
    type State = S;

    #[inline]
    fn spread(
        &self,
        step: u64,
        state: &S,
        weight: &W,
        _context: &W::Context,
        mut emit: impl FnMut(S, Cow<'_, W>),
    ) {
        for next in (self.successors)(state.clone(), step_index(step)) {
            emit(next, Cow::Borrowed(weight));
        }
    }
}

closure_wrapper_traits!(StepRule);
