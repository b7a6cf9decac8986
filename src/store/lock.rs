//! Keeps two processes from changing one file at once.

use super::draft::{hidden_beside, resolve};
use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

/// Waits for the lock of `path`, which lasts until the returned file is closed or its process dies.
///
/// The lock is on a hidden file that stays, since each save replaces the file itself.
pub(crate) fn lock_beside(path: &Path) -> io::Result<File> {
    // Windows cannot lock a file that is open only to append, nor NFS one that is open only to read.
    let lock: File = OpenOptions::new()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(hidden_beside(&resolve(path), "lock")?)?;
    lock.lock()?;
    Ok(lock)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::{Seek, Write};

    #[test]
    fn the_lock_is_open_to_read_and_to_write_anywhere() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let mut lock = lock_beside(&folder.path().join("game"))?;
        for bytes in ["ab", "c"] {
            lock.write_all(bytes.as_bytes())?;
            lock.rewind()?;
        }
        assert_eq!(io::read_to_string(lock)?, "cb");
        Ok(())
    }
}
