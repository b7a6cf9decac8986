//! The types that [`Stage`] and [`Rule`] give back.
//!
//! You rarely need to name them: start from [`stage`] or [`rule`], and see the
//! [cookbook](crate::guide::cookbook) for whole problems.
//!
//! | You want | Call | You get |
//! |---|---|---|
//! | the ways to each state after n steps | [`Rule::tally`] | [`Tally`], [`DenseTally`] |
//! | the same for n = 10¹⁸ | [`Tally::jump`] | [`Tally`] |
//! | the cheapest or likeliest way of n moves | [`Tally::best_path`] | [`Path`] |
//! | the same, of any length | [`Tally::best_path_up_to`] | [`Path`] |
//! | the states at each distance | [`Rule::layers`] | [`Layers`], [`Frontier`], [`DenseLayers`] |
//! | the fewest moves | [`Rule::shortest_path`] | [`Path`] |
//! | the k-th path, or a fair one | [`Rule::paths`], [`Rule::shortest_paths`] | [`Paths`] |
//! | numbers for the states | [`Rule::graph`] | [`Graph`] |

mod any_rule;
mod best_path;
mod best_path_up_to;
mod cycle;
mod dense_layers;
mod dense_tally;
mod fn_rule;
mod fn_stage;
mod frontier;
mod graph;
mod jump;
mod layers;
mod path;
mod paths;
mod rule;
mod stage;
mod stages;
mod state_map;
mod step_rule;
mod tally;
mod trellis;
mod unfinished;
mod watch;
mod weighted_rule;

pub use any_rule::{Absorbing, AnyRule, Steady};
pub use cycle::Cycle;
pub use dense_layers::DenseLayers;
pub use dense_tally::DenseTally;
pub use fn_rule::{FnRule, rule};
pub use fn_stage::{FnStage, stage};
pub use frontier::Frontier;
pub use graph::Graph;
pub use layers::Layers;
pub use path::Path;
pub use paths::{PathIter, Paths};
pub use rule::Rule;
pub use stage::Stage;
pub use stages::Stages;
pub use step_rule::{StepRule, step_rule};
pub use tally::Tally;
pub use unfinished::Unfinished;
pub use weighted_rule::{WeightedRule, WeightedStepRule, weighted_rule, weighted_step_rule};
