//! The checker for files of books.

use crate::housie::ticket::fault::{self, Cells};
use crate::housie::{Columns, Error, Fault, TICKETS_IN_A_BOOK, read};
use crate::text::Span;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt;

const MOST_FINDINGS: usize = 10_000;

/// A broken rule and its place in the text. Lines, books and tickets count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Finding {
    /// The line on which the ticket, or else the book, starts.
    pub line: usize,
    /// Which book of the text it is.
    pub book: usize,
    /// Which ticket of the book, unless the fault is the whole book's.
    pub ticket: Option<u8>,
    /// The rule that is broken.
    pub fault: Fault,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, book {}", self.line, self.book)?;
        self.ticket.map_or(Ok(()), |ticket| write!(f, ", ticket {ticket}"))?;
        write!(f, ": {}", self.fault)
    }
}

/// The result of [`check_books`] or [`check_tickets`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Report {
    tickets: usize,
    books: usize,
    columns: Columns,
    findings: Vec<Finding>,
    faults: usize,
}

impl Report {
    /// Returns whether the tickets break no rule.
    ///
    /// ```
    /// use stagewise::housie::{Dealer, check_books};
    ///
    /// let book = Dealer::default().unrank_book(0).unwrap();
    /// assert!(check_books(&book.to_string(), None)?.is_valid());
    /// assert!(!check_books(&format!("{book}\n{book}"), None)?.is_valid());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_valid(&self) -> bool {
        self.findings.is_empty()
    }

    /// Returns the number of tickets that were read.
    pub fn ticket_count(&self) -> usize {
        self.tickets
    }

    /// Returns the number of books that were checked, which is 0 if the tickets were checked one by
    /// one.
    ///
    /// ```
    /// use stagewise::housie::{Dealer, check_books};
    ///
    /// let book = Dealer::default().unrank_book(0).unwrap();
    /// let report = check_books(&book.to_string(), None)?;
    /// assert_eq!((report.book_count(), report.ticket_count()), (1, 6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn book_count(&self) -> usize {
        self.books
    }

    /// Returns the column ranges against which the tickets were checked.
    ///
    /// ```
    /// use stagewise::housie::{Columns, Dealer, check_books};
    ///
    /// let book = Dealer::new(Columns::Tens).unrank_book(0).unwrap();
    /// assert_eq!(check_books(&book.to_string(), None)?.columns(), Columns::Tens);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn columns(&self) -> Columns {
        self.columns
    }

    /// Returns the number of broken rules, including any that [`findings`](Self::findings) leaves
    /// out.
    pub fn fault_count(&self) -> usize {
        self.faults
    }

    /// Returns the first 10,000 broken rules, book by book.
    ///
    /// ```
    /// use stagewise::housie::{Fault, check_books};
    ///
    /// let typed = "1 . 21 . 41 . 61 . .\n2 12 . 32 . 52 . 72 .\n. 13 23 33 43 . . . 90";
    /// let report = check_books(typed, None)?;
    /// assert_eq!(report.findings()[0].fault, Fault::RowCount { row: 1, found: 4 });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }
}

/// Checks every book in a text against the rules, and reports all the faults.
///
/// The text may be what a `Printer` writes as text, CSV or JSON, or it may be typed by hand. A
/// typed row is nine cells separated by `|`, commas, semicolons or tabs. Spaces also work if each
/// vacant cell is written as `0`, `.`, `_`, `-` or `X`. Three rows make a ticket, and six tickets
/// make a book. No two tickets may hold the same numbers.
///
/// If the number of tickets is not a multiple of six, they are checked one by one, as by
/// [`check_tickets`]. The exception is a text in which some six do form a valid book: it is checked
/// as books, and the incomplete one is reported.
///
/// If `columns` is `None`, the column ranges that fit the first book best are used.
///
/// ```
/// use stagewise::housie::check_books;
///
/// let typed = "1 . 21 . 41 . 61 . 81 \n 2 12 . 32 . 52 . 72 . \n . 11 23 33 43 . . . 90";
/// assert_eq!(
///     check_books(typed, None)?.findings()[0].to_string(),
///     "line 1, book 1, ticket 1: column 2 has 12 above 11, and it must ascend downwards",
/// );
/// # Ok::<(), stagewise::housie::Error>(())
/// ```
///
/// # Errors
///
/// Returns an error if the text cannot be read as tickets. A ticket that breaks a rule is not an
/// error; it is listed in the report.
#[doc(alias("validate"))]
pub fn check_books(text: &str, columns: Option<Columns>) -> Result<Report, Error> {
    let found: Vec<read::Found> = read::tickets(text)?;
    let is_valid_book = |book: &[read::Found]| {
        let cells: Vec<Cells> = book.iter().map(|found| found.cells).collect();
        fault::under_likeliest_columns(&cells, true).1.is_empty()
    };
    let is_book: bool = found.len().is_multiple_of(TICKETS_IN_A_BOOK)
        || found.chunks(TICKETS_IN_A_BOOK).any(is_valid_book);
    Ok(check(&found, columns, is_book))
}

/// Checks each ticket in a text on its own. Use this for tickets that were not dealt as books.
///
/// It reads the same forms as [`check_books`], and no two tickets may hold the same numbers. A
/// [`Finding`] still locates its ticket by a book and a place in it, counting six tickets to a
/// book.
///
/// ```
/// use stagewise::housie::{Dealer, check_books, check_tickets};
///
/// let six: String = (0..6).map(|n| Dealer::default().unrank_ticket(n).unwrap().to_string()).collect();
/// assert!(check_tickets(&six, None)?.is_valid() && !check_books(&six, None)?.is_valid());
/// # Ok::<(), stagewise::housie::Error>(())
/// ```
///
/// # Errors
///
/// Returns an error if the text cannot be read as tickets.
pub fn check_tickets(text: &str, columns: Option<Columns>) -> Result<Report, Error> {
    Ok(check(&read::tickets(text)?, columns, false))
}

fn check(found: &[read::Found], columns: Option<Columns>, is_book: bool) -> Report {
    let cells: Vec<Cells> = found.iter().map(|found| found.cells).collect();
    // Single tickets may suit both kinds of columns, so only all of them can tell.
    let sample: &[Cells] = if is_book { &cells[..TICKETS_IN_A_BOOK] } else { &cells };
    let faults_under = |&columns: &Columns| {
        let faults = |six: &[Cells]| fault::of_tickets(six, columns, is_book).len();
        sample.chunks(TICKETS_IN_A_BOOK).map(faults).sum::<usize>()
    };
    let likeliest = || Columns::ALL.into_iter().min_by_key(faults_under);
    let columns: Columns = columns.or_else(likeliest).unwrap_or_default();
    let lines: Vec<usize> = Span::lines_of(found.iter().map(|found| found.start)).collect();
    let (mut findings, mut left_out): (Vec<Finding>, usize) = (Vec::new(), 0);
    let mut first_lines: BTreeMap<u128, (usize, u8, usize)> = BTreeMap::new();
    for ((cells, lines), book) in
        cells.chunks(TICKETS_IN_A_BOOK).zip(lines.chunks(TICKETS_IN_A_BOOK)).zip(1..)
    {
        let locate = |(ticket, fault): fault::Located| Finding {
            line: lines[usize::from(ticket.unwrap_or(1)) - 1],
            book,
            ticket,
            fault,
        };
        findings.extend(fault::of_tickets(cells, columns, is_book).into_iter().map(locate));
        for ((cells, &line), ticket) in cells.iter().zip(lines).zip(1..) {
            let (first_book, first_ticket, line) =
                *first_lines.entry(fault::set_of(cells)).or_insert((book, ticket, line));
            // Within a book, each of its numbers is a fault already.
            let is_copy: bool = first_book < book || !is_book && first_ticket < ticket;
            findings.extend(is_copy.then(|| locate((Some(ticket), Fault::SameAsEarlier { line }))));
        }
        left_out += findings.len().saturating_sub(MOST_FINDINGS);
        findings.truncate(MOST_FINDINGS);
    }
    let books: usize = if is_book { cells.len().div_ceil(TICKETS_IN_A_BOOK) } else { 0 };
    Report { tickets: cells.len(), books, columns, faults: findings.len() + left_out, findings }
}
