//! Files that are written whole or not at all.

mod atomic_file;
mod draft;
mod error;
#[cfg(feature = "seed")]
mod lock;

pub use atomic_file::AtomicFile;
pub use error::Error;
#[cfg(feature = "seed")]
pub(crate) use lock::lock_beside;
