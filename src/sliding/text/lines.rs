//! Texts with one position on each line.

use super::notes::{goal_in, sides_in};
use super::position::agreed;
use super::puzzle::{Goals, Outer, Puzzle};
use crate::grid::Size;
use crate::sliding::{Error, Position};
use crate::text::words::{is_bracket, is_gap, word_spans};
use crate::text::{Dialect, Page, Span};

/// A longer first line is more likely a mistyped position.
const LONGEST_SIZE_LINE: usize = "99x99".len();

impl Position {
    /// Parses one position from each line, as [`parse`](Self::parse) does, and returns each result
    /// with its line number. Blank lines and comments are skipped, and titles and a size line may
    /// come first.
    ///
    /// If the size is known, each line may also have an id before its tiles and other figures after
    /// them, which is how Korf's instances are published.
    ///
    /// ```
    /// use stagewise::sliding::Position;
    ///
    /// let positions: Vec<_> = Position::parse_lines("# Two\n1 0/3 2\n1 1/3 0", None).collect();
    /// assert!(matches!(positions[..], [(2, Ok(_)), (3, Err(_))]));
    /// ```
    #[doc(alias("Korf"))]
    pub fn parse_lines(
        text: &str,
        size: Option<Size>,
    ) -> impl Iterator<Item = (usize, Result<Self, Error>)> {
        let puzzles = read_lines(text, size, Goals::Usual);
        puzzles.map(|(number, puzzle)| (number, puzzle.map(|puzzle| puzzle.start)))
    }
}

impl Puzzle {
    /// Parses one puzzle from each line, as [`Position::parse_lines`] does. A goal that is given in
    /// a title, or in a comment on a line of its own, applies to the lines below it.
    ///
    /// ```
    /// use stagewise::sliding::Puzzle;
    ///
    /// let (line, puzzle) = Puzzle::parse_lines("# goal: first\n1 0/2 3", None).next().unwrap();
    /// assert_eq!((line, puzzle?.goal().unwrap().tiles()), (2, &[0, 1, 2, 3][..]));
    /// # Ok::<(), stagewise::sliding::Error>(())
    /// ```
    pub fn parse_lines(
        text: &str,
        size: Option<Size>,
    ) -> impl Iterator<Item = (usize, Result<Self, Error>)> {
        read_lines(text, size, Goals::Any)
    }
}

fn read_lines(
    text: &str,
    size: Option<Size>,
    goals: Goals,
) -> impl Iterator<Item = (usize, Result<Puzzle, Error>)> {
    let is_position =
        |line: Span| line.as_str().len() > LONGEST_SIZE_LINE || Position::read(line, size).is_ok();
    let page = Page::new(Span::new(text), &Dialect::of_numbers(&[]));
    let (stated, page) = page.split_size(|first, _| is_position(first));
    let stated: Result<Option<Size>, Error> =
        stated.map(Size::read).transpose().map_err(Error::from);
    let size: Result<Option<Size>, Error> = stated.and_then(|stated| agreed(stated, size));
    let known: Option<Size> = size.clone().unwrap_or_default();
    let table: Option<Table> = known.and_then(|size| Table::of(page, size));
    let (mut notes, mut above) = (page.notes().peekable(), Outer::default());
    let is_data = move |title| goal_in(title).is_none() && holds_a_position(title, known);
    page.numbered_lines(is_data).map(move |(number, line)| {
        while let Some(note) = notes.next_if(|note| note.offset() < line.offset()) {
            above = with_note(above, note);
        }
        let beside = notes.next_if(|note| note.offset() == line.end().offset());
        let outer: Outer = beside.map_or(above, |note| with_note(above, note));
        // A line is read as a text of its own, or each error would count the lines again.
        let line = Span::new(line.as_str());
        let tiles: Span = table.map_or(line, |table| table.tiles(line));
        let read = |outer| Puzzle::read(tiles, size.clone()?, outer, goals);
        let place = |error: Error| match error {
            Error::Text(own)
                if size.is_ok()
                    && read(Outer::default()).err().as_ref() == Some(&Error::Text(own.clone())) =>
            {
                own.on_line(number).into()
            }
            other => other,
        };
        (number, read(outer).map_err(place))
    })
}

fn with_note<'a>(outer: Outer<'a>, note: Span<'a>) -> Outer<'a> {
    Outer {
        size: if sides_in(note).is_empty() { outer.size } else { Some(note) },
        goal: goal_in(note).map(|_| note).or(outer.goal),
    }
}

/// Where the tiles stand, on lines that have other figures too.
#[derive(Clone, Copy)]
struct Table {
    ids: usize,
    cells: usize,
}

impl Table {
    /// The first line that reads in only one way settles whether the lines start with an id.
    fn of(page: Page<'_>, size: Size) -> Option<Self> {
        let cells: usize = size.area() as usize;
        let is_longer = |line: &Span| {
            word_spans(*line).nth(cells).is_some()
                && !line.as_str().contains(|c| c == '/' || is_bracket(c))
        };
        let is_a_larger_board = |line: &Span| {
            let len: usize = word_spans(*line).count();
            len > cells + 2 && Position::read(*line, Size::new(len as u32, 1).ok()).is_ok()
        };
        let mut lines = page.lines().take_while(|line| is_longer(line) && !is_a_larger_board(line));
        lines.find_map(|line| {
            let tables = [0, 1].map(|ids| Self { ids, cells }).into_iter();
            let mut fitting = tables.filter(|table| {
                Position::read(table.tiles(Span::new(line.as_str())), Some(size)).is_ok()
            });
            fitting.next().filter(|_| fitting.next().is_none())
        })
    }

    fn tiles(self, line: Span<'_>) -> Span<'_> {
        // Quotes around single cells must stay in pairs.
        let is_quoted: bool = line.as_str().matches('"').count() > 2;
        let words = line.split(move |c| is_gap(c) && !(is_quoted && c == '"') || c == '/');
        let tiles = words.filter(|word| !word.is_empty()).skip(self.ids).take(self.cells);
        covering(line, tiles).unwrap_or(line)
    }
}

/// The part of `line` from the first of `words` to the last.
fn covering<'a>(line: Span<'a>, mut words: impl Iterator<Item = Span<'a>>) -> Option<Span<'a>> {
    let first: Span = words.next()?;
    Some(line.cut_at(words.last().unwrap_or(first).end()).0.cut_at(first).1)
}

/// Whether a title has a whole position among its words. A year such as 2013 is none, unless it comes
/// first.
fn holds_a_position(title: Span<'_>, size: Option<Size>) -> bool {
    let numbers = word_spans(title).filter(|word| word.as_str().contains(char::is_numeric));
    let all: Option<Span> = covering(title, numbers.clone());
    let is_year =
        |part: &Span| part.as_str().len() <= 4 && !title.cut_at(*part).0.trim_padding().is_empty();
    numbers
        .chain(all)
        .filter(|part| part.as_str().len() > 1 && !is_year(part))
        .any(|part| Position::read(part, size).is_ok())
}
