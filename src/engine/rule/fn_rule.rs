//! A rule from a closure.

use super::Rule;
use core::fmt;
use core::hash::Hash;
use core::marker::PhantomData;

/// Makes a [`Rule`] from a closure that lists the successors of a state.
///
/// The closure takes the state by value, so that the iterator it returns can own the state. It may
/// return an array, an `Option`, a `Vec` or any other iterator. Arrays and iterators avoid an
/// allocation for each state.
///
/// ```
/// use stagewise::{BigUint, Rule, Stage, rule};
///
/// let dice = rule(|sum: u32| (1..=6).map(move |face| sum + face));
/// assert_eq!(dice.tally::<BigUint>([0]).after(3).get(&10), 27_u32.into());
/// ```
///
/// There are four such functions:
///
/// | | The moves are plain | The moves carry weights |
/// |---|---|---|
/// | **The same at each step** | `rule` | [`weighted_rule`](crate::weighted_rule) |
/// | **They depend on the step** | [`step_rule`](crate::step_rule) | [`weighted_step_rule`](crate::weighted_step_rule) |
///
/// To name a rule's type, keep it in a struct or return it from a function, use the matching trait:
/// [`Rule`], [`WeightedMoves`](super::WeightedMoves), [`StepMoves`](super::StepMoves) or
/// [`WeightedStepMoves`](super::WeightedStepMoves).
#[doc(alias("successors", "transition function", "implicit graph"))]
pub fn rule<S, I, F>(successors: F) -> FnRule<S, F>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
    F: Fn(S) -> I,
{
    FnRule(FromFn::new(successors))
}

/// The rule that [`rule`] makes.
pub struct FnRule<S, F>(FromFn<S, F>);

/// A closure as a rule, which [`step_rule`](crate::step_rule), [`weighted_rule`](crate::weighted_rule)
/// and their like return.
pub struct FromFn<S, F> {
    pub(crate) successors: F,
    state: PhantomData<fn(S) -> S>,
}

impl<S, I, F> Rule for FnRule<S, F>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
    F: Fn(S) -> I,
{
    type State = S;

    #[inline(always)]
    fn successors(&self, state: &S, emit: impl FnMut(S)) {
        emit_each((self.0.successors)(state.clone()), emit);
    }
}

/// The first move has code of its own. The processor then predicts its branches apart, and the
/// compiler keeps a filtered pair in registers. `for_each` would do both, but is not inlined after a
/// `map`.
#[inline(always)]
pub(super) fn emit_each<S>(successors: impl IntoIterator<Item = S>, mut emit: impl FnMut(S)) {
    let mut successors = successors.into_iter();
    let Some(first) = successors.next() else { return };
    emit(first);
    // To move the iterator would copy its array, and wait for the stores that have just made it.
    for next in successors.by_ref() {
        emit(next);
    }
}

/// The same, except that a long list stays one loop, which a trellis can vectorise.
#[inline(always)]
pub(super) fn emit_weighted<S, W>(
    successors: impl IntoIterator<Item = (S, W)>,
    mut emit: impl FnMut(S, W),
) {
    let mut successors = successors.into_iter();
    if successors.size_hint().1.is_some_and(|most| most < 4) {
        let Some((first, weight)) = successors.next() else { return };
        emit(first, weight);
    }
    for (next, weight) in successors.by_ref() {
        emit(next, weight);
    }
}

impl<S, F> FromFn<S, F> {
    pub(crate) fn new(successors: F) -> Self {
        Self { successors, state: PhantomData }
    }
}

// `derive` would ask for the same traits of the state.
impl<S, F: Clone> Clone for FromFn<S, F> {
    fn clone(&self) -> Self {
        Self::new(self.successors.clone())
    }
}

impl<S, F: Clone> Clone for FnRule<S, F> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S, F: Copy> Copy for FromFn<S, F> {}
impl<S, F: Copy> Copy for FnRule<S, F> {}

impl<S, F> fmt::Debug for FromFn<S, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").finish_non_exhaustive()
    }
}

impl<S, F> fmt::Debug for FnRule<S, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnRule").finish_non_exhaustive()
    }
}
