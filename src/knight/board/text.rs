//! Boards as text.

use super::{Board, MAX_SQUARES};
use crate::grid::{Leap, Size, Square};
use crate::knight::Error;
use crate::text::Span;
use crate::text::grid::{Grid, Mark};
use core::fmt;
use core::str::FromStr;

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let grid = Grid::read(Span::new(text), MAX_SQUARES)?;
        let side = |len: usize| u32::try_from(len).unwrap_or(u32::MAX);
        let leap: Leap = grid.page.setting("leap", ",").map_or(Ok(Leap::KNIGHT), Leap::read)?;
        let mut board = Self::new(Size::new(side(grid.width), side(grid.height))?)?.with_leap(leap);
        grid.visit(|row, column, mark, span| match mark {
            Mark::Blocked => board.block(Square::new(side(column), side(grid.height - 1 - row))),
            Mark::Queen => Err(span.unexpected(". or _ (free), or x or # (blocked)").into()),
            Mark::Free => Ok(()),
        })?;
        Ok(board)
    }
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
