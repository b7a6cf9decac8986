//! Why a decision process has no answer.

use crate::budget::GaveUp;

/// The reason why a [`DecisionProcess`](super::DecisionProcess) has no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DecisionError<S> {
    /// The budget ran out, or a value is too large for `f64`.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
    /// The discount is not from 0 to 1.
    #[error("the discount is {discount:?}, and it must be from 0 to 1")]
    #[non_exhaustive]
    BadDiscount {
        /// The discount.
        discount: f64,
    },
    /// The tolerance is not a finite number above 0.
    #[error("the tolerance is {tolerance:?}, and it must be finite and above 0")]
    #[non_exhaustive]
    BadTolerance {
        /// The tolerance.
        tolerance: f64,
    },
    /// An outcome has a negative chance, or a chance or a reward that is not finite.
    #[error(
        "an outcome of action {action} in the state {state:?} has the chance {chance:?} and the \
         reward {reward:?}; both must be finite, and the chance not negative"
    )]
    #[non_exhaustive]
    BadOutcome {
        /// The state in which the action is taken.
        state: S,
        /// The action's place among those of the state, from 0.
        action: usize,
        /// The outcome's chance.
        chance: f64,
        /// The outcome's reward.
        reward: f64,
    },
    /// The chances of an action's outcomes do not add up to 1.
    #[error(
        "the chances of action {action} in the state {state:?} add up to {total:?}, and not to 1"
    )]
    #[non_exhaustive]
    WrongTotal {
        /// The state in which the action is taken.
        state: S,
        /// The action's place among those of the state, from 0.
        action: usize,
        /// The sum of its chances.
        total: f64,
    },
    /// With the best play the process may never end, so its values are infinite or have no bound
    /// that can be proven.
    #[error(
        "the value of the state {state:?} has no bound, because the best play may go on for ever \
         from there; use a discount below 1, or a horizon"
    )]
    #[non_exhaustive]
    Endless {
        /// A state from which it may.
        state: S,
    },
    /// Rounding keeps the error bound above the tolerance.
    #[error(
        "the tolerance {tolerance:e} is finer than f64 allows here; the error bound stays at {reached:e}"
    )]
    #[non_exhaustive]
    TooFine {
        /// The tolerance.
        tolerance: f64,
        /// The last bound that was reached.
        reached: f64,
    },
}
