//! A piece of a text that knows where it stands.

use super::{Error, Location};
use alloc::string::String;

const SECRET_DIGITS: usize = 64;

/// A slice of `whole`. Its location is worked out only for an error.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span<'a> {
    whole: &'a str,
    text: &'a str,
}

/// White space, and the invisible marks that editors and web pages leave in text.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

pub(super) fn is_line_break(c: char) -> bool {
    c == '\n' || c == '\r'
}

impl<'a> Span<'a> {
    const LONGEST_QUOTE: usize = 40;

    pub(crate) fn new(whole: &'a str) -> Self {
        Self { whole, text: whole }
    }

    pub(crate) fn as_str(self) -> &'a str {
        self.text
    }

    pub(crate) fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    /// The span of `text`, which must be a slice of this one.
    fn part(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// Whether this is `word`, in either case.
    pub(crate) fn is(self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    /// Whether this starts with `word`, in either case.
    pub(crate) fn starts_with(self, word: &str) -> bool {
        self.text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
    }

    pub(crate) fn trim(self) -> Self {
        self.trim_matches(is_blank)
    }

    pub(crate) fn trim_matches(self, is_padding: impl Fn(char) -> bool) -> Self {
        self.part(self.text.trim_matches(is_padding))
    }

    /// One value, without the blanks and any quotes around it.
    pub(crate) fn value(self) -> Self {
        let outer: Self = self.trim();
        match outer.text.chars().next() {
            Some(quote @ ('"' | '\'')) => outer.unwrap(quote, quote),
            _ => outer,
        }
    }

    /// Trims, also inside one pair of `open` and `close` around the whole.
    pub(crate) fn unwrap(self, open: char, close: char) -> Self {
        let outer: Self = self.trim();
        let inner = outer.text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
        inner.map_or(outer, |inner| self.part(inner).trim())
    }

    pub(crate) fn split<F: Fn(char) -> bool>(self, at: F) -> Split<'a, F> {
        Split { rest: Some(self), at }
    }

    /// Takes the first word off this span, with the gap before it.
    pub(super) fn take_word(&mut self, is_gap: impl Fn(char) -> bool) -> Option<Self> {
        let word: Self;
        (word, *self) = self.take_while(&is_gap).1.take_while(|c| !is_gap(c));
        (!word.is_empty()).then_some(word)
    }

    pub(crate) fn split_once(self, at: impl Fn(char) -> bool) -> Option<(Self, Self)> {
        let mut parts = self.split(at);
        parts.next().zip(parts.rest)
    }

    /// The longest start whose characters all pass `keep`, and the rest.
    pub(crate) fn take_while(self, keep: impl Fn(char) -> bool) -> (Self, Self) {
        self.split_at(self.text.find(|c| !keep(c)).unwrap_or(self.text.len()))
    }

    pub(crate) fn split_at(self, offset: usize) -> (Self, Self) {
        let (start, rest) = self.text.split_at(offset);
        (self.part(start), self.part(rest))
    }

    /// What comes before `inner`, which must start within this span, and all from there on.
    pub(crate) fn cut_at(self, inner: Self) -> (Self, Self) {
        self.split_at(inner.offset() - self.offset())
    }

    /// What follows `inner`, which must end within this span.
    pub(crate) fn after(self, inner: Self) -> Self {
        self.cut_at(inner.end()).1
    }

    /// The empty span just after this one.
    pub(crate) fn end(self) -> Self {
        self.split_at(self.text.len()).1
    }

    /// The lines that are not empty, untrimmed, whatever ends them.
    pub(crate) fn lines(self) -> Pieces<'a> {
        Pieces { rest: self, take: |rest| rest.take_word(is_line_break) }
    }

    /// Each character that passes `keep`, with its span.
    pub(crate) fn matches(self, keep: impl Fn(char) -> bool) -> impl Iterator<Item = (char, Self)> {
        let kept = self.text.char_indices().filter(move |&(_, c)| keep(c));
        kept.map(move |(start, c)| (c, self.part(&self.text[start..start + c.len_utf8()])))
    }

    /// Each character that is not blank, with its span.
    pub(crate) fn symbols(self) -> impl Iterator<Item = (char, Self)> {
        self.matches(|c| !is_blank(c))
    }

    pub(crate) fn offset(self) -> usize {
        self.text.as_ptr().addr() - self.whole.as_ptr().addr()
    }

    pub(crate) fn location(self) -> Location {
        end_of(&self.whole[..self.offset()])
    }

    /// The line of each span, in one pass. They must be of one text, in order.
    pub(crate) fn lines_of(spans: impl Iterator<Item = Self>) -> impl Iterator<Item = usize> {
        spans.scan((0, 1), |(offset, line): &mut (usize, usize), span| {
            *line += end_of(&span.whole[*offset..span.offset()]).line - 1;
            *offset = span.offset();
            Some(*line)
        })
    }

    pub(crate) fn unexpected(self, expected: &'static str) -> Error {
        Error::Unexpected { at: self.location(), found: self.quote(), expected }
    }

    pub(crate) fn too_large(self, limit: u64) -> Error {
        Error::TooLarge { at: self.location(), found: self.quote(), limit }
    }

    pub(crate) fn too_many(self, things: &'static str, limit: u64) -> Error {
        Error::TooMany { at: self.location(), things, limit }
    }

    /// The start of the first line, for a message.
    pub(crate) fn quote(self) -> String {
        // A saved game may be given to the wrong reader, and its secret must not show.
        let starts_a_secret = |rest: &str| {
            let digits: &[u8] = rest.as_bytes().get(..SECRET_DIGITS).unwrap_or_default();
            digits.iter().all(u8::is_ascii_hexdigit) && !digits.iter().all(u8::is_ascii_digit)
        };
        let is_cut = |&(count, (start, c)): &(usize, (usize, char))| {
            count == Self::LONGEST_QUOTE || is_line_break(c) || starts_a_secret(&self.text[start..])
        };
        match self.text.char_indices().enumerate().find(is_cut) {
            Some((_, (cut, _))) => alloc::format!("{}…", &self.text[..cut]),
            None => self.text.into(),
        }
    }
}

/// The parts of a span between the characters that pass `at`. Empty ones stay.
#[derive(Clone)]
pub(crate) struct Split<'a, F> {
    rest: Option<Span<'a>>,
    at: F,
}

impl<'a, F: Fn(char) -> bool> Iterator for Split<'a, F> {
    type Item = Span<'a>;

    fn next(&mut self) -> Option<Span<'a>> {
        let rest: Span = self.rest.take()?;
        let (part, rest) = rest.take_while(|c| !(self.at)(c));
        self.rest = rest.text.chars().next().map(|c| rest.split_at(c.len_utf8()).1);
        Some(part)
    }
}

/// The lines, words or items of a span.
///
/// They share this type because a chain of adaptors would be compiled again for each of its users.
#[derive(Clone)]
pub(crate) struct Pieces<'a> {
    pub(super) rest: Span<'a>,
    /// Takes the next piece off the rest.
    pub(super) take: fn(&mut Span<'a>) -> Option<Span<'a>>,
}

impl<'a> Iterator for Pieces<'a> {
    type Item = Span<'a>;

    fn next(&mut self) -> Option<Span<'a>> {
        (self.take)(&mut self.rest)
    }
}

/// The location just after `text`.
pub(super) fn end_of(text: &str) -> Location {
    let bytes: &[u8] = text.as_bytes();
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    let line_breaks: usize = bytes.iter().filter(|&&byte| byte == b'\n' || byte == b'\r').count()
        - pairs.filter(|&(&first, &second)| (first == b'\r') & (second == b'\n')).count();
    let last_line: &str = text.rsplit(['\n', '\r']).next().unwrap_or_default();
    let column: usize = last_line.trim_start_matches('\u{feff}').chars().count() + 1;
    Location { line: line_breaks + 1, column }
}
