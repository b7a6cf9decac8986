//! Comparing two sequences, and cutting one into pieces.

mod align;
mod segments;
mod tiles;
mod wavefront;

pub use align::{Aligner, Alignment, Operation, align};
pub use segments::{PieceCost, Segmenter, segments};
pub use wavefront::{Near, Wavefront, WavefrontTable, wavefront};
