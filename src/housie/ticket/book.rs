//! Six tickets that hold every number once.

use super::Ticket;
use super::columns::Columns;
use super::fault::{self, Cells};
use crate::housie::{Error, TICKETS_IN_A_BOOK, read};
use core::fmt;
use core::str::FromStr;

/// Six valid tickets that together hold each number from 1 to 90 exactly once.
///
/// A book is printed as its tickets with blank lines between them. It can be parsed from that, or
/// from any other form that [`check_books`](crate::housie::check_books) reads.
#[doc(alias("strip", "sheet"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Book {
    pub(in crate::housie) tickets: [Ticket; TICKETS_IN_A_BOOK],
    pub(in crate::housie) columns: Columns,
}

impl Book {
    /// Creates a book from six tickets.
    ///
    /// ```
    /// use stagewise::housie::{Book, Columns, Dealer};
    ///
    /// let mut tickets = *Dealer::default().unrank_book(0).unwrap().tickets();
    /// tickets.reverse();
    /// assert!(Book::new(tickets, Columns::Classic).is_ok());
    /// assert!(Book::new([tickets[0]; 6], Columns::Classic).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error that names the first rule that is broken, and the ticket that breaks it.
    pub fn new(tickets: [Ticket; 6], columns: Columns) -> Result<Self, Error> {
        fault::refuse(fault::of_tickets(&tickets.map(|ticket| ticket.0), columns, true))?;
        Ok(Self { tickets, columns })
    }

    /// Returns the six tickets, from the top of the page.
    ///
    /// ```
    /// use stagewise::housie::{Dealer, Ticket};
    ///
    /// let book = Dealer::default().unrank_book(0).unwrap();
    /// let mut numbers: Vec<u8> = book.tickets().iter().flat_map(Ticket::numbers).collect();
    /// numbers.sort();
    /// assert!(numbers.into_iter().eq(1..=90));
    /// ```
    pub fn tickets(&self) -> &[Ticket; 6] {
        &self.tickets
    }

    /// Returns the column ranges of this book.
    pub fn columns(&self) -> Columns {
        self.columns
    }
}

impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tickets[0].fmt(f)?;
        self.tickets[1..].iter().try_for_each(|ticket| write!(f, "\n{ticket}"))
    }
}

impl FromStr for Book {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let tickets: [Cells; TICKETS_IN_A_BOOK] = read::exactly(text)?;
        let (columns, faults) = fault::under_likeliest_columns(&tickets, true);
        fault::refuse(faults).map(|()| Self { tickets: tickets.map(Ticket), columns })
    }
}
