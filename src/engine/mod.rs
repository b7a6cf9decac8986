//! The types behind stages, rules and their answers.
//!
//! You rarely need to name them. Start from [`stage`] or [`rule`], and find your question in the table
//! on the [front page](crate#from-question-to-call). Every kind of rule becomes a [`Tally`], and every
//! question is a method of that. A plain [`Rule`] has short cuts of the same names.

// The methods of `Tally` are documented in the order of these modules, so the basic ones come first.
mod tally;

mod arena;
mod batch;
mod coordinates;
mod edges;
mod graph;
mod limbs;
mod memoize;
mod optimize;
#[cfg(feature = "rayon")]
mod partitioned;
mod path;
mod pending;
mod rule;
mod search;
mod stage;
mod state_map;
mod step;
mod trellis;
mod watch;
mod words;

#[cfg(feature = "checkpoint")]
mod checkpoint;
#[cfg(feature = "timely")]
mod cluster;

#[cfg(feature = "checkpoint")]
pub use checkpoint::{Checkpoint, RunError};
#[cfg(feature = "timely")]
pub use cluster::Cluster;
pub use coordinates::{ByCoordinates, Coordinates};
pub use graph::{
    Absorption, Actions, ChainError, DecisionError, DecisionProcess, ExpectedRewards, Graph,
    Policy, Recurrence, Sweep, SweepError, decision_process,
};
pub use memoize::{Interrupted, Memo, MemoError, Subproblems, memoize};
pub use optimize::{OptimizeError, Optimized, Optimizer, Status, WrongBound};
#[cfg(feature = "rayon")]
pub use partitioned::{ParallelLayers, ParallelTally};
pub use path::Path;
pub use rule::{
    Absorbing, AnyRule, FnRule, Rule, Steady, StepMoves, StepRule, Stepped, Weighted,
    WeightedMoves, WeightedRule, WeightedStepMoves, WeightedStepRule, WeightedStepped, rule,
    step_rule, weighted_rule, weighted_step_rule,
};
pub use search::{DenseLayers, Frontier, Layers, PathTree};
pub use stage::{Cycle, FnStage, Stage, Stages, Unfinished, stage};
pub use tally::{ByConversion, ByHash, DenseTally, Indexer, Tally, TallyIntoIter, TallyIter};
pub use trellis::{BestPaths, PathIter, Paths, Transition, Trellis};
pub use words::{Determinized, LabeledMoves, LabeledRule, Product, Unlabeled, Words, labeled_rule};
