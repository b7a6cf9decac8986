//! The command line.
#![cfg(feature = "cli")]

#[path = "../support/mod.rs"]
mod support;

mod commands;
mod faults;
mod housie;
mod play;
