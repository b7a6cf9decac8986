//! The best play for an endless horizon, with a proven bound on its error.
//!
//! The strong components are solved one by one, last first. Each becomes a `Part`, whose ways out have
//! known values. Sweeps of value iteration solve a part that play soon leaves, and policy iteration
//! solves any other. Neither is trusted: `proof` or `bracket` bounds the error of what they find. If
//! that bound is too wide, all is done again with more digits.
//!
//! As the discount rises to 1, a state's value comes ever nearer to a series whose first term is the
//! *gain*, the mean reward of a move in the long run, and whose second is the *bias*. Actions are compared
//! term by term, as Veinott did. A total has no bound unless the gain is zero, and is then the bias.

mod attempts;
mod bracket;
mod component;
mod equations;
mod evaluation;
mod guess;
mod improvement;
mod ledger;
mod part;
mod play;
mod proof;
mod real;
mod sweeps;
mod task;
mod ties;

pub(super) use attempts::{Failure, Solution, solve};
pub(super) use task::Goal;
