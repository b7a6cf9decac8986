//! Recurrences in which one answer joins several others.

mod memoize;

pub use memoize::{Interrupted, Memo, Subproblems, memoize};
