//! Positions as text.

use super::{Error, MAX_SIDE, Position};
use crate::Size;
use crate::text::{self, Span};
use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

const MOST_CELLS: usize = (MAX_SIDE * MAX_SIDE) as usize;
const A_CELL: &str = "a tile's number, or 0, _, x, ., - or * for the blank";

type Row<'a> = Vec<Span<'a>>;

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
        let mut rows: Vec<Row> = split_rows(Span::new(text))?;
        unpack(&mut rows);
        let stated: Option<Size> = size_line(&rows).inspect(|_| drop(rows.remove(0)));
        let first: &Row =
            rows.first().ok_or_else(|| Span::new(text).trim().unexpected("a position"))?;
        if let Some(row) = rows.iter().find(|row| row.len() != first.len()) {
            return Err(text::Error::RaggedRow {
                at: row[0].location(),
                found: row.len(),
                expected: first.len(),
            }
            .into());
        }
        let cells: usize = first.len() * rows.len();
        let found: Size = match stated.or(size) {
            Some(known) if rows.len() == 1 => known,
            None if rows.len() == 1 && cells.isqrt().pow(2) != cells => {
                return Err(Error::UnknownSize { cells });
            }
            None if rows.len() == 1 => {
                Size::at_least_one(cells.isqrt() as u32, cells.isqrt() as u32)
            }
            _ => Size::at_least_one(first.len() as u32, rows.len() as u32),
        };
        if let Some(expected) = stated.into_iter().chain(size).find(|&expected| expected != found) {
            return Err(Error::WrongSize { found, expected });
        }
        let mut tiles: Vec<u32> =
            rows.into_iter().flatten().map(read_tile).collect::<Result<_, _>>()?;
        if !tiles.contains(&0) {
            tiles.iter_mut().filter(|tile| **tile as usize == cells).for_each(|tile| *tile = 0);
        }
        Self::new(found, tiles)
    }
}

fn is_number(cell: Span<'_>) -> bool {
    !cell.is_empty() && cell.as_str().bytes().all(|byte| byte.is_ascii_digit())
}

fn marks_blank(cell: Span<'_>) -> bool {
    let text: &str = cell.as_str();
    !text.is_empty() && (matches!(text, "x" | "X") || text.chars().all(|c| "0_.-*".contains(c)))
}

fn read_tile(cell: Span<'_>) -> Result<u32, text::Error> {
    match cell {
        _ if cell.is_empty() || marks_blank(cell) => Ok(0),
        _ if is_number(cell) => cell.number_u32(),
        _ => Err(cell.unexpected(A_CELL)),
    }
}

fn split_rows(text: Span<'_>) -> Result<Vec<Row<'_>>, text::Error> {
    // A line with two numbers may be a row with a word in it, and is never dropped.
    let is_title = |line: &Span| {
        let words = line.split(|c| !c.is_alphanumeric());
        let letters = line.as_str().chars().filter(|&c| c.is_alphabetic() && !"xX".contains(c));
        letters.count() > 2 && words.filter(|&word| is_number(word)).count() < 2
    };
    let lines = || {
        let uncommented = text.lines().map(|line| line.take_while(|c| c != '#').0);
        uncommented.filter(|line| !line.trim().is_empty()).skip_while(is_title)
    };
    // A spreadsheet may put `;` between cells. Between rows, it comes with another separator.
    let has_separator = |line: Span| {
        line.split(|c| c == ';').any(|part| part.trim().as_str().contains([' ', ',', '\t', '|']))
    };
    let semicolons_part_cells: bool = lines().nth(1).is_some() && !lines().any(has_separator);
    let ends_row = |c: char| {
        matches!(c, '/' | '[' | ']' | '(' | ')' | '{' | '}') || c == ';' && !semicolons_part_cells
    };

    let (mut rows, mut cells): (Vec<Row>, usize) = (Vec::new(), 0);
    for row in lines().flat_map(|line| line.split(ends_row)) {
        let row: Span = if row.as_str().contains('|') { row.unwrap('|', '|') } else { row };
        let fields =
            row.split(|c| matches!(c, ',' | ';' | '|' | '\t')).map(|field| field.unwrap('"', '"'));
        // An empty field stays, since it may be the blank.
        let words = fields.flat_map(|field| {
            field
                .split(char::is_whitespace)
                .filter(move |word| !word.is_empty() || field.is_empty())
        });
        let found: Row = words.take(2 * MOST_CELLS).collect();
        cells += found.len();
        if cells >= 2 * MOST_CELLS {
            return Err(row.unexpected("the end, after at most 1000 rows of 1000 cells"));
        }
        let is_rule = |cell: &Span| cell.is_empty() || cell.as_str().contains("--");
        rows.extend((!found.iter().all(is_rule)).then_some(found));
    }
    // Unless exactly one cell is empty and nothing else is the blank, empty cells are stray separators.
    let all = || rows.iter().flatten();
    if all().filter(|cell| cell.is_empty()).count() != 1 || all().any(|&cell| marks_blank(cell)) {
        rows.iter_mut().for_each(|row| row.retain(|cell| !cell.is_empty()));
    }
    Ok(rows)
}

/// Splits rows such as `123` into their cells.
fn unpack(rows: &mut [Row<'_>]) {
    let len: usize = rows.first().map_or(0, |row| row[0].as_str().len());
    if len > 1
        && len * rows.len() <= 10
        && rows.iter().all(|row| row.len() == 1 && row[0].as_str().len() == len)
    {
        rows.iter_mut().for_each(|row| *row = row[0].symbols().map(|(_, cell)| cell).collect());
    }
}

/// The size that the first row states. A bare number does so only if the rest is no single column.
fn size_line(rows: &[Row<'_>]) -> Option<Size> {
    let [first, second, ..] = rows else { return None };
    let &[only] = &first[..] else { return None };
    only.as_str().parse().ok().filter(|_| !is_number(only) || second.len() > 1)
}
