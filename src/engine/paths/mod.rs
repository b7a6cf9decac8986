//! Questions about whole paths: the best one, sets of them to count, rank and sample, and the sums
//! of a trellis.

mod best_path;

mod by_length;

mod cheapest;
mod complete;
mod flat;
mod path_iter;
mod path_set;
mod sweep_path;
mod trellis;
mod unrolled;

pub use path_iter::PathIter;
pub use path_set::Paths;
pub use trellis::{BestPaths, Transition, Trellis};
