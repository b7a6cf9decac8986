//! What kind of number a weight is, for the methods that need more than a semiring.

use super::Weight;
use super::modular::Modulus;
use super::scaled::Scaled;
use crate::budget::GaveUp;
use num_bigint::{BigInt, BigUint};

/// What kind of number a weight is. It is the value of [`Weight::ARITHMETIC`].
pub struct Arithmetic<W: Weight> {
    pub(crate) integers: Option<Integers<W>>,
    pub(crate) big_uint: Option<AsBigUint<W>>,
    pub(crate) float: Option<Float<W>>,
    pub(crate) wide_float: Option<WideFloat<W>>,
}

impl<W: Weight> Arithmetic<W> {
    /// No kind of number. Every question has an answer that needs only the semiring.
    pub const OTHER: Self = Self { integers: None, big_uint: None, float: None, wide_float: None };

    /// Integers, exact or modular. A [`jump`](crate::Tally::jump) can then follow a linear
    /// recurrence, which is far quicker than a matrix power.
    pub const fn integral() -> Self
    where
        W: Integral,
    {
        let (modulus, to_integer, from_integer) = (W::modulus, W::to_integer, W::from_integer);
        Self { integers: Some(Integers { modulus, to_integer, from_integer }), ..Self::OTHER }
    }

    /// An `f64` that adds and multiplies as usual. The engine then goes on with a wider exponent
    /// when a weight would underflow, and keeps the chances of a long jump from drifting.
    pub const fn float(to_f64: fn(&W) -> f64, from_f64: fn(f64) -> W) -> Self {
        Self { float: Some(Float { to_f64, from_f64 }), ..Self::OTHER }
    }

    pub(super) const fn wide_float(conversions: WideFloat<W>) -> Self {
        Self { wide_float: Some(conversions), ..Self::OTHER }
    }
}

impl<W: Weight> core::fmt::Debug for Arithmetic<W> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Arithmetic").finish_non_exhaustive()
    }
}

/// A count in integers, exact or modular, such as [`BigUint`], [`BigInt`], [`Mod`](super::Mod) or
/// [`Residue`](super::Residue).
///
/// [`Tally::recurrence`](crate::Tally::recurrence) needs it. For quick jumps as well, set
/// [`Weight::ARITHMETIC`] to [`Arithmetic::integral`].
pub trait Integral: Weight {
    /// Returns the modulus, or `None` if the counts are exact.
    fn modulus(context: &Self::Context) -> Option<Modulus>;

    /// Returns the count as an integer.
    fn to_integer(&self) -> BigInt;

    /// Returns the weight of a count. Under a modulus, the count is already a remainder.
    fn from_integer(count: BigInt) -> Self;
}

pub(crate) struct Integers<W: Weight> {
    pub(crate) modulus: fn(&W::Context) -> Option<Modulus>,
    pub(crate) to_integer: fn(&W) -> BigInt,
    pub(crate) from_integer: fn(BigInt) -> W,
}

/// The identity, for the weight that is a `BigUint`. It lets a table keep the digits side by side.
pub(crate) struct AsBigUint<W> {
    pub(crate) view: fn(&W) -> &BigUint,
    pub(crate) make: fn(BigUint) -> W,
}

pub(crate) struct Float<W> {
    pub(crate) to_f64: fn(&W) -> f64,
    pub(crate) from_f64: fn(f64) -> W,
}

/// Conversions that lose nothing, for a weight that multiplies as a [`Scaled`] does.
pub(crate) struct WideFloat<W> {
    pub(crate) to_scaled: fn(&W) -> Scaled,
    pub(crate) from_scaled: fn(Scaled) -> W,
    /// The weight's `plus`, for two mantissas at one scale. It keeps a NaN.
    pub(crate) plus: fn(f64, f64) -> f64,
}

/// The number of a wide float. The function is picked at compile time, or it would not be inlined.
#[inline(always)]
pub(crate) fn scaled_of<W: Weight>(weight: &W) -> Scaled {
    let convert: fn(&W) -> Scaled = const {
        match W::ARITHMETIC.wide_float {
            Some(wide) => wide.to_scaled,
            None => |_| Scaled::from_f64(f64::NAN),
        }
    };
    convert(weight)
}

/// Whether a weight is a float of ordinary range.
pub(crate) const fn is_float<W: Weight>() -> bool {
    W::ARITHMETIC.float.is_some()
}

/// Whether a float has left the range in which it has all its digits. No other weight can.
#[inline]
pub(crate) fn is_out_of_range<W: Weight>(weight: &W) -> bool {
    let value = W::ARITHMETIC.float.map_or(0.0, |float| (float.to_f64)(weight));
    (value != 0.0) & !(f64::MIN_POSITIVE..f64::INFINITY).contains(&value.abs())
}

/// The product of two floats, except that one which underflows is not zero, and so can be noticed.
#[inline(always)]
pub(crate) fn noticed_product<W: Weight>(a: &W, b: &W) -> Option<W> {
    let Float { to_f64, from_f64 } = W::ARITHMETIC.float?;
    let (a, b) = (to_f64(a), to_f64(b));
    Some(from_f64(match a * b {
        product if product.abs() > 0.0 => product,
        _ if a == 0.0 || b == 0.0 => 0.0,
        // It is NaN, or it has underflowed.
        product => product + f64::from_bits(1),
    }))
}

/// The same number with a wide exponent. The weight must be a float.
#[inline]
pub(crate) fn widen<W: Weight>(weight: &W) -> Scaled {
    Scaled::from_f64(W::ARITHMETIC.float.map_or(f64::NAN, |float| (float.to_f64)(weight)))
}

/// The nearest float, or zero where that would have lost digits.
#[inline]
pub(crate) fn narrow<W: Weight>(number: Scaled) -> W {
    let float = W::ARITHMETIC.float.expect("only a float is widened");
    (float.from_f64)(flushed(number.to_f64()))
}

/// Rounding keeps a product below the normal range from shrinking, so its digits mean nothing.
#[inline]
pub(super) fn flushed(value: f64) -> f64 {
    if value.abs() < f64::MIN_POSITIVE { 0.0 } else { value }
}

/// Whether the numbers that [`narrow`] turns into zero would change the total of them all.
pub(crate) fn does_underflow_matter(numbers: impl Iterator<Item = Scaled>) -> bool {
    let (mut kept, mut is_any_lost) = (0.0, false);
    let mut lost = Scaled::ZERO;
    for number in numbers.filter(|number| !number.is_zero()) {
        let size = flushed(number.to_f64()).abs();
        kept += size;
        if size == 0.0 {
            (lost, is_any_lost) = (lost.sum(number.abs()), true);
        }
    }
    is_any_lost
        && kept.is_finite()
        && (kept == 0.0 || lost.quotient(Scaled::from_f64(kept)).to_f64() > f64::EPSILON)
}

impl Weight for Scaled {
    type Context = ();
    const ARITHMETIC: Arithmetic<Self> = Arithmetic::wide_float(WideFloat {
        to_scaled: Self::clone,
        from_scaled: core::convert::identity,
        plus: core::ops::Add::add,
    });

    #[inline]
    fn zero((): &()) -> Self {
        Self::ZERO
    }

    #[inline]
    fn one((): &()) -> Self {
        Self::ONE
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.mantissa == 0.0
    }

    #[inline]
    fn plus(&mut self, other: &Self, (): &()) {
        *self = self.sum(*other);
    }

    #[inline]
    fn times(&self, other: &Self, (): &()) -> Self {
        self.product(*other)
    }

    fn check(&self) -> Result<(), GaveUp> {
        match self.mantissa {
            mantissa if mantissa.is_finite() => Ok(()),
            mantissa if mantissa.is_nan() => Err(GaveUp::NotANumber),
            _ => Err(GaveUp::Overflow),
        }
    }
}
