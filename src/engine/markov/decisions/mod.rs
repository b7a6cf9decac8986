//! Markov decision processes, and games of chance between two players.

mod actions;
mod graph;
mod model;
mod policy;
mod process;
mod solve;

pub use actions::Actions;
pub use policy::Policy;
pub use process::{DecisionProcess, decision_process};
