//! The types behind stages, rules and their answers.
//!
//! You rarely need to name them. Start from [`stage`] or [`rule`], and find your question in the table
//! on the [front page](crate#from-question-to-call). Every kind of rule becomes a [`Tally`], and every
//! question is a method of that. A plain [`Rule`] has short cuts for a few of them.

// The methods of `Tally` are documented in the order of these modules, so the basic ones come first.
mod count;

mod search;

mod paths;

mod error;
#[cfg(any(feature = "rayon", feature = "checkpoint"))]
mod large;
mod markov;
mod moves;
mod optimize;
mod rule;
mod sequences;
mod stage;
mod table;
mod trees;
mod words;

pub use count::{Recurrence, Sweep, Tally};
pub use error::ModelError;
#[cfg(feature = "timely")]
pub use large::Cluster;
#[cfg(feature = "checkpoint")]
pub use large::{Checkpoint, RunError, from_inputs};
pub use markov::{
    Absorption, Actions, DecisionProcess, ExpectedRewards, Outcome, Policy, SolvedGame,
    decision_process, retrograde,
};
pub use moves::{AnyRule, Steady};
pub use optimize::{Optimized, Optimizer, Status};
pub use paths::{Paths, Transition, Trellis};
pub use rule::{
    FnRule, Graph, Rule, StepMoves, Stepped, Weighted, WeightedMoves, WeightedStepMoves,
    WeightedStepped, rule, step_rule, weighted_rule, weighted_step_rule,
};
pub use search::{Layers, PathTree};
pub use sequences::{
    Aligner, Alignment, Near, Operation, PieceCost, Segmenter, Wavefront, WavefrontTable, align,
    segments, wavefront,
};
pub use stage::{Cycle, FnStage, Stage, Unfinished, stage};
pub use table::Path;
pub use trees::{
    Chart, Interrupted, Lattice, LatticeMarginals, LatticePaths, Marginals, Memo, Missing,
    Subproblems, Subtree, Tree, TreeRule, Trees, Way, Ways, memoize, tree_rule,
};
pub use words::{LabeledMoves, Words, labeled_rule};

/// The rules and iterators that calls return.
///
/// You use them through their traits, and name one only to keep it in a struct.
pub mod adapters {
    #[cfg(feature = "checkpoint")]
    pub use super::large::FromInputs;
    pub use super::moves::Absorbing;
    pub use super::paths::{BestPaths, PathIter};
    pub use super::rule::FromFn;
    pub use super::stage::Stages;
    pub use super::trees::Solutions;
    pub use super::words::{Determinized, Product, Unlabeled};
}

/// Where a tally, a sweep or a search keeps its states.
///
/// The store is the last type parameter of a [`Tally`], a [`Sweep`] or [`Layers`]. You choose it
/// with a method such as [`Tally::dense_grid`], and name it only to keep one of those in a struct.
pub mod store {
    #[cfg(feature = "rayon")]
    pub use super::large::Parallel;
    pub use super::search::{Frontier, Within};
    pub use super::table::{Coordinates, Dense, DenseBy, DenseGrid, Hashed, Store};
}
