//! Reads the cells of tickets from text, CSV or JSON, valid or not.

pub(super) mod check;

use super::ticket::fault::Cells;
use super::{COLUMNS, Error, NUMBERS_IN_A_ROW, ROWS};
use crate::text::comments::{is_comment, split_comment};
use crate::text::json::{self, Entry};
use crate::text::splitter::Splitter;
use crate::text::words::{deeper, is_prose, word_spans};
use crate::text::{self, Dialect, Page, Span, is_blank};
use alloc::vec::Vec;
use smallvec::SmallVec;

/// As many as a spreadsheet has columns.
const MOST_CELLS_A_LINE: usize = 16_384;

type Line<'a> = SmallVec<[Span<'a>; 16]>;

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
    let page = Page::new(text, &Dialect::of_numbers(&[]));
    if page.body.trim().as_str().starts_with(['{', '[']) {
        read_nested(page.body, &mut rows)?;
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
            let read = || cell.cell_number(u8::MAX.into(), "a number, or nothing in a vacant cell");
            *number = if is_vacant(cell) { 0 } else { read()? as u8 };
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
    let is_filler = |c: char| matches!(c, '.' | '_' | '-' | '–' | '—' | '*' | 'x' | 'X');
    cell.as_str().chars().all(is_filler) || matches!(cell.as_str(), "null" | "None" | "NaN" | "nan")
}

/// JSON, or nested lists as any program prints them.
fn read_nested<'a>(text: Span<'a>, rows: &mut Rows<'a>) -> Result<(), text::Error> {
    let holds_objects = |list: Span| {
        let opens = |part: Span| part.as_str().contains('{');
        opens(list) && Page::plain(list, false).lines().any(|line| opens(line) && !is_comment(line))
    };
    if !holds_objects(text) {
        return read_lists(text, rows);
    }
    json::walk(text, &mut |Entry { value, .. }| match value.as_str().chars().next() {
        Some('{') => rows.end_ticket().map(|()| true),
        Some('[') if holds_objects(value) => Ok(true),
        Some('[') => read_lists(value, rows).map(|()| false),
        _ => Ok(false),
    })
}

/// Each innermost list is a row.
fn read_lists<'a>(text: Span<'a>, rows: &mut Rows<'a>) -> Result<(), text::Error> {
    let (mut depth, mut row_start): (usize, Option<Span>) = (0, None);
    let lines = Page::plain(text, false).lines().filter(|&line| !is_comment(line));
    for (bracket, span) in lines.flat_map(|line| line.matches(|c| matches!(c, '[' | ']' | '}'))) {
        depth = deeper(depth, bracket, span)?;
        match row_start.take() {
            _ if bracket == '[' => row_start = Some(span.end()),
            Some(start) => read_list(text.cut_at(span).0.cut_at(start).1, rows)?,
            None => rows.end_ticket()?,
        }
    }
    if depth > 0 { Err(text.end().unexpected("a closing bracket")) } else { Ok(()) }
}

fn read_list<'a>(list: Span<'a>, rows: &mut Rows<'a>) -> Result<(), text::Error> {
    let items = list.split(|c| c == ',' || is_blank(c)).filter(|item| !item.is_empty());
    rows.push(list, &items.map(Span::value).take(COLUMNS + 1).collect::<Line>())
}

/// Lines of cells. A header that names `c1` to `c9` says where the nine cells are.
fn read_table<'a>(text: Span<'a>, rows: &mut Rows<'a>) -> Result<(), text::Error> {
    let mut places: Option<[usize; COLUMNS]> = None;
    let mut splitter = Splitter::new(',');
    for line in Page::plain(text, false).lines() {
        // Under a header, a line starts with the title, which may hold anything.
        let line: Span = if places.is_some() { line } else { split_comment(line).0 };
        let mut cells: Line = cells_of(line, &mut splitter)?;
        if let Some(header) = header(&cells) {
            places = Some(header);
            continue;
        }
        // Under a header, further columns are someone's notes. Without one, they are a mistake.
        if let Some(places) = places {
            cells = places.iter().filter_map(|&place| cells.get(place).copied()).collect();
        } else {
            let used: usize = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |i| i + 1);
            cells.truncate(used.max(COLUMNS));
        }
        if could_be_a_row(&cells) || places.is_none() && has_the_numbers_of_a_row(line) {
            rows.push(line, &cells)?;
        } else if cells.iter().any(|cell| cell.as_str().contains(char::is_alphanumeric)) {
            // A title or an id may stand between tickets, but not inside one.
            rows.end_ticket()?;
        }
    }
    Ok(())
}

fn header(cells: &[Span<'_>]) -> Option<[usize; COLUMNS]> {
    let mut places = [0; COLUMNS];
    for (place, digit) in places.iter_mut().zip(b'1'..) {
        let is_name = |cell: &Span| cell.as_str().as_bytes().eq_ignore_ascii_case(&[b'c', digit]);
        *place = cells.iter().position(is_name)?;
    }
    Some(places)
}

/// Titles and ids have hardly any numbers. Any other line is a row, even if it is mistyped.
fn could_be_a_row(cells: &[Span<'_>]) -> bool {
    let numbers: usize = cells.iter().filter(|cell| cell.is_whole_number()).count();
    let words: usize = cells.iter().filter(|&&cell| !is_vacant(cell)).count() - numbers;
    // A word and a date make a title.
    let fewest: usize = 3 + usize::from(cells.iter().any(|cell| is_prose(cell.as_str())));
    numbers > words && (numbers >= fewest || cells.len() >= COLUMNS)
}

/// This holds whatever notes and separators stand among them.
fn has_the_numbers_of_a_row(line: Span<'_>) -> bool {
    word_spans(line).filter_map(Span::whole_number).nth(NUMBERS_IN_A_ROW - 1).is_some()
}

fn cells_of<'a>(line: Span<'a>, splitter: &mut Splitter) -> Result<Line<'a>, text::Error> {
    let most: usize = MOST_CELLS_A_LINE + 1;
    // Bars at the ends alone are a border, and tabs there are an indent.
    let inner: Span = line.trim().without_border();
    let line: Span = if inner.delimiter().is_none() { inner } else { line };
    let cells: Line = match line.trim().delimiter() {
        None => line.split(is_blank).filter(|cell| !cell.is_empty()).take(most).collect(),
        Some(delimiter) => {
            if delimiter != splitter.delimiter() {
                *splitter = Splitter::new(delimiter);
            }
            let mut rest: Option<Span> = Some(line);
            core::iter::from_fn(|| splitter.next_cell(&mut rest)).take(most).collect()
        }
    };
    // Only the count tells a border from a row whose first and last cells are vacant.
    if cells.len() == COLUMNS + 2 && line.trim().delimiter().is_some() {
        return Ok(line.without_border().cells().collect());
    }
    match cells.get(MOST_CELLS_A_LINE) {
        Some(extra) => Err(extra.too_many("cells in a line", MOST_CELLS_A_LINE as u64)),
        None => Ok(cells),
    }
}
