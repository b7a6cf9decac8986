//! Boards and solutions as text.

use super::forms::{COLUMNS, Typed};
use super::solution::Solution;
use super::{Board, MAX_BOARD_SIZE, Tile};
use crate::grid::Square;
use crate::queens::Error;
use crate::queens::error::check_size;
use crate::text::comments::split_comment;
use crate::text::grid::{MARKS, Mark, has_row_end};
use crate::text::{Page, Span};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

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
        let (size, marks) = match Typed::read(Span::new(text))? {
            Typed::Columns(columns) => return Self::try_from(&Solution::new(columns)?),
            Typed::Marks { size, marks } => (size, marks),
        };
        let mut board = Self::new(check_size(size, MAX_BOARD_SIZE)?)?;
        for (square, mark) in marks {
            if mark == Mark::Queen { board.place(square)? } else { board.block(square)? }
        }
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
        let (size, marks) = match Typed::read(Span::new(text))? {
            Typed::Columns(columns) => return Self::new(columns),
            Typed::Marks { size, marks } => (size, marks),
        };
        let queens = marks.into_iter().filter(|&(_, mark)| mark == Mark::Queen);
        let queens: Vec<Square> = queens.map(|(square, _)| square).collect();
        if let Some(&[first, second]) = queens.windows(2).find(|pair| pair[0].y() == pair[1].y()) {
            return Err(Error::Clash { first, second });
        }
        if queens.len() < size as usize {
            return Err(Error::Incomplete { queens: queens.len() as u32, size });
        }
        Self::new(queens.into_iter().map(Square::x).collect::<Vec<u32>>())
    }
}

/// Whether a line that is mostly words has a grid or a list of columns too.
fn holds_a_board(line: Span<'_>) -> bool {
    let data: Span = split_comment(line).0;
    has_row_end(line)
        || COLUMNS.after_label(data).is_some()
        || !COLUMNS.is_title(data) && !data.is_empty()
}
