//! Stages that are split by hash, so that each part fits in the cache and threads share no table.
//!
//! A step deals every move into the outbox of its target's part, and then merges each part's moves.
//! Those always arrive in the order of their sources, however the work was shared, and the number
//! of parts depends only on the number of states. So no result depends on the threads.

pub(super) mod column;
mod layers;
pub(super) mod part;
pub(super) mod shuffle;
pub(super) mod tally;

pub use tally::Parallel;
