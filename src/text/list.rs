//! Flat lists, such as calls and moves.

use super::span::is_blank;
use super::symbols::{is_bracket, is_delimiter};
use super::words::{word_spans, words};
use super::{Error, Page, Span};

/// A number after one of these belongs to the title.
const NUMBERED: [&str; 12] = [
    "board", "book", "day", "game", "level", "night", "page", "puzzle", "round", "solution",
    "ticket", "week",
];

impl<'a> Page<'a> {
    /// The items of a flat list, whatever stands between and around them.
    pub(crate) fn items(self) -> Result<impl Iterator<Item = Span<'a>> + Clone, Error> {
        self.bracket_depth()?;
        let is_gap = |c: char| is_blank(c) || is_delimiter(c) || is_bracket(c) || c == '"';
        let items = self.lines().flat_map(move |line| line.split(is_gap));
        Ok(items.filter(|item| !item.is_empty()).map(Span::value))
    }

    /// Refuses a title that holds an item of the list below it. A list has no shape that would show
    /// the loss of its first line.
    pub(crate) fn without_lost_items(
        self,
        is_item: impl Fn(Span<'a>) -> bool,
    ) -> Result<Self, Error> {
        let holds_an_item = |&title: &Span<'a>| {
            let parts = word_spans(title).flat_map(|word| word.split(|c| c == ':' || c == '='));
            let mut parts = parts.map(|part| part.trim_matches(|c| c.is_ascii_punctuation()));
            parts.any(|part| !part.is_empty() && is_item(part) && !numbers_the_title(part, title))
        };
        match self.titles().find(holds_an_item) {
            Some(title) => Err(title.trim().unexpected("the list alone, or # before a title")),
            None => Ok(self),
        }
    }
}

/// Whether `word` is the number in a title such as `Puzzle 12`.
pub(crate) fn numbers_the_title(word: Span<'_>, title: Span<'_>) -> bool {
    let before: &str = words(title.cut_at(word).0).last().unwrap_or_default().trim_end_matches(':');
    word.is_digits() && NUMBERED.iter().any(|name| before.eq_ignore_ascii_case(name))
}
