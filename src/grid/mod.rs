//! Squares, sizes and leaps, which the puzzles share.

mod leap;
mod size;
mod square;
pub(crate) mod word_set;

pub use leap::Leap;
pub use size::Size;
#[cfg(any(feature = "queens", feature = "knight"))]
pub(crate) use square::File;
pub use square::Square;

use crate::text;

/// Why a size, a square or a leap was refused.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side is 0.
    #[error("the size {width}x{height} has no squares; each side must be at least 1")]
    EmptySize {
        /// The width given.
        width: u32,
        /// The height given.
        height: u32,
    },
    /// The leap is 0,0.
    #[error("the leap 0,0 goes nowhere; one of its numbers must be at least 1")]
    ZeroLeap,
    /// The text could not be read.
    #[error(transparent)]
    Text(#[from] text::Error),
}
