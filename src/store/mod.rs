//! Files that are written whole or not at all.

mod atomic_file;

pub use atomic_file::AtomicFile;
