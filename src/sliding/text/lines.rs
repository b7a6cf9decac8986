//! Texts with one position on each line.

use super::position::agreed;
use crate::grid::Size;
use crate::sliding::{Error, Position};
use crate::text::words::word_spans;
use crate::text::{Dialect, Page, Span};

/// A longer first line is more likely a mistyped position.
const LONGEST_SIZE_LINE: usize = "99x99".len();

impl Position {
    /// Reads one position from each line, as [`parse`](Self::parse) does, and gives the line's
    /// number too. Blank lines and comments are passed over. Titles and a size line may come first.
    ///
    /// ```
    /// use stagewise::sliding::Position;
    ///
    /// let positions: Vec<_> = Position::parse_lines("# Two\n1 0/3 2\n1 1/3 0", None).collect();
    /// assert!(matches!(positions[..], [(2, Ok(_)), (3, Err(_))]));
    /// ```
    pub fn parse_lines(
        text: &str,
        size: Option<Size>,
    ) -> impl Iterator<Item = (usize, Result<Self, Error>)> {
        let is_position =
            |line: Span| line.as_str().len() > LONGEST_SIZE_LINE || Self::read(line, size).is_ok();
        let page = Page::new(Span::new(text), &Dialect::of_numbers(&[]));
        let (stated, page) = page.split_size(|first, _| is_position(first));
        let stated: Result<Option<Size>, Error> =
            stated.map(Size::read).transpose().map_err(Error::from);
        let size: Result<Option<Size>, Error> = stated.and_then(|stated| agreed(stated, size));
        let known: Option<Size> = size.clone().unwrap_or_default();
        let lines = page.numbered_lines(move |title| holds_a_position(title, known));
        lines.map(move |(number, line)| {
            let position = size.clone().and_then(|size| Self::parse(line.as_str(), size));
            let place = move |error: Error| match error {
                Error::Text(error) => error.on_line(number).into(),
                other => other,
            };
            (number, position.map_err(place))
        })
    }
}

/// Whether a title has a whole position among its words. A year such as 2013 is none, unless it comes
/// first.
fn holds_a_position(title: Span<'_>, size: Option<Size>) -> bool {
    let numbers = word_spans(title).filter(|word| word.as_str().contains(char::is_numeric));
    let ends = numbers.clone().next().zip(numbers.clone().last());
    let all = ends.map(|(first, last)| title.cut_at(last.end()).0.cut_at(first).1);
    let is_year =
        |part: &Span| part.as_str().len() <= 4 && !title.cut_at(*part).0.trim_padding().is_empty();
    numbers
        .chain(all)
        .filter(|part| part.as_str().len() > 1 && !is_year(part))
        .any(|part| Position::read(part, size).is_ok())
}
