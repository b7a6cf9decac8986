//! Memoised recursion, weighted search and optimisation, against brute force.

mod cheapest;
mod memoize;
mod network;
#[path = "../support/mod.rs"]
mod support;
