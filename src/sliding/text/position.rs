//! Positions as text.

use super::rows::{Row, TypedRows, marks_blank};
use crate::grid::Size;
use crate::sliding::{Error, Position};
use crate::text::list::numbers_the_title;
use crate::text::words::{word_spans, words};
use crate::text::{self, Dialect, Page, Span};
use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

const A_CELL: &str = "a tile's number, or 0, _, x, ., - or * for the blank";

/// A board of one row or column first prints its size, since four cells in a row would read as 2x2.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.size().height() == 1 || self.width() == 1 {
            writeln!(f, "{}", self.size())?;
        }
        let digits: usize = (self.tiles.len() - 1).to_string().len();
        for (index, &tile) in self.tiles.iter().enumerate() {
            let end: char = if (index + 1) % self.width() == 0 { '\n' } else { ' ' };
            if tile == 0 {
                write!(f, "{:>digits$}{end}", '_')
            } else {
                write!(f, "{tile:>digits$}{end}")
            }?;
        }
        Ok(())
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}

impl Position {
    /// Reads a position, of the given size if there is one.
    ///
    /// - Rows end in a line break, `/` or `;`, or stand in brackets. One flat list will do if the
    ///   size is known or the board is square.
    /// - Cells have spaces, commas, tabs or `|` between them, or nothing on a board of up to ten.
    /// - The blank is `0`, `_`, `x`, `.`, `-` or `*`. If there is none of those, it is an empty
    ///   cell, or else the highest number, such as 16 on 4x4.
    /// - `#` starts a comment. A title and a size line, `4` or `4x4`, may come first.
    ///
    /// ```
    /// use stagewise::sliding::Position;
    ///
    /// assert_eq!(Position::parse("[[1, 2, 3], [9, 4, 6], [7, 5, 8]]", None), "123x46758".parse());
    /// assert_eq!(Position::parse("1 2 3 4 5 0", "3x2".parse().ok()), "1 2 3/4 5 _".parse());
    /// ```
    ///
    /// # Errors
    ///
    /// The text is no position, or not one of that size.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Error> {
        Self::read(Span::new(text), size)
    }

    pub(super) fn read(text: Span<'_>, given: Option<Size>) -> Result<Self, Error> {
        let page = Page::new(text, &Dialect::of_numbers(&["rows", "start"]));
        let TypedRows { rows, stated, is_nested } = TypedRows::read(page)?;
        let known: Option<Size> = agreed(stated, given)?;
        let mut tiles: Vec<u32> =
            rows.iter().flatten().copied().map(read_tile).collect::<Result<_, _>>()?;
        let width: usize = rows.first().ok_or_else(|| text.trim().unexpected("a position"))?.len();
        if let Some(row) = rows.iter().find(|row: &&Row| row.len() != width) {
            let (at, found) = (row[0].location(), row.len());
            return Err(text::Error::RaggedRow { at, found, expected: width }.into());
        }
        // With a known size, a row that was taken for a title would be missed.
        if let Some(title) = page.titles().find(|&title| could_be_a_row(title, width))
            && known.is_none()
        {
            return Err(title.trim().unexpected("a row of tiles, or # before a title").into());
        }
        let drawn = Size::at_least_one(width as u32, rows.len() as u32);
        let size: Size = if width > 1 && rows.len() > 1 {
            agreed(Some(drawn), known).map(|_| drawn)?
        } else {
            let mentioned = || page.mentioned_sides().and_then(|(w, h)| Size::new(w, h).ok());
            known.or_else(mentioned).map_or_else(|| shape_of_list(drawn, is_nested), Ok)?
        };

        if !tiles.contains(&0) {
            if let Some(row) = text.lines().find(|&line| has_hash_for_blank(line, width)) {
                return Err(row.trim().take_while(|c| c == '#').0.unexpected(A_CELL).into());
            }
            let highest: u32 = tiles.len() as u32;
            tiles.iter_mut().filter(|tile| **tile == highest).for_each(|tile| *tile = 0);
        }
        Self::new(size, tiles)
    }
}

/// The size that either gives, if they do not differ.
pub(super) fn agreed(found: Option<Size>, expected: Option<Size>) -> Result<Option<Size>, Error> {
    match found.zip(expected) {
        Some((found, expected)) if found != expected => Err(Error::WrongSize { found, expected }),
        _ => Ok(found.or(expected)),
    }
}

/// The size of a board that was typed as one row or one column, with no word of its size.
fn shape_of_list(drawn: Size, is_nested: bool) -> Result<Size, Error> {
    let (cells, side): (usize, u32) = (drawn.area() as usize, drawn.area().isqrt() as u32);
    let square: Option<Size> = Size::new(side, side).ok().filter(|all| all.area() == drawn.area());
    match square {
        _ if is_nested => Ok(drawn),
        _ if drawn.height() == 1 => square.ok_or(Error::UnknownSize { cells }),
        Some(square) if side > 2 => Err(Error::ColumnOrSquare { column: drawn, square }),
        _ => Ok(drawn),
    }
}

/// Whether a comment is as wide as a row, and all numbers but for its `#`.
fn has_hash_for_blank(line: Span<'_>, width: usize) -> bool {
    let mut cells = word_spans(line);
    width > 1
        && cells.next().is_some_and(|first| first.is("#"))
        && cells.clone().count() == width - 1
        && cells.all(Span::is_digits)
}

/// Whether a title is as wide as a row, and all numbers but for one word.
fn could_be_a_row(title: Span<'_>, width: usize) -> bool {
    let has_letters = |word: &&str| word.contains(char::is_alphabetic);
    width > 1
        && words(title).count() == width
        && words(title).filter(has_letters).count() == 1
        && !word_spans(title).any(|word| numbers_the_title(word, title))
}

fn read_tile(cell: Span<'_>) -> Result<u32, text::Error> {
    if cell.is_empty() || marks_blank(cell) { Ok(0) } else { cell.cell_number(u32::MAX, A_CELL) }
}
