//! A rule unrolled into one level of states for each step, with a forward and a backward pass.

mod weighted;

mod backward;
mod best_paths;
mod forward;
mod levels;
mod marginals;
mod sample;

pub use best_paths::BestPaths;
pub use marginals::Transition;
pub use weighted::Trellis;
