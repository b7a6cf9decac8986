//! Memoised recursion, weighted search and optimisation, against brute force.

mod cheapest;
mod memoize;
mod network;
mod optimize;
#[path = "../support/mod.rs"]
mod support;
