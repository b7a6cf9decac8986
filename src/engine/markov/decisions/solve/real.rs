//! The two kinds of number in which a process is solved.

use crate::engine::markov::decisions::model::TIED;
use crate::weight::{BigFloat, Field, Scaled};

/// `f64`, or a float with as many digits as a model needs.
pub(super) trait Real: Clone + PartialOrd {
    const ZERO: Self;
    const IS_EXTENDED: bool;
    /// More than underflow can take from a sum of products.
    const UNDERFLOW: f64;
    /// What its equations are eliminated in.
    type Number: Field;

    /// What comes from this number keeps so many binary digits, where there is a choice.
    fn from_scaled(value: Scaled, bits: u32) -> Self;
    fn to_scaled(&self) -> Scaled;
    fn to_number(&self) -> Self::Number;
    fn from_number(number: Self::Number) -> Self;

    fn plus(&self, other: &Self) -> Self;
    fn negated(&self) -> Self;
    fn times(&self, other: &Self) -> Self;
    fn over(&self, other: &Self) -> Self;
    fn abs(&self) -> Self;
    fn is_zero(&self) -> bool;
    fn is_finite(&self) -> bool;

    #[inline]
    fn to_f64(&self) -> f64 {
        self.to_scaled().to_f64()
    }

    #[inline]
    fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        *self = self.plus(other);
    }

    /// A NaN is taken up, and stays.
    #[inline]
    fn raise_to(&mut self, other: &Self) {
        if other > self || !other.is_finite() {
            self.clone_from(other);
        }
    }
}

impl Real for f64 {
    const ZERO: Self = 0.0;
    const IS_EXTENDED: bool = false;
    const UNDERFLOW: f64 = 1e-300;
    type Number = Scaled;

    #[inline]
    fn from_scaled(value: Scaled, _: u32) -> Self {
        value.to_f64()
    }

    #[inline]
    fn to_scaled(&self) -> Scaled {
        Scaled::from_f64(*self)
    }

    #[inline]
    fn to_number(&self) -> Scaled {
        self.to_scaled()
    }

    #[inline]
    fn from_number(number: Scaled) -> Self {
        number.to_f64()
    }

    #[inline]
    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    #[inline]
    fn negated(&self) -> Self {
        -self
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        self * other
    }

    #[inline]
    fn over(&self, other: &Self) -> Self {
        self / other
    }

    #[inline]
    fn abs(&self) -> Self {
        f64::abs(*self)
    }

    #[inline]
    fn is_zero(&self) -> bool {
        *self == 0.0
    }

    #[inline]
    fn is_finite(&self) -> bool {
        f64::is_finite(*self)
    }
}

impl Real for BigFloat {
    const ZERO: Self = Self::ZERO;
    const IS_EXTENDED: bool = true;
    const UNDERFLOW: f64 = 0.0;
    type Number = Self;

    #[inline]
    fn from_scaled(value: Scaled, bits: u32) -> Self {
        Self::new(value, bits)
    }

    #[inline]
    fn to_scaled(&self) -> Scaled {
        self.rounded()
    }

    #[inline]
    fn to_number(&self) -> Self {
        self.clone()
    }

    #[inline]
    fn from_number(number: Self) -> Self {
        number
    }

    #[inline]
    fn plus(&self, other: &Self) -> Self {
        self.sum(other)
    }

    #[inline]
    fn negated(&self) -> Self {
        self.with_sign(!self.is_negative())
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        self.product(other)
    }

    #[inline]
    fn over(&self, other: &Self) -> Self {
        Field::over(self, other)
    }

    #[inline]
    fn abs(&self) -> Self {
        self.with_sign(false)
    }

    #[inline]
    fn is_zero(&self) -> bool {
        crate::weight::Weight::is_zero(self)
    }

    #[inline]
    fn is_finite(&self) -> bool {
        true
    }
}

/// How many digits the numbers of one attempt have, and what follows from that.
#[derive(Clone)]
pub(super) struct Precision<N> {
    pub(super) bits: u32,
    /// A bound on the error of a sum over the moves of an action, for each unit of its terms' sizes.
    pub(super) rounding: N,
    /// Values that differ by less than this share of their size are equal, as far as can be told.
    pub(super) tie: N,
}

impl<N: Real> Precision<N> {
    /// The binary digits that solving the equations of a policy may lose, in extended numbers.
    const GUARD_BITS: u32 = 28;

    pub(super) fn new(bits: u32, most_moves: usize) -> Self {
        let mut precision = Self { bits, rounding: N::ZERO, tie: N::ZERO };
        let sums = precision.number((2 * most_moves + 12) as f64);
        precision.rounding = precision.halved(bits - 1).times(&sums);
        precision.tie = if N::IS_EXTENDED {
            precision.halved(bits - Self::GUARD_BITS)
        } else {
            precision.number(TIED)
        };
        precision
    }

    /// The number 1, halved so many times.
    pub(super) fn halved(&self, times: u32) -> N {
        (0..times).fold(self.number(1.0), |power, _| power.times(&self.number(0.5)))
    }

    #[inline]
    pub(super) fn number(&self, value: f64) -> N {
        N::from_scaled(Scaled::from_f64(value), self.bits)
    }

    /// The difference within which two values of this `size` are tied, if other components leave them
    /// in so much `doubt`.
    #[inline]
    pub(super) fn margin(&self, size: &N, doubt: &N) -> N {
        self.tie.times(size).plus(&self.benefit_of(doubt, size))
    }

    /// How much a `doubt` widens a tie between values of this `size`.
    #[inline]
    pub(super) fn benefit_of(&self, doubt: &N, size: &N) -> N {
        // Tiny values are still told apart, although their proven error may be far larger than they are.
        let widest = size.times(&self.number(1e-6));
        if *doubt < widest { doubt.clone() } else { widest }
    }

    /// What so many numbers own on the heap.
    pub(super) fn heap_bytes(&self, numbers: usize) -> usize {
        if N::IS_EXTENDED { numbers.saturating_mul(BigFloat::bytes_for(self.bits)) } else { 0 }
    }
}
