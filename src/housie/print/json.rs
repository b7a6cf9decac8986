//! Books as JSON, one to a line.

use super::{Numbered, Printer};
use crate::housie::Fingerprint;
use serde::Serialize;
use std::io::{self, Write};
use std::string::{String, ToString};
use std::vec::Vec;

#[derive(Serialize)]
struct BookLine<'a> {
    book: u32,
    #[serde(skip_serializing_if = "str::is_empty")]
    title: &'a str,
    tickets: Vec<TicketEntry<'a>>,
}

#[derive(Serialize)]
struct TicketEntry<'a> {
    id: String,
    rows: &'a [[u8; 9]; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    fingerprint: Option<Fingerprint>,
}

pub(super) fn write(
    &Printer { ref title, fingerprint, .. }: &Printer,
    books: impl Iterator<Item = Numbered>,
    writer: &mut impl Write,
) -> io::Result<()> {
    for book in books {
        let tickets = book.tickets().map(|(id, ticket)| TicketEntry {
            id: id.to_string(),
            rows: ticket.rows(),
            fingerprint,
        });
        serde_json::to_writer(
            &mut *writer,
            &BookLine { book: book.number, title, tickets: tickets.collect() },
        )?;
        writeln!(writer)?;
    }
    Ok(())
}
