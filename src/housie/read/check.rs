//! The checker for files of books.

use crate::housie::ticket::fault::{self, Cells};
use crate::housie::{Columns, Error, Fault, TICKETS_IN_A_BOOK, read};
use crate::text::Span;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt;

const MOST_FINDINGS: usize = 10_000;

/// A broken rule, and where it is. Everything counts from 1.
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

/// What [`check_books`] found.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Report {
    tickets: usize,
    columns: Columns,
    findings: Vec<Finding>,
    faults: usize,
}

impl Report {
    /// Whether no rule is broken.
    pub fn is_valid(&self) -> bool {
        self.findings.is_empty()
    }

    /// The number of tickets that were read.
    pub fn ticket_count(&self) -> usize {
        self.tickets
    }

    /// The columns that they were held to.
    pub fn columns(&self) -> Columns {
        self.columns
    }

    /// The number of broken rules.
    pub fn fault_count(&self) -> usize {
        self.faults
    }

    /// The first 10,000 broken rules, book by book.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }
}

/// Checks every book in a text: as this crate prints them, in text, CSV or JSON, or as typed.
///
/// A typed row is nine cells between `|`, commas, semicolons or tabs, or between spaces if a vacant
/// cell is `0`, `.`, `_` or `-`. Three rows make a ticket and six tickets a book; one ticket alone
/// is checked as a ticket. No two tickets may hold the same numbers.
///
/// Without `columns`, those that suit the first book best are used.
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
/// The text cannot be read as tickets at all.
pub fn check_books(text: &str, columns: Option<Columns>) -> Result<Report, Error> {
    let found: Vec<read::Found> = read::tickets(text)?;
    let cells: Vec<Cells> = found.iter().map(|found| found.cells).collect();
    let (is_book, first_book): (bool, &[Cells]) =
        (cells.len() > 1, &cells[..cells.len().min(TICKETS_IN_A_BOOK)]);
    let columns: Columns =
        columns.unwrap_or_else(|| fault::under_likeliest_columns(first_book, is_book).0);
    let lines: Vec<usize> = Span::lines_of(found.iter().map(|found| found.start)).collect();
    let (mut findings, mut left_out): (Vec<Finding>, usize) = (Vec::new(), 0);
    let mut first_lines: BTreeMap<u128, (usize, usize)> = BTreeMap::new();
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
            let (first_book, line) =
                *first_lines.entry(fault::set_of(cells)).or_insert((book, line));
            findings.extend(
                (first_book < book).then(|| locate((Some(ticket), Fault::SameAsEarlier { line }))),
            );
        }
        left_out += findings.len().saturating_sub(MOST_FINDINGS);
        findings.truncate(MOST_FINDINGS);
    }
    Ok(Report { tickets: cells.len(), columns, faults: findings.len() + left_out, findings })
}
