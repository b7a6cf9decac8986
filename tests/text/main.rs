//! What the crate reads.

#[path = "../support/readers.rs"]
mod readers;
#[path = "../support/mod.rs"]
mod support;

mod damaged;
mod notes;
mod objects;
mod scientific;
mod stored;
mod typed;
mod values;
