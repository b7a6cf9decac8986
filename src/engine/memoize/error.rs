//! Why a recursion has no value.

use crate::budget::GaveUp;
use alloc::vec::Vec;
use core::fmt;

/// Why [`Memo::get`](super::Memo::get) has no value. `?` turns it into a [`GaveUp`] too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MemoError<K> {
    /// The budget ran out.
    GaveUp(GaveUp),
    /// A value needs itself.
    #[non_exhaustive]
    Cycle {
        /// Each of these keys needs the next, and the last needs the first.
        keys: Vec<K>,
    },
}

impl<K> From<GaveUp> for MemoError<K> {
    fn from(cause: GaveUp) -> Self {
        Self::GaveUp(cause)
    }
}

impl<K> From<MemoError<K>> for GaveUp {
    fn from(error: MemoError<K>) -> Self {
        match error {
            MemoError::GaveUp(cause) => cause,
            MemoError::Cycle { .. } => Self::Cycle,
        }
    }
}

impl<K: fmt::Debug> fmt::Display for MemoError<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys = match self {
            Self::GaveUp(cause) => return cause.fmt(f),
            Self::Cycle { keys } => keys,
        };
        match keys.as_slice() {
            [] => GaveUp::Cycle.fmt(f),
            [key] => write!(f, "the value of {key:?} needs itself"),
            [key, next] => write!(f, "the value of {key:?} needs itself, by way of {next:?}"),
            [key, next, rest @ ..] => {
                let more = rest.len();
                write!(f, "the value of {key:?} needs itself, by way of {next:?} and {more} more")
            }
        }
    }
}

impl<K: fmt::Debug> core::error::Error for MemoError<K> {}
