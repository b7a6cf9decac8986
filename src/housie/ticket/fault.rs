//! The rules of tickets and books.

use super::columns::Columns;
use crate::housie::{BALLS, COLUMNS, Error, NUMBERS_IN_A_ROW, ROWS};
use alloc::vec::Vec;

/// A ticket's cells, with 0 for a vacant one, that may break any rule.
pub(in crate::housie) type Cells = [[u8; COLUMNS]; ROWS];

/// A rule that a ticket or a book breaks. Rows, columns and tickets count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A row does not have five numbers.
    #[error("row {row} has {found} numbers, and it must have 5")]
    RowCount {
        /// The row.
        row: u8,
        /// Its numbers.
        found: u8,
    },
    /// A column has no number.
    #[error("column {column} is empty, and it must have a number")]
    EmptyColumn {
        /// The column.
        column: u8,
    },
    /// A number stands in another number's column.
    #[error("row {row}, column {column} holds {number}, and that column takes {first} to {last}")]
    WrongColumn {
        /// The row.
        row: u8,
        /// The column.
        column: u8,
        /// The number.
        number: u8,
        /// The column's lowest number.
        first: u8,
        /// Its highest.
        last: u8,
    },
    /// A column does not ascend downwards.
    #[error("column {column} has {above} above {below}, and it must ascend downwards")]
    NotAscending {
        /// The column.
        column: u8,
        /// The upper number.
        above: u8,
        /// The lower one.
        below: u8,
    },
    /// A number is on two tickets of a book.
    #[error("{number} is also on ticket {other}, and a book holds each number once")]
    Repeated {
        /// The number.
        number: u8,
        /// The earlier ticket that holds it.
        other: u8,
    },
    /// A number is on no ticket of a book.
    #[error("{number} is on no ticket, and a book holds every number")]
    Missing {
        /// The number.
        number: u8,
    },
    /// Two tickets of one file hold the same fifteen numbers.
    #[error("the ticket on line {line} holds the same fifteen numbers")]
    SameAsEarlier {
        /// Where the earlier ticket starts.
        line: usize,
    },
    /// A book does not have six tickets.
    #[error("the book has {found} tickets, and it must have 6")]
    ShortBook {
        /// Its tickets.
        found: u8,
    },
    /// A book's template does not have one slot for each number of a column.
    #[error("column {column} has {found} filled slots in the book, and {expected} numbers")]
    ColumnTotal {
        /// The column.
        column: u8,
        /// Its filled slots, over the six tickets.
        found: u8,
        /// Its numbers.
        expected: u8,
    },
}

/// A fault, and the ticket of the book that has it.
pub(in crate::housie) type Located = (Option<u8>, Fault);

/// A ticket's numbers as bits, whatever their rows.
pub(in crate::housie) fn set_of(cells: &Cells) -> u128 {
    cells.as_flattened().iter().fold(0, |set, &number| set | 1 << (number % 128))
}

pub(super) fn refuse(faults: impl IntoIterator<Item = Located>) -> Result<(), Error> {
    faults
        .into_iter()
        .next()
        .map_or(Ok(()), |(ticket, fault)| Err(Error::Invalid { ticket, fault }))
}

/// The faults that do not depend on which numbers fill the slots.
pub(super) fn of_layout(cells: &Cells) -> impl Iterator<Item = Fault> {
    let rows = cells.iter().zip(1..).filter_map(|(cells, row)| {
        let found: usize = cells.iter().filter(|&&number| number != 0).count();
        (found != NUMBERS_IN_A_ROW).then_some(Fault::RowCount { row, found: found as u8 })
    });
    let empty = (0..COLUMNS).filter(|&column| cells.iter().all(|row| row[column] == 0));
    rows.chain(empty.map(|column| Fault::EmptyColumn { column: column as u8 + 1 }))
}

pub(super) fn of_ticket(cells: &Cells, columns: Columns) -> Vec<Fault> {
    let mut faults: Vec<Fault> = of_layout(cells).collect();
    for (range, column) in columns.ranges().into_iter().zip(1_u8..) {
        let mut above: u8 = 0;
        for (cells, row) in cells.iter().zip(1..) {
            match cells[usize::from(column) - 1] {
                0 => {}
                number if !range.contains(&number) => {
                    let (first, last): (u8, u8) = (*range.start(), *range.end());
                    faults.push(Fault::WrongColumn { row, column, number, first, last });
                }
                below if below <= above => {
                    faults.push(Fault::NotAscending { column, above, below })
                }
                number => above = number,
            }
        }
    }
    faults
}

/// The faults of up to six tickets, each alone and, if `is_book`, together.
pub(in crate::housie) fn of_tickets(
    tickets: &[Cells],
    columns: Columns,
    is_book: bool,
) -> Vec<Located> {
    let mut faults: Vec<Located> = Vec::new();
    let mut holder = [0_u8; 256];
    for (cells, ticket) in tickets.iter().zip(1..) {
        faults.extend(of_ticket(cells, columns).into_iter().map(|fault| (Some(ticket), fault)));
        for &number in cells.as_flattened().iter().filter(|&&number| is_book && number != 0) {
            let other: u8 = core::mem::replace(&mut holder[usize::from(number)], ticket);
            if other != 0 && other != ticket {
                faults.push((Some(ticket), Fault::Repeated { number, other }));
            }
        }
    }
    if is_book && tickets.len() < crate::housie::TICKETS_IN_A_BOOK {
        faults.push((None, Fault::ShortBook { found: tickets.len() as u8 }));
    } else if is_book {
        let missing = (1..=BALLS as u8).filter(|&number| holder[usize::from(number)] == 0);
        faults.extend(missing.map(|number| (None, Fault::Missing { number })));
    }
    faults
}

/// The columns under which the tickets have the fewest faults, and those faults.
pub(in crate::housie) fn under_likeliest_columns(
    tickets: &[Cells],
    is_book: bool,
) -> (Columns, Vec<Located>) {
    let [classic, tens] =
        Columns::ALL.map(|columns| (columns, of_tickets(tickets, columns, is_book)));
    if tens.1.len() < classic.1.len() { tens } else { classic }
}
