//! Markov chains: where they end, what they gain on the way, and where they spend the long run.
//!
//! Each question is a linear system, which is solved one strongly connected component at a time.

mod absorption;
mod block;
mod elimination;
mod explored_chain;
mod iteration;
mod rewards;
mod solve;
mod stationary;

pub use absorption::Absorption;
pub use rewards::ExpectedRewards;
