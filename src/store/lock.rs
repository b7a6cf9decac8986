//! Keeps two processes from changing one file at once.

use super::draft::{hidden_beside, resolve};
use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

/// Waits for the lock of `path`, which lasts until the returned file is closed or its process dies.
///
/// The lock is on a hidden file that stays, since each save replaces the file itself.
pub(crate) fn lock_beside(path: &Path) -> io::Result<File> {
    let lock: File = OpenOptions::new()
        .append(true)
        .create(true)
        .open(hidden_beside(&resolve(path), "lock")?)?;
    lock.lock()?;
    Ok(lock)
}
