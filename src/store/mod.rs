//! Files that are written whole or not at all.

mod atomic_file;
mod draft;
#[cfg(feature = "seed")]
mod lock;

pub use atomic_file::AtomicFile;
#[cfg(feature = "seed")]
pub(crate) use lock::lock_beside;
