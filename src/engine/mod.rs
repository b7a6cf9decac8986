//! The types that [`Stage`] and [`Rule`] give back.
//!
//! You rarely need to name them: start from [`stage`] or [`rule`], and see the
//! [cookbook](crate::guide::cookbook) for whole problems. Every kind of rule becomes a [`Tally`],
//! and every question is a method of that. A plain [`Rule`] has short cuts of the same names.
//!
//! | You want | Call | You get |
//! |---|---|---|
//! | the ways to each state after n steps | [`Rule::tally`], then [`Stage::after`] | [`Tally`], [`DenseTally`] |
//! | the same for n = 10¹⁸ | [`Tally::jump`] | [`Tally`] |
//! | the ways of every length, or the best of them, if no moves lead in a circle | [`Tally::sweep`], [`Tally::sweep_by`] | [`Sweep`] |
//! | the cheapest or likeliest way of n moves | [`Tally::best_path`] | [`Path`] |
//! | the same, of at most n moves | [`Tally::best_path_up_to`] | [`Path`] |
//! | the cheapest way of any length | [`Tally::dijkstra`], [`Tally::astar`], [`Tally::idastar`] | [`Path`] |
//! | the same, to every state | [`Tally::dijkstra_all`] | [`PathTree`] |
//! | all the cheapest ways, or the k cheapest | [`Tally::cheapest_paths`], [`Tally::k_cheapest_paths`] | [`Paths`], [`Path`] |
//! | the best way, when stages are too large to hold | [`Tally::optimize`] | [`Optimized`] |
//! | the states at each distance | [`Tally::layers`] | [`Layers`], [`Frontier`], [`DenseLayers`] |
//! | the fewest moves | [`Tally::shortest_path`] | [`Path`] |
//! | the k-th path, or a uniform sample | [`Tally::paths`], [`Tally::shortest_paths`] | [`Paths`] |
//! | marginals, weighted samples, the k best paths | [`Tally::trellis`] | [`Trellis`] |
//! | where a Markov chain ends, and when | [`Tally::absorption`], [`Tally::expected_rewards`] | [`Absorption`], [`ExpectedRewards`] |
//! | where it spends the long run | [`Tally::stationary`] | [`Tally`] |
//! | the best actions against chance or an opponent | [`decision_process`] | [`Policy`] |
//! | distinct words, and not paths | [`LabeledMoves::words`] | [`Words`] |
//! | the linear recurrence of the counts | [`Tally::recurrence`] | [`Recurrence`] |
//! | numbers for the states, and a list of the moves | [`Tally::graph`] | [`Graph`] |
//! | a recursion that joins several results | [`memoize`] | [`Memo`] |

mod arena;
mod batch;
#[cfg(feature = "checkpoint")]
mod checkpoint;
#[cfg(feature = "timely")]
mod cluster;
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
mod tally;
mod trellis;
mod watch;
mod words;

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
