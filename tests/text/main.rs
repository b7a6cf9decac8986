//! What the crate reads.

#[path = "../support/mod.rs"]
mod support;

mod damaged;
mod typed;
mod values;
