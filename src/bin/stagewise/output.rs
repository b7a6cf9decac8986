//! Where answers go.

use crate::failure::Failure;
use crate::signals;
use stagewise::store::AtomicFile;
use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};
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

/// Writes text without holding all of it, and ends its last line if it does not.
pub fn write_line(writer: impl Write, text: impl Display) -> io::Result<()> {
    struct Tail<W>(W, Option<u8>);

    impl<W: Write> Write for Tail<W> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.1 = bytes.last().copied().or(self.1);
            self.0.write_all(bytes).map(|()| bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            self.0.flush()
        }
    }

    let mut tail = Tail(BufWriter::with_capacity(1 << 16, writer), None);
    write!(tail, "{text}")?;
    if tail.1 != Some(b'\n') {
        tail.write_all(b"\n")?;
    }
    tail.flush()
}

/// Items with a separator between them, written one by one.
pub struct Joined<I>(pub I, pub &'static str);

impl<I: Iterator<Item: Display> + Clone> Display for Joined<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = |index: usize| if index == 0 { "" } else { self.1 };
        self.0.clone().enumerate().try_for_each(|(index, item)| write!(f, "{}{item}", gap(index)))
    }
}
