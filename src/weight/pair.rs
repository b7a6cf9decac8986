//! Two weights side by side.

use super::Weight;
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
