//! Why a sweep has no answer.

use crate::budget::GaveUp;
use core::fmt;

/// Why a [sweep](crate::Tally::sweep) has no answer. `?` turns it into a [`GaveUp`] too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SweepError<S> {
    /// The budget ran out.
    GaveUp(GaveUp),
    /// Some moves lead in a circle, so there is no end to the paths.
    #[non_exhaustive]
    Cycle {
        /// A state on the cycle.
        state: S,
    },
    /// A move of [`sweep_by`](crate::Tally::sweep_by) does not raise the rank.
    #[non_exhaustive]
    OutOfOrder {
        /// The state that the move leaves.
        from: S,
        /// The state that it leads to, whose rank is no higher.
        to: S,
    },
}

impl<S> From<GaveUp> for SweepError<S> {
    fn from(cause: GaveUp) -> Self {
        Self::GaveUp(cause)
    }
}

impl<S> From<SweepError<S>> for GaveUp {
    fn from(error: SweepError<S>) -> Self {
        match error {
            SweepError::GaveUp(cause) => cause,
            SweepError::Cycle { .. } => Self::Cycle,
            SweepError::OutOfOrder { .. } => Self::OutOfOrder,
        }
    }
}

impl<S: fmt::Debug> fmt::Display for SweepError<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GaveUp(cause) => cause.fmt(f),
            Self::Cycle { state } => write!(
                f,
                "the state {state:?} is on a cycle, and a sweep needs moves without one; \
                 `dijkstra` and `best_path_up_to` allow cycles"
            ),
            Self::OutOfOrder { from, to } => {
                write!(f, "the move from {from:?} to {to:?} does not raise the rank")
            }
        }
    }
}

impl<S: fmt::Debug> core::error::Error for SweepError<S> {}
