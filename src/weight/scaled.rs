//! A float with a second, coarse exponent.

use core::cmp::Ordering;

/// The number `mantissa` × 2^(512 × `scale`).
///
/// The mantissa may be any `f64`, and is rescaled only when a result would leave the normal range
/// of that type. So most operations cost one of `f64` and a test or two, and each rounds exactly as
/// `f64` would if its exponent had no bounds. One number has several forms, which no result shows.
///
/// Past 2^(±2^72) a number saturates to an infinity or to zero. Zero times anything is zero.
#[derive(Clone, Copy, Debug)]
pub struct Scaled {
    pub(super) mantissa: f64,
    pub(super) scale: i64,
}

/// The binary digits in one unit of the scale.
pub(super) const SCALE_BITS: i32 = 512;
const UP: f64 = power_of_two(SCALE_BITS);
const DOWN: f64 = power_of_two(-SCALE_BITS);

/// For the exponents of normal floats, from -1022 to 1023.
pub(super) const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

impl Scaled {
    pub(crate) const ZERO: Self = Self::from_f64(0.0);
    pub(crate) const ONE: Self = Self::from_f64(1.0);

    /// The same number. Infinities and NaN pass through.
    #[inline]
    pub(crate) const fn from_f64(value: f64) -> Self {
        Self { mantissa: value, scale: 0 }
    }

    /// A NaN that carries `cause` through every operation, in place of a scale.
    #[cold]
    pub(super) const fn nan_from(cause: f64) -> Self {
        Self { mantissa: f64::NAN, scale: cause.to_bits() as i64 }
    }

    /// An infinity, or the cause of a NaN from `nan_from`. A finite number has none.
    #[inline]
    pub(super) fn fault(self) -> Option<f64> {
        let cause = f64::from_bits(self.scale as u64);
        (!self.mantissa.is_finite())
            .then(|| if self.mantissa.is_nan() { cause } else { self.mantissa })
    }

    /// The nearest `f64`, which may be an infinity or zero.
    #[inline]
    pub(crate) fn to_f64(self) -> f64 {
        if self.scale == 0 || !self.is_ordinary() {
            return self.mantissa;
        }
        // Of these products only the last can round, and three leave the range of `f64`.
        let (mantissa, scale) = self.centred();
        let factor = if scale > 0 { UP } else { DOWN };
        (0..scale.unsigned_abs().min(3)).fold(mantissa, |value, _| value * factor)
    }

    #[inline]
    pub(crate) fn sum(self, other: Self) -> Self {
        if self.scale == other.scale {
            let mantissa = self.mantissa + other.mantissa;
            if mantissa.is_finite() {
                return Self { mantissa, ..self };
            }
        } else if self.mantissa == 0.0 {
            return other;
        }
        self.rescaled_sum(other)
    }

    #[inline]
    pub(crate) fn product(self, other: Self) -> Self {
        let mantissa = self.mantissa * other.mantissa;
        match self.scale.checked_add(other.scale) {
            Some(scale) if is_precise(mantissa) => Self { mantissa, scale },
            _ => self.rescaled_product(other),
        }
    }

    /// Both must be finite, and `other` must not be zero.
    #[inline]
    pub(crate) fn quotient(self, other: Self) -> Self {
        let mantissa = self.mantissa / other.mantissa;
        match self.scale.checked_sub(other.scale) {
            Some(scale) if is_precise(mantissa) => Self { mantissa, scale },
            _ if self.mantissa == 0.0 => Self::ZERO,
            _ => {
                let (a, b) = (self.centred(), other.centred());
                Self::saturating(a.0 / b.0, a.1 - b.1)
            }
        }
    }

    #[inline]
    pub(super) fn abs(self) -> Self {
        Self { mantissa: self.mantissa.abs(), ..self }
    }

    /// Whether the number is finite and above zero.
    #[inline]
    pub(super) fn is_positive(self) -> bool {
        self.is_ordinary() && self.mantissa > 0.0
    }

    /// The order of two finite numbers.
    #[inline]
    pub(super) fn compare(self, other: Self) -> Ordering {
        let difference = if self.scale == other.scale {
            self.mantissa - other.mantissa
        } else {
            self.rescaled_sum(Self { mantissa: -other.mantissa, ..other }).mantissa
        };
        difference.partial_cmp(&0.0).unwrap_or(Ordering::Equal)
    }

    /// The number `mantissa` × 2^(512 × `scale`).
    #[inline]
    pub(crate) fn at_scale(mantissa: f64, scale: i64) -> Self {
        Self { mantissa, scale }
    }

    /// The scale at which the mantissa is nearest to 1, if the number is finite and not zero.
    #[inline]
    pub(crate) fn central_scale(self) -> Option<i64> {
        self.is_ordinary().then(|| self.centred().1.try_into().ok())?
    }

    /// The mantissa if the number is stored at this scale, and NaN if not.
    #[inline]
    pub(crate) fn mantissa_if_at(self, scale: i64) -> f64 {
        if self.scale == scale { self.mantissa } else { f64::NAN }
    }

    /// The mantissa that the number has at this scale, unless that would lose digits.
    #[inline]
    pub(crate) fn mantissa_at(self, scale: i64) -> Option<f64> {
        if self.scale == scale || self.mantissa == 0.0 {
            return Some(self.mantissa);
        }
        let moved = Self { scale: self.scale.checked_sub(scale)?, ..self }.to_f64();
        is_precise(moved).then_some(moved)
    }

    #[cold]
    fn rescaled_sum(self, other: Self) -> Self {
        if other.mantissa == 0.0 || self.mantissa.is_nan() {
            return self;
        }
        if self.mantissa == 0.0 || other.mantissa.is_nan() {
            return other;
        }
        if !(self.is_ordinary() && other.is_ordinary()) {
            return Self::from_f64(self.mantissa + other.mantissa);
        }
        let (a, b) = (self.centred(), other.centred());
        let ((large, scale), (small, small_scale)) = if a.1 >= b.1 { (a, b) } else { (b, a) };
        let mantissa = match scale - small_scale {
            0 => large + small,
            1 => large + small * DOWN,
            _ => large,
        };
        Self::saturating(mantissa, scale)
    }

    #[cold]
    fn rescaled_product(self, other: Self) -> Self {
        if self.mantissa == 0.0 || other.mantissa == 0.0 {
            return Self::ZERO;
        }
        if let Some(nan) = [self, other].into_iter().find(|factor| factor.mantissa.is_nan()) {
            return nan;
        }
        if !(self.is_ordinary() && other.is_ordinary()) {
            return Self::from_f64(self.mantissa * other.mantissa);
        }
        let (a, b) = (self.centred(), other.centred());
        Self::saturating(a.0 * b.0, a.1 + b.1)
    }

    /// Whether the number is finite and not zero.
    #[inline]
    pub(super) fn is_ordinary(self) -> bool {
        self.mantissa.is_finite() && self.mantissa != 0.0
    }

    /// The one form of an ordinary number whose mantissa is from 2^-256 up to 2^256 in size.
    #[inline]
    pub(super) fn centred(self) -> (f64, i128) {
        debug_assert!(self.is_ordinary());
        let (mut mantissa, mut scale) = (self.mantissa, i128::from(self.scale));
        while mantissa.abs() >= power_of_two(SCALE_BITS / 2) {
            (mantissa, scale) = (mantissa * DOWN, scale + 1);
        }
        while mantissa.abs() < power_of_two(-SCALE_BITS / 2) {
            (mantissa, scale) = (mantissa * UP, scale - 1);
        }
        (mantissa, scale)
    }

    pub(super) fn saturating(mantissa: f64, scale: i128) -> Self {
        match i64::try_from(scale) {
            Ok(scale) => Self { mantissa, scale },
            Err(_) if scale < 0 || mantissa == 0.0 => Self::ZERO,
            Err(_) => Self::from_f64(mantissa * f64::INFINITY),
        }
    }
}

/// Rounding keeps a product below the normal range from shrinking, so its digits mean nothing.
#[inline]
pub(super) fn flushed(value: f64) -> f64 {
    if value.abs() < f64::MIN_POSITIVE { 0.0 } else { value }
}

/// Whether a product or a quotient is finite, and too large to have lost digits to underflow.
#[inline]
fn is_precise(result: f64) -> bool {
    // One comparison, on the bits without the sign.
    const LEAST: u64 = (2.0 * f64::MIN_POSITIVE).to_bits() << 1;
    (result.to_bits() << 1).wrapping_sub(LEAST) < (f64::INFINITY.to_bits() << 1) - LEAST
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::weight::Weight;

    fn squared(value: f64, times: u32) -> Scaled {
        (0..times).fold(Scaled::from_f64(value), |power, _| power.product(power))
    }

    #[test]
    fn rounds_as_f64_does_at_every_scale() {
        let values = [0.0, 1.0, -0.3, 0.3, 7e-150, -3e150, 1e-77, 1e77, 1.2e77];
        for shift in 0..14 {
            let (up, down) = (squared(2.0, shift), squared(0.5, shift));
            for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
                let [far_a, far_b] = [a, b].map(|value| Scaled::from_f64(value).product(down));
                assert_eq!(far_a.sum(far_b).product(up).to_f64(), a + b);
                assert_eq!(far_a.product(far_b).product(up).product(up).to_f64(), a * b);
            }
        }
    }

    #[test]
    fn sums_alone_do_not_overflow() {
        let doubled = (0..4096).fold(Scaled::from_f64(-1.0), |sum, _| sum.sum(sum));
        assert_eq!(doubled.to_f64(), f64::NEG_INFINITY);
        assert_eq!(doubled.product(squared(0.5, 12)).to_f64(), -1.0);
    }

    #[test]
    fn saturates_and_never_wraps() {
        assert_eq!(squared(2.0, 70).product(squared(0.5, 70)).to_f64(), 1.0);
        for times in 11..200 {
            assert_eq!(squared(2.0, times).to_f64(), f64::INFINITY);
            assert_eq!(squared(0.5, times).to_f64(), 0.0);
        }
    }

    #[test]
    fn infinities_and_nan_pass_through_all_but_a_zero_factor() {
        let tiny = squared(0.5, 20);
        for odd in [f64::INFINITY, f64::NEG_INFINITY, f64::NAN] {
            let scaled = Scaled::from_f64(odd);
            for result in [scaled, scaled.sum(tiny), tiny.sum(scaled), tiny.product(scaled)] {
                assert!(result.to_f64() == odd || odd.is_nan() && result.to_f64().is_nan());
            }
            assert!(scaled.product(Scaled::ZERO).is_zero());
            assert!(Scaled::ZERO.product(scaled).is_zero());
        }
    }
}
