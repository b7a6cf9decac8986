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

/// The layout of a valid ticket: which of its cells are filled, without their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TicketTemplate(
    /// For each column, one bit for each filled row.
    pub(in crate::housie) [u8; COLUMNS],
);

impl TicketTemplate {
    /// Creates a template from three rows of nine cells, with `true` for a filled cell.
    ///
    /// ```
    /// use stagewise::housie::TicketTemplate;
    ///
    /// let rows = [b"x.x.x.x.x", b"xx.x.x.x.", b".xxxx...x"].map(|row| row.map(|c| c == b'x'));
    /// assert_eq!(TicketTemplate::new(rows)?.rows(), rows);
    /// assert!(TicketTemplate::new([rows[0]; 3]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if a row does not have five filled cells, or a column has none.
    pub fn new(rows: [[bool; 9]; 3]) -> Result<Self, Error> {
        let cells: Cells = rows.map(|row| row.map(u8::from));
        fault::refuse(fault::of_layout(&cells).map(|fault| (None, fault)))?;
        Ok(Self::of(&cells))
    }

    pub(super) fn of(cells: &Cells) -> Self {
        Self(from_fn(|column| (0..ROWS).map(|row| u8::from(cells[row][column] != 0) << row).sum()))
    }

    /// Returns the cells, top row first, with `true` for a filled cell.
    pub fn rows(&self) -> [[bool; 9]; 3] {
        from_fn(|row| self.0.map(|filled| filled >> row & 1 == 1))
    }

    /// Returns a ticket with this layout, chosen uniformly at random.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::housie::{Columns, Dealer};
    /// use stagewise::Seed;
    ///
    /// let template = Dealer::default().unrank_ticket(0).unwrap().template();
    /// let ticket = template.fill(Columns::Classic, &mut Seed::new("example").rng());
    /// assert_eq!(ticket.template(), template);
    /// # }
    /// ```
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

/// The layout of a valid book: which cells of its tickets are filled, without their numbers.
///
/// A book is dealt in two steps. [`Dealer::book_template`](crate::housie::Dealer::book_template)
/// chooses the layout, and [`fill`](Self::fill) chooses the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BookTemplate {
    pub(in crate::housie) tickets: [TicketTemplate; TICKETS_IN_A_BOOK],
    pub(in crate::housie) columns: Columns,
}

impl Book {
    /// Returns which cells of the book's tickets are filled, without their numbers.
    ///
    /// ```
    /// use stagewise::housie::Dealer;
    ///
    /// let book = Dealer::default().unrank_book(0).unwrap();
    /// assert_eq!(book.template().tickets()[0], book.tickets()[0].template());
    /// ```
    pub fn template(&self) -> BookTemplate {
        BookTemplate {
            tickets: self.tickets.map(|ticket| ticket.template()),
            columns: self.columns,
        }
    }
}

impl BookTemplate {
    /// Creates the template of a book from those of its six tickets.
    ///
    /// ```
    /// use stagewise::housie::{BookTemplate, Columns, Dealer};
    ///
    /// let tickets = *Dealer::default().unrank_book(0).unwrap().template().tickets();
    /// assert!(BookTemplate::new(tickets, Columns::Classic).is_ok());
    /// // The first column has nine cells, and `Tens` needs ten.
    /// assert!(BookTemplate::new(tickets, Columns::Tens).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error unless each column has exactly one filled cell for each number of its
    /// range.
    pub fn new(tickets: [TicketTemplate; 6], columns: Columns) -> Result<Self, Error> {
        fault::refuse(columns.lens().into_iter().enumerate().filter_map(|(column, expected)| {
            let found: u8 = tickets.iter().map(|ticket| ticket.counts()[column]).sum();
            (found != expected)
                .then_some((None, Fault::ColumnTotal { column: column as u8 + 1, found, expected }))
        }))?;
        Ok(Self { tickets, columns })
    }

    /// Returns the templates of the six tickets, from the top of the page.
    pub fn tickets(&self) -> &[TicketTemplate; 6] {
        &self.tickets
    }

    /// Returns the column ranges of this template.
    pub fn columns(&self) -> Columns {
        self.columns
    }

    /// Returns a book with this layout, chosen uniformly at random.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::housie::Dealer;
    /// use stagewise::Seed;
    ///
    /// let template = Dealer::default().unrank_book(0).unwrap().template();
    /// assert_eq!(template.fill(&mut Seed::new("example").rng()).template(), template);
    /// # }
    /// ```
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
