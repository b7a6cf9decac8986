//! What the crate reads.

#[path = "../support/mod.rs"]
mod support;

mod damaged;
mod notes;
mod stored;
mod typed;
mod values;
