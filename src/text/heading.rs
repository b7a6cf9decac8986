//! What the lines above the data state: a size, a leap, or by mistake some of the data.

use super::span::is_blank;
use super::words::{word_spans, words};
use super::{Error, Page, Span};

/// What stands between the sides of a size.
const TIMES: &str = "xX×*";
/// A number after one of these belongs to the title.
const NUMBERED: [&str; 12] = [
    "board", "book", "day", "game", "level", "night", "page", "puzzle", "round", "solution",
    "ticket", "week",
];

impl<'a> Page<'a> {
    /// The numbers that follow `name` in a title, as in `Camel, leap (1, 3)`.
    pub(crate) fn setting(self, name: &str, between: &str) -> Option<Span<'a>> {
        self.titles().find_map(|title| {
            let names = title.split(|c| !c.is_alphabetic()).filter(|word| word.is(name));
            names.map(|name| title.cut_at(name.end()).1).find_map(|rest| numbers(rest, between))
        })
    }

    /// The size in a title such as `size: 4x3` or `n = 4`.
    pub(crate) fn stated_size(self) -> Option<Span<'a>> {
        self.setting("size", TIMES).or_else(|| self.titles().find_map(after_n_equals))
    }

    /// The stated size, and the page below it. A first line such as `4` or `4x3` states one too,
    /// unless it `is_data`, given the next line.
    pub(crate) fn split_size(
        self,
        is_data: impl Fn(Span<'a>, Span<'a>) -> bool,
    ) -> (Option<Span<'a>>, Self) {
        let mut lines = self.lines();
        match (lines.next(), lines.next()) {
            (Some(line), Some(next))
                if line.trim_padding().is_size() && !is_data(line.trim_padding(), next) =>
            {
                (Some(line.trim_padding()), self.after(line))
            }
            _ => (self.stated_size(), self),
        }
    }

    /// The sides in a title such as `width 8, height 2`, or `My 8x2 puzzle` if it names no other.
    pub(crate) fn mentioned_sides(self) -> Option<(u32, u32)> {
        let side = |names: [&str; 2]| {
            names.into_iter().find_map(|name| self.setting(name, "")?.number_u32().ok())
        };
        let is_size = |word: &Span| !word.is_digits() && word.is_size();
        let mut sizes = self.titles().flat_map(word_spans).filter(is_size);
        let only = || sizes.next().filter(|_| sizes.next().is_none())?.sides().ok();
        side(["width", "columns"]).zip(side(["height", "rows"])).or_else(only)
    }

    /// Refuses a title that ends in an item of the list below it. A list has no shape that would
    /// show the loss of its first line.
    pub(crate) fn without_lost_items(
        self,
        is_item: impl Fn(Span<'a>) -> bool,
    ) -> Result<Self, Error> {
        let ends_in_an_item = |&title: &Span<'a>| {
            let Some(last) = word_spans(title).last() else { return false };
            let is_numbered = |word: &str| NUMBERED.iter().any(|n| word.eq_ignore_ascii_case(n));
            let before: Option<&str> = words(title.cut_at(last).0).last();
            is_item(last) && !(last.is_digits() && before.is_some_and(is_numbered))
        };
        match self.titles().find(ends_in_an_item) {
            Some(title) => Err(title.trim().unexpected("the list alone, or # before a title")),
            None => Ok(self),
        }
    }
}

impl<'a> Span<'a> {
    /// Whether this is just `4` or `4x3`.
    fn is_size(self) -> bool {
        !self.as_str().starts_with('0')
            && !self.as_str().contains('.')
            && numbers(self, TIMES).is_some_and(|size| size.as_str() == self.as_str())
    }

    /// The width and the height in `8` or `8x3`.
    pub(crate) fn sides(self) -> Result<(u32, u32), Error> {
        let (width, height) = self.split_once(|c| TIMES.contains(c)).unwrap_or((self, self));
        Ok((width.number_u32()?, height.number_u32()?))
    }
}

/// The size in a line such as `n = 4`.
pub(super) fn after_n_equals(line: Span<'_>) -> Option<Span<'_>> {
    let (name, size) = line.trim_padding().split_once(|c| c == '=')?;
    Some(size.trim()).filter(|size| name.trim().is("n") && size.is_size())
}

/// The number that a text starts with, and all that a point or one of `between` joins to it.
fn numbers<'a>(text: Span<'a>, between: &str) -> Option<Span<'a>> {
    let (_, text) = text.take_while(|c| is_blank(c) || "=:,;-\"([".contains(c));
    let (first, mut rest) = text.take_while(|c| c.is_ascii_digit());
    loop {
        let (joint, after) = rest.take_while(|c| is_blank(c) || c == '.' || between.contains(c));
        let (next, after) = after.take_while(|c| c.is_ascii_digit());
        if joint.trim().is_empty() || next.is_empty() {
            return (!first.is_empty()).then(|| text.cut_at(rest).0);
        }
        rest = after;
    }
}
