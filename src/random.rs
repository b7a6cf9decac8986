//! Unbiased draws from the caller's generator.
//!
//! Seeded output never changes between releases, so neither may the way in which these functions
//! use a generator's words.

use alloc::vec::Vec;
use num_bigint::BigUint;
use rand_core::Rng;

/// A uniform number in `0..bound`, by Lemire's multiply-and-reject. `bound` must not be 0.
#[inline]
pub(crate) fn below(rng: &mut (impl Rng + ?Sized), bound: u32) -> u32 {
    loop {
        let product: u64 = u64::from(rng.next_u32()) * u64::from(bound);
        let fraction: u32 = product as u32;
        if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
            return (product >> 32) as u32;
        }
    }
}

/// A uniform number in `0..bound`, from as few words as hold it. `bound` must not be 0.
#[inline]
pub(crate) fn below_u128(rng: &mut (impl Rng + ?Sized), bound: u128) -> u128 {
    let mask: u128 = u128::MAX.unbounded_shr((bound - 1).leading_zeros());
    loop {
        let low: u128 = rng.next_u64().into();
        let high: u128 = if mask >> 64 == 0 { 0 } else { rng.next_u64().into() };
        let candidate: u128 = (high << 64 | low) & mask;
        if candidate < bound {
            return candidate;
        }
    }
}

/// A uniform multiple of 2⁻⁵³ that is below 1.
pub(crate) fn fraction(rng: &mut (impl Rng + ?Sized)) -> f64 {
    (rng.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
}

/// A Fisher–Yates shuffle that takes several indices from each word, after Brackett-Rozinsky and
/// Lemire. Every order is exactly as likely.
#[inline]
pub(crate) fn shuffle<T>(rng: &mut (impl Rng + ?Sized), items: &mut [T]) {
    // Far enough below 2^64 that a word is hardly ever rejected.
    const MOST_ORDERS: u64 = 1 << 56;
    let mut left: u64 = items.len() as u64;
    while left > 1 {
        let (mut orders, mut rest): (u64, u64) = (left, left - 1);
        while rest > 1 && orders.saturating_mul(rest) <= MOST_ORDERS {
            (orders, rest) = (orders * rest, rest - 1);
        }
        let mut word: u64 = loop {
            let word: u64 = rng.next_u64();
            let fraction: u64 = word.wrapping_mul(orders);
            if fraction >= orders || fraction >= orders.wrapping_neg() % orders {
                break word;
            }
        };
        while left > rest {
            let product: u128 = u128::from(word) * u128::from(left);
            (word, left) = (product as u64, left - 1);
            items.swap(left as usize, (product >> 64) as usize);
        }
    }
}

/// A uniform number in `0..bound`, by rejection. `bound` must not be 0.
pub(crate) fn below_big(rng: &mut (impl Rng + ?Sized), bound: &BigUint) -> BigUint {
    let bits: u64 = (bound - 1_u32).bits();
    let words: u64 = bits.div_ceil(32);
    loop {
        let mut digits: Vec<u32> = (0..words).map(|_| rng.next_u32()).collect();
        if let Some(highest) = digits.last_mut() {
            *highest >>= words * 32 - bits;
        }
        let candidate = BigUint::new(digits);
        if candidate < *bound {
            return candidate;
        }
    }
}

/// A fixed, well mixed function of `index`, which is the same on every target (SplitMix64).
pub(crate) fn scrambled(index: u64) -> u64 {
    let mixed = index.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ mixed >> 31
}

/// Draws one option in proportion to its share, with one word. It is `None` unless the shares are
/// chances, and some are above zero.
pub(crate) fn by_shares<T: Copy>(options: &[(T, f64)], rng: &mut (impl Rng + ?Sized)) -> Option<T> {
    if !options.iter().all(|(_, share)| (0.0..f64::INFINITY).contains(share)) {
        return None;
    }
    let mut left = fraction(rng) * options.iter().map(|(_, share)| share).sum::<f64>();
    let mut drawn = None;
    // Rounding may leave a little over, which goes to the last option that has a share.
    for &(option, share) in options.iter().filter(|&&(_, share)| share > 0.0) {
        drawn = Some(option);
        left -= share;
        if left < 0.0 {
            break;
        }
    }
    drawn
}
