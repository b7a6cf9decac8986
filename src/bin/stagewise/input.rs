//! Reads files and standard input.

use crate::failure::Failure;
use stagewise::text::decode;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Room for the largest board, with a space after each square.
const MAX_BYTES: u64 = 256 << 20;

pub struct Input {
    name: String,
    text: String,
}

impl Input {
    /// The text of a file, or of standard input for `-`.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let is_standard: bool = path == Path::new("-");
        let name: String =
            if is_standard { "standard input".into() } else { path.display().to_string() };
        let refuse = |cause: &dyn Display| Failure::Refused(format!("cannot read {name}: {cause}"));
        let bytes: io::Result<Vec<u8>> = if is_standard {
            read_bounded(io::stdin())
        } else {
            File::open(path).and_then(read_bounded)
        };
        let bytes: Vec<u8> = bytes.map_err(|error| refuse(&error))?;
        let text: String = decode(&bytes).map_err(|error| refuse(&error))?.into_owned();
        Ok(Self { name, text })
    }

    /// Reads the whole text, and names the file if that fails.
    pub fn parse_with<T, E: Display>(
        &self,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, Failure> {
        parse(&self.text).map_err(|error| Failure::Refused(format!("{}: {error}", self.name)))
    }

    /// Reads one value from each line that is not blank, all before any work starts.
    pub fn parse_each_line<T, E: Display>(
        &self,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Vec<T>, Failure> {
        let lines = self.text.lines().flat_map(|line| line.split('\r')).zip(1_u64..);
        let parse = |(line, number): (&str, u64)| {
            parse(line).map_err(|error: E| {
                // The parser saw this line alone, and took it for the first.
                let cause: String = error.to_string();
                let cause: String =
                    cause.strip_prefix("line 1").map_or(format!(": {cause}"), String::from);
                Failure::Refused(format!("{}: line {number}{cause}", self.name))
            })
        };
        lines.filter(|(line, _)| !line.trim().is_empty()).map(parse).collect()
    }
}

fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let mut source = source.take(MAX_BYTES);
    let mut bytes: Vec<u8> = Vec::new();
    source.read_to_end(&mut bytes)?;
    if source.into_inner().read(&mut [0])? > 0 {
        return Err(io::Error::other(format!("it is longer than the limit of {MAX_BYTES} bytes")));
    }
    Ok(bytes)
}
