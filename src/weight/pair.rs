//! Two weights side by side.

use super::wide::{Compound, has_floats, is_out_of_range, map_floats, noticed_product};
use super::{Arithmetic, Scaled, Weight, Wide};
use crate::budget::GaveUp;

/// Two answers in one pass. Each side adds and multiplies by itself, and pairs nest for more.
///
/// ```
/// use stagewise::weight::{Checked, MinPlus};
/// use stagewise::{Stage, weighted_rule};
///
/// let hop = |length: u32| (Checked::new(1_u64), MinPlus::new(length * length));
/// let hops = weighted_rule(|at: u32| [1, 2, 3].map(|length| (at + length, hop(length))));
/// let (ways, cheapest) = hops.tally([0]).after(3).get(&6);
/// assert_eq!((ways.get(), cheapest.get()), (Ok(7), Ok(Some(12))));
/// ```
impl<A: Weight, B: Weight<Context = A::Context>> Weight for (A, B) {
    type Context = A::Context;
    const ARITHMETIC: Arithmetic<Self> =
        Arithmetic::compound(has_floats::<A>() || has_floats::<B>());
    const EPSILON: f64 = A::EPSILON.max(B::EPSILON);

    #[inline]
    fn zero(context: &A::Context) -> Self {
        (A::zero(context), B::zero(context))
    }

    #[inline]
    fn one(context: &A::Context) -> Self {
        (A::one(context), B::one(context))
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.0.is_zero() && self.1.is_zero()
    }

    #[inline]
    fn plus(&mut self, other: &Self, context: &A::Context) {
        self.0.plus(&other.0, context);
        self.1.plus(&other.1, context);
    }

    #[inline]
    fn times(&self, other: &Self, context: &A::Context) -> Self {
        (self.0.times(&other.0, context), self.1.times(&other.1, context))
    }

    fn check(&self) -> Result<(), GaveUp> {
        self.0.check().and(self.1.check())
    }

    fn to_additive(&self) -> Option<f64> {
        self.0.to_additive().into_iter().chain(self.1.to_additive()).reduce(|a, b| a + b)
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes() + self.1.heap_bytes()
    }
}

impl<A: Weight, B: Weight<Context = A::Context>> Compound for (A, B) {
    type OfWide = (Wide<A>, Wide<B>);

    #[inline]
    fn split(digits: &Self, scales: &Self) -> Self::OfWide {
        (Wide::of(&digits.0, &scales.0), Wide::of(&digits.1, &scales.1))
    }

    #[inline]
    fn join((a, b): Self::OfWide) -> Wide<Self> {
        Wide { digits: (a.digits, b.digits), scales: (a.scales, b.scales) }
    }

    #[inline]
    fn map_floats(digits: &Self, scales: &Self, map: &dyn Fn(Scaled) -> Scaled) -> Wide<Self> {
        Self::join((map_floats(&digits.0, &scales.0, map), map_floats(&digits.1, &scales.1, map)))
    }

    #[inline]
    fn is_out_of_range(&self) -> bool {
        is_out_of_range(&self.0) | is_out_of_range(&self.1)
    }

    #[inline]
    fn noticed_product(&self, other: &Self, context: &A::Context) -> Self {
        (noticed_product(&self.0, &other.0, context), noticed_product(&self.1, &other.1, context))
    }

    fn would_change(lost: Self::OfWide, kept: Self::OfWide, context: &A::Context) -> bool {
        lost.0.would_change(&kept.0, context) || lost.1.would_change(&kept.1, context)
    }
}
