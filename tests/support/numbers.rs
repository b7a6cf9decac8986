//! Numbers that several tests make.

use stagewise::num_bigint::BigInt;
use stagewise::weight::{Fraction, Prob};

pub fn fraction(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> Fraction {
    Fraction::new(numerator, denominator).unwrap()
}

/// Powers of two multiply exactly, so this is an oracle far outside the range of `f64`.
pub fn two_to(exponent: i64) -> Prob {
    let base = Prob::new(if exponent < 0 { 0.5 } else { 2.0 });
    (0..64).rev().fold(Prob::ONE, |power, bit| {
        power * power * if exponent.unsigned_abs() >> bit & 1 == 1 { base } else { Prob::ONE }
    })
}

/// Seeded words, so that floats take any bits rather than the extremes that `quickcheck` favours.
pub fn words() -> impl Iterator<Item = u64> {
    let step = |word: &u64| Some(word.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    std::iter::successors(Some(2026), step).map(|word| word ^ word >> 32)
}
