//! Recurrences in which one answer joins several others, and lattices, whose paths are such trees.

mod answers;
mod chart;
mod forest;
mod lattice;
mod memoize;
mod tree;
mod tree_rule;

pub use answers::{Missing, Solutions};
pub use chart::{Chart, Marginals, Trees};
pub use forest::{Way, Ways};
pub use lattice::{Lattice, LatticeMarginals, LatticePaths};
pub use memoize::{Interrupted, Memo, Subproblems, memoize};
pub use tree::{Subtree, Tree};
pub use tree_rule::{TreeRule, tree_rule};
