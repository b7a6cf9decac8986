//! A stage from a closure.

use super::Stage;
use alloc::sync::Arc;
use core::fmt;

/// A [`Stage`] from a value and the function that gives the next value.
///
/// A recurrence that needs several earlier values keeps them in an array:
///
/// ```
/// use stagewise::{Stage, stage};
///
/// let tribonacci = stage([0_u64, 0, 1], |&[a, b, c]| [b, c, a + b + c]);
/// assert_eq!(tribonacci.after(10).value()[0], 81);
/// ```
pub fn stage<T, F: Fn(&T) -> T>(value: T, next: F) -> FnStage<T, F> {
    FnStage { value, next: Arc::new(next) }
}

/// The stage that [`stage`] makes. Two are equal when their values are.
pub struct FnStage<T, F> {
    value: T,
    next: Arc<F>,
}

impl<T, F> FnStage<T, F> {
    /// The value at this stage.
    pub fn value(&self) -> &T {
        &self.value
    }

    /// The value at this stage, owned.
    pub fn into_value(self) -> T {
        self.value
    }
}

impl<T, F: Fn(&T) -> T> Stage for FnStage<T, F> {
    fn next(&self) -> Self {
        Self { value: (self.next)(&self.value), next: Arc::clone(&self.next) }
    }

    fn advance(&mut self) {
        self.value = (self.next)(&self.value);
    }
}

impl<T: Clone, F> Clone for FnStage<T, F> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), next: Arc::clone(&self.next) }
    }
}

impl<T: PartialEq, F> PartialEq for FnStage<T, F> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq, F> Eq for FnStage<T, F> {}

impl<T: fmt::Debug, F> fmt::Debug for FnStage<T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FnStage").field(&self.value).finish()
    }
}
