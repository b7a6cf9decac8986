//! Other crates' traits for this crate's values, each behind the feature of that name.

#[cfg(feature = "quickcheck")]
mod quickcheck;
#[cfg(feature = "serde")]
mod serde;
#[cfg(feature = "serde")]
mod serde_engine;
#[cfg(feature = "serde")]
mod serde_weights;
