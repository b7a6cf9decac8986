//! The weight of all the paths to each state: step by step, over every length, or very far on.

mod tally;

mod stores;

mod sweep;

mod jump;

mod dense_step;
mod hashed_step;
mod steps;
mod traits;

pub use jump::Recurrence;
#[cfg(feature = "rayon")]
pub(super) use steps::Steps;
pub use sweep::Sweep;
pub(super) use sweep::Swept;
pub use tally::Tally;
#[cfg(feature = "checkpoint")]
pub(super) use tally::owned;
