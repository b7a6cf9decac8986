//! Helpers that several test files share.
#![allow(dead_code, reason = "each test file uses its own part")]

pub mod corpus;
pub mod numbered;
pub mod numbers;
#[cfg(feature = "knight")]
pub mod random_play;
pub mod widest;

use quickcheck::{Gen, QuickCheck, Testable};
use stagewise::BigUint;

/// Checks a property on the same 200 inputs in every run.
pub fn check(size: usize, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(size, 2026)).tests(200).quickcheck(property);
}

pub fn big(digits: &str) -> BigUint {
    digits.parse().unwrap()
}

/// Whether counts fit their shares by a chi-square test that a fair source fails once in a million.
pub fn fits_shares(counts: &[u64], shares: &[f64]) -> bool {
    let total = counts.iter().sum::<u64>() as f64;
    let terms = counts
        .iter()
        .zip(shares)
        .map(|(&n, share)| (n as f64 - total * share).powi(2) / (total * share));
    // The quantile by the Wilson-Hilferty approximation.
    let freedom = (counts.len() - 1) as f64;
    let spread = 2.0 / (9.0 * freedom);
    terms.sum::<f64>() < freedom * (1.0 - spread + 4.75 * spread.sqrt()).powi(3)
}

pub fn looks_uniform(counts: &[u64]) -> bool {
    fits_shares(counts, &vec![1.0 / counts.len() as f64; counts.len()])
}
