//! Floats that leave their range: how that is noticed, and the weight that goes on without them.
//!
//! A weight holds floats if it is one, or if it is a [`Compound`] of weights that do.

use super::Weight;
use super::arithmetic::{Arithmetic, Float, FloatParts, Wide, WideFloat};
use super::scaled::{Scaled, flushed};
use crate::budget::GaveUp;
use core::ops::Deref;

/// A weight that is built from others, and is widened part by part.
pub(super) trait Compound: Weight {
    /// The same kind of weight, built from wide parts.
    type OfWide: Weight<Context = Self::Context>;

    fn split(digits: &Self, scales: &Self) -> Self::OfWide;

    fn join(parts: Self::OfWide) -> Wide<Self>;

    fn map_floats(digits: &Self, scales: &Self, map: &dyn Fn(Scaled) -> Scaled) -> Wide<Self>;

    fn is_out_of_range(&self) -> bool;

    fn noticed_product(&self, other: &Self, context: &Self::Context) -> Self;

    /// Whether, in some part, `lost` would change `kept`.
    fn would_change(lost: Self::OfWide, kept: Self::OfWide, context: &Self::Context) -> bool;
}

impl<W: Weight> Arithmetic<W> {
    pub(super) const fn compound(has_floats: bool) -> Self
    where
        W: Compound,
    {
        if !has_floats {
            return Self::OTHER;
        }
        fn split<W: Compound>(wide: &Wide<W>) -> W::OfWide {
            W::split(&wide.digits, &wide.scales)
        }
        let parts = FloatParts::<W> {
            plus: |sum, term, context| {
                let mut parts = split(sum);
                parts.plus(&split(term), context);
                *sum = W::join(parts);
            },
            times: |a, b, context| W::join(split(a).times(&split(b), context)),
            map_floats: W::map_floats,
            is_out_of_range: W::is_out_of_range,
            noticed_product: W::noticed_product,
            would_change: |lost, kept, context| W::would_change(split(lost), split(kept), context),
        };
        Self { float_parts: Some(parts), ..Self::OTHER }
    }
}

/// Whether a weight is a float of ordinary range.
pub(crate) const fn is_float<W: Weight>() -> bool {
    W::ARITHMETIC.float.is_some()
}

/// Whether a weight is a float of ordinary range, or has one among its parts.
pub(crate) const fn has_floats<W: Weight>() -> bool {
    is_float::<W>() || W::ARITHMETIC.float_parts.is_some()
}

/// Whether a float in the weight has left the range in which it has all its digits.
#[inline]
pub(crate) fn is_out_of_range<W: Weight>(weight: &W) -> bool {
    if let Some(parts) = W::ARITHMETIC.float_parts {
        return (parts.is_out_of_range)(weight);
    }
    let value = W::ARITHMETIC.float.map_or(0.0, |float| (float.to_f64)(weight));
    (value != 0.0) & !(f64::MIN_POSITIVE..f64::INFINITY).contains(&value.abs())
}

/// The product, except that a float which underflows is not zero, and so can be noticed.
#[inline(always)]
pub(crate) fn noticed_product<W: Weight>(a: &W, b: &W, context: &W::Context) -> W {
    if const { !has_floats::<W>() } {
        return a.times(b, context);
    }
    if let Some(parts) = W::ARITHMETIC.float_parts {
        return (parts.noticed_product)(a, b, context);
    }
    let (a, b) = (to_f64(a), to_f64(b));
    from_f64(match a * b {
        product if product.abs() > 0.0 => product,
        _ if a == 0.0 || b == 0.0 => 0.0,
        // It is NaN, or it has underflowed.
        product => product + f64::from_bits(1),
    })
}

/// The number of a float. The function is picked at compile time, or it would not be inlined.
#[inline(always)]
pub(crate) fn to_f64<W: Weight>(weight: &W) -> f64 {
    let convert: fn(&W) -> f64 = const {
        match W::ARITHMETIC.float {
            Some(Float { to_f64, .. }) => to_f64,
            None => |_| f64::NAN,
        }
    };
    convert(weight)
}

#[inline(always)]
fn from_f64<W: Weight>(value: f64) -> W {
    let convert: fn(f64) -> W = const {
        match W::ARITHMETIC.float {
            Some(Float { from_f64, .. }) => from_f64,
            None => |_| unreachable!("only a float is made from a number"),
        }
    };
    convert(value)
}

/// The nearest float, or zero where that would have lost digits.
#[inline]
fn shown(number: Scaled) -> Scaled {
    Scaled::from_f64(flushed(number.to_f64()))
}

/// Flipping this bit makes every likely scale an ordinary float. None is zero, so a sparse weight
/// keeps the scale of each of its terms.
const SCALE_FLIP: u64 = 1 << 62;

#[inline(always)]
fn scaled<W: Weight>(digits: &W, scale: &W) -> Scaled {
    Scaled::at_scale(to_f64(digits), (to_f64(scale).to_bits() ^ SCALE_FLIP) as i64)
}

/// The wide weight of these digits and scales, with each of its floats replaced.
#[inline]
pub(super) fn map_floats<W: Weight>(
    digits: &W,
    scales: &W,
    map: &dyn Fn(Scaled) -> Scaled,
) -> Wide<W> {
    match W::ARITHMETIC.float_parts {
        Some(parts) => (parts.map_floats)(digits, scales, map),
        None if is_float::<W>() => Wide::from_scaled(map(scaled(digits, scales))),
        None => Wide::of(digits, scales),
    }
}

impl<W: Weight> Wide<W> {
    /// The same weight.
    #[inline(always)]
    pub(crate) fn new(weight: &W) -> Self {
        if const { is_float::<W>() } {
            return Self::from_scaled(Scaled::from_f64(to_f64(weight)));
        }
        // The weight stands in for its own scales, which have the right shape and are not read.
        map_floats(weight, weight, &|number| Scaled::from_f64(number.mantissa))
    }

    #[inline]
    pub(super) fn of(digits: &W, scales: &W) -> Self {
        Self { digits: digits.clone(), scales: scales.clone() }
    }

    /// The weight with the nearest floats, or with zeros where those would have lost digits.
    #[inline]
    pub(crate) fn narrow(&self) -> W {
        if const { is_float::<W>() } {
            return from_f64(flushed(self.to_scaled().to_f64()));
        }
        self.map(shown).digits
    }

    /// The weight must be a float.
    #[inline(always)]
    pub(crate) fn to_scaled(&self) -> Scaled {
        scaled(&self.digits, &self.scales)
    }

    /// The weight must be a float.
    #[inline(always)]
    pub(crate) fn from_scaled(number: Scaled) -> Self {
        let scale = f64::from_bits(number.scale as u64 ^ SCALE_FLIP);
        Self { digits: from_f64(number.mantissa), scales: from_f64(scale) }
    }

    fn map(&self, map: fn(Scaled) -> Scaled) -> Self {
        map_floats(&self.digits, &self.scales, &map)
    }

    /// The sizes of the floats that [`Self::narrow`] turns into zero. The other floats are zero.
    pub(crate) fn hidden_sizes(&self) -> Self {
        self.map(|number| if shown(number).is_zero() { number.abs() } else { Scaled::ZERO })
    }

    /// Whether some float of this weight is more than a rounding error beside that of `kept`.
    pub(crate) fn would_change(&self, kept: &Self, context: &W::Context) -> bool {
        match W::ARITHMETIC.float_parts {
            Some(parts) => (parts.would_change)(self, kept, context),
            None if is_float::<W>() => {
                let (lost, kept) = (self.to_scaled(), kept.to_scaled());
                !lost.is_zero()
                    && kept.mantissa.is_finite()
                    && (kept.is_zero() || lost.quotient(kept).abs().to_f64() > f64::EPSILON)
            }
            None => false,
        }
    }
}

/// Whether the floats that [`Wide::narrow`] turns into zero would change the total of the weights.
pub(crate) fn does_underflow_matter<W: Weight>(
    weights: impl Iterator<Item = impl Deref<Target = Wide<W>>>,
    context: &W::Context,
) -> bool {
    let (mut lost, mut kept) = (Wide::zero(context), Wide::zero(context));
    for weight in weights {
        lost.plus(&weight.hidden_sizes(), context);
        kept.plus(&weight.map(|number| shown(number).abs()), context);
    }
    lost.would_change(&kept, context)
}

impl<W: Weight> Weight for Wide<W> {
    type Context = W::Context;
    const ARITHMETIC: Arithmetic<Self> = if is_float::<W>() {
        Arithmetic::wide_float(WideFloat {
            to_scaled: Self::to_scaled,
            from_scaled: Self::from_scaled,
            plus: core::ops::Add::add,
        })
    } else {
        Arithmetic::OTHER
    };

    #[inline]
    fn zero(context: &W::Context) -> Self {
        Self::new(&W::zero(context))
    }

    #[inline]
    fn one(context: &W::Context) -> Self {
        Self::new(&W::one(context))
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.digits.is_zero()
    }

    #[inline]
    fn plus(&mut self, other: &Self, context: &W::Context) {
        if const { is_float::<W>() } {
            *self = Self::from_scaled(self.to_scaled().sum(other.to_scaled()));
        } else if let Some(parts) = W::ARITHMETIC.float_parts {
            (parts.plus)(self, other, context);
        } else {
            self.digits.plus(&other.digits, context);
        }
    }

    #[inline]
    fn times(&self, other: &Self, context: &W::Context) -> Self {
        if const { is_float::<W>() } {
            Self::from_scaled(self.to_scaled().product(other.to_scaled()))
        } else if let Some(parts) = W::ARITHMETIC.float_parts {
            (parts.times)(self, other, context)
        } else {
            Self { digits: self.digits.times(&other.digits, context), scales: W::zero(context) }
        }
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        self.digits.heap_bytes() + self.scales.heap_bytes()
    }

    fn check(&self) -> Result<(), GaveUp> {
        self.digits.check()
    }
}
