//! Memoised recursion, weighted search and optimisation, against brute force.

mod memoize;
#[path = "../support/mod.rs"]
mod support;
