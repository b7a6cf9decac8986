//! Positions as text.

use super::notes::{mentioned_size, refuse_other_sizes, refuse_tiles};
use super::rows::{A_CELL, Row, TypedRows, marks_blank};
use crate::grid::Size;
use crate::sliding::{Error, Position};
use crate::text::comments::is_comment;
use crate::text::{self, Dialect, Page, Span};
use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;

pub(super) const POSITION: Dialect = Dialect::of_numbers(&[
    "rows",
    "start",
    "start position",
    "start state",
    "initial",
    "initial position",
    "initial state",
]);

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

impl Position {
    /// Reads the tiles, and pays no heed to a goal.
    pub(in crate::sliding) fn read(text: Span<'_>, given: Option<Size>) -> Result<Self, Error> {
        Self::read_page(Page::new(text, &POSITION), given, None)
    }

    /// `outer` is a note from outside the page that may say its size.
    pub(super) fn read_page<'a>(
        page: Page<'a>,
        given: Option<Size>,
        outer: Option<Span<'a>>,
    ) -> Result<Self, Error> {
        let TypedRows { mut rows, stated, is_nested } = TypedRows::read(page)?;
        let known: Option<Size> = agreed(stated, given)?;
        // The board of one cell, below its size line.
        if known.is_some_and(|size| size.area() == 1) && rows.len() == 2 && rows[0][0].is("1") {
            rows[0].remove(0);
            rows.retain(|row| !row.is_empty());
        }
        let mut tiles: Vec<u32> =
            rows.iter().flatten().copied().map(read_tile).collect::<Result<_, _>>()?;
        let width: usize =
            rows.first().ok_or_else(|| page.body.trim().unexpected("a position"))?.len();
        if let Some(row) = rows.iter().find(|row: &&Row| row.len() != width) {
            let (at, found) = (row[0].location(), row.len());
            return Err(text::Error::RaggedRow { at, found, expected: width }.into());
        }
        refuse_tiles(page, &tiles, known.is_none().then_some(width))?;

        let drawn = Size::at_least_one(width as u32, rows.len() as u32);
        let notes = page.notes().chain(outer);
        let size: Size = if width > 1 && rows.len() > 1 {
            agreed(Some(drawn), known).map(|_| drawn)?
        } else if let Some(given) = given {
            given
        } else {
            let size: Option<Size> = stated.or_else(|| mentioned_size(notes.clone(), tiles.len()));
            let size: Size = size.map_or_else(|| shape_of_list(drawn, is_nested, &tiles), Ok)?;
            // A comment cannot outweigh a size that is stated.
            let weighty = notes.filter(|&note| stated.is_none() || !is_comment(note));
            refuse_other_sizes(weighty, size).map(|()| size)?
        };
        if !tiles.contains(&0) {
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
fn shape_of_list(drawn: Size, is_nested: bool, tiles: &[u32]) -> Result<Size, Error> {
    let (cells, side): (usize, u32) = (drawn.area() as usize, drawn.area().isqrt() as u32);
    let square: Option<Size> = Size::new(side, side).ok().filter(|all| all.area() == drawn.area());
    match square {
        _ if is_nested => Ok(drawn),
        _ if drawn.height() == 1 => square.ok_or(Error::UnknownSize { cells }),
        Some(square) if side > 2 => Err(Error::ColumnOrSquare { column: drawn, square }),
        // A 1 above a 0 could also be the size line of a board with one cell.
        _ if tiles == [1, 0] => {
            Err(Error::ColumnOrSquare { column: drawn, square: Size::at_least_one(1, 1) })
        }
        _ => Ok(drawn),
    }
}

fn read_tile(cell: Span<'_>) -> Result<u32, text::Error> {
    if cell.is_empty() || marks_blank(cell) { Ok(0) } else { cell.cell_number(u32::MAX, A_CELL) }
}
