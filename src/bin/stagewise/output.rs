//! Where answers go.

use crate::failure::Failure;
use crate::signals;
use stagewise::store::AtomicFile;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub enum Output {
    Standard,
    /// A named pipe or a device.
    Stream(AtomicFile, PathBuf),
    /// It is started at the first write, so a search that is killed leaves nothing behind.
    File(Option<AtomicFile>, PathBuf),
}

/// Names where the answer was going, and keeps the kind of the error.
fn naming(place: impl Display) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{place}: {error}"))
}

const STANDARD: &str = "to standard output";

impl Output {
    /// Tries the path before the work starts, so that no long search ends at an unwritable one.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self::Standard);
        };
        let trial = AtomicFile::create(path).map_err(naming(path.display()))?;
        // The reader of a named pipe would take its closing for the end.
        let is_stream: bool = path.metadata().is_ok_and(|target| !target.is_file());
        Ok(if is_stream { Self::Stream(trial, path.into()) } else { Self::File(None, path.into()) })
    }

    pub fn is_stream(&self) -> bool {
        !matches!(self, Self::File(..))
    }

    pub fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Standard => io::stdout().write_all(bytes).map_err(naming(STANDARD)),
            Self::Stream(file, path) => file.write_all(bytes).map_err(naming(path.display())),
            Self::File(file, path) => started(file.take(), path)
                .and_then(|started| file.insert(started).write_all(bytes))
                .map_err(naming(path.display())),
        }
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Standard => io::stdout().flush().map_err(naming(STANDARD)),
            Self::Stream(file, path) => file.commit().map_err(naming(path.display())),
            Self::File(file, path) => {
                started(file, &path).and_then(AtomicFile::commit).map_err(naming(path.display()))
            }
        }
    }
}

fn started(file: Option<AtomicFile>, path: &Path) -> io::Result<AtomicFile> {
    file.map(Ok).unwrap_or_else(|| {
        signals::catch();
        AtomicFile::create(path)
    })
}
