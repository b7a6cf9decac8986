//! What is left of a run that gave up.

use crate::budget::GaveUp;
use core::fmt;

/// The error of a run that ran out of budget. It holds the last stage that was completed.
///
/// In a function that returns [`GaveUp`], `?` converts it. A `Box<dyn Error>` would keep the stage,
/// and so cannot take a stage that borrows. In that case, convert the error first:
///
/// ```
/// use stagewise::{Budget, GaveUp, Stage, stage};
///
/// let stride = 3;
/// let walker = stage(0, |at| at + stride).after_within(4, &Budget::new()).map_err(GaveUp::from)?;
/// assert_eq!(walker.into_value(), 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{cause}, after {steps} whole stages")]
pub struct Unfinished<S> {
    pub(crate) stage: S,
    pub(crate) steps: u64,
    pub(crate) cause: GaveUp,
}

impl<S> Unfinished<S> {
    /// Returns the last stage that was completed.
    pub fn stage(&self) -> &S {
        &self.stage
    }

    /// Returns the last stage that was completed, so that you can go on from it.
    ///
    /// ```
    /// use stagewise::{Budget, Stage, stage};
    ///
    /// let budget = Budget::new().with_steps(3);
    /// let unfinished = stage(1, |n| n * 2).after_within(10, &budget).unwrap_err();
    /// let left = 10 - unfinished.steps();
    /// assert_eq!(unfinished.into_stage().after(left).into_value(), 1_024);
    /// ```
    pub fn into_stage(self) -> S {
        self.stage
    }

    /// Returns the number of steps that the run completed.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Returns the limit that stopped the run.
    ///
    /// ```
    /// use stagewise::{Budget, GaveUp, Stage, stage};
    ///
    /// let budget = Budget::new().with_steps(3);
    /// let unfinished = stage(1, |n| n * 2).after_within(10, &budget).unwrap_err();
    /// assert_eq!(unfinished.cause(), &GaveUp::Steps { limit: 3 });
    /// ```
    pub fn cause(&self) -> &GaveUp {
        &self.cause
    }
}

// The stage is left out: it may be huge, and `unwrap` should work on stages without `Debug`.
impl<S> fmt::Debug for Unfinished<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unfinished")
            .field("steps", &self.steps)
            .field("cause", &self.cause)
            .finish_non_exhaustive()
    }
}

impl<S> From<Unfinished<S>> for GaveUp {
    fn from(unfinished: Unfinished<S>) -> Self {
        unfinished.cause
    }
}
