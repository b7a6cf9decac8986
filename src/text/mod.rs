//! Parses numbers, decodes text files with the feature `formats`, and defines the error type for
//! malformed text.
//!
//! Every `FromStr` implementation in this crate is built on this module. It reports a mistake in
//! the text as an [`Error`] with a line and a column. The [manual](crate::guide::text) lists the
//! forms that are accepted.

mod cells;
pub(crate) mod comments;
#[cfg(feature = "formats")]
mod encoding;
pub(crate) mod grid;
#[cfg(feature = "formats")]
pub(crate) mod json;
#[cfg(feature = "formats")]
mod literal;
pub(crate) mod notes;
pub(crate) mod number;
pub(crate) mod page;
pub(crate) mod span;
pub(crate) mod splitter;
pub(crate) mod words;

#[cfg(feature = "formats")]
pub use encoding::decode;
pub use number::parse_number;
pub(crate) use page::{Dialect, Page};
pub(crate) use span::Span;
#[cfg(any(feature = "formats", feature = "knight", feature = "seed"))]
pub(crate) use span::is_blank;

use alloc::string::String;
use core::fmt;

/// A place in a text. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Location {
    /// The line.
    pub line: usize,
    /// The character within the line.
    pub column: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// A mistake in a text, with the place where it was found.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text holds something that does not belong there.
    #[error("{at}: expected {expected}, found {}", describe(.found))]
    Unexpected {
        /// Where it starts.
        at: Location,
        /// The text that was found, shortened if it is long. It is empty at the end of the input.
        found: String,
        /// A description of what would have been accepted.
        expected: &'static str,
    },
    /// A number is above its limit.
    #[error("{at}: {found} is too large; the limit is {limit}")]
    TooLarge {
        /// Where it starts.
        at: Location,
        /// The number as typed.
        found: String,
        /// The largest number that fits there.
        limit: u64,
    },
    /// A list or a grid is longer than its limit.
    #[error("{at}: there are more than {limit} {things}, which is the limit")]
    TooMany {
        /// Where the limit was passed.
        at: Location,
        /// What there are too many of.
        things: &'static str,
        /// The most that there may be.
        limit: u64,
    },
    /// The rows of a grid differ in length.
    #[error("{at}: this row has {found} cells, and the first row has {expected}")]
    RaggedRow {
        /// Where the row starts.
        at: Location,
        /// Its length.
        found: usize,
        /// The first row's length.
        expected: usize,
    },
    /// The bytes are not text.
    #[error(
        "{at}: this is neither UTF-8 nor UTF-16 text with a byte-order mark; save the file as UTF-8"
    )]
    Encoding {
        /// Where the text breaks off.
        at: Location,
    },
}

impl Error {
    /// The error of a line that was read alone, in the text that it came from.
    pub(crate) fn on_line(mut self, line: usize) -> Self {
        let (Self::Unexpected { at, .. }
        | Self::TooLarge { at, .. }
        | Self::TooMany { at, .. }
        | Self::RaggedRow { at, .. }
        | Self::Encoding { at }) = &mut self;
        at.line = line;
        self
    }
}

fn describe(found: &str) -> String {
    if found.is_empty() { "nothing".into() } else { alloc::format!("{found:?}") }
}
