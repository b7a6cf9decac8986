//! Markov decision processes, and games of chance between two players.

mod actions;
mod iteration;
mod loops;
mod model;
mod policy;
mod process;

pub use actions::Actions;
pub use policy::Policy;
pub use process::{DecisionProcess, decision_process};
