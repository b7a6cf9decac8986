//! Stages that are split by hash, so that each part fits in the cache and threads share no table.
//!
//! A step deals every move into the outbox of its target's part, and then merges each part's moves.
//! Those always arrive in the order of their sources, however the work was shared, and the number
//! of parts depends only on the number of states. So no result depends on the threads.
//!
//! Stages and outboxes are made of the same chunks, and a merge writes its part over the moves that
//! it has read. So a step holds one stage and its moves, and the next stage takes no more room.

pub(super) mod chunk;
pub(super) mod column;
mod dealer;
mod grouping;
mod layers;
mod merger;
mod outbox;
pub(super) mod part;
pub(super) mod shuffle;
pub(super) mod sources;
pub(super) mod tally;

pub use tally::Parallel;
