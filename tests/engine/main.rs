//! Stages, rules and tallies, against lists of all walks and against published values.

#[path = "../oracle/mod.rs"]
mod oracle;
#[path = "../support/mod.rs"]
mod support;

mod faults;
mod floats;
mod hashing;
mod rules;
mod stage;
mod stores;
mod sweep;
mod table;
mod traits;
