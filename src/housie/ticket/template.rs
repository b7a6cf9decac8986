//! Which slots are filled, and the dealing of numbers into them.

use super::Ticket;
use super::book::Book;
use super::columns::Columns;
use super::fault::{self, Cells, Fault};
use crate::housie::{COLUMNS, Error, ROWS, TICKETS_IN_A_BOOK};
use crate::random::shuffle;
use core::array::from_fn;
use rand_core::Rng;

/// The most numbers that a column holds.
const LONGEST_COLUMN: usize = 11;

/// The filled and vacant slots of a valid ticket, without its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TicketTemplate(
    /// For each column, one bit for each filled row.
    pub(in crate::housie) [u8; COLUMNS],
);

impl TicketTemplate {
    /// Checks three rows of nine slots, `true` where filled.
    ///
    /// # Errors
    ///
    /// A row does not have five filled slots, or a column has none.
    pub fn new(rows: [[bool; 9]; 3]) -> Result<Self, Error> {
        let cells: Cells = rows.map(|row| row.map(u8::from));
        fault::refuse(fault::of_layout(&cells).map(|fault| (None, fault)))?;
        Ok(Self::of(&cells))
    }

    pub(super) fn of(cells: &Cells) -> Self {
        Self(from_fn(|column| (0..ROWS).map(|row| u8::from(cells[row][column] != 0) << row).sum()))
    }

    /// The slots, top row first, `true` where filled.
    pub fn rows(&self) -> [[bool; 9]; 3] {
        from_fn(|row| self.0.map(|filled| filled >> row & 1 == 1))
    }

    /// One of the tickets with these slots, each as likely as any other.
    pub fn fill(&self, columns: Columns, rng: &mut (impl Rng + ?Sized)) -> Ticket {
        let [ticket] = deal(&[*self], columns, rng);
        ticket
    }

    /// The filled slots of each column.
    #[inline]
    pub(in crate::housie) fn counts(&self) -> [u8; COLUMNS] {
        self.0.map(|filled| (filled & 1) + (filled >> 1 & 1) + (filled >> 2))
    }
}

/// The filled and vacant slots of a valid book, without its numbers.
///
/// A book is dealt in two steps: [`Dealer::book_template`](crate::housie::Dealer::book_template),
/// and then [`fill`](Self::fill).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BookTemplate {
    pub(in crate::housie) tickets: [TicketTemplate; TICKETS_IN_A_BOOK],
    pub(in crate::housie) columns: Columns,
}

impl Book {
    /// Which slots are filled.
    pub fn template(&self) -> BookTemplate {
        BookTemplate {
            tickets: self.tickets.map(|ticket| ticket.template()),
            columns: self.columns,
        }
    }
}

impl BookTemplate {
    /// Checks that six templates have one slot for each number.
    ///
    /// # Errors
    ///
    /// A column has too many or too few slots.
    pub fn new(tickets: [TicketTemplate; 6], columns: Columns) -> Result<Self, Error> {
        fault::refuse(columns.lens().into_iter().enumerate().filter_map(|(column, expected)| {
            let found: u8 = tickets.iter().map(|ticket| ticket.counts()[column]).sum();
            (found != expected)
                .then_some((None, Fault::ColumnTotal { column: column as u8 + 1, found, expected }))
        }))?;
        Ok(Self { tickets, columns })
    }

    /// The tickets' templates, from the top.
    pub fn tickets(&self) -> &[TicketTemplate; 6] {
        &self.tickets
    }

    /// Which numbers its columns take.
    pub fn columns(&self) -> Columns {
        self.columns
    }

    /// One of the books with these slots, each as likely as any other.
    pub fn fill(&self, rng: &mut (impl Rng + ?Sized)) -> Book {
        Book { tickets: deal(&self.tickets, self.columns, rng), columns: self.columns }
    }
}

/// Shuffles who gets each number of a column. The numbers then go out in ascending order, each to
/// its owner's highest free slot, so nothing needs sorting.
fn deal<const TICKETS: usize>(
    templates: &[TicketTemplate; TICKETS],
    columns: Columns,
    rng: &mut (impl Rng + ?Sized),
) -> [Ticket; TICKETS] {
    const NOBODY: u8 = u8::MAX;
    let counts: [[u8; COLUMNS]; TICKETS] = from_fn(|ticket| templates[ticket].counts());
    let mut tickets = [Ticket([[0; COLUMNS]; ROWS]); TICKETS];
    for (column, len) in columns.lens().into_iter().enumerate() {
        let (mut owners, mut owned) = ([NOBODY; LONGEST_COLUMN + ROWS], 0);
        for (ticket, counts) in counts.iter().enumerate() {
            owners[owned..owned + ROWS].fill(ticket as u8);
            owned += usize::from(counts[column]);
        }
        owners[owned..owned + ROWS].fill(NOBODY);
        let owners: &mut [u8] = &mut owners[..usize::from(len)];
        shuffle(rng, owners);
        let mut free: [u8; TICKETS] = from_fn(|ticket| templates[ticket].0[column]);
        for (&owner, number) in owners.iter().zip(columns.first(column)..) {
            if let Some(free) = free.get_mut(usize::from(owner)) {
                tickets[usize::from(owner)].0[free.trailing_zeros() as usize][column] = number;
                *free &= *free - 1;
            }
        }
    }
    tickets
}
