//! The knight and other leapers.

#[path = "../oracle/mod.rs"]
mod oracle;
#[path = "../support/mod.rs"]
mod support;

mod chessboard;
mod tours;
mod walks;
