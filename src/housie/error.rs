//! The module's errors.

use super::{Fault, TicketId};
use crate::budget::GaveUp;
use crate::text;
use alloc::string::String;

/// The ways in which a function of this module can fail.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A ticket, a book or a template breaks a rule.
    #[error("{}{fault}", .ticket.map(|ticket| alloc::format!("ticket {ticket}: ")).unwrap_or_default())]
    Invalid {
        /// Which ticket of a book it is, from 1.
        ticket: Option<u8>,
        /// The rule that it breaks.
        fault: Fault,
    },
    /// A text holds more or fewer tickets than the value that it was read as.
    #[error("the text holds {found} tickets, and {expected} were expected")]
    TicketCount {
        /// The tickets in the text.
        found: usize,
        /// One for a ticket, and six for a book.
        expected: usize,
    },
    /// A number of books, or a book's number, is out of range.
    #[error("book {book} is out of range; the books go from 1 to {limit}")]
    NoSuchBook {
        /// The number given.
        book: u64,
        /// The game's last book, or [`MAX_BOOKS`](super::MAX_BOOKS).
        limit: u32,
    },
    /// Two books in a hall have one number.
    #[error("two books have the number {book}, so their tickets could not be told apart")]
    RepeatedBook {
        /// The number.
        book: u32,
    },
    /// A ticket's place in its book is out of range.
    #[error("there is no ticket {ticket} in a book; they go from 1 to 6")]
    NoSuchTicket {
        /// The place given.
        ticket: u8,
    },
    /// The check digit of an id does not match its other digits.
    #[error("the id {found:?} fails its check digit, so a digit of it is wrong or out of place")]
    MistypedId {
        /// The id as typed.
        found: String,
    },
    /// The seed deals the same fifteen numbers twice.
    #[error(
        "with this seed the tickets {first} and {second} hold the same numbers; choose another seed"
    )]
    RepeatedTicket {
        /// The earlier ticket.
        first: TicketId,
        /// The later one.
        second: TicketId,
    },
    /// A called number is not from 1 to 90.
    #[error("call {call} is {number}, and the balls go from 1 to 90")]
    NoSuchBall {
        /// Which call it is, from 1.
        call: usize,
        /// The number given.
        number: u8,
    },
    /// A number is called for the second time.
    #[error("call {call} is {number}, which was already call {first}")]
    RepeatedCall {
        /// Which call it is, from 1.
        call: usize,
        /// The number.
        number: u8,
        /// The call that first gave it.
        first: usize,
    },
    /// A text is not a secret.
    #[error("a secret is 64 hexadecimal digits")]
    MalformedSecret,
    /// An audit found that the secret is not the one that was committed to.
    #[error("the secret does not match the commitment")]
    WrongSecret,
    /// An audit found a call that the secret did not give.
    #[error("call {call} was {found}, but the secret gives {expected}")]
    WrongCall {
        /// Which call it is, from 1.
        call: usize,
        /// The number that was called.
        found: u8,
        /// The number that should have been.
        expected: u8,
    },
    /// A pattern could never be completed, or is complete from the start.
    #[error("a pattern needs from 1 to all of its shapes, and this one needs {needed} of {shapes}")]
    ImpossiblePattern {
        /// The shapes that it asks for.
        needed: usize,
        /// The shapes that it has.
        shapes: usize,
    },
    /// A title holds a character that the format cannot show.
    #[error("the title holds {character:?} (U+{:04X}), which {format} cannot show", u32::from(*.character))]
    UnprintableTitle {
        /// The first such character.
        character: char,
        /// What cannot show it.
        format: &'static str,
    },
    /// A title is too long for a page.
    #[error("the title has {characters} characters, and the limit is {limit}")]
    TitleTooLong {
        /// Its length.
        characters: usize,
        /// The most that fit.
        limit: usize,
    },
    /// An SVG or PDF file would have no pages, or too many.
    #[error("one PDF or SVG file holds from 1 to {limit} books, not {books}; print them in parts")]
    TooManyPages {
        /// The books given.
        books: usize,
        /// The most in one file.
        limit: usize,
    },
    /// A file is not a saved game that this release can read.
    #[error("{path} is not a whole saved game: {cause}")]
    BadGameFile {
        /// The file.
        path: String,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// The secret has been revealed, so anyone could predict the remaining calls.
    #[error("the secret of this game has been revealed, so it can make no more calls")]
    Revealed,
    /// Reading or writing failed.
    #[cfg(feature = "std")]
    #[error(transparent)]
    Io(#[from] crate::store::Error),
    /// The text could not be read.
    #[error(transparent)]
    Text(#[from] text::Error),
    /// The budget ran out.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
}

#[cfg(feature = "std")]
impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Self {
        Self::Io(crate::store::Error::new("use a file", cause))
    }
}
