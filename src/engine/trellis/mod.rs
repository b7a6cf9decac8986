//! A rule unrolled into one level of states for each step, and the questions about its paths.
//!
//! `unrolled` makes the levels. What is kept of the moves between them depends on the question:
//! `best_path` keeps the best move into each node, `Paths` keeps every move, and `Trellis` keeps
//! the sums of a forward and a backward pass.

mod backward;
mod best_path;
mod best_paths;
mod by_length;
mod complete;
mod flat;
mod forward;
mod lattice;
mod marginals;
mod path_iter;
mod paths;
mod sample;
mod unrolled;
mod weighted;

pub(super) use best_path::{BestEnd, Found, Lengths, check_known};
pub use best_paths::BestPaths;
pub use marginals::Transition;
pub use path_iter::PathIter;
pub(super) use paths::Dag;
pub use paths::Paths;
pub use weighted::Trellis;
