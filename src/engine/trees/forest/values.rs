//! The value of each state. Real weights, which are `f64` and `Prob`, get more than their sum.
//!
//! They have a wide exponent, so nothing underflows. The weight of the best tree is kept beside the
//! sum, which saves a second pass. Both are also kept as plain floats, for the inner loop.

use crate::budget::{Gauge, GaveUp};
use crate::engine::table::Exact;
use crate::weight::wide::{has_floats, is_float, to_f64};
use crate::weight::{Prob, Ranked, Scaled, Weight, Wide};
use alloc::vec::Vec;

/// A real weight whose sum is the larger of two.
type Likeliest = <Prob as Ranked>::Score;

pub(super) const fn is_real<W: Weight>() -> bool {
    is_float::<W>() || W::ARITHMETIC.wide_float.is_some()
}

/// A real weight as a wide float. Any other weight is NaN.
#[inline(always)]
pub(super) fn to_scaled<W: Weight>(weight: &W) -> Scaled {
    W::ARITHMETIC
        .wide_float
        .map_or_else(|| Scaled::from_f64(to_f64(weight)), |wide| (wide.to_scaled)(weight))
}

#[inline(always)]
fn from_scaled<W: Weight>(number: Scaled) -> Option<W> {
    W::ARITHMETIC.wide_float.map(|wide| (wide.from_scaled)(number))
}

#[inline(always)]
pub(super) fn is_negative_float<W: Weight>(weight: &W) -> bool {
    is_float::<W>() && to_f64(weight) < 0.0
}

/// The weight of some trees together.
#[derive(Clone)]
pub(super) struct Value<W> {
    pub(super) sum: Exact<W>,
    /// The weight of the best of them, if weights are real.
    best: Likeliest,
}

impl<W: Weight> Value<W> {
    #[inline]
    pub(super) fn new(weight: W) -> Self {
        let is_ranked = is_real::<W>() && !is_negative_float(&weight);
        let best = likeliest(if is_ranked { to_scaled(&weight) } else { Scaled::ZERO });
        Self { sum: Exact::new(weight), best }
    }

    #[inline]
    pub(super) fn plus(&mut self, other: &Self, context: &W::Context) {
        self.sum.plus(&other.sum, context);
        if const { is_real::<W>() } {
            self.best.plus(&other.best, &());
        }
    }

    #[inline]
    pub(super) fn times(self, other: &Self, context: &W::Context) -> Self {
        let best = if is_real::<W>() { self.best.times(&other.best, &()) } else { self.best };
        Self { sum: self.sum.times(&other.sum, context), best }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.sum.heap_bytes()
    }

    /// The score of the best tree, if the type of the weight lets a value tell it.
    #[inline]
    pub(super) fn best_score(self) -> Option<W::Score>
    where
        W: Ranked,
    {
        match self.sum {
            Exact::Own(weight) if W::IS_SELECTIVE => Some(weight.into_score()),
            _ if is_real::<W>() => from_scaled(to_scaled(&self.best)),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn from_plain(plain: Plain) -> Self {
        let sum = Scaled::from_f64(plain.sum);
        let sum = from_scaled(sum).map_or_else(|| Exact::Wide(Wide::from_scaled(sum)), Exact::Own);
        Self { sum, best: likeliest(Scaled::from_f64(plain.best)) }
    }

    #[inline]
    fn to_plain(&self) -> Plain {
        let sum = match &self.sum {
            Exact::Own(weight) => to_scaled(weight),
            Exact::Wide(number) => number.to_scaled(),
        };
        let plain = Plain { sum: sum.to_f64(), best: to_scaled(&self.best).to_f64() };
        let fits =
            Plain::LEAST <= plain.best && plain.best <= plain.sum && plain.sum <= Plain::MOST;
        if fits || sum.is_zero() && self.best.is_zero() { plain } else { Plain::UNKNOWN }
    }
}

#[inline(always)]
fn likeliest(number: Scaled) -> Likeliest {
    from_scaled(number).expect("the score of a Prob is a wide float")
}

/// A real value in plain floats.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Plain {
    pub(super) sum: f64,
    pub(super) best: f64,
}

impl Plain {
    pub(super) const ZERO: Self = Self { sum: 0.0, best: 0.0 };
    /// The value is not yet known, or is out of range. It spreads to every product.
    pub(super) const UNKNOWN: Self = Self { sum: f64::NAN, best: f64::NAN };

    /// The least weight times two of the least values is still a normal float.
    const LEAST_WEIGHT: f64 = 1e-19;
    const LEAST: f64 = 1e-144;
    const MOST: f64 = 1e144;

    /// It is unknown if its product with two values could lose digits.
    #[inline(always)]
    pub(super) fn of_weight(weight: Scaled) -> Self {
        let weight = weight.mantissa_if_at(0);
        let is_precise = (weight >= Self::LEAST_WEIGHT) | (weight == 0.0);
        let weight = if is_precise { weight } else { f64::NAN };
        Self { sum: weight, best: weight }
    }

    #[inline(always)]
    pub(super) fn times(self, other: Self) -> Self {
        Self { sum: self.sum * other.sum, best: self.best * other.best }
    }

    #[inline(always)]
    pub(super) fn plus<W: Weight>(self, other: Self) -> Self {
        let sum = match W::ARITHMETIC.wide_float {
            Some(wide) => (wide.plus)(self.sum, other.sum),
            None => self.sum + other.sum,
        };
        Self { sum, best: if self.best > other.best { self.best } else { other.best } }
    }

    /// Whether one more factor cannot make this product lose digits.
    #[inline(always)]
    pub(super) fn can_shrink(&self) -> bool {
        self.best >= Self::LEAST_WEIGHT * Self::LEAST || self.sum == 0.0
    }
}

/// The values by slot. The type of the weight says which lists are used.
#[derive(Clone)]
pub(super) struct Values<W> {
    /// Zero until the state is finished.
    pub(super) own: Vec<W>,
    wide: Vec<Wide<W>>,
    best: Vec<Likeliest>,
    /// Only for the cells of a grid.
    pub(super) plain: Vec<Plain>,
    pub(super) has_negative_float: bool,
}

impl<W: Weight> Values<W> {
    pub(super) fn new(grid_cells: usize, gauge: &mut Gauge<'_>) -> Result<Self, GaveUp> {
        let plain = gauge.filled(Plain::UNKNOWN, if is_real::<W>() { grid_cells } else { 0 })?;
        let (own, wide, best) = Default::default();
        Ok(Self { own, wide, best, plain, has_negative_float: false })
    }

    #[inline]
    pub(super) fn grow_to(
        &mut self,
        slots: usize,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        if const { is_real::<W>() } {
            gauge.resize(&mut self.best, slots, likeliest(Scaled::ZERO))?;
        }
        if const { has_floats::<W>() } {
            gauge.resize(&mut self.wide, slots, Wide::zero(context))
        } else {
            gauge.resize(&mut self.own, slots, W::zero(context))
        }
    }

    #[inline]
    pub(super) fn get(&self, slot: u32) -> Value<W> {
        let slot = slot as usize;
        let sum = if const { has_floats::<W>() } {
            Exact::Wide(self.wide[slot].clone())
        } else {
            Exact::Own(self.own[slot].clone())
        };
        let best = if is_real::<W>() { self.best[slot].clone() } else { likeliest(Scaled::ZERO) };
        Value { sum, best }
    }

    #[inline]
    pub(super) fn set(&mut self, slot: u32, value: Value<W>) {
        if const { is_real::<W>() } {
            if let Some(plain) = self.plain.get_mut(slot as usize) {
                *plain = value.to_plain();
            }
            self.best[slot as usize] = value.best;
        }
        match value.sum {
            Exact::Own(weight) => self.own[slot as usize] = weight,
            Exact::Wide(wide) => self.wide[slot as usize] = wide,
        }
    }
}
