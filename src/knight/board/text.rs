//! Boards as text.

use super::{Board, MAX_SQUARES};
use crate::grid::{Leap, Size, Square};
use crate::knight::Error;
use crate::text::grid::{Grid, Mark};
use crate::text::notes::{mention, numbers};
use crate::text::number::TIMES;
use crate::text::{Page, Span};
use core::fmt;
use core::str::FromStr;

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let grid = Grid::read(Span::new(text), MAX_SQUARES)?;
        let side = |len: usize| u32::try_from(len).unwrap_or(u32::MAX);
        let size = Size::new(side(grid.width), side(grid.height))?;
        let mut board = Self::new(size)?.with_leap(read_leap(grid.page, size)?);
        grid.visit(|row, column, mark, span| match mark {
            Mark::Blocked => board.block(Square::new(side(column), side(grid.height - 1 - row))),
            Mark::Queen => Err(span.unexpected(". or _ (free), or x or # (blocked)").into()),
            Mark::Free => Ok(()),
        })?;
        Ok(board)
    }
}

/// The leap that a note states, or the knight's. No note on a board of this size may name another.
fn read_leap(page: Page<'_>, size: Size) -> Result<Leap, Error> {
    let leap: Leap = page.stated("leap", ",").map_or(Ok(Leap::KNIGHT), Leap::read)?;
    let disagrees = |&note: &Span| {
        leap_in(note).is_some_and(|other| Leap::read(other) != Ok(leap))
            && mention(note, "size", TIMES).is_none_or(|(_, named)| Size::read(named) == Ok(size))
    };
    match page.notes().find(disagrees) {
        Some(note) => {
            Err(note.trim().unexpected("one leap, on a line of its own such as: leap 2,3").into())
        }
        None => Ok(leap),
    }
}

/// The numbers in `leap 2,3`, `jumps (2, 3)` or `a (2,3)-leaper`.
fn leap_in(note: Span<'_>) -> Option<Span<'_>> {
    let mut words = note.split(|c| !c.is_alphabetic());
    words.find(|word| word.starts_with("leap") || word.starts_with("jump"))?;
    let starts =
        note.split(|c| !c.is_ascii_digit()).filter(|run| (1..=2).contains(&run.as_str().len()));
    let mut lists = starts.filter_map(|start| numbers(note.cut_at(start).1, ","));
    let after_leap: Option<Span> = mention(note, "leap", ",").map(|(_, numbers)| numbers);
    after_leap.or_else(|| lists.find(|list| list.as_str().contains(',')))
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.leap() != Leap::KNIGHT {
            writeln!(f, "leap {}", self.leap())?;
        }
        for y in (0..self.size().height()).rev() {
            for x in 0..self.size().width() {
                f.write_str(if self.is_free(Square::new(x, y)) { "." } else { "x" })?;
            }
            f.write_str("\n")?;
        }
        Ok(())
    }
}
