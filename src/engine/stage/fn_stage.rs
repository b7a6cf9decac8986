//! A stage from a closure.

use super::Stage;
use alloc::sync::Arc;
use core::fmt;

/// Makes a [`Stage`] from a first value and a function that computes the next value.
///
/// If a recurrence needs several earlier values, keep them in an array:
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
    /// Returns the value at this stage.
    ///
    /// ```
    /// use stagewise::{Stage, stage};
    ///
    /// let savings = stage(100, |balance| balance + balance / 10);
    /// assert_eq!(savings.after(2).value(), &121);
    /// ```
    pub fn value(&self) -> &T {
        &self.value
    }

    /// Consumes the stage and returns its value.
    ///
    /// ```
    /// use stagewise::{Stage, stage};
    ///
    /// let word = stage(String::from("a"), |word| word.replace('a', "ab"));
    /// assert_eq!(word.after(3).into_value(), "abbb");
    /// ```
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
