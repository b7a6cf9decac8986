//! Why a chain has no answer.

use crate::budget::GaveUp;

/// The reason why a question about a Markov chain has no answer.
///
/// ```
/// use stagewise::{Budget, weighted_rule};
///
/// let typo = weighted_rule(|wet: bool| [(wet, 0.75), (!wet, 0.5)]);
/// let error = typo.tally([false]).stationary(&Budget::new()).unwrap_err();
/// assert_eq!(
///     error.to_string(),
///     "the chances out of the state false add up to 1.25, and not to 1"
/// );
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ChainError<S> {
    /// The budget ran out, or a reward is not finite.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
    /// The tally is empty.
    #[error("the chain has no state to start from")]
    NoStart,
    /// The weight of a start, or of a move out of a state, is negative or not finite.
    #[error(
        "a chance at the state {state:?} is {chance:?}, and it must be finite and not negative"
    )]
    #[non_exhaustive]
    BadChance {
        /// The start, or the state before the move.
        state: S,
        /// The weight.
        chance: f64,
    },
    /// The chances out of a state do not add up to 1. Floats may be off by 10⁻⁹, and fractions not
    /// at all.
    #[error("the chances out of the state {state:?} add up to {total:?}, and not to 1")]
    #[non_exhaustive]
    WrongTotal {
        /// The state.
        state: S,
        /// The sum of its chances, to the nearest `f64`.
        total: f64,
    },
    /// The chain can get among states that it never leaves, so the expected value is not finite.
    #[error(
        "there is no finite expected value, because the chain never ends once it is in the state {state:?}"
    )]
    #[non_exhaustive]
    Endless {
        /// One of those states.
        state: S,
    },
}
