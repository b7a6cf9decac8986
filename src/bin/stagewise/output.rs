//! Where answers go.

use crate::failure::Failure;
use stagewise::store::AtomicFile;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub enum Output {
    Standard,
    File(AtomicFile, PathBuf),
}

/// Names where the answer was going, and keeps the kind of the error.
fn naming(place: impl Display) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{place}: {error}"))
}

const STANDARD: &str = "to standard output";

impl Output {
    /// Opens the file before the work starts, so that no long search ends at an unwritable path.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self::Standard);
        };
        Ok(Self::File(AtomicFile::create(path).map_err(naming(path.display()))?, path.into()))
    }

    pub fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Standard => io::stdout().write_all(bytes).map_err(naming(STANDARD)),
            Self::File(file, path) => file.write_all(bytes).map_err(naming(path.display())),
        }
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Standard => io::stdout().flush().map_err(naming(STANDARD)),
            Self::File(file, path) => file.commit().map_err(naming(path.display())),
        }
    }
}
