//! Tells data from what people and programs put around it: titles, comments, labels and frames.

use super::cells::{is_bracket, is_delimiter};
use super::notes::{is_frame, uncommented};
use super::span::is_blank;
use super::words::{is_prose, words};
use super::{Error, Span};

const LONGEST_TITLE: usize = 1_000;
const MOST_TITLES: usize = 1_000;
const DEEPEST_BRACKET: usize = 32;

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
    }

    /// What follows one of the labels and a colon, if the line starts so.
    fn after_label<'a>(&self, line: Span<'a>) -> Option<Span<'a>> {
        let (name, value) = line.split_once(|c| c == ':')?;
        self.labels.iter().any(|label| name.value().is(label)).then_some(value)
    }
}

/// A text, cut into the lines above its data and the data.
#[derive(Clone, Copy)]
pub(crate) struct Page<'a> {
    heading: Span<'a>,
    body: Span<'a>,
    has_comments: bool,
}

impl<'a> Page<'a> {
    pub(crate) fn new(text: Span<'a>, dialect: &Dialect) -> Self {
        let whole = Self::plain(text, dialect.has_comments);
        let is_data = |&line: &Span| dialect.after_label(line).is_some() || !dialect.is_title(line);
        // Titles with nothing below them are data that is wrong, and the caller's error says how.
        let first = whole.lines().take(MOST_TITLES).find(is_data).or_else(|| whole.lines().next());
        let Some(first) = first else { return whole };
        let (heading, body) = text.cut_at(dialect.after_label(first).unwrap_or(first));
        let field = dialect.labels.iter().find_map(|label| json_field(body, label));
        Self { heading, body: field.unwrap_or(body), ..whole }
    }

    /// A page that has no titles.
    pub(crate) fn plain(text: Span<'a>, has_comments: bool) -> Self {
        Self { heading: text.split_at(0).0, body: text, has_comments }
    }

    pub(crate) fn body(self) -> Span<'a> {
        self.body
    }

    /// The lines above the data that are no comment and no frame.
    pub(crate) fn titles(self) -> impl Iterator<Item = Span<'a>> {
        Self::plain(self.heading, self.has_comments).lines()
    }

    /// The value of a title such as `size: 4x4`.
    pub(crate) fn setting(self, name: &str) -> Option<Span<'a>> {
        self.titles().find_map(|title| {
            let (word, rest) = title.trim_padding().take_while(char::is_alphabetic);
            let (_, value) = rest.take_while(|c| is_blank(c) || "=:,;\"".contains(c));
            let is_number: bool = value.as_str().starts_with(|c: char| c.is_numeric() || c == '(');
            (word.is(name) && is_number).then_some(value)
        })
    }

    /// The lines of data, untrimmed and without their comments.
    pub(crate) fn lines(self) -> impl Iterator<Item = Span<'a>> + Clone {
        let lines = self.body.lines().filter(|&line| !is_frame(line));
        lines
            .map(move |line| if self.has_comments { uncommented(line) } else { line })
            .filter(|line| !line.trim().is_empty())
    }

    /// Each line of data with its number, for a text that has one value a line.
    pub(crate) fn numbered_lines(self) -> impl Iterator<Item = (usize, Span<'a>)> {
        Span::lines_of(self.lines()).zip(self.lines())
    }

    /// The items of a flat list, whatever stands between and around them.
    pub(crate) fn items(self) -> Result<impl Iterator<Item = Span<'a>> + Clone, Error> {
        self.bracket_depth()?;
        let is_gap = |c: char| is_blank(c) || is_delimiter(c) || is_bracket(c) || c == '"';
        let items = self.lines().flat_map(move |line| line.split(is_gap));
        Ok(items.filter(|item| !item.is_empty()).map(Span::value))
    }

    /// How deep the brackets go. They must pair up, or a text that was cut short would pass.
    pub(crate) fn bracket_depth(self) -> Result<usize, Error> {
        let (mut depth, mut deepest): (usize, usize) = (0, 0);
        if !self.body.as_str().bytes().any(|byte| is_bracket(byte.into())) {
            return Ok(0);
        }
        for (bracket, span) in self.lines().flat_map(|line| line.matches(is_bracket)) {
            depth = deeper(depth, bracket, span)?;
            deepest = deepest.max(depth);
        }
        if depth > 0 { Err(self.body.end().unexpected("a closing bracket")) } else { Ok(deepest) }
    }
}

/// The depth after a bracket.
pub(crate) fn deeper(depth: usize, bracket: char, span: Span<'_>) -> Result<usize, Error> {
    match bracket {
        ']' | ')' | '}' => depth.checked_sub(1).ok_or_else(|| span.unexpected("an open bracket")),
        _ if depth == DEEPEST_BRACKET => Err(span.too_many("levels of brackets", depth as u64)),
        _ => Ok(depth + 1),
    }
}

/// The list or string that a JSON object gives for `name`, if it does so just once.
fn json_field<'a>(object: Span<'a>, name: &str) -> Option<Span<'a>> {
    let text: &str = object.as_str();
    if !object.trim().as_str().starts_with('{') {
        return None;
    }
    let key: alloc::string::String = alloc::format!("\"{name}\"");
    let (_, after) = object.split_at(text.find(&key)? + key.len());
    let (_, value) = after.take_while(|c| c == ':' || is_blank(c));
    let (mut depth, mut in_string): (usize, bool) = (0, false);
    let last: usize = value.as_str().find(|c: char| {
        in_string ^= c == '"';
        depth = (depth + usize::from(c == '[')).saturating_sub(usize::from(c == ']'));
        depth == 0 && !in_string
    })?;
    let is_whole: bool = value.as_str()[last..].starts_with([']', '"']);
    (is_whole && !after.as_str().contains(&key)).then(|| value.split_at(last + 1).0)
}
