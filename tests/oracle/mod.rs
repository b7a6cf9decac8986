//! Slow, obvious versions of what the crate does fast. They share no code with it.
#![allow(dead_code, reason = "each test file uses its own part")]

pub mod graph;
pub mod housie;
pub mod keypad;
pub mod knight;
pub mod queens;
pub mod reactive;
