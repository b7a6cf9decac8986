//! Where answers go.

use crate::failure::Failure;
use stagewise::store::AtomicFile;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub enum Output {
    Standard,
    File(AtomicFile, PathBuf),
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::Refused(format!("cannot write {}: {error}", path.display()))
}

impl Output {
    /// Opens the file before the work starts, so that no long search ends at an unwritable path.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self::Standard);
        };
        let file = AtomicFile::create(path).map_err(|error| cannot_write(path, &error))?;
        Ok(Self::File(file, path.into()))
    }

    pub fn write_line(&mut self, line: &str) -> Result<(), Failure> {
        match self {
            Self::Standard => Ok(writeln!(io::stdout(), "{line}")?),
            Self::File(file, path) => writeln!(file, "{line}").map_err(|e| cannot_write(path, &e)),
        }
    }

    pub fn commit(self) -> Result<(), Failure> {
        match self {
            Self::Standard => Ok(io::stdout().flush()?),
            Self::File(file, path) => file.commit().map_err(|error| cannot_write(&path, &error)),
        }
    }
}
