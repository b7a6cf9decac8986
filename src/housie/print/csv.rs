//! Books as CSV.

use super::{Numbered, Printer};
use ::csv::{QuoteStyle, WriterBuilder};
use std::format;
use std::io::{self, Write};
use std::string::{String, ToString};
use std::vec::Vec;

const HEADER: [&str; 14] =
    ["title", "book", "ticket", "id", "row", "c1", "c2", "c3", "c4", "c5", "c6", "c7", "c8", "c9"];
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Marks a title as text if a spreadsheet would run it or convert it.
fn as_text(title: &str) -> String {
    let lower: String = title.to_lowercase();
    let may_be_a_date: bool =
        MONTHS.iter().any(|month| lower.starts_with(month)) && title.contains(char::is_numeric);
    let is_plain: bool = title.starts_with(char::is_alphabetic)
        && !may_be_a_date
        && !matches!(lower.trim(), "true" | "false");
    if is_plain || title.is_empty() { title.into() } else { format!("'{title}") }
}

pub(super) fn write(
    Printer { title, fingerprint, .. }: &Printer,
    books: impl Iterator<Item = Numbered>,
    writer: &mut impl Write,
) -> io::Result<()> {
    // Without this mark, Excel misreads any title that is not ASCII.
    if !title.is_ascii() {
        writer.write_all("\u{feff}".as_bytes())?;
    }
    let title: String = as_text(title);
    let cells: Vec<String> =
        (0..=u8::MAX).map(|n| if n == 0 { String::new() } else { n.to_string() }).collect();
    let cell = |number: u8| cells[usize::from(number)].as_str();
    // A spreadsheet may part cells at these too, and would run a formula that followed one.
    let style =
        if title.contains([';', '|']) { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
    let mut records = WriterBuilder::new().quote_style(style).from_writer(writer);
    let fingerprint: Option<String> = fingerprint.map(|fingerprint| fingerprint.to_string());
    let header = HEADER.into_iter().chain(fingerprint.as_ref().map(|_| "fingerprint"));
    records.write_record(header).map_err(into_io)?;
    for book in books {
        let number: String = book.number.to_string();
        for (id, ticket) in book.tickets() {
            let name: String = id.to_string();
            for (numbers, row) in ticket.rows().iter().zip(1..) {
                let labels: [&str; 5] = [&title, &number, cell(id.ticket), &name, cell(row)];
                records
                    .write_record(
                        labels.into_iter().chain(numbers.map(cell)).chain(fingerprint.as_deref()),
                    )
                    .map_err(into_io)?;
            }
        }
    }
    records.flush()
}

/// Keeps the kind of the error, so that a closed pipe is still known for one.
fn into_io(error: ::csv::Error) -> io::Error {
    match error.into_kind() {
        ::csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
