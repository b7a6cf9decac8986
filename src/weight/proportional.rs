//! Weights that are amounts, so that one can be a share of another.

use super::Weight;
use super::checked::{Checked, Unsigned};
use super::fraction::Fraction;
use super::long_float::LongFloat;
use super::prob::Prob;
use super::scaled::Scaled;
use num_bigint::BigUint;

/// A weight that is an amount, such as a probability or a count, so that one can be divided by
/// another.
///
/// The marginals and the samples of a [`Trellis`](crate::engine::Trellis) need it.
#[diagnostic::on_unimplemented(
    note = "only chances and counts have shares; `Trellis::weight_through` works for any weight"
)]
pub trait Proportional: Weight {
    /// Returns `self` divided by `whole`, even if both are outside the range of `f64`.
    ///
    /// The result is not finite if `whole` is zero, or if either weight is invalid or has
    /// overflowed.
    ///
    /// ```
    /// use stagewise::{BigUint, weight::Proportional};
    ///
    /// let huge = BigUint::from(7_u32).pow(1_000);
    /// assert_eq!(huge.share_of(&(&huge * 4_u32)), 0.25);
    /// ```
    fn share_of(&self, whole: &Self) -> f64;
}

impl Proportional for f64 {
    #[inline]
    fn share_of(&self, whole: &Self) -> f64 {
        self / whole
    }
}

impl Proportional for Scaled {
    #[inline]
    fn share_of(&self, whole: &Self) -> f64 {
        let is_defined = !whole.is_zero() && self.check().and(whole.check()).is_ok();
        if is_defined { self.quotient(*whole).to_f64() } else { f64::NAN }
    }
}

impl Proportional for Prob {
    #[inline]
    fn share_of(&self, whole: &Self) -> f64 {
        (*self / *whole).get().unwrap_or(f64::NAN)
    }
}

impl Proportional for Fraction {
    fn share_of(&self, whole: &Self) -> f64 {
        // Lowest terms would cost far more than the division.
        let above = self.numerator().magnitude() * whole.denominator();
        let size = above.share_of(&(whole.numerator().magnitude() * self.denominator()));
        if self.is_negative() == whole.is_negative() { size } else { -size }
    }
}

impl Proportional for BigUint {
    fn share_of(&self, whole: &Self) -> f64 {
        if whole.is_zero() { f64::NAN } else { LongFloat::ratio(self, whole) }
    }
}

impl<T: Unsigned + Into<BigUint>> Proportional for Checked<T> {
    fn share_of(&self, whole: &Self) -> f64 {
        match (self.get(), whole.get()) {
            (Ok(part), Ok(whole)) => part.into().share_of(&whole.into()),
            _ => f64::NAN,
        }
    }
}
