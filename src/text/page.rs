//! Tells data from what people and programs put around it: titles, comments, labels and frames.

use super::dialect::json_field;
use super::notes::{is_comment, is_frame, uncommented};
use super::span::is_line_break;
use super::symbols::is_bracket;
use super::{Dialect, Error, Span};

const MOST_TITLES: usize = 1_000;
const DEEPEST_BRACKET: usize = 32;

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
    pub(crate) fn titles(self) -> impl Iterator<Item = Span<'a>> + Clone {
        Self::plain(self.heading, self.has_comments).lines()
    }

    /// The first comments above the data.
    pub(super) fn comments(self) -> impl Iterator<Item = Span<'a>> {
        self.heading.lines().take(MOST_TITLES).filter(|&line| is_comment(line))
    }

    /// The page whose data starts after `line`.
    pub(super) fn after(self, line: Span<'a>) -> Self {
        Self { body: self.body.cut_at(line.end()).1, ..self }
    }

    /// The page with its data out of the quotes that a spreadsheet puts around one cell.
    pub(crate) fn unquoted(self) -> Self {
        Self { body: self.body.unquoted(), ..self }
    }

    /// The lines of data, untrimmed and without their comments.
    pub(crate) fn lines(self) -> impl Iterator<Item = Span<'a>> + Clone {
        let lines = self.body.lines().filter(|&line| !is_frame(line));
        lines
            .map(move |line| if self.has_comments { uncommented(line) } else { line })
            .filter(|line| !line.trim().is_empty())
    }

    /// The lines of a grid, which has no comments. In a table parted by tabs, a line of tabs alone
    /// is an empty row.
    pub(crate) fn grid_lines(self) -> impl Iterator<Item = Span<'a>> + Clone {
        let has_tabs: bool = self.lines().next().and_then(Span::delimiter) == Some('\t');
        let last_title = self.heading.lines().filter(|line| !line.trim().is_empty()).last();
        let above: Span = last_title.map_or(self.heading, |last| self.heading.cut_at(last.end()).1);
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
