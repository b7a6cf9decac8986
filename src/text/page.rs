//! Cuts a text into its data and what people and programs put around it.

use super::Error;
use super::comments::{is_frame, split_comment};
use super::span::{Pieces, Span, is_blank, is_line_break};
use super::words::{deeper, is_bracket, is_prose, items, words};

const MOST_TITLES: usize = 1_000;
const LONGEST_TITLE: usize = 1_000;

/// What one kind of text looks like.
pub(crate) struct Dialect {
    /// Whether a word could be data, even mistyped.
    pub(crate) could_be_data: fn(&str) -> bool,
    /// Whether `#` starts a comment.
    pub(crate) has_comments: bool,
    /// The names of the data, as a JSON field or before a colon.
    pub(crate) labels: &'static [&'static str],
}

impl Dialect {
    pub(crate) const fn of_numbers(labels: &'static [&'static str]) -> Self {
        let could_be_data = |word: &str| word.contains(char::is_numeric) && !is_prose(word);
        Self { could_be_data, has_comments: true, labels }
    }

    /// Whether a line is words and no row, even a mistyped one: data is at most half of it.
    pub(crate) fn is_title(&self, line: Span<'_>) -> bool {
        if line.as_str().len() > LONGEST_TITLE || line.as_str().contains(['{', '}']) {
            return false;
        }
        let data: usize = words(line).filter(|word| (self.could_be_data)(word)).count();
        let others = || words(line).filter(|word| !(self.could_be_data)(word));
        let has_letters = |word: &&str| word.matches(char::is_alphabetic).count() > 1;
        others().any(is_prose) && others().filter(has_letters).count() >= data
            || after_n_equals(line).is_some()
    }

    /// The data in `label: data`, or the list in a program's `name = [1, 0]` or `array([1, 0])`.
    pub(crate) fn after_label<'a>(&self, line: Span<'a>) -> Option<Span<'a>> {
        let labelled = self.labels.iter().find_map(|label| value_of(line, label));
        let (name, list) =
            line.take_while(|c| c.is_ascii_alphanumeric() || is_blank(c) || "_.=".contains(c));
        let is_assigned = name.as_str().contains('=') && list.as_str().starts_with(['[', '(']);
        let is_named = name.trim().as_str().starts_with(|c: char| c.is_alphabetic() || c == '_');
        let is_list: bool = is_named && (is_assigned || list.as_str().starts_with("(["));
        let listed = (is_list && !self.labels.is_empty()).then_some(list);
        labelled.filter(|&data| !self.is_title(data)).or(listed)
    }
}

/// The size in a line such as `n = 4` or `letting n = 4`.
pub(super) fn after_n_equals(line: Span<'_>) -> Option<Span<'_>> {
    let (name, size) = line.trim_padding().split_once(|c| c == '=')?;
    Some(size.trim()).filter(|size| matches!(words(name).last(), Some("n" | "N")) && size.is_size())
}

/// The value in `label: value`.
fn value_of<'a>(line: Span<'a>, label: &str) -> Option<Span<'a>> {
    line.split_once(|c| c == ':').filter(|(name, _)| name.value().is(label)).map(|(_, value)| value)
}

/// A text, cut into the lines above its data and the data.
#[derive(Clone, Copy)]
pub(crate) struct Page<'a> {
    pub(super) heading: Span<'a>,
    pub(crate) body: Span<'a>,
    /// The JSON object that has the body as a field, or nothing.
    pub(super) object: Span<'a>,
    pub(super) has_comments: bool,
}

impl<'a> Page<'a> {
    pub(crate) fn new(text: Span<'a>, dialect: &Dialect) -> Self {
        let whole = Self::plain(text, dialect.has_comments);
        // A spreadsheet's empty row may follow a title. In a grid, it is a row of free squares.
        let is_empty_row = |line: Span| {
            dialect.has_comments && line.trim_padding().is_empty() && line.delimiter().is_some()
        };
        let is_data = |&line: &Span| {
            dialect.after_label(line).is_some() || !dialect.is_title(line) && !is_empty_row(line)
        };
        // Titles with nothing below them are data that is wrong, and the caller's error says how.
        let first = whole.lines().take(MOST_TITLES).find(is_data).or_else(|| whole.lines().next());
        let Some(first) = first else { return whole };
        let (heading, body) = text.cut_at(dialect.after_label(first).unwrap_or(first));
        #[cfg(feature = "formats")]
        if let Some(field) = labelled_field(body, dialect.labels) {
            return Self { heading, body: field, object: body, ..whole };
        }
        Self { heading, body, ..whole }
    }

    /// A page that has no titles.
    pub(crate) fn plain(text: Span<'a>, has_comments: bool) -> Self {
        Self { heading: text.split_at(0).0, body: text, object: text.end(), has_comments }
    }

    /// The page with only this part of its data.
    pub(crate) fn with_body(self, body: Span<'a>) -> Self {
        Self { body, ..self }
    }

    /// The lines of data, untrimmed and without their comments.
    pub(crate) fn lines(self) -> Pieces<'a> {
        let take: fn(&mut Span<'a>) -> Option<Span<'a>> = match self.has_comments {
            true => |rest| take_data(rest, |line| split_comment(line).0),
            false => |rest| take_data(rest, |line| line),
        };
        Pieces { rest: self.body, take }
    }

    /// The lines above the data that are no comment and no frame.
    pub(crate) fn titles(self) -> Pieces<'a> {
        self.with_body(self.heading).lines()
    }

    /// The parts of the lines between brackets and `/`.
    pub(crate) fn rows(self) -> Rows<'a> {
        Rows { lines: self.lines(), rest: None }
    }

    /// The items of a flat list.
    pub(crate) fn items(self) -> Result<impl Iterator<Item = Span<'a>> + Clone, Error> {
        self.bracket_depth().map(|_| self.lines().flat_map(items))
    }

    /// The lines of a grid, which has no comments. In a table parted by tabs, a line of tabs alone
    /// is an empty row.
    pub(crate) fn grid_lines(self) -> impl Iterator<Item = Span<'a>> + Clone {
        let has_tabs: bool = self.lines().next().and_then(Span::delimiter) == Some('\t');
        let last_title = self.heading.lines().filter(|line| !line.trim().is_empty()).last();
        let above: Span = last_title.map_or(self.heading, |last| self.heading.after(last));
        let lines = above.split(is_line_break).chain(self.body.lines());
        lines.filter(move |&line| match line.trim().is_empty() {
            true => has_tabs && line.as_str().contains('\t'),
            false => !is_frame(line),
        })
    }

    /// Each line of data with its number, for a text that has one value a line. A title is such a
    /// line if it `holds_a_value`.
    pub(crate) fn numbered_lines(
        self,
        holds_a_value: impl Fn(Span<'a>) -> bool + Clone,
    ) -> impl Iterator<Item = (usize, Span<'a>)> {
        let lines = self.titles().filter(move |&title| holds_a_value(title)).chain(self.lines());
        let lines = lines.filter(|line| !line.trim_padding().is_empty());
        Span::lines_of(lines.clone()).zip(lines)
    }

    /// Says why a JSON object was not read, if that is not for want of the right field.
    pub(crate) fn refuse_unread_json(self) -> Result<(), Error> {
        let object: Span = self.body.trim();
        let mut marks = object.matches(|c| is_bracket(c) || c == ':' || c == ',');
        if !object.starts_with("{") || marks.nth(1).is_none_or(|(mark, _)| mark != ':') {
            return Ok(());
        }
        #[cfg(feature = "formats")]
        return super::json::fields(object).map(drop);
        #[cfg(not(feature = "formats"))]
        Err(object.unexpected("the data alone, since a JSON object needs the feature `formats`"))
    }

    /// How deep the brackets go. They must pair up, or a text that was cut short would pass.
    pub(crate) fn bracket_depth(self) -> Result<usize, Error> {
        let (mut depth, mut deepest): (usize, usize) = (0, 0);
        if !self.body.as_str().bytes().any(|byte| is_bracket(byte.into())) {
            return Ok(0);
        }
        self.refuse_unread_json()?;
        for line in self.lines() {
            for (bracket, span) in line.matches(is_bracket) {
                depth = deeper(depth, bracket, span)?;
                deepest = deepest.max(depth);
            }
        }
        if depth > 0 { Err(self.body.end().unexpected("a closing bracket")) } else { Ok(deepest) }
    }
}

/// Gives each row, and whether it starts its line.
#[derive(Clone)]
pub(crate) struct Rows<'a> {
    lines: Pieces<'a>,
    rest: Option<Span<'a>>,
}

impl<'a> Iterator for Rows<'a> {
    type Item = (Span<'a>, bool);

    fn next(&mut self) -> Option<Self::Item> {
        let starts_a_line: bool = self.rest.is_none();
        let line: Span = self.rest.or_else(|| self.lines.next())?;
        let (row, rest) = line.split_once(|c| c == '/' || is_bracket(c)).unzip();
        self.rest = rest;
        Some((row.unwrap_or(line), starts_a_line))
    }
}

/// Takes off the next line that is no frame and has any `data`.
fn take_data<'a>(rest: &mut Span<'a>, data: fn(Span<'a>) -> Span<'a>) -> Option<Span<'a>> {
    let lines = core::iter::from_fn(|| rest.take_word(is_line_break));
    lines.filter(|&line| !is_frame(line)).map(data).find(|line| !line.trim().is_empty())
}

/// The list or string that a JSON object gives for one of the labels, if it does so just once.
#[cfg(feature = "formats")]
fn labelled_field<'a>(object: Span<'a>, labels: &[&str]) -> Option<Span<'a>> {
    let object = Some(object.trim()).filter(|object| object.starts_with("{") && !labels.is_empty());
    let fields = super::json::fields(object?).ok()?;
    labels.iter().find_map(|label| {
        let mut values = fields.iter().filter_map(|&field| value_of(field, label));
        let value: Span = values.next().filter(|_| values.next().is_none())?.trim();
        let is_closed: bool = object?.after(value).as_str().contains('}');
        (is_closed && value.as_str().starts_with(['[', '"'])).then_some(value)
    })
}
