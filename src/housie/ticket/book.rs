//! Six tickets that hold every number once.

use super::Ticket;
use super::columns::Columns;
use super::fault::{self, Cells};
use crate::housie::{Error, TICKETS_IN_A_BOOK, read};
use core::fmt;
use core::str::FromStr;

/// A valid book: six tickets that hold 1 to 90 once each.
///
/// It prints as its tickets with a blank line between them, and reads that or any other form that
/// [`check_books`](crate::housie::check_books) does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Book {
    pub(in crate::housie) tickets: [Ticket; TICKETS_IN_A_BOOK],
    pub(in crate::housie) columns: Columns,
}

impl Book {
    /// Checks that six tickets make a book.
    ///
    /// # Errors
    ///
    /// The first rule that they break, and the ticket that breaks it.
    pub fn new(tickets: [Ticket; 6], columns: Columns) -> Result<Self, Error> {
        fault::refuse(fault::of_tickets(&tickets.map(|ticket| ticket.0), columns, true))?;
        Ok(Self { tickets, columns })
    }

    /// The tickets, from the top.
    pub fn tickets(&self) -> &[Ticket; 6] {
        &self.tickets
    }

    /// Which numbers its columns hold.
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
