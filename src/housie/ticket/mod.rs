//! One ticket.

pub(super) mod book;
pub(super) mod book_set;
pub(super) mod columns;
pub(super) mod fault;
pub(super) mod fingerprint;
pub(super) mod id;
pub(super) mod template;

use super::{Columns, Error, NUMBERS_ON_A_TICKET, TicketTemplate, read};
use core::fmt;
use core::str::FromStr;
use fault::Cells;

/// A valid ticket: three rows of nine cells, with five numbers in each row.
///
/// A ticket is printed as three rows with `|` between the cells. It can be parsed from that, or
/// from any other form that [`check_books`](super::check_books) reads. It is valid under at least
/// one kind of [`Columns`], and does not record which.
///
/// ```
/// use stagewise::housie::{Columns, Ticket};
///
/// let rows = [[1, 0, 21, 0, 41, 0, 61, 0, 81], [2, 12, 0, 32, 0, 52, 0, 72, 0], [0, 13, 23, 33, 43, 0, 0, 0, 90]];
/// let ticket = Ticket::new(rows, Columns::Classic)?;
/// assert_eq!(ticket.to_string().lines().next(), Some(" 1|  |21|  |41|  |61|  |81"));
/// assert_eq!(ticket.numbers()[..5], [1, 21, 41, 61, 81]);
/// # Ok::<(), stagewise::housie::Error>(())
/// ```
#[doc(alias("bingo card"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ticket(pub(super) Cells);

impl Ticket {
    /// Creates a ticket from three rows of nine cells, with 0 for a vacant cell.
    ///
    /// ```
    /// use stagewise::housie::{Columns, Ticket};
    ///
    /// let empty = Ticket::new([[0; 9]; 3], Columns::Classic).unwrap_err();
    /// assert_eq!(empty.to_string(), "row 1 has 0 numbers, and it must have 5");
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error that names the first rule that is broken.
    pub fn new(rows: [[u8; 9]; 3], columns: Columns) -> Result<Self, Error> {
        fault::refuse(fault::of_ticket(&rows, columns).into_iter().map(|fault| (None, fault)))?;
        Ok(Self(rows))
    }

    /// Returns the cells, top row first, with 0 for a vacant cell.
    pub fn rows(&self) -> &[[u8; 9]; 3] {
        &self.0
    }

    /// Returns the fifteen numbers, row by row and from left to right.
    pub fn numbers(&self) -> [u8; 15] {
        // Every cell is written and only numbers are kept: a branch here could not be predicted.
        let (mut numbers, mut len) = ([0_u8; NUMBERS_ON_A_TICKET + 1], 0);
        for &cell in self.0.as_flattened() {
            numbers[len % numbers.len()] = cell;
            len += usize::from(cell != 0);
        }
        core::array::from_fn(|place| numbers[place])
    }

    /// Returns which cells are filled, without their numbers.
    pub fn template(&self) -> TicketTemplate {
        TicketTemplate::of(&self.0)
    }
}

impl fmt::Display for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = [[*b"  |"; 9]; 3];
        for (text, row) in text.iter_mut().zip(&self.0) {
            for (cell, &number) in text.iter_mut().zip(row).filter(|&(_, &number)| number != 0) {
                cell[0] = if number >= 10 { b'0' + number / 10 } else { b' ' };
                cell[1] = b'0' + number % 10;
            }
            text[8][2] = b'\n';
        }
        f.write_str(str::from_utf8(text.as_flattened().as_flattened()).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Ticket {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let [cells] = read::exactly(text)?;
        Self::new(cells, fault::under_likeliest_columns(&[cells], false).0)
    }
}
