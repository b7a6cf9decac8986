//! Stages of millions of states: on every core, saved on the way, and shared among machines.

#[cfg(feature = "checkpoint")]
mod checkpoint;
#[cfg(feature = "timely")]
mod cluster;
#[cfg(feature = "rayon")]
mod partitioned;

#[cfg(feature = "checkpoint")]
pub use checkpoint::{Checkpoint, FromInputs, RunError, from_inputs};
#[cfg(feature = "timely")]
pub use cluster::Cluster;
#[cfg(feature = "rayon")]
pub use partitioned::Parallel;
