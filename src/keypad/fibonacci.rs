//! Fibonacci numbers by fast doubling, with F(0) = 0 and F(1) = 1.

use crate::big::product;
use core::num::Wrapping;
use num_bigint::BigUint;

/// The last index at which [`in_two_words`] is exact.
pub(super) const LAST_IN_TWO_WORDS: u64 = 185;

/// F(n) and F(n + 1) modulo 2⁶⁴, which is exact up to F(93).
#[inline]
pub(super) fn wrapping_pair(n: u64) -> (u64, u64) {
    let (mut at, mut after) = (Wrapping(0_u64), Wrapping(1_u64));
    for bit in (0..u64::BITS - n.leading_zeros()).rev() {
        let (even, odd) = (at * (after + after - at), at * at + after * after);
        (at, after) = if n >> bit & 1 == 0 { (even, odd) } else { (odd, even + odd) };
    }
    (at.0, after.0)
}

/// F(n), for `n` up to [`LAST_IN_TWO_WORDS`]. Only the last doubling needs the second word.
#[inline]
pub(super) fn in_two_words(n: u64) -> u128 {
    let (at, after) = wrapping_pair(n / 2);
    let (at, after) = (u128::from(at), u128::from(after));
    if n.is_multiple_of(2) { at * (2 * after - at) } else { at * at + after * after }
}

/// F(n - 1) and F(n), for `n >= 1`, with two squarings at each bit of `n`.
pub(super) fn pair(n: u64) -> (BigUint, BigUint) {
    if n <= LAST_IN_TWO_WORDS {
        return (in_two_words(n - 1).into(), in_two_words(n).into());
    }
    let k: u64 = n / 2;
    let (before, at) = pair(k);
    let (before_squared, at_squared) = (product(&before, &before), product(&at, &at));
    // F(2k+1) = 4F(k)² - F(k-1)² + 2(-1)^k, and F(2k-1) = F(k)² + F(k-1)².
    let above = add_two_signed(&at_squared << 2_u8, k) - &before_squared;
    let below = at_squared + before_squared;
    let even = &above - &below;
    if n.is_multiple_of(2) { (below, even) } else { (even, above) }
}

/// F(n). The last doubling, which is most of the work, needs only one product.
pub(super) fn single(n: u64) -> BigUint {
    if n <= LAST_IN_TWO_WORDS {
        return in_two_words(n).into();
    }
    let k: u64 = n / 2;
    let (before, at) = pair(k);
    if n.is_multiple_of(2) {
        product(&((before << 1_u8) + &at), &at)
    } else {
        let twice = at << 1_u8;
        add_two_signed(product(&(&twice + &before), &(twice - before)), k)
    }
}

/// `value` + 2(-1)^k.
fn add_two_signed(value: BigUint, k: u64) -> BigUint {
    if k.is_multiple_of(2) { value + 2_u32 } else { value - 2_u32 }
}
