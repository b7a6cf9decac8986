//! The command line.
#![cfg(feature = "cli")]

mod command;
mod commands;
mod faults;
mod housie;
mod play;
