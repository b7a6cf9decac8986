//! Positions as text.

use super::typed_rows::{Row, TypedRows, marks_blank, read_size};
use super::{Error, Position};
use crate::Size;
use crate::text::words::words;
use crate::text::{self, Dialect, Page, Span};
use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

const A_CELL: &str = "a tile's number, or 0, _, x, ., - or * for the blank";

/// A board of one row first prints its size, since four cells in a row would read as 2x2.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.size().height() == 1 {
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

    /// Reads one position from each line, as [`parse`](Self::parse) does, and gives the line's
    /// number too. Blank lines, comments and titles above the positions are passed over.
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
        let page = Page::new(Span::new(text), &Dialect::of_numbers(&[]));
        let size: Option<Size> = size.or(page.setting("size").and_then(read_size));
        page.numbered_lines().map(move |(number, line)| {
            let place = move |error: Error| match error {
                Error::Text(error) => error.on_line(number).into(),
                other => other,
            };
            (number, Self::parse(line.as_str(), size).map_err(place))
        })
    }

    fn read(text: Span<'_>, given: Option<Size>) -> Result<Self, Error> {
        let page = Page::new(text, &Dialect::of_numbers(&["rows"]));
        let TypedRows { rows, stated } = TypedRows::read(page)?;
        let width: usize = rows.first().ok_or_else(|| text.trim().unexpected("a position"))?.len();
        if let Some(row) = rows.iter().find(|row: &&Row| row.len() != width) {
            let (at, found) = (row[0].location(), row.len());
            return Err(text::Error::RaggedRow { at, found, expected: width }.into());
        }
        // With a stated size, a row that was taken for a title would be missed.
        if let Some(title) = page.titles().find(|&title| could_be_a_row(title, width))
            && stated.or(given).is_none()
        {
            return Err(title.trim().unexpected("a row of tiles, or # before a title").into());
        }
        let size: Size = shape(width, rows.len(), stated.or(given))?;
        if let Some(expected) = stated.into_iter().chain(given).find(|&expected| expected != size) {
            return Err(Error::WrongSize { found: size, expected });
        }
        let mut tiles: Vec<u32> =
            rows.into_iter().flatten().map(read_tile).collect::<Result<_, _>>()?;
        if !tiles.contains(&0) {
            let highest: u32 = tiles.len() as u32;
            tiles.iter_mut().filter(|tile| **tile == highest).for_each(|tile| *tile = 0);
        }
        Self::new(size, tiles)
    }
}

/// The size of a board that was typed as `height` rows of `width` cells.
fn shape(width: usize, height: usize, known: Option<Size>) -> Result<Size, Error> {
    let side: u32 = width.isqrt() as u32;
    match known {
        Some(known) if width == 1 || height == 1 => Ok(known),
        None if height == 1 && width.isqrt().pow(2) == width => Ok(Size::at_least_one(side, side)),
        None if height == 1 => Err(Error::UnknownSize { cells: width }),
        _ => Ok(Size::at_least_one(width as u32, height as u32)),
    }
}

/// Whether a title is as wide as a row, and all numbers but for one word.
fn could_be_a_row(title: Span<'_>, width: usize) -> bool {
    let has_letters = |word: &&str| word.contains(char::is_alphabetic);
    width > 1 && words(title).count() == width && words(title).filter(has_letters).count() == 1
}

fn read_tile(cell: Span<'_>) -> Result<u32, text::Error> {
    if cell.is_empty() || marks_blank(cell) { Ok(0) } else { cell.cell_number(u32::MAX, A_CELL) }
}
