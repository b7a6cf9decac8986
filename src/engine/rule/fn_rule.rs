//! A rule from a closure.

use super::Rule;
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
    FnRule { successors, state: PhantomData }
}

/// The rule that [`rule`] makes.
pub struct FnRule<S, F> {
    successors: F,
    state: PhantomData<fn(S) -> S>,
}

impl<S, I, F> Rule for FnRule<S, F>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
    F: Fn(S) -> I,
{
    type State = S;

    #[inline]
    fn successors(&self, state: &S, emit: impl FnMut(S)) {
        emit_each((self.successors)(state.clone()), emit);
    }
}

/// The first move has code of its own, so that the processor predicts its branches apart from those
/// of the others. `for_each` would give each part of a chain its own, but does not inline `emit`.
#[inline(always)]
pub(super) fn emit_each<S>(successors: impl IntoIterator<Item = S>, mut emit: impl FnMut(S)) {
    let mut successors = successors.into_iter();
    let Some(first) = successors.next() else { return };
    emit(first);
    for next in successors {
        emit(next);
    }
}

/// `Clone`, `Copy` and `Debug` for a closure's wrapper, without the bounds that `derive` adds.
macro_rules! closure_wrapper_traits {
    ($wrapper:ident) => {
        impl<S, F: Clone> Clone for $wrapper<S, F> {
            fn clone(&self) -> Self {
                Self { successors: self.successors.clone(), state: PhantomData }
            }
        }

        impl<S, F: Copy> Copy for $wrapper<S, F> {}

        impl<S, F> core::fmt::Debug for $wrapper<S, F> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($wrapper)).finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use closure_wrapper_traits;

closure_wrapper_traits!(FnRule);
