//! The faults of a model that an optimisation can notice.

use crate::budget::GaveUp;
use crate::engine::path::Path;
use alloc::boxed::Box;
use core::fmt;

/// A fault in the model, because of which the result of an optimisation cannot be trusted.
///
/// Running out of budget is not an error: you get an [`Optimized`](super::Optimized) with what was
/// found so far. In a function that returns [`GaveUp`], `?` converts this error.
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

/// A solution that contradicts the bound given to [`with_bound`](super::Optimizer::with_bound).
///
/// Such a bound can prune the best solution, so nothing that the search has proved can be trusted.
/// The path itself is a valid solution.
#[derive(Clone, PartialEq, Eq)]
pub struct WrongBound<S, W> {
    pub(super) path: Path<S>,
    pub(super) weight: W,
    pub(super) position: usize,
    pub(super) bound: W,
    pub(super) rest: W,
}

impl<S, W: Copy> WrongBound<S, W> {
    /// Returns the solution.
    pub fn path(&self) -> &Path<S> {
        &self.path
    }

    /// Returns the weight of the whole solution.
    pub fn weight(&self) -> W {
        self.weight
    }

    /// Returns the last state of the solution at which the bound is wrong.
    ///
    /// That is the smallest case of the mistake, and so the easiest to check by hand.
    ///
    /// ```
    /// use stagewise::{Budget, engine::OptimizeError, weight::MinPlus, weighted_rule};
    ///
    /// // A stride climbs up to two stairs, so the number of stairs left is no lower bound.
    /// let stairs =
    ///     weighted_rule(|n: u32| (1..=n.min(2)).map(move |up| (n - up, MinPlus::new(1))));
    /// let search = stairs.tally([6]).optimize(|&n| n == 0).with_bound(|&n| MinPlus::new(n));
    /// let Err(OptimizeError::WrongBound(wrong)) = search.run(&Budget::new()) else { panic!() };
    /// assert_eq!((wrong.state(), wrong.position()), (&2, 2));
    /// assert_eq!((wrong.path().states(), wrong.weight()), (&[6, 4, 2, 0][..], MinPlus::new(3)));
    /// ```
    pub fn state(&self) -> &S {
        &self.path.states()[self.position]
    }

    /// Returns the number of moves that lead to that state.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Returns the value that the bound gave for that state.
    pub fn bound(&self) -> W {
        self.bound
    }

    /// Returns the weight of the solution's moves from that state on, which is better than the
    /// bound allowed.
    ///
    /// ```
    /// use stagewise::{Budget, engine::OptimizeError, weight::MinPlus, weighted_rule};
    ///
    /// // A stride climbs up to two stairs, so the number of stairs left is no lower bound.
    /// let stairs =
    ///     weighted_rule(|n: u32| (1..=n.min(2)).map(move |up| (n - up, MinPlus::new(1))));
    /// let search = stairs.tally([6]).optimize(|&n| n == 0).with_bound(|&n| MinPlus::new(n));
    /// let Err(OptimizeError::WrongBound(wrong)) = search.run(&Budget::new()) else { panic!() };
    /// assert_eq!((wrong.bound(), wrong.rest()), (MinPlus::new(2), MinPlus::new(1)));
    /// ```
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
