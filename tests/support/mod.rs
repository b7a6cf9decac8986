//! Helpers that several test files share.
#![allow(dead_code, reason = "each test file uses its own part")]

#[cfg(feature = "cli")]
pub mod command;
pub mod corpus;

use quickcheck::{Gen, QuickCheck, Testable};
use stagewise::BigUint;

/// Checks a property on the same 200 inputs in every run.
pub fn check(size: usize, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(size, 2026)).tests(200).quickcheck(property);
}

pub fn big(digits: &str) -> BigUint {
    digits.parse().unwrap()
}

/// Whether counts that should be equal pass a chi-square test, at about five standard deviations.
pub fn looks_uniform(counts: &[u64]) -> bool {
    let expected = counts.iter().sum::<u64>() as f64 / counts.len() as f64;
    let statistic: f64 = counts.iter().map(|&n| (n as f64 - expected).powi(2) / expected).sum();
    let freedom = (counts.len() - 1) as f64;
    statistic < freedom + 5.0 * (2.0 * freedom).sqrt()
}
