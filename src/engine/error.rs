//! The one error of the calls that can find fault with a model.

use crate::budget::GaveUp;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// Why a question about a model has no answer, with the states at fault.
///
/// Calls that check something about your model return it: that its moves have no cycle, that its
/// chances add up to 1, or that its bound holds. They also return it, with no states, when the
/// budget runs out. In a function that returns [`GaveUp`], `?` keeps only the cause.
///
/// ```
/// use stagewise::{BigUint, Budget, GaveUp, Rule, rule};
///
/// let ring = rule(|n: u8| [(n + 1) % 3]).tally::<BigUint>([0]);
/// let error = ring.sweep(&Budget::new()).unwrap_err();
/// assert_eq!((error.cause(), error.states()), (&GaveUp::Cycle, &[0, 1, 2][..]));
/// assert!(!error.cause().is_out_of_budget());
/// assert_eq!(error.to_string(), "gave up: a state depends on itself (at 0, 1, 2)");
/// ```
///
/// A `Box<dyn Error>` would keep the states, so it cannot take those that borrow or lack `Debug`.
/// For such states, write `.map_err(GaveUp::from)?`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelError<S> {
    cause: GaveUp,
    states: Box<[S]>,
    /// The numbers that show the fault, as a clause to follow the cause.
    detail: Box<str>,
}

/// A message shows no more states than this.
const SHOWN_STATES: usize = 8;

impl<S> ModelError<S> {
    #[cold]
    pub(crate) fn new(cause: GaveUp, states: impl IntoIterator<Item = S>) -> Self {
        Self { cause, states: Vec::from_iter(states).into(), detail: Box::default() }
    }

    pub(crate) fn with_detail(self, detail: String) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// Returns the kind of fault, or the limit that was reached.
    pub fn cause(&self) -> &GaveUp {
        &self.cause
    }

    /// Returns the states at fault. Each variant of [`GaveUp`] says which those are.
    pub fn states(&self) -> &[S] {
        &self.states
    }
}

impl<S> From<GaveUp> for ModelError<S> {
    fn from(cause: GaveUp) -> Self {
        Self::new(cause, [])
    }
}

impl<S> From<ModelError<S>> for GaveUp {
    fn from(error: ModelError<S>) -> Self {
        error.cause
    }
}

impl<S: fmt::Debug> fmt::Display for ModelError<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause.fmt(f)?;
        if !self.detail.is_empty() {
            write!(f, "; {}", self.detail)?;
        }
        for (place, state) in self.states.iter().take(SHOWN_STATES).enumerate() {
            write!(f, "{}{state:?}", if place == 0 { " (at " } else { ", " })?;
        }
        match self.states.len() {
            0 => Ok(()),
            1..=SHOWN_STATES => f.write_str(")"),
            len => write!(f, " and {} more)", len - SHOWN_STATES),
        }
    }
}

impl<S: fmt::Debug> core::error::Error for ModelError<S> {}
