//! The cells of one row, as people type them and spreadsheets save them.

use super::Span;
use super::span::is_blank;
use super::splitter::Splitter;
use super::words::{DELIMITERS, is_delimiter, words};

impl<'a> Span<'a> {
    /// The row's most common delimiter outside quotes, if it has any.
    pub(crate) fn delimiter(self) -> Option<char> {
        let mut present = DELIMITERS.into_iter().filter(|&symbol| self.as_str().contains(symbol));
        if present.clone().count() < 2 {
            return present.next();
        }
        let count = |symbol: char| {
            let mut is_quoted: bool = false;
            let counts = |&c: &char| {
                is_quoted ^= c == '"';
                c == symbol && !is_quoted
            };
            self.trim().as_str().chars().filter(counts).count()
        };
        present.max_by_key(|&symbol| count(symbol))
    }

    /// The trimmed and unquoted cells between the delimiters. Empty ones stay.
    pub(crate) fn cells(self) -> impl Iterator<Item = Self> {
        let (mut splitter, mut row) = (Splitter::new(self.delimiter().unwrap_or(',')), Some(self));
        core::iter::from_fn(move || splitter.next_cell(&mut row))
    }

    /// The row without the `|` that a drawn table has on each side.
    pub(crate) fn without_border(self) -> Self {
        match self.delimiter() {
            Some(bar @ ('|' | '│')) => self.unwrap(bar, bar),
            _ => self,
        }
    }

    /// Trims also the quotes and empty cells with which a spreadsheet pads a short line.
    pub(crate) fn trim_padding(self) -> Self {
        self.trim_matches(|c| is_blank(c) || is_delimiter(c) || c == '"')
    }

    /// What stands between the only two quotes, if that is several values and all that there is.
    pub(crate) fn unquoted(self) -> Self {
        let inner: Self = self.trim_matches(|c| is_blank(c) || is_delimiter(c)).unwrap('"', '"');
        let is_one_cell: bool = self.as_str().contains('"') && !inner.as_str().contains('"');
        if is_one_cell && words(inner).nth(1).is_some() { inner } else { self }
    }

    pub(crate) fn is_digits(self) -> bool {
        !self.is_empty() && self.as_str().bytes().all(|byte| byte.is_ascii_digit())
    }
}
