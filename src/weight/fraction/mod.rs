//! Exact fractions.

mod gcd;
mod text;

use super::Weight;
use super::long_float::LongFloat;
use core::borrow::Borrow;
use core::cmp::Ordering;
use core::ops::{Div, DivAssign, Neg, Sub, SubAssign};
use gcd::gcd;
use num_bigint::{BigInt, BigUint, Sign};

/// An exact rational number of any size, kept in lowest terms.
///
/// ```
/// use stagewise::{Stage, weight::Fraction, weighted_rule};
///
/// // The chance of a six in four throws.
/// let sixth = Fraction::new(1, 6)?;
/// let throw = weighted_rule(|seen: bool| {
///     [1, 2, 3, 4, 5, 6].map(|face| (seen || face == 6, sixth.clone()))
/// });
/// let chance = throw.tally([false]).after(4).get(&true);
/// assert_eq!(chance.to_string(), "671/1296");
/// assert_eq!(format!("{:.4}", Fraction::ONE - chance), "0.4823");
/// # Ok::<(), stagewise::weight::ZeroDenominator>(())
/// ```
///
/// `+`, `-`, `*` and `/` work on values and on references. As with integers, `/` panics if the
/// divisor is zero, and [`checked_div`](Self::checked_div) does not.
///
/// The number of digits usually grows with each step, and the time of an addition grows with its
/// square. Beyond a few thousand steps, count the paths in [`BigUint`] and divide once, or use
/// [`Prob`](super::Prob).
#[doc(alias("Rational", "Ratio", "BigRational"))]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Fraction {
    numerator: BigInt,
    /// At least 1, and with no factor of the numerator.
    denominator: BigUint,
}

/// The error of making a [`Fraction`] whose denominator is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the denominator of a fraction is 0")]
#[non_exhaustive]
pub struct ZeroDenominator;

impl Fraction {
    /// The number 0.
    pub const ZERO: Self = Self { numerator: BigInt::ZERO, denominator: BigUint::ONE };
    /// The number 1.
    pub const ONE: Self = Self { numerator: BigInt::ONE, denominator: BigUint::ONE };

    /// Returns `numerator` divided by `denominator`. Each may be an integer of any type.
    ///
    /// ```
    /// use stagewise::{BigUint, weight::Fraction};
    ///
    /// assert_eq!(Fraction::new(6, -8)?.to_string(), "-3/4");
    /// assert_eq!(Fraction::new(27, BigUint::from(6_u32).pow(3))?.to_string(), "1/8");
    /// # Ok::<(), stagewise::weight::ZeroDenominator>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the denominator is 0.
    pub fn new(
        numerator: impl Into<BigInt>,
        denominator: impl Into<BigInt>,
    ) -> Result<Self, ZeroDenominator> {
        Self::from(numerator.into())
            .checked_div(&Self::from(denominator.into()))
            .ok_or(ZeroDenominator)
    }

    /// Returns the numerator in lowest terms, which carries the sign.
    ///
    /// ```
    /// use stagewise::weight::Fraction;
    ///
    /// assert_eq!(Fraction::new(6, -8)?.numerator(), &(-3).into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn numerator(&self) -> &BigInt {
        &self.numerator
    }

    /// Returns the denominator in lowest terms, which is at least 1.
    ///
    /// ```
    /// use stagewise::weight::Fraction;
    ///
    /// assert_eq!(Fraction::new(6, -8)?.denominator(), &4_u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn denominator(&self) -> &BigUint {
        &self.denominator
    }

    /// Returns the quotient, or `None` if `divisor` is zero.
    ///
    /// ```
    /// use stagewise::weight::Fraction;
    ///
    /// // The chance of a six, given that the throw was even.
    /// let (six, even) = (Fraction::new(1, 6)?, Fraction::new(1, 2)?);
    /// assert_eq!(six.checked_div(&even), Some(Fraction::new(1, 3)?));
    /// assert_eq!(six.checked_div(&Fraction::ZERO), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn checked_div(&self, divisor: &Self) -> Option<Self> {
        let (sign, size) = (divisor.numerator.sign(), divisor.numerator.magnitude());
        (sign != Sign::NoSign).then(|| self.times_parts(sign, &divisor.denominator, size))
    }

    /// Returns the nearest `f64`, however many digits the numerator and the denominator have.
    ///
    /// ```
    /// use stagewise::{BigUint, weight::Fraction};
    ///
    /// let huge = BigUint::from(10_u32).pow(500);
    /// assert_eq!(Fraction::new(&huge + 1_u32, huge * 3_u32)?.to_f64(), 1.0 / 3.0);
    /// # Ok::<(), stagewise::weight::ZeroDenominator>(())
    /// ```
    pub fn to_f64(&self) -> f64 {
        let size = LongFloat::ratio(self.numerator.magnitude(), &self.denominator);
        if self.is_negative() { -size } else { size }
    }

    pub(super) fn is_negative(&self) -> bool {
        self.numerator.sign() == Sign::Minus
    }

    /// The product with a fraction in lowest terms. Factors are cancelled first, while they are
    /// small.
    fn times_parts(&self, sign: Sign, above: &BigUint, below: &BigUint) -> Self {
        let size = self.numerator.magnitude();
        let (first, second) = (gcd(size, below), gcd(above, &self.denominator));
        let product = size / &first * (above / &second);
        Self {
            numerator: BigInt::from_biguint(self.numerator.sign() * sign, product),
            denominator: &self.denominator / &second * (below / &first),
        }
    }

    fn numerator_times(&self, factor: &BigUint) -> BigInt {
        BigInt::from_biguint(self.numerator.sign(), self.numerator.magnitude() * factor)
    }
}

impl Weight for Fraction {
    type Context = ();

    fn zero((): &()) -> Self {
        Self::ZERO
    }

    fn one((): &()) -> Self {
        Self::ONE
    }

    fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    fn plus(&mut self, other: &Self, (): &()) {
        // Only a factor that the denominators share can cancel (Knuth, volume 2, 4.5.1).
        let shared = gcd(&self.denominator, &other.denominator);
        let (ours, theirs) = (&self.denominator / &shared, &other.denominator / &shared);
        let (sign, size) =
            (self.numerator_times(&theirs) + other.numerator_times(&ours)).into_parts();
        let cancelled = gcd(&size, &shared);
        self.denominator = ours * (&other.denominator / &cancelled);
        self.numerator = BigInt::from_biguint(sign, size / cancelled);
    }

    fn times(&self, other: &Self, (): &()) -> Self {
        self.times_parts(other.numerator.sign(), other.numerator.magnitude(), &other.denominator)
    }

    fn heap_bytes(&self) -> usize {
        self.numerator.heap_bytes() + self.denominator.heap_bytes()
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Fraction {
            fn from(whole: $integer) -> Self {
                Self { numerator: whole.into(), denominator: BigUint::ONE }
            }
        }
    )*};
}

from_integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, BigUint, BigInt);

impl Neg for Fraction {
    type Output = Self;

    fn neg(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }
}

impl Neg for &Fraction {
    type Output = Fraction;

    fn neg(self) -> Fraction {
        -self.clone()
    }
}

/// `-` and `/` with `$right` on their right.
macro_rules! inverse_operators {
    ($right:ty) => {
        inverse_operators!(Fraction, $right);
        inverse_operators!(&Fraction, $right);

        impl SubAssign<$right> for Fraction {
            fn sub_assign(&mut self, other: $right) {
                *self += -other;
            }
        }

        impl DivAssign<$right> for Fraction {
            fn div_assign(&mut self, divisor: $right) {
                *self = &*self / divisor;
            }
        }
    };
    ($left:ty, $right:ty) => {
        impl Sub<$right> for $left {
            type Output = Fraction;

            fn sub(self, other: $right) -> Fraction {
                -other + self
            }
        }

        impl Div<$right> for $left {
            type Output = Fraction;

            fn div(self, divisor: $right) -> Fraction {
                self.checked_div(divisor.borrow()).expect("attempt to divide a fraction by zero")
            }
        }
    };
}

inverse_operators!(Fraction);
inverse_operators!(&Fraction);

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        self.numerator_times(&other.denominator).cmp(&other.numerator_times(&self.denominator))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
