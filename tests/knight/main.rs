//! The knight and other leapers.

#[path = "../oracle/mod.rs"]
mod oracle;
#[path = "../support/mod.rs"]
mod support;

mod chessboard;
mod hard_boards;
mod tours;
mod walks;
