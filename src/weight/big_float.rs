//! Signed floats with a chosen number of digits, for equations that `f64` cannot solve.

use super::long_float::LongFloat;
use super::scaled::Scaled;
use super::{Field, Weight};
use core::cmp::Ordering;

/// The result of an operation keeps as many digits as the more precise operand, so it is off by less
/// than 2^(1 − `bits`) of itself. The exponent has no bounds that a budget could reach.
#[derive(Clone)]
pub(crate) struct BigFloat {
    /// It has no digits if the number is zero.
    size: LongFloat,
    is_negative: bool,
    bits: u32,
}

impl BigFloat {
    pub(crate) const ZERO: Self = Self { size: LongFloat::ZERO, is_negative: false, bits: 0 };

    /// The same number. One that is not finite becomes zero.
    #[inline]
    pub(crate) fn new(value: Scaled, bits: u32) -> Self {
        let size = if value.is_ordinary() { value.abs().into() } else { LongFloat::ZERO };
        Self { size, is_negative: value.mantissa < 0.0, bits }
    }

    /// What a number of so many digits owns on the heap, at most.
    #[inline]
    pub(crate) fn bytes_for(bits: u32) -> usize {
        bits as usize / 4 + 32
    }

    /// The nearest number of 53 binary digits.
    #[inline]
    pub(crate) fn rounded(&self) -> Scaled {
        let size = if self.is_zero() { Scaled::ZERO } else { self.size.to_scaled() };
        if self.is_negative() { size.product(Scaled::from_f64(-1.0)) } else { size }
    }

    #[inline]
    pub(crate) fn is_negative(&self) -> bool {
        self.is_negative && !self.is_zero()
    }

    #[inline]
    pub(crate) fn with_sign(&self, is_negative: bool) -> Self {
        Self { is_negative, ..self.clone() }
    }

    #[inline]
    pub(crate) fn sum(&self, other: &Self) -> Self {
        let bits = self.bits.max(other.bits);
        let (large, small) = if self.size >= other.size { (self, other) } else { (other, self) };
        let subtracts = large.is_negative != small.is_negative;
        let size = large.size.plus_or_minus(&small.size, subtracts, bits.into());
        Self { size, is_negative: large.is_negative, bits }
    }

    #[inline]
    pub(crate) fn product(&self, other: &Self) -> Self {
        self.combined(other, LongFloat::times)
    }

    #[inline]
    fn combined(
        &self,
        other: &Self,
        operation: fn(&LongFloat, &LongFloat, u64) -> LongFloat,
    ) -> Self {
        let bits = self.bits.max(other.bits);
        let is_zero = self.is_zero() || other.is_zero();
        let size =
            if is_zero { LongFloat::ZERO } else { operation(&self.size, &other.size, bits.into()) };
        Self { size, is_negative: self.is_negative != other.is_negative, bits }
    }
}

impl PartialEq for BigFloat {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for BigFloat {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self.is_negative(), other.is_negative()) {
            (false, false) => self.size.partial_cmp(&other.size),
            (true, true) => other.size.partial_cmp(&self.size),
            (own, other) => other.partial_cmp(&own),
        }
    }
}

impl Weight for BigFloat {
    type Context = ();

    #[inline]
    fn zero((): &()) -> Self {
        Self::ZERO
    }

    #[inline]
    fn one((): &()) -> Self {
        Self::new(Scaled::ONE, f64::MANTISSA_DIGITS)
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.size.is_zero()
    }

    #[inline]
    fn plus(&mut self, other: &Self, (): &()) {
        *self = self.sum(other);
    }

    #[inline]
    fn times(&self, other: &Self, (): &()) -> Self {
        self.product(other)
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        Self::bytes_for(self.bits)
    }
}

impl Field for BigFloat {
    #[inline]
    fn over(&self, divisor: &Self) -> Self {
        self.combined(divisor, |above, below, bits| above.over(below, bits).cut_to(bits))
    }

    #[inline]
    fn nearest_float(&self) -> f64 {
        self.rounded().to_f64()
    }

    #[inline]
    fn is_whole(&self) -> bool {
        self.rounded().is_whole()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn big(value: f64, bits: u32) -> BigFloat {
        BigFloat::new(Scaled::from_f64(value), bits)
    }

    #[test]
    fn rounds_to_what_f64_gives() {
        let values = [0.0, 1.0, -1.0, 0.3, -0.30000000000000004, 7e-150, -3e150, 1e17, 1.0 / 3.0];
        for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
            let (x, y) = (big(a, 128), big(b, 128));
            assert_eq!(x.sum(&y).nearest_float(), a + b, "{a} + {b}");
            assert_eq!(x.product(&y).nearest_float(), a * b, "{a} * {b}");
            assert_eq!(x.partial_cmp(&y), a.partial_cmp(&b), "{a}, {b}");
            assert!(b == 0.0 || x.over(&y).nearest_float() == a / b, "{a} / {b}");
        }
    }

    #[test]
    fn keeps_the_digits_that_are_asked() {
        let error = |bits| {
            let third = big(1.0, bits).over(&big(3.0, bits));
            third.product(&big(3.0, bits)).sum(&big(-1.0, bits)).nearest_float().abs()
        };
        assert!(error(128) <= 2_f64.powi(-126) && error(512) <= 2_f64.powi(-510));
        let left =
            |bits| big(1.0, bits).sum(&big(1e-60, bits)).sum(&big(-1.0, bits)).nearest_float();
        assert_eq!([left(128), left(256)], [0.0, 1e-60]);
    }
}
