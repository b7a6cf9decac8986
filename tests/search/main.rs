//! Memoised recursion, weighted search and optimisation, against brute force.

mod cheapest;
mod hard_cases;
mod memoize;
mod network;
mod optimize;
#[path = "../support/mod.rs"]
mod support;
