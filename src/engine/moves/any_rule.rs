//! What the engine needs from any kind of rule.

use crate::weight::Weight;
use core::hash::Hash;

pub trait Sealed: Sized {
    const CAPTURES: Captures =
        if size_of::<Self>() == 0 { Captures::Nothing } else { Captures::Unknown };

    fn checksum_of_inputs(&self) -> Option<u32> {
        None
    }
}

/// What a rule's moves may depend on, besides its code. A checkpoint must know.
#[expect(missing_debug_implementations, reason = "users cannot name it")]
pub enum Captures {
    Nothing,
    /// Only data of which the rule has a checksum.
    Inputs,
    Unknown,
}

/// Any kind of rule that a [`Tally`](crate::Tally) with weights of type `W` can follow.
///
/// Every [`Rule`](crate::Rule) implements it, and so do weighted rules and step rules. The trait is
/// sealed. You need it only as a bound in generic code.
pub trait AnyRule<W: Weight>: Sealed {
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

/// A rule whose moves do not depend on the step number, which is also called time-homogeneous.
///
/// Calls such as [`jump`](crate::Tally::jump) and [`graph`](crate::Tally::graph) look at each state
/// only once, and so need this. To use them with a step rule, put the step number in the state. The
/// trait is sealed.
#[diagnostic::on_unimplemented(
    note = "this call needs moves that do not depend on the step number: put it in the state"
)]
pub trait Steady: Sealed {}
