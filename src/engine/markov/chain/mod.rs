//! Markov chains: where they end, what they gain on the way, and where they spend the long run.
//!
//! Each question is a linear system, which is solved one strongly connected component at a time.

mod absorption;
mod explored_chain;
mod rewards;
mod stationary;

pub use absorption::Absorption;
pub use rewards::ExpectedRewards;
