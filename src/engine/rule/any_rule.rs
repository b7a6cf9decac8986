//! What the engine needs from any kind of rule.

use crate::weight::Weight;
use core::hash::Hash;

pub(super) mod sealed {
    pub trait Sealed {}
}

/// Any kind of rule that a [`Tally`](crate::Tally) with weights of type `W` can follow.
///
/// Every [`Rule`](crate::Rule) implements it, and so do weighted rules and step rules. The trait is
/// sealed. You need it only as a bound in generic code.
pub trait AnyRule<W: Weight>: sealed::Sealed {
    /// What the moves lead from and to.
    type State: Clone + Eq + Hash;

    /// Whether the rule is [`Steady`], for the questions that have a quicker method if it is.
    #[doc(hidden)]
    const IS_STEADY: bool;

    /// Whether a move can have a weight other than one.
    #[doc(hidden)]
    const HAS_WEIGHTS: bool = true;

    /// Emits each successor of `state` with the weight of the move to it, where `None` is one.
    #[doc(hidden)]
    fn spread(&self, step: u64, state: &Self::State, emit: impl FnMut(Self::State, Option<W>));

    /// Like `spread`, with one of the `partners` for each move. Tells whether they are equally many;
    /// if not, any number of the moves may have been emitted.
    #[doc(hidden)]
    #[inline]
    fn spread_beside<T>(
        &self,
        step: u64,
        state: &Self::State,
        mut partners: impl ExactSizeIterator<Item = T>,
        mut emit: impl FnMut(Self::State, Option<W>, T),
    ) -> bool {
        let mut has_enough = true;
        self.spread(step, state, |to, weight| match partners.next() {
            Some(partner) => emit(to, weight, partner),
            None => has_enough = false,
        });
        has_enough && partners.len() == 0
    }
}

/// `spread_beside` for moves from an iterator. If that knows its length, the compiler can vectorise
/// the loop.
#[inline]
pub(super) fn zip_moves<S, W, T>(
    moves: impl Iterator<Item = (S, W)>,
    mut partners: impl ExactSizeIterator<Item = T>,
    mut emit: impl FnMut(S, Option<W>, T),
) -> bool {
    if moves.size_hint() == (partners.len(), Some(partners.len())) {
        moves.zip(partners).for_each(|((to, weight), partner)| emit(to, Some(weight), partner));
        return true;
    }
    for (to, weight) in moves {
        let Some(partner) = partners.next() else { return false };
        emit(to, Some(weight), partner);
    }
    partners.len() == 0
}

/// A rule whose moves do not depend on the step number, which is also called time-homogeneous.
///
/// Calls such as [`jump`](crate::Tally::jump) and [`graph`](crate::Tally::graph) look at each state
/// only once, and so need this. To use them with a step rule, put the step number in the state. The
/// trait is sealed.
#[diagnostic::on_unimplemented(
    note = "this call needs moves that do not depend on the step number: put it in the state"
)]
pub trait Steady: sealed::Sealed {}
