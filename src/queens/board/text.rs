//! Boards and solutions as text.

use super::solution::{MAX_SOLUTION_SIZE, Solution};
use super::{Board, MAX_BOARD_SIZE, Tile};
use crate::grid::Square;
use crate::queens::Error;
use crate::queens::error::check_size;
use crate::text::grid::{self, Grid, MARKS, Mark, has_row_end};
use crate::text::notes::uncommented;
use crate::text::{self, Dialect, Page, Span};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

const COLUMNS: Dialect = Dialect::of_numbers(&["columns"]);
const MOST_TYPED_SQUARES: u64 = 10_000_000;

/// The board of size 0 has no rows to draw, so it is its empty list of columns.
fn draw(f: &mut fmt::Formatter<'_>, size: u32, mark: impl Fn(Square) -> Mark) -> fmt::Result {
    if size == 0 {
        return f.write_str("[]\n");
    }
    for y in (0..size).rev() {
        for x in 0..size {
            f.write_str(match mark(Square::new(x, y)) {
                Mark::Queen => "Q ",
                Mark::Blocked => "x ",
                Mark::Free => "_ ",
            })?;
        }
        f.write_str("\n")?;
    }
    Ok(())
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        draw(f, self.size(), |square| match self.tile(square) {
            Some(Tile::Queen) => Mark::Queen,
            _ if self.is_blocked(square) => Mark::Blocked,
            _ => Mark::Free,
        })
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.size() > MAX_BOARD_SIZE {
            self.columns().iter().try_for_each(|column| write!(f, "{column} "))?;
            return f.write_str("\n");
        }
        draw(f, self.size(), |square| {
            let column: u32 = self.columns()[(self.size() - 1 - square.y()) as usize];
            if column == square.x() { Mark::Queen } else { Mark::Free }
        })
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = Span::new(text);
        if let Some(columns) = read_columns(text)? {
            return Self::try_from(&Solution::new(columns)?);
        }
        let grid: Grid = read_square_grid(text)?;
        let mut board = Self::new(check_size(grid.width as u64, MAX_BOARD_SIZE)?)?;
        grid.visit(|row, column, mark, _| match mark {
            Mark::Queen => board.place(board.square(row, column as u32)),
            Mark::Blocked => board.block(board.square(row, column as u32)),
            Mark::Free => Ok(()),
        })?;
        Ok(board)
    }
}

impl Board {
    /// Reads one board from each line, with `/` between its rows, and gives the line's number too.
    ///
    /// Blank lines, titles above the boards and lines of words after a `#` are passed over.
    ///
    /// ```
    /// use stagewise::queens::Board;
    ///
    /// let boards: Vec<_> = Board::parse_lines("Two puzzles\n#./..\nQ./.Q").collect();
    /// assert!(matches!(boards[..], [(2, Ok(_)), (3, Err(_))]));
    /// ```
    pub fn parse_lines(text: &str) -> impl Iterator<Item = (usize, Result<Self, Error>)> {
        let is_comment = |line: Span| {
            line.trim().as_str().starts_with('#') && MARKS.is_title(line) && !has_row_end(line)
        };
        let lines = Page::new(Span::new(text), &MARKS).numbered_lines(holds_a_board);
        lines.filter(move |&(_, line)| !is_comment(line)).map(|(number, line)| {
            let place = move |error: Error| match error {
                Error::Text(error) => error.on_line(number).into(),
                other => other,
            };
            (number, line.as_str().parse().map_err(place))
        })
    }
}

impl FromStr for Solution {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = Span::new(text);
        if let Some(columns) = read_columns(text)? {
            return Self::new(columns);
        }
        let grid: Grid = read_square_grid(text)?;
        let size: u32 = grid.width as u32;
        let mut queens: Vec<Square> = Vec::new();
        grid.visit(|row, column, mark, _| {
            let second = Square::new(column as u32, size - 1 - row as u32);
            match queens.last() {
                _ if mark != Mark::Queen => Ok(()),
                Some(&first) if first.y() == second.y() => Err(Error::Clash { first, second }),
                _ => {
                    queens.push(second);
                    Ok(())
                }
            }
        })?;
        if queens.len() < grid.height {
            return Err(Error::Incomplete { queens: queens.len() as u32, size });
        }
        Self::new(queens.into_iter().map(Square::x).collect::<Vec<u32>>())
    }
}

/// Whether a line that is mostly words has a grid or a list of columns too.
fn holds_a_board(line: Span<'_>) -> bool {
    let data: Span = uncommented(line);
    has_row_end(line)
        || COLUMNS.after_label(data).is_some()
        || !COLUMNS.is_title(data) && !data.is_empty()
}

fn read_square_grid(text: Span<'_>) -> Result<Grid<'_>, Error> {
    let grid = Grid::read(text, MOST_TYPED_SQUARES)?;
    if grid.width != grid.height {
        return Err(Error::NotSquare { width: grid.width, height: grid.height });
    }
    Ok(grid)
}

/// `None` unless the text is a list of numbers, which no grid is.
fn read_columns(text: Span<'_>) -> Result<Option<Vec<u32>>, text::Error> {
    // A number alone on its line is the first column only in a list of one number a line.
    let is_one_number = |line: Span| line.trim_padding().whole_digits().is_some();
    let (stated, page) = Page::new(text, &COLUMNS)
        .split_size(|first, next| is_one_number(first) && is_one_number(next));
    let start: &str = page.lines().next().map_or("", |line| line.trim_padding().as_str());
    if !start.starts_with(|c: char| c.is_ascii_digit() || "[(".contains(c)) {
        return Ok(None);
    }
    let (items, limit) = (page.items()?, MAX_SOLUTION_SIZE as usize);
    // Rows such as 0100 are meant as a grid, whose error names the marks to use.
    let could_be_a_row = |item: Span| !item.as_str().contains(|c| matches!(c, '2'..='9'));
    if items.clone().nth(1).is_some() && items.clone().take(limit + 1).all(could_be_a_row) {
        return Ok(None);
    }
    if let Some(extra) = items.clone().nth(limit) {
        return Err(extra.too_many("columns", limit as u64));
    }
    let columns = items.map(|item| item.cell_number(u32::MAX, "a column's number, from 0"));
    let columns: Vec<u32> = columns.collect::<Result<_, _>>()?;
    stated.map_or(Ok(()), |size| grid::check_size(size, columns.len(), columns.len()))?;
    Ok(Some(columns))
}
