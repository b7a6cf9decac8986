//! Floats of any length, which carry numbers between binary, decimal and fractions.

use super::scaled::{SCALE_BITS, Scaled, power_of_two};
use core::cmp::Ordering;
use num_bigint::BigUint;
use num_integer::Integer;

/// The number `digits` × 2^`exponent`.
///
/// Where digits are cut off, the last one kept is set, so that later rounding sees no false tie.
#[derive(Clone)]
pub(super) struct LongFloat {
    digits: BigUint,
    exponent: i128,
}

impl From<BigUint> for LongFloat {
    fn from(digits: BigUint) -> Self {
        Self { digits, exponent: 0 }
    }
}

/// The number must be positive and finite.
impl From<Scaled> for LongFloat {
    fn from(number: Scaled) -> Self {
        let (mantissa, scale) = number.centred();
        let (digits, exponent, _) = num_traits::float::FloatCore::integer_decode(mantissa);
        Self {
            digits: digits.into(),
            exponent: scale * i128::from(SCALE_BITS) + i128::from(exponent),
        }
    }
}

impl PartialEq for LongFloat {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for LongFloat {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let rough = |number: &Self| (!number.is_zero()).then(|| number.ilog2());
        if self.is_zero() || rough(self) != rough(other) {
            return rough(self).partial_cmp(&rough(other));
        }
        let exponent = self.exponent.min(other.exponent);
        self.digits_at(exponent).partial_cmp(&other.digits_at(exponent))
    }
}

impl LongFloat {
    pub(super) const ZERO: Self = Self { digits: BigUint::ZERO, exponent: 0 };

    #[inline]
    pub(super) fn is_zero(&self) -> bool {
        self.digits.bits() == 0
    }

    /// The digits that the number has with an exponent that is not above its own.
    #[inline]
    fn digits_at(&self, exponent: i128) -> BigUint {
        &self.digits << (self.exponent - exponent) as u64
    }

    /// The sum or the difference, to `bits` binary digits. `smaller` must not be the larger.
    #[inline]
    pub(super) fn plus_or_minus(&self, smaller: &Self, subtracts: bool, bits: u64) -> Self {
        if smaller.is_zero() || self.ilog2() - smaller.ilog2() > i128::from(bits) + 2 {
            return self.clone();
        }
        let exponent = self.exponent.min(smaller.exponent);
        let (large, small) = (self.digits_at(exponent), smaller.digits_at(exponent));
        Self { digits: if subtracts { large - small } else { large + small }, exponent }
            .cut_to(bits)
    }

    /// The logarithm to base 2, rounded down.
    pub(super) fn ilog2(&self) -> i128 {
        i128::from(self.digits.bits()) - 1 + self.exponent
    }

    /// The `f64` nearest to a quotient. `below` must not be zero.
    pub(super) fn ratio(above: &BigUint, below: &BigUint) -> f64 {
        let [above, below] = [above, below].map(|part| Self::from(part.clone()));
        above.over(&below, u64::BITS.into()).to_scaled().to_f64()
    }

    /// The quotient, to at least `bits` binary digits.
    pub(super) fn over(&self, divisor: &Self, bits: u64) -> Self {
        let shift = (bits + divisor.digits.bits()).saturating_sub(self.digits.bits());
        let (quotient, remainder) = (&self.digits << shift).div_rem(&divisor.digits);
        Self {
            digits: quotient | BigUint::from(remainder != BigUint::ZERO),
            exponent: self.exponent - divisor.exponent - i128::from(shift),
        }
    }

    /// The number times 10^`power`, with an error below 2^-`bits` of itself.
    pub(super) fn times_power_of_ten(&self, power: i128, bits: u64) -> Self {
        // Each squaring doubles the error so far, which one more digit makes up for.
        let squarings = u128::BITS - power.unsigned_abs().leading_zeros();
        let bits = bits + u64::from(squarings) + 4;
        let ten = Self::from(BigUint::from(10_u8));
        let factor = (0..squarings).rev().fold(Self::from(BigUint::ONE), |factor, bit| {
            let square = factor.times(&factor, bits);
            if power.unsigned_abs() >> bit & 1 == 1 { square.times(&ten, bits) } else { square }
        });
        if power < 0 { self.over(&factor, bits) } else { self.times(&factor, bits) }
    }

    /// The nearest whole number, which must be of a size to hold.
    pub(super) fn round(&self) -> BigUint {
        match u128::try_from(self.exponent) {
            Ok(shift) => &self.digits << shift,
            Err(_) => ((&self.digits >> (self.exponent.unsigned_abs() - 1)) + 1_u8) >> 1_u8,
        }
    }

    /// The nearest number of 53 binary digits.
    pub(super) fn to_scaled(&self) -> Scaled {
        let Self { digits, exponent } = self.clone().cut_to(u64::BITS.into());
        let digits: u64 = digits.iter_u64_digits().sum();
        let (scale, rest) = exponent.div_mod_floor(&SCALE_BITS.into());
        Scaled::saturating(digits as f64 * power_of_two(rest as i32), scale)
    }

    pub(super) fn times(&self, other: &Self, bits: u64) -> Self {
        Self { digits: &self.digits * &other.digits, exponent: self.exponent + other.exponent }
            .cut_to(bits)
    }

    pub(super) fn cut_to(self, bits: u64) -> Self {
        let excess = self.digits.bits().saturating_sub(bits);
        let is_inexact = self.digits.trailing_zeros().is_some_and(|zeros| zeros < excess);
        let mut digits = self.digits >> excess;
        if is_inexact {
            digits.set_bit(0, true);
        }
        Self { digits, exponent: self.exponent + i128::from(excess) }
    }
}
