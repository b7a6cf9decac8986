//! What the lines above the data state: a size or a leap.

use super::notes::is_comment;
use super::span::is_blank;
use super::words::word_spans;
use super::{Error, Page, Span};

/// What stands between the sides of a size.
const TIMES: &str = "xX×*";

impl<'a> Page<'a> {
    /// The numbers that follow `name` in a title, as in `Camel, leap (1, 3)`, or in a comment that
    /// says nothing else.
    pub(crate) fn setting(self, name: &str, between: &str) -> Option<Span<'a>> {
        let is_alone = |comment: Span<'a>, (name, value): (Span<'a>, Span<'a>)| {
            let around: [Span; 2] = [comment.cut_at(name).0, comment.cut_at(value.end()).1];
            !around.iter().any(|rest| rest.as_str().contains(char::is_alphanumeric))
        };
        let in_title = |title: Span<'a>| find_setting(title, name, between);
        let in_comment = |line: Span<'a>| in_title(line).filter(|&found| is_alone(line, found));
        let mut titles = self.titles().filter(|&title| !is_comment(title));
        let found = titles.find_map(in_title).or_else(|| self.comments().find_map(in_comment));
        found.map(|(_, value)| value)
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

    /// The sides in a title such as `width 8, height 2` or `2 rows, 8 columns`, or in `My 8x2
    /// puzzle` if it names no other.
    pub(crate) fn mentioned_sides(self) -> Option<(u32, u32)> {
        let before = |name: &str| {
            let mut pairs =
                self.titles().flat_map(|line| word_spans(line).zip(word_spans(line).skip(1)));
            pairs.find(|(_, word)| word.is(name))?.0.number_u32().ok()
        };
        let after = |name: &str| self.setting(name, "")?.number_u32().ok();
        let is_size = |word: &Span| !word.is_digits() && word.is_size();
        let mut sizes = self.titles().flat_map(word_spans).filter(is_size);
        let only = || sizes.next().filter(|_| sizes.next().is_none())?.sides().ok();
        (before("columns").zip(before("rows")))
            .or_else(|| after("columns").zip(after("rows")))
            .or_else(|| after("width").zip(after("height")))
            .or_else(only)
    }
}

impl<'a> Span<'a> {
    /// Whether this is just `4` or `4x3`.
    fn is_size(self) -> bool {
        self.as_str().starts_with(|c| matches!(c, '1'..='9'))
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

/// The first word that starts with `name` and has numbers after it, and those numbers.
fn find_setting<'a>(line: Span<'a>, name: &str, between: &str) -> Option<(Span<'a>, Span<'a>)> {
    let is_name = |word: &Span| {
        word.as_str().get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
    };
    let mut names = line.split(|c| !c.is_alphabetic()).filter(is_name);
    names.find_map(|name| Some((name, numbers(line.cut_at(name.end()).1, between)?)))
}

/// The number that a text starts with, and all that a point or one of `between` joins to it.
fn numbers<'a>(text: Span<'a>, between: &str) -> Option<Span<'a>> {
    let skip_gap = |text: Span<'a>| text.take_while(|c| is_blank(c) || "=:,;-\"([".contains(c)).1;
    let (word, after) = skip_gap(text).take_while(char::is_alphabetic);
    let text: Span = skip_gap(if word.is("is") || word.is("of") { after } else { text });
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
