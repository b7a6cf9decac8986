//! Boards and solutions as text.

use super::error::check_size;
use super::{Board, Error, MAX_BOARD_SIZE, Solution, Tile};
use crate::Square;
use crate::text::grid::{Grid, Mark};
use crate::text::{self, Span};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

fn draw(f: &mut fmt::Formatter<'_>, size: u32, mark: impl Fn(Square) -> Mark) -> fmt::Result {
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
        if let Some(columns) = read_columns(text) {
            return Self::try_from(&Solution::new(columns?)?);
        }
        let grid = Grid::read(text)?;
        if grid.width != grid.height {
            return Err(Error::NotSquare { width: grid.width, height: grid.height });
        }
        let mut board = Self::new(check_size(grid.width as u64, MAX_BOARD_SIZE)?)?;
        let mut outcome: Result<(), Error> = Ok(());
        grid.visit(|row, column, mark, _| {
            let square: Square = board.square(row, column as u32);
            match mark {
                Mark::Queen if outcome.is_ok() => outcome = board.place(square),
                Mark::Blocked if outcome.is_ok() => outcome = board.block(square),
                _ => {}
            }
        });
        outcome.map(|()| board)
    }
}

impl FromStr for Solution {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(columns) = read_columns(text) {
            return Self::new(columns?);
        }
        let board: Board = text.parse()?;
        let queens: u32 = board.queens().count() as u32;
        board.solution().ok_or(Error::Incomplete { queens, size: board.size() })
    }
}

/// `None` unless the text is a list of numbers, which no grid is.
fn read_columns(text: &str) -> Option<Result<Vec<u32>, text::Error>> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
    let list: Span = Span::new(text).unwrap('[', ']');
    let is_list: bool = list.as_str().starts_with(|c: char| c.is_ascii_digit())
        && list.as_str().chars().all(|c| c.is_ascii_digit() || is_separator(c));
    let numbers = list.split(is_separator).filter(|number| !number.is_empty());
    // Several numbers on each of several lines, or digits such as 0100, are a grid of ones and zeros.
    let is_list: bool = is_list
        && [1, numbers.clone().count()].contains(&list.lines().count())
        && numbers
            .clone()
            .all(|number| number.as_str() == "0" || !number.as_str().starts_with('0'));
    is_list.then(|| numbers.map(Span::number_u32).collect())
}
