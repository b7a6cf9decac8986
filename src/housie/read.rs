//! Reads the cells of tickets from text, CSV or JSON, valid or not.

use super::fault::Cells;
use super::{COLUMNS, Error, ROWS};
use crate::text::{self, Span};
use alloc::vec::Vec;
use smallvec::SmallVec;

/// A ticket's cells, and its first row in the text.
pub(super) struct Found<'a> {
    pub(super) cells: Cells,
    pub(super) start: Span<'a>,
}

pub(super) fn exactly<const TICKETS: usize>(text: &str) -> Result<[Cells; TICKETS], Error> {
    let found: Vec<Cells> = tickets(text)?.into_iter().map(|found| found.cells).collect();
    found
        .try_into()
        .map_err(|all: Vec<Cells>| Error::TicketCount { found: all.len(), expected: TICKETS })
}

pub(super) fn tickets(text: &str) -> Result<Vec<Found<'_>>, text::Error> {
    let text = Span::new(text);
    let mut rows = Rows { tickets: Vec::new(), filled: ROWS };
    if text.trim().as_str().starts_with(['{', '[']) {
        read_lists(text, &mut rows)?;
    } else {
        read_table(text, &mut rows)?;
    }
    rows.end_ticket()?;
    if rows.tickets.is_empty() {
        return Err(text.trim().unexpected("a ticket: three rows of nine cells"));
    }
    Ok(rows.tickets)
}

struct Rows<'a> {
    tickets: Vec<Found<'a>>,
    /// The rows that the last ticket has so far.
    filled: usize,
}

impl<'a> Rows<'a> {
    fn push(&mut self, row: Span<'a>, cells: &[Span<'a>]) -> Result<(), text::Error> {
        if cells.len() != COLUMNS {
            return Err(row.trim().unexpected("a row of nine cells"));
        }
        if self.filled == ROWS {
            self.tickets.push(Found { cells: Cells::default(), start: row });
            self.filled = 0;
        }
        let last: usize = self.tickets.len() - 1;
        for (number, &cell) in self.tickets[last].cells[self.filled].iter_mut().zip(cells) {
            *number = if is_vacant(cell) { 0 } else { cell.number(u8::MAX.into())? as u8 };
        }
        self.filled += 1;
        Ok(())
    }

    fn end_ticket(&self) -> Result<(), text::Error> {
        match self.tickets.last() {
            Some(short) if self.filled < ROWS => {
                Err(short.start.trim().unexpected("a ticket of three rows to start here"))
            }
            _ => Ok(()),
        }
    }
}

fn is_vacant(cell: Span<'_>) -> bool {
    matches!(cell.as_str(), "" | "." | "_" | "-" | "null")
}

fn is_number(cell: Span<'_>) -> bool {
    !cell.is_empty() && cell.as_str().bytes().all(|byte| byte.is_ascii_digit())
}

/// JSON, or nested lists: each innermost list outside a string is a row.
fn read_lists<'a>(text: Span<'a>, rows: &mut Rows<'a>) -> Result<(), text::Error> {
    let (mut in_string, mut is_escaped): (bool, bool) = (false, false);
    let (mut depth, mut row_start): (usize, Option<Span>) = (0, None);
    for (symbol, span) in text.symbols() {
        match symbol {
            _ if is_escaped => is_escaped = false,
            '\\' if in_string => is_escaped = true,
            '"' => in_string = !in_string,
            _ if in_string => {}
            '[' | '{' => (depth, row_start) = (depth + 1, (symbol == '[').then_some(span)),
            ']' | '}' => {
                depth = depth
                    .checked_sub(1)
                    .ok_or_else(|| span.unexpected("a bracket to open first"))?;
                let Some(start) = row_start.take() else {
                    rows.end_ticket()?;
                    continue;
                };
                let (row, _) = start.rest().take_while(|c| c != symbol);
                let cells = row.split(|c| c == ',').map(Span::trim).filter(|cell| !cell.is_empty());
                rows.push(row, &cells.collect::<SmallVec<[Span; COLUMNS]>>())?;
            }
            _ => {}
        }
    }
    if depth > 0 { Err(text.rest().unexpected("a closing bracket")) } else { Ok(()) }
}

/// Lines of cells. A header that names `c1` to `c9` says where the nine cells start.
fn read_table<'a>(text: Span<'a>, rows: &mut Rows<'a>) -> Result<(), text::Error> {
    let mut first_cell: Option<usize> = None;
    for line in text.lines() {
        let cells: SmallVec<[Span; 16]> = cells_of(line);
        if let Some(place) = cells.windows(COLUMNS).position(is_header) {
            first_cell = Some(place);
            continue;
        }
        let cells: &[Span] = cells.get(first_cell.unwrap_or(0)..).unwrap_or_default();
        let is_comment: bool =
            first_cell.is_none() && line.trim().as_str().trim_start_matches('"').starts_with('#');
        if is_comment || !could_be_a_row(cells) {
            // A title, an id or a rule may stand between tickets, but not inside one.
            if cells.iter().any(|cell| cell.as_str().contains(char::is_alphanumeric)) {
                rows.end_ticket()?;
            }
            continue;
        }
        let beyond: usize = cells
            .iter()
            .skip(COLUMNS)
            .rposition(|cell| !cell.is_empty())
            .map_or(0, |last| last + 1);
        // Under a header, further columns are someone's notes. Without one, they are a mistake.
        let len: usize = if first_cell.is_some() { COLUMNS } else { COLUMNS + beyond };
        rows.push(line, &cells[..cells.len().min(len)])?;
    }
    Ok(())
}

fn is_header(cells: &[Span<'_>]) -> bool {
    cells
        .iter()
        .zip(b'1'..)
        .all(|(cell, digit)| cell.as_str().as_bytes().eq_ignore_ascii_case(&[b'c', digit]))
}

/// Titles and ids have hardly any numbers. Any other line is a row, even if it is mistyped.
fn could_be_a_row(cells: &[Span<'_>]) -> bool {
    let numbers: usize = cells.iter().filter(|&&cell| is_number(cell)).count();
    let words: usize = cells.iter().filter(|&&cell| !is_number(cell) && !is_vacant(cell)).count();
    numbers > words && (numbers >= 3 || cells.len() >= COLUMNS)
}

/// Splits at the line's most common delimiter outside quotes, or else at spaces.
fn cells_of(line: Span<'_>) -> SmallVec<[Span<'_>; 16]> {
    let split_at = |delimiter: char| {
        let in_quotes = core::cell::Cell::new(false);
        let is_delimiter = move |c: char| {
            in_quotes.set(in_quotes.get() != (c == '"'));
            c == delimiter && !in_quotes.get()
        };
        line.split(is_delimiter).map(|cell| cell.unwrap('"', '"'))
    };
    let delimiters =
        ['|', ',', ';', '\t'].into_iter().filter(|&delimiter| line.as_str().contains(delimiter));
    let Some(delimiter) = delimiters.max_by_key(|&delimiter| split_at(delimiter).count()) else {
        return line.split(char::is_whitespace).filter(|cell| !cell.is_empty()).collect();
    };
    let mut cells: SmallVec<[Span; 16]> = split_at(delimiter).collect();
    // A table drawn with a border has an empty cell outside it on each side.
    if delimiter == '|' && cells.len() == COLUMNS + 2 && cells[0].is_empty() {
        cells.remove(0);
    }
    cells
}
