//! What is left of a run that gave up.

use crate::budget::GaveUp;
use core::fmt;

/// A run that gave up, with the last whole stage. `?` turns it into its [`GaveUp`].
///
/// A `Box<dyn Error>` would keep the stage, and so cannot take one that borrows. Drop it first:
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
    pub(super) stage: S,
    pub(super) steps: u64,
    pub(super) cause: GaveUp,
}

impl<S> Unfinished<S> {
    /// The last whole stage.
    pub fn stage(&self) -> &S {
        &self.stage
    }

    /// The last whole stage, to go on from.
    pub fn into_stage(self) -> S {
        self.stage
    }

    /// The steps that the run finished.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Why the run gave up.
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
