//! A ticket's name within a game.

use crate::housie::{Error, TICKETS_IN_A_BOOK};
use crate::text::{Span, is_blank};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

/// The largest number of books in a game.
pub const MAX_BOOKS: u32 = 10_000_000;

/// The id of a ticket, such as `T023-6-1`: its book's number, its place in the book and a check
/// digit.
///
/// The check digit, which is Verhoeff's, detects any single wrong digit and any swap of two
/// adjacent digits. The `T` stops a spreadsheet from converting the id to a date. When parsing, the
/// `T` and the hyphens are optional.
///
/// ```
/// use stagewise::housie::TicketId;
///
/// let id = TicketId::new(23, 6)?;
/// assert_eq!(id.to_string(), "T023-6-1");
/// assert_eq!("2361".parse(), Ok(id));
/// assert!("T032-6-1".parse::<TicketId>().is_err());
/// # Ok::<(), stagewise::housie::Error>(())
/// ```
#[doc(alias("Verhoeff"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TicketId {
    pub(in crate::housie) book: u32,
    pub(in crate::housie) ticket: u8,
}

pub(in crate::housie) fn check_book(book: u64, limit: u32) -> Result<u32, Error> {
    u32::try_from(book)
        .ok()
        .filter(|book| (1..=limit).contains(book))
        .ok_or(Error::NoSuchBook { book, limit })
}

impl TicketId {
    /// Creates the id of a ticket. Both numbers count from 1.
    ///
    /// ```
    /// use stagewise::housie::TicketId;
    ///
    /// assert_eq!(TicketId::new(23, 6)?.to_string(), "T023-6-1");
    /// assert!(TicketId::new(23, 7).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if `book` is not from 1 to [`MAX_BOOKS`], or `ticket` is not from 1 to 6.
    pub fn new(book: u32, ticket: u8) -> Result<Self, Error> {
        if !(1..=TICKETS_IN_A_BOOK).contains(&ticket.into()) {
            return Err(Error::NoSuchTicket { ticket });
        }
        Ok(Self { book: check_book(book.into(), MAX_BOOKS)?, ticket })
    }

    /// Returns the number of the ticket's book, counting from 1.
    ///
    /// ```
    /// use stagewise::housie::TicketId;
    ///
    /// assert_eq!("T023-6-1".parse::<TicketId>()?.book(), 23);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn book(self) -> u32 {
        self.book
    }

    /// Returns the ticket's place in its book, from 1 to 6.
    ///
    /// ```
    /// use stagewise::housie::TicketId;
    ///
    /// assert_eq!("T023-6-1".parse::<TicketId>()?.ticket(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ticket(self) -> u8 {
        self.ticket
    }
}

/// Multiplies the digits, each scrambled by its place, as symmetries of a pentagon: 0 to 4 are turns,
/// and 5 to 9 reflections. Always nine digits go in, so that leading zeros do not matter.
fn check_digit(number: u64) -> u64 {
    const SCRAMBLE: [u64; 10] = [1, 5, 7, 6, 2, 8, 3, 0, 9, 4];
    let product: u64 = (0..9).fold(0, |product, place| {
        let digit: u64 =
            (0..=place).fold(number / 10_u64.pow(place) % 10, |digit, _| SCRAMBLE[digit as usize]);
        let turn: u64 = if product < 5 { product + digit } else { product + 10 - digit };
        turn % 5 + 5 * ((product / 5) ^ (digit / 5))
    });
    if product < 5 { (5 - product) % 5 } else { product }
}

impl fmt::Display for TicketId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let check: u64 = check_digit(u64::from(self.book) * 10 + u64::from(self.ticket));
        write!(f, "T{:03}-{}-{check}", self.book, self.ticket)
    }
}

impl FromStr for TicketId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let id: Span = Span::new(text).value();
        let symbols = id.as_str().strip_prefix(['T', 't']).unwrap_or(id.as_str()).chars();
        let is_gap = |c: char| is_blank(c) || "-‐‑–—".contains(c);
        let digits: Option<Vec<u32>> =
            symbols.filter(|&c| !is_gap(c)).take(11).map(|c| c.to_digit(10)).collect();
        let digits: Option<Vec<u32>> = digits.filter(|digits| (3..=10).contains(&digits.len()));
        let digits: Vec<u32> =
            digits.ok_or_else(|| id.unexpected("a ticket id, such as T023-6-1"))?;
        let number: u64 =
            digits.into_iter().fold(0, |number, digit| number * 10 + u64::from(digit));
        if check_digit(number / 10) != number % 10 {
            return Err(Error::MistypedId { found: id.quote() });
        }
        Self::new((number / 100) as u32, (number / 10 % 10) as u8)
    }
}
