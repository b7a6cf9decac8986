//! Shapes of numbers on a ticket.

use crate::housie::{Error, NUMBERS_IN_A_ROW, NUMBERS_ON_A_TICKET, ROWS};
use crate::text::grid::{Grid, MARKS, Mark};
use crate::text::{Page, Span};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

/// Which of a ticket's fifteen numbers, in reading order, are meant: one bit for each.
pub(super) type Marks = u16;

/// A winning pattern of your own: one or more shapes on a ticket, and how many of them must be
/// complete.
///
/// A shape covers the ticket's three rows of five numbers. Vacant cells are left out, so the
/// corners are the first and last numbers of the top and bottom rows. In text, a shape is three
/// rows of `x` and `.` with `/` between them. Several shapes are joined by `|`, and a prefix such
/// as `2 of` says how many are needed.
///
/// ```
/// use stagewise::housie::Pattern;
///
/// let pyramid: Pattern = "..x../.x.x./x.x.x".parse()?;
/// let either_side: Pattern = "x..../x..../x.... | ....x/....x/....x".parse()?;
/// assert_eq!(either_side.to_string(), "1 of x..../x..../x.... | ....x/....x/....x");
/// # Ok::<(), stagewise::housie::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub(super) shapes: Vec<Marks>,
    pub(super) needed: usize,
}

impl Pattern {
    /// Creates the pattern that is complete when `needed` of the `shapes` are. Empty and repeated
    /// shapes are ignored.
    ///
    /// ```
    /// use stagewise::housie::Pattern;
    ///
    /// let left_edge = [[true, false, false, false, false]; 3];
    /// assert_eq!(Pattern::new([left_edge], 1)?.to_string(), "x..../x..../x....");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if `needed` is 0 or exceeds the number of distinct shapes.
    pub fn new(
        shapes: impl IntoIterator<Item = [[bool; 5]; 3]>,
        needed: usize,
    ) -> Result<Self, Error> {
        let marks = |rows: [[bool; 5]; 3]| {
            rows.as_flattened().iter().rev().fold(0, |marks, &on| marks << 1 | Marks::from(on))
        };
        let mut shapes: Vec<Marks> =
            shapes.into_iter().map(marks).filter(|&shape| shape != 0).collect();
        shapes.sort_unstable();
        shapes.dedup();
        if needed == 0 || needed > shapes.len() {
            return Err(Error::ImpossiblePattern { needed, shapes: shapes.len() });
        }
        Ok(Self { shapes, needed })
    }

    pub(super) fn is_complete(&self, marks: Marks) -> bool {
        self.shapes.iter().filter(|&&shape| shape & marks == shape).nth(self.needed - 1).is_some()
    }

    /// Whether each of the 2¹⁵ ways to mark a ticket completes it.
    pub(super) fn truth_table(&self) -> Vec<bool> {
        (0..1 << NUMBERS_ON_A_TICKET).map(|marks| self.is_complete(marks)).collect()
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.shapes.len() > 1 {
            write!(f, "{} of ", self.needed)?;
        }
        for (index, shape) in self.shapes.iter().enumerate() {
            for place in 0..NUMBERS_ON_A_TICKET {
                let before: &str = match place {
                    0 if index > 0 => " | ",
                    1.. if place % NUMBERS_IN_A_ROW == 0 => "/",
                    _ => "",
                };
                write!(f, "{before}{}", if shape >> place & 1 == 1 { 'x' } else { '.' })?;
            }
        }
        Ok(())
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text: Span = Page::new(Span::new(text), &MARKS).body;
        let (count, rest) = text.trim().take_while(|c| c.is_ascii_digit());
        let (word, after_word) = rest.trim().take_while(|c| matches!(c, 'o' | 'f' | 'O' | 'F'));
        let (needed, shapes): (usize, Span) = match word.is("of") && !count.is_empty() {
            true => (count.number(u16::MAX.into())? as usize, after_word),
            false => (1, text),
        };
        let shapes: Result<Vec<_>, Error> = shapes.split(|c| c == '|').map(read_shape).collect();
        Self::new(shapes?, needed)
    }
}

fn read_shape(text: Span<'_>) -> Result<[[bool; NUMBERS_IN_A_ROW]; ROWS], Error> {
    let fault = || text.trim().unexpected("three rows of five x or ., such as x...x/...../x...x");
    let grid = Grid::read(text, NUMBERS_ON_A_TICKET as u64).ok();
    let fits = |grid: &Grid| (grid.width, grid.height) == (NUMBERS_IN_A_ROW, ROWS);
    let mut shape = [[false; NUMBERS_IN_A_ROW]; ROWS];
    grid.filter(fits).ok_or_else(fault)?.visit(|row, column, mark, _| {
        shape[row][column] = mark == Mark::Blocked;
        if mark == Mark::Queen { Err(fault()) } else { Ok(()) }
    })?;
    Ok(shape)
}
