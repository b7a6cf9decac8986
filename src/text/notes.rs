//! Notes are all that a reader passes over: titles, comments and the other fields of an object.
//!
//! There is one rule: a note must be unable to change the answer. So a reader looks in every note
//! for its own kind of data, and for each setting that it has. It obeys a setting that a note
//! *states*. It refuses data, and a setting that a comment only mentions and that would matter.

use super::Error;
use super::comments::{is_comment, split_comment};
use super::number::TIMES;
use super::page::{Page, after_n_equals};
use super::span::{Pieces, Span, is_blank};
use super::words::{is_gap, is_prose, words};
use alloc::vec::{self, Vec};

/// The titles and comments in the order of the text, and then the other fields.
#[derive(Clone)]
pub(crate) struct Notes<'a> {
    above: Pieces<'a>,
    /// The comment beside the last title.
    comment: Option<Span<'a>>,
    beside: Pieces<'a>,
    fields: vec::IntoIter<Span<'a>>,
}

impl<'a> Iterator for Notes<'a> {
    type Item = Span<'a>;

    fn next(&mut self) -> Option<Span<'a>> {
        loop {
            let note: Span = if let Some(comment) = self.comment.take() {
                comment
            } else if let Some((title, comment)) = self.above.next().map(split_comment) {
                self.comment = Some(comment);
                title
            } else if let Some(line) = self.beside.next() {
                split_comment(line).1
            } else {
                self.fields.next()?
            };
            if !note.is_empty() {
                return Some(note);
            }
        }
    }
}

impl<'a> Page<'a> {
    pub(crate) fn notes(self) -> Notes<'a> {
        let commented: Span = if self.has_comments { self.body } else { self.body.end() };
        let (above, beside) = (self.heading.lines(), commented.lines());
        Notes { above, comment: None, beside, fields: self.other_fields().into_iter() }
    }

    fn other_fields(self) -> Vec<Span<'a>> {
        #[cfg(feature = "formats")]
        if !self.object.is_empty() {
            let mut fields: Vec<Span> = super::json::fields(self.object).unwrap_or_default();
            let body: usize = self.body.offset();
            fields.retain(|field| !(field.offset()..field.end().offset()).contains(&body));
            return fields;
        }
        Vec::new()
    }

    /// The numbers after `name` in a title such as `Camel, leap (1, 3)`, in a field, or in a comment
    /// that says nothing else.
    pub(crate) fn stated(self, name: &str, between: &str) -> Option<Span<'a>> {
        self.notes().find_map(|note| {
            let (name, value) = mention(note, name, between)?;
            let around: [Span; 2] = [note.cut_at(name).0, note.after(value)];
            let says_more = around.iter().any(|rest| rest.as_str().contains(char::is_alphanumeric));
            (!is_comment(note) || !says_more).then_some(value)
        })
    }

    /// The size in a note such as `size: 4x3` or `n = 4`.
    pub(crate) fn stated_size(self) -> Option<Span<'a>> {
        self.stated("size", TIMES).or_else(|| self.titles().find_map(after_n_equals))
    }

    /// The stated size, and the page below it. A first line such as `4` or `4x3` states one too,
    /// unless it `is_data`, given the next line.
    pub(crate) fn split_size(
        self,
        is_data: impl Fn(Span<'a>, Span<'a>) -> bool,
    ) -> (Option<Span<'a>>, Self) {
        let mut lines = self.lines();
        match lines.next().map(|line| (line, line.trim_padding())).zip(lines.next()) {
            Some(((line, size), next)) if size.is_size() && !is_data(size, next) => {
                (Some(size), self.with_body(self.body.after(line)))
            }
            _ => (self.stated_size(), self),
        }
    }

    /// Refuses a note that holds an item of the list, which has no shape that would show the loss.
    /// A comment counts only if its `#` could mean "number", as in `#2 34`.
    pub(crate) fn without_lost_items(
        self,
        is_item: impl Fn(Span<'a>) -> bool,
    ) -> Result<Self, Error> {
        let holds_an_item = |&note: &Span<'a>| {
            let parts = note.split(|c| is_gap(c) || "/:=".contains(c));
            let mut parts = parts.map(|part| part.trim_matches(|c| c.is_ascii_punctuation()));
            parts.any(|part| !part.is_empty() && is_item(part) && !numbers_the_title(part, note))
        };
        let is_numbered = |&note: &Span| {
            let rest: &str = note.trim_padding().as_str().strip_prefix('#').unwrap_or_default();
            let rest: &str = if words(note).any(is_prose) { rest } else { rest.trim_start() };
            rest.starts_with(|c: char| c.is_ascii_digit())
        };
        let lists = self.other_fields().into_iter().filter(|field| field.as_str().contains('['));
        if let Some(title) = self.titles().chain(lists).find(holds_an_item) {
            return Err(title.trim().unexpected("the list alone, or # before a title"));
        }
        match self.notes().filter(is_numbered).find(holds_an_item) {
            Some(comment) => Err(comment
                .trim()
                .unexpected("no # before a number, which would hide it as a comment")),
            None => Ok(self),
        }
    }
}

/// Whether `word` is the number in a title such as `Puzzle 12`.
pub(crate) fn numbers_the_title(word: Span<'_>, title: Span<'_>) -> bool {
    const NUMBERED: &str = "board book day game level night page puzzle round solution ticket week";
    let before = || words(title.cut_at(word).0).last().unwrap_or_default().trim_end_matches(':');
    word.is_whole_number() && NUMBERED.split(' ').any(|name| before().eq_ignore_ascii_case(name))
}

/// The first word that starts with `name` and has numbers after it, and those numbers.
pub(crate) fn mention<'a>(
    note: Span<'a>,
    name: &str,
    between: &str,
) -> Option<(Span<'a>, Span<'a>)> {
    let mut names = note.split(|c| !c.is_alphabetic()).filter(|word| word.starts_with(name));
    names.find_map(|name| Some((name, numbers(note.after(name), between)?)))
}

/// The number that a text starts with, and all that a point or one of `between` joins to it.
pub(crate) fn numbers<'a>(text: Span<'a>, between: &str) -> Option<Span<'a>> {
    let skip_gap = |text: Span<'a>| text.take_while(|c| is_blank(c) || "=:,;-\"([".contains(c)).1;
    let (word, after) = skip_gap(text).take_while(char::is_alphabetic);
    let text: Span = skip_gap(if word.is("is") || word.is("of") { after } else { text });
    let (first, mut rest) = text.take_digits();
    loop {
        let (joint, after) = rest.take_while(|c| is_blank(c) || c == '.' || between.contains(c));
        let (next, after) = after.take_digits();
        if joint.trim().is_empty() || next.is_empty() {
            return (!first.is_empty()).then(|| text.cut_at(rest).0);
        }
        rest = after;
    }
}
