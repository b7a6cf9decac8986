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
    pub(super) float_parts: Option<FloatParts<W>>,
    pub(crate) wide_float: Option<WideFloat<W>>,
    pub(crate) quick_product: Option<QuickProduct<W>>,
}

impl<W: Weight> Arithmetic<W> {
    /// No kind of number. Every question has an answer that needs only the semiring.
    pub const OTHER: Self = Self {
        integers: None,
        big_uint: None,
        float: None,
        float_parts: None,
        wide_float: None,
        quick_product: None,
    };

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
    ///
    /// The two functions must convert every `f64` without change, whatever its size or sign.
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

/// A weight whose floats each have a second exponent, as a [`Scaled`] has.
///
/// A trait cannot give a default to an associated type, so a weight does not name a wide twin of its
/// own. A second weight of the same shape holds the scale of each float in that float's place.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "checkpoint", derive(serde::Serialize, serde::Deserialize))]
pub struct Wide<W> {
    pub(super) digits: W,
    pub(super) scales: W,
}

/// What a weight with floats among its parts does in place of a float's own operations.
#[expect(clippy::type_complexity, reason = "an alias would hide the function's shape")]
pub(super) struct FloatParts<W: Weight> {
    pub(super) plus: fn(&mut Wide<W>, &Wide<W>, &W::Context),
    pub(super) times: fn(&Wide<W>, &Wide<W>, &W::Context) -> Wide<W>,
    pub(super) map_floats: fn(&W, &W, &dyn Fn(Scaled) -> Scaled) -> Wide<W>,
    pub(super) is_out_of_range: fn(&W) -> bool,
    pub(super) noticed_product: fn(&W, &W, &W::Context) -> W,
    pub(super) would_change: fn(&Wide<W>, &Wide<W>, &W::Context) -> bool,
}

/// The product of two to four weights, in one test. It declines if one is zero or near an overflow.
pub(crate) type QuickProduct<W> = fn(&W, &W, [Option<&W>; 2]) -> Option<W>;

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
