//! Tree rules and lattices, against a list of all their trees and paths.

mod charts;
mod hard_cases;
mod lattices;
#[path = "../support/mod.rs"]
mod support;

/// Numbers below a limit, from a seed.
fn dice(mut seed: u64) -> impl FnMut(usize) -> usize {
    move |limit| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % limit
    }
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-9 * expected.abs(), "{found} is not {expected}");
}
