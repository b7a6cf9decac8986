//! A file that takes its name only once it is whole.

use super::draft;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// A writer that replaces a file atomically when you call [`commit`](Self::commit).
///
/// It writes to a hidden file beside the target and then renames it, so a crash leaves either the
/// old file or the new one. If the writer is dropped without a commit, it removes the hidden file.
/// If the process is killed, the next writer of the same path removes it.
///
/// A device, a pipe or `/dev/stdout` cannot be replaced, so the writer appends to it directly.
///
/// ```
/// use stagewise::store::AtomicFile;
/// use std::io::Write;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("count.txt");
/// let mut file = AtomicFile::create(&path)?;
/// writeln!(file, "92")?;
/// assert!(!path.exists());
/// file.commit()?;
/// assert_eq!(std::fs::read_to_string(&path)?, "92\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct AtomicFile {
    writer: BufWriter<File>,
    target: PathBuf,
    /// `None` after a commit, and when the target cannot be replaced.
    draft: Option<PathBuf>,
}

impl AtomicFile {
    /// Starts writing a file that will replace `path`. If that file exists, the new one gets its
    /// permissions.
    ///
    /// ```
    /// use stagewise::store::AtomicFile;
    /// use std::io::Write;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("count.txt");
    /// std::fs::write(&path, "old")?;
    /// write!(AtomicFile::create(&path)?, "never committed")?;
    /// assert_eq!(std::fs::read_to_string(&path)?, "old");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if no file can be created in the target's folder.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::start(path.as_ref(), false)
    }

    /// Like [`create`](Self::create), but on Unix only the file's owner can read it, even while it
    /// is being written.
    ///
    /// # Errors
    ///
    /// Returns an error if no file can be created in the target's folder.
    pub fn create_private(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::start(path.as_ref(), true)
    }

    fn start(path: &Path, is_private: bool) -> io::Result<Self> {
        let existing: Option<fs::Metadata> = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|file| !file.is_file() || draft::names_a_descriptor(path))
        {
            let writer = BufWriter::new(OpenOptions::new().append(true).open(path)?);
            return Ok(Self { writer, target: path.into(), draft: None });
        }
        let target: PathBuf = draft::resolve(path);
        let (file, draft) = draft::create(&target, is_private)?;
        let started = Self { writer: BufWriter::new(file), target, draft: Some(draft) };
        if let Some(metadata) = existing.filter(|_| !is_private) {
            started.writer.get_ref().set_permissions(metadata.permissions())?;
        }
        Ok(started)
    }

    /// Flushes the contents to the disk, and then renames the file to its target.
    ///
    /// ```
    /// use stagewise::store::AtomicFile;
    /// use std::io::Write;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("count.txt");
    /// std::fs::write(&path, "old")?;
    /// let mut file = AtomicFile::create(&path)?;
    /// write!(file, "new")?;
    /// file.commit()?;
    /// assert_eq!(std::fs::read_to_string(&path)?, "new");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if the disk is full or the rename fails. The old file is then unchanged.
    pub fn commit(mut self) -> io::Result<()> {
        self.writer.flush()?;
        if let Some(draft) = &self.draft {
            self.writer.get_ref().sync_all()?;
            fs::rename(draft, &self.target)?;
            self.draft = None;
            // This makes the new name survive a power cut, on the systems that allow it.
            let _ = File::open(draft::folder_of(&self.target)).and_then(|folder| folder.sync_all());
        }
        Ok(())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        if let Some(draft) = &self.draft {
            let _ = fs::remove_file(draft);
        }
    }
}
