//! What a tally needs from any kind of rule.

use super::Rule;
use crate::weight::Weight;
use alloc::borrow::Cow;
use alloc::sync::Arc;
use core::fmt;
use core::hash::Hash;

pub(super) mod sealed {
    pub trait Sealed {}
}

/// Anything that can drive a [`Tally`](super::Tally) of weights `W`.
///
/// Every [`Rule`] can, and so can weighted rules and step rules. The trait is sealed: it is here
/// for bounds in generic code.
pub trait AnyRule<W: Weight>: sealed::Sealed {
    /// What the moves lead from and to.
    type State: Clone + Eq + Hash;

    /// Emits each successor of `state` with what the move makes of `weight`.
    #[doc(hidden)]
    fn spread(
        &self,
        step: u64,
        state: &Self::State,
        weight: &W,
        context: &W::Context,
        emit: impl FnMut(Self::State, Cow<'_, W>),
    );
}

/// Moves that are the same at every step, so that a tally can [`jump`](super::Tally::jump).
///
/// The trait is sealed.
#[diagnostic::on_unimplemented(note = "moves that depend on the step number cannot jump ahead")]
pub trait Steady: sealed::Sealed {}

impl<R: Rule> sealed::Sealed for R {}

impl<R: Rule> Steady for R {}

impl<R: Rule, W: Weight> AnyRule<W> for R {
    type State = R::State;

    #[inline]
    fn spread(
        &self,
        _step: u64,
        state: &R::State,
        weight: &W,
        _context: &W::Context,
        mut emit: impl FnMut(R::State, Cow<'_, W>),
    ) {
        self.successors(state, |next| emit(next, Cow::Borrowed(weight)));
    }
}

/// The moves of [`Tally::absorbing`](super::Tally::absorbing).
pub struct Absorbing<M, P> {
    pub(super) moves: Arc<M>,
    pub(super) has_ended: P,
}

impl<M, P> sealed::Sealed for Absorbing<M, P> {}

impl<M: Steady, P> Steady for Absorbing<M, P> {}

impl<M: AnyRule<W>, W: Weight, P: Fn(&M::State) -> bool> AnyRule<W> for Absorbing<M, P> {
    type State = M::State;

    #[inline]
    fn spread(
        &self,
        step: u64,
        state: &M::State,
        weight: &W,
        context: &W::Context,
        mut emit: impl FnMut(M::State, Cow<'_, W>),
    ) {
        if (self.has_ended)(state) {
            emit(state.clone(), Cow::Borrowed(weight));
        } else {
            self.moves.spread(step, state, weight, context, emit);
        }
    }
}

impl<M, P> fmt::Debug for Absorbing<M, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Absorbing").finish_non_exhaustive()
    }
}
