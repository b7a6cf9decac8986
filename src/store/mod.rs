//! Writes files atomically, so that a crash never leaves half of one.

mod atomic_file;
mod draft;
mod error;
#[cfg(all(feature = "housie", feature = "seed"))]
mod lock;

pub use atomic_file::AtomicFile;
pub use error::Error;
#[cfg(all(feature = "housie", feature = "seed"))]
pub(crate) use lock::lock_beside;
