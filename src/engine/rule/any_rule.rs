//! What the engine needs from any kind of rule.

use crate::weight::Weight;
use core::hash::Hash;

pub(super) mod sealed {
    pub trait Sealed {}
}

/// Anything that can drive a [`Tally`](crate::Tally) of weights `W`.
///
/// Every [`Rule`](crate::Rule) can, and so can weighted rules and step rules. The trait is sealed: it is here
/// for bounds in generic code.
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
}

/// Moves that are the same at every step, so that a state has one future whenever it is reached.
///
/// Calls such as [`jump`](crate::Tally::jump) and [`graph`](crate::Tally::graph) need that. The
/// trait is sealed.
#[diagnostic::on_unimplemented(
    note = "this call needs moves that do not depend on the step number: put it in the state"
)]
pub trait Steady: sealed::Sealed {}
