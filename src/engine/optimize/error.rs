//! The faults of a model that an optimisation can notice.

use crate::budget::GaveUp;
use crate::engine::path::Path;
use alloc::boxed::Box;
use core::fmt;

/// Why an optimisation has no answer to trust. `?` turns it into a [`GaveUp`] too.
///
/// The end of the budget is no error: the [`Optimized`](super::Optimized) then has what was found.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptimizeError<S, W> {
    /// A solution does better than the bound said was possible.
    #[error("{0}")]
    WrongBound(Box<WrongBound<S, W>>),
    /// A solution's moves were asked for again, and differed.
    #[error("the rule gave other moves, or another order of them, when it was asked again")]
    UnstableMoves,
    /// A cost overflowed or is NaN, or each lap of some cycle is a gain.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
}

/// A solution that contradicts the bound of [`with_bound`](super::Optimizer::with_bound).
///
/// Such a bound can prune the best solution, so nothing that the search has proved can be trusted.
/// The path itself is sound.
#[derive(Clone, PartialEq, Eq)]
pub struct WrongBound<S, W> {
    pub(super) path: Path<S>,
    pub(super) weight: W,
    pub(super) position: usize,
    pub(super) bound: W,
    pub(super) rest: W,
}

impl<S, W: Copy> WrongBound<S, W> {
    /// The solution.
    pub fn path(&self) -> &Path<S> {
        &self.path
    }

    /// The weight of the whole solution.
    pub fn weight(&self) -> W {
        self.weight
    }

    /// The last of its states at which the bound is wrong.
    pub fn state(&self) -> &S {
        &self.path.states()[self.position]
    }

    /// The number of moves that lead to that state.
    pub fn position(&self) -> usize {
        self.position
    }

    /// What the bound said of that state.
    pub fn bound(&self) -> W {
        self.bound
    }

    /// The weight of the solution's moves from that state on, which is better.
    pub fn rest(&self) -> W {
        self.rest
    }
}

impl<S, W: fmt::Display> fmt::Display for WrongBound<S, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, bound, rest, .. } = self;
        write!(
            f,
            "the bound is wrong: after {position} of a solution's {} moves it allows nothing \
             better than {bound}, but the rest of that solution comes to {rest}",
            self.path.moves(),
        )
    }
}

// The states are left out, so that `?` and `unwrap` work on states without `Debug`.
impl<S, W: fmt::Debug> fmt::Debug for WrongBound<S, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WrongBound")
            .field("position", &self.position)
            .field("bound", &self.bound)
            .field("rest", &self.rest)
            .finish_non_exhaustive()
    }
}

impl<S, W: fmt::Debug> fmt::Debug for OptimizeError<S, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongBound(wrong) => wrong.fmt(f),
            Self::UnstableMoves => f.write_str("UnstableMoves"),
            Self::GaveUp(cause) => f.debug_tuple("GaveUp").field(cause).finish(),
        }
    }
}

impl<S, W> From<OptimizeError<S, W>> for GaveUp {
    fn from(error: OptimizeError<S, W>) -> Self {
        match error {
            OptimizeError::GaveUp(cause) => cause,
            OptimizeError::WrongBound(_) => Self::WrongBound,
            OptimizeError::UnstableMoves => Self::UnstableMoves,
        }
    }
}
