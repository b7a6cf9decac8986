//! The types of the standard library and of `num-bigint` that are weights as they stand.

use super::arithmetic::{Arithmetic, AsBigUint, Integral};
use super::modular::Modulus;
use super::prob::Prob;
use super::scaled::flushed;
use super::{Selective, Weight};
use crate::budget::GaveUp;
use num_bigint::{BigInt, BigUint};

/// A probability, or any real weight.
///
/// A weight below 10⁻³⁰⁸ reads as zero, but the engine keeps its true value, so it is right again
/// if it grows back. A call with a budget fails with [`GaveUp::Underflow`] if such weights are more
/// than a far tail of its answer. Use [`Prob`] to read them.
impl Weight for f64 {
    type Context = ();
    const ARITHMETIC: Arithmetic<Self> = Arithmetic::float(copied, core::convert::identity);
    const EPSILON: f64 = f64::EPSILON;

    #[inline]
    fn zero((): &()) -> Self {
        0.0
    }

    #[inline]
    fn one((): &()) -> Self {
        1.0
    }

    #[inline]
    fn is_zero(&self) -> bool {
        *self == 0.0
    }

    #[inline]
    fn plus(&mut self, other: &Self, (): &()) {
        *self += other;
    }

    #[inline]
    fn times(&self, other: &Self, (): &()) -> Self {
        // No path, followed by an infinite weight, is still no path.
        if *self == 0.0 || *other == 0.0 { 0.0 } else { flushed(self * other) }
    }

    fn check(&self) -> Result<(), GaveUp> {
        Prob::new(self.abs()).check()
    }

    fn to_additive(&self) -> Option<f64> {
        Some(libm::log(self.abs()))
    }
}

#[inline(always)]
fn copied(value: &f64) -> f64 {
    *value
}

macro_rules! exact_weight {
    ($number:ty, $product:path, $($more:item)*) => {
        impl Weight for $number {
            type Context = ();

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
                num_traits::Zero::is_zero(self)
            }

            #[inline]
            fn plus(&mut self, other: &Self, (): &()) {
                *self += other;
            }

            #[inline]
            fn times(&self, other: &Self, (): &()) -> Self {
                $product(self, other)
            }

            $($more)*
        }
    };
}

exact_weight! {
    BigInt, crate::big::signed_product,
    const ARITHMETIC: Arithmetic<Self> = Arithmetic::integral();
    #[inline]
    fn heap_bytes(&self) -> usize {
        self.magnitude().heap_bytes()
    }
}

exact_weight! {
    BigUint, crate::big::product,
    const ARITHMETIC: Arithmetic<Self> = Arithmetic {
        big_uint: Some(AsBigUint { view: |count| count, make: |count| count }),
        ..Arithmetic::integral()
    };
    #[inline]
    fn heap_bytes(&self) -> usize {
        // One word is stored in place. A list of more has room to grow, and an allocator's header.
        match self.iter_u64_digits().len() {
            0 | 1 => 0,
            words => 10 * words + 16,
        }
    }
}

impl Integral for BigInt {
    fn modulus((): &()) -> Option<Modulus> {
        None
    }

    fn to_integer(&self) -> BigInt {
        self.clone()
    }

    fn from_integer(count: BigInt) -> Self {
        count
    }
}

impl Integral for BigUint {
    fn modulus((): &()) -> Option<Modulus> {
        None
    }

    fn to_integer(&self) -> BigInt {
        self.clone().into()
    }

    fn from_integer(count: BigInt) -> Self {
        count.into_parts().1
    }
}

impl Weight for bool {
    type Context = ();

    #[inline]
    fn zero((): &()) -> Self {
        false
    }

    #[inline]
    fn one((): &()) -> Self {
        true
    }

    #[inline]
    fn is_zero(&self) -> bool {
        !self
    }

    #[inline]
    fn plus(&mut self, other: &Self, (): &()) {
        *self |= other;
    }

    #[inline]
    fn times(&self, other: &Self, (): &()) -> Self {
        self & other
    }
}

impl Selective for bool {}
