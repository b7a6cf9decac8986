//! Board files: a grid of free squares, blocked squares and queens.

use super::{Error, Span};
use alloc::collections::BTreeSet;

const A_SQUARE: &str = "a square: . or _ (free), x or # (blocked), or Q (a queen)";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Free,
    Blocked,
    Queen,
}

fn mark(symbol: char) -> Option<Mark> {
    match symbol {
        '.' | '_' => Some(Mark::Free),
        'x' | 'X' | '#' => Some(Mark::Blocked),
        'q' | 'Q' => Some(Mark::Queen),
        _ => None,
    }
}

fn is_delimiter(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '|' | '\t')
}

fn is_punctuation(symbol: char) -> bool {
    is_delimiter(symbol) || matches!(symbol, '"' | '/')
}

/// A board file whose shape has been checked, so that a caller can refuse it before it allocates.
pub(crate) struct Grid<'a> {
    /// The text below any titles.
    body: Span<'a>,
    /// A spreadsheet in which nobody marked a free square leaves those cells empty.
    empty_is_free: bool,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl<'a> Grid<'a> {
    pub(crate) fn read(text: &'a str) -> Result<Self, Error> {
        let text = Span::new(text);
        let titles = || text.lines().take_while(|&line| is_prose(line));
        let body: Span = titles().last().map_or(text, |title| title.rest());
        let empty_is_free: bool = !body.as_str().contains(['.', '_']);
        let mut grid = Self { body, empty_is_free, width: 0, height: 0 };
        let (mut first_len, mut height): (Option<usize>, usize) = (None, 0);
        for row in grid.rows() {
            let mut found: usize = 0;
            grid.read_row(row, |_, _| found += 1)?;
            // With no free square marked, uneven spaces were surely meant as free squares.
            let runs: usize = row.as_str().split_whitespace().count();
            let is_packed_or_spaced: bool =
                runs == 1 || runs == found && !row.trim().as_str().contains("  ");
            if empty_is_free && !is_packed_or_spaced && !row.as_str().contains(is_punctuation) {
                return Err(row.trim().unexpected("a . for each free square, not a space"));
            }
            let expected: usize = *first_len.get_or_insert(found);
            if found != expected {
                return Err(Error::RaggedRow { at: row.location(), found, expected });
            }
            height += 1;
        }
        (grid.width, grid.height) = (first_len.unwrap_or(0), height);
        // Prose as long as a row, or with no rows below it, may be a row in the wrong alphabet.
        for title in titles() {
            if height == 0 || squares_in(title).count() == grid.width {
                grid.read_row(title, |_, _| {})?;
            }
        }
        if grid.width == 0 { Err(text.trim().unexpected("a grid of squares")) } else { Ok(grid) }
    }

    /// Gives each square's row from the top, its column, its mark and its text.
    pub(crate) fn visit(&self, mut square: impl FnMut(usize, usize, Mark, Span<'a>)) {
        for (row_index, row) in self.rows().enumerate() {
            let mut column: usize = 0;
            // `read` has checked every row.
            let _ = self.read_row(row, |mark, span| {
                square(row_index, column, mark, span);
                column += 1;
            });
        }
    }

    fn rows(&self) -> impl Iterator<Item = Span<'a>> + use<'a> {
        let empty_is_free: bool = self.empty_is_free;
        let is_row = move |row: &Span| {
            squares_in(*row).next().is_some()
                || empty_is_free && row.as_str().contains(is_delimiter)
        };
        self.body.split(|c| matches!(c, '\n' | '\r' | '/')).filter(is_row)
    }

    fn read_row(&self, row: Span<'a>, mut square: impl FnMut(Mark, Span<'a>)) -> Result<(), Error> {
        let (mut gap, mut started): (Option<Span>, bool) = (None, false);
        let row: Span = if row.as_str().contains('|') { row.unwrap('|', '|') } else { row };
        for cell in row.split(is_delimiter).map(|cell| cell.unwrap('"', '"')) {
            if cell.is_empty() && self.empty_is_free {
                square(Mark::Free, cell);
            } else if cell.is_empty() {
                // Empty cells may pad a row, but between squares they would shift the rest.
                gap = gap.or(Some(cell).filter(|_| started));
            } else if let Some(gap) = gap {
                return Err(gap.unexpected(A_SQUARE));
            }
            for (symbol, span) in squares_in(cell) {
                square(mark(symbol).ok_or_else(|| span.unexpected(A_SQUARE))?, span);
                started = true;
            }
        }
        Ok(())
    }
}

fn squares_in(text: Span<'_>) -> impl Iterator<Item = (char, Span<'_>)> {
    text.symbols().filter(|&(symbol, _)| !is_punctuation(symbol))
}

/// Whether a line is words and no row, even a mistyped one: it has a word, and few marks.
fn is_prose(line: Span<'_>) -> bool {
    let foreign = || squares_in(line).map(|(c, _)| c).filter(|&c| mark(c).is_none());
    let is_word = |letters: &str| {
        let has_vowel: bool =
            letters.contains(|c: char| !c.is_ascii() || "aeiouyAEIOUY".contains(c));
        has_vowel
            && letters.chars().filter(|&c| mark(c).is_none()).collect::<BTreeSet<char>>().len() > 1
    };
    line.as_str().split(|c: char| !c.is_alphabetic()).any(is_word)
        && 2 * foreign().count() > squares_in(line).count()
}
