//! Reads files and standard input.

use crate::failure::Failure;
use stagewise::text::decode;
use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Room for a million puzzles or shard records, or for the largest sliding board nine times over.
pub const MOST_BYTES: u64 = 64 << 20;
/// Room for the largest knight's board with a space after each square, or for 400,000 books.
pub const MOST_BYTES_OF_BULK: u64 = 256 << 20;

pub struct Input {
    name: String,
    text: String,
}

impl Input {
    /// The text of a file, or of standard input for `-`.
    pub fn read(path: &Path, most_bytes: u64) -> Result<Self, Failure> {
        let is_standard: bool = path == Path::new("-");
        let name: String =
            if is_standard { "standard input".into() } else { path.display().to_string() };
        let refuse = |cause: &dyn Display| Failure::Refused(format!("cannot read {name}: {cause}"));
        let bytes: io::Result<Vec<u8>> = if is_standard {
            read_bounded(io::stdin(), 0, most_bytes)
        } else {
            File::open(path)
                .and_then(|file| read_bounded(&file, file.metadata()?.len(), most_bytes))
        };
        let bytes: Vec<u8> = bytes.map_err(|error| refuse(&error))?;
        let text: String = match decode(&bytes).map_err(|error| refuse(&error))? {
            Cow::Owned(text) => text,
            // The bytes are the text already, and a copy would double the memory.
            Cow::Borrowed(_) => String::from_utf8(bytes).map_err(|error| refuse(&error))?,
        };
        Ok(Self { name, text })
    }

    /// Reads the whole text, and names the file if that fails.
    pub fn parse_with<T, E: Display>(
        &self,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, Failure> {
        parse(&self.text).map_err(|error| Failure::Refused(format!("{}: {error}", self.name)))
    }

    /// The value on each line. All are checked before any work starts, and then read again as they
    /// are wanted, so that they are never all held.
    pub fn parse_lines_with<'a, T, E: Display, I: Iterator<Item = (usize, Result<T, E>)>>(
        &'a self,
        parse_lines: impl Fn(&'a str) -> I,
    ) -> Result<impl Iterator<Item = T>, Failure> {
        let fault = parse_lines(&self.text).find_map(|(line, value)| Some((line, value.err()?)));
        if let Some((line, cause)) = fault.map(|(line, error)| (line, error.to_string())) {
            let place: String =
                if cause.starts_with("line ") { String::new() } else { format!("line {line}: ") };
            return Err(Failure::Refused(format!("{}: {place}{cause}", self.name)));
        }
        if parse_lines(&self.text).next().is_none() {
            return Err(Failure::Refused(format!("{} holds no puzzle", self.name)));
        }
        Ok(parse_lines(&self.text).filter_map(|(_, value)| value.ok()))
    }
}

/// `known_len` is 0 for a stream.
fn read_bounded(source: impl Read, known_len: u64, most_bytes: u64) -> io::Result<Vec<u8>> {
    let too_long =
        || io::Error::other(format!("it is longer than the limit of {} MiB", most_bytes >> 20));
    if known_len > most_bytes {
        return Err(too_long());
    }
    // Pages that are never written cost nothing, and a vector that grew would overshoot.
    let room: u64 = if known_len > 0 { known_len } else { most_bytes };
    let mut bytes: Vec<u8> = Vec::new();
    let _ = bytes.try_reserve_exact(room as usize + 1);
    source.take(most_bytes + 1).read_to_end(&mut bytes)?;
    bytes.shrink_to_fit();
    if bytes.len() as u64 > most_bytes { Err(too_long()) } else { Ok(bytes) }
}
