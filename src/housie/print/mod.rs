//! Books as files and on paper.

#[cfg(feature = "csv")]
mod csv;
#[cfg(feature = "json")]
mod json;
mod page;
#[cfg(feature = "pdf")]
mod pdf;
mod svg;

use super::ticket::id::check_book;
use super::{Book, Error, Fingerprint, MAX_BOOKS, Ticket, TicketId};
use page::Page;
use std::io::{self, BufWriter, Write};
use std::string::String;
use std::vec::Vec;

const LONGEST_TITLE: usize = 60;
/// A PDF is built in memory, and a viewer loads all of an SVG.
const MOST_PAGES: usize = 20_000;

/// The file format that a [`Printer`] writes. [`check_books`](super::check_books) can read text,
/// CSV and JSON back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Each ticket's id, and its rows of cells between `|`.
    #[default]
    Text,
    /// A header, and a record for each row: `title`, `book`, `ticket`, `id`, `row`, `c1` to `c9`.
    /// It needs the feature `csv`.
    #[cfg(feature = "csv")]
    Csv,
    /// One line for each book: `book`, any `title`, and `tickets`, each with its `id` and `rows`.
    /// It needs the feature `json`.
    #[cfg(feature = "json")]
    Json,
    /// One picture, with the pages one below the other.
    Svg,
    /// A page for each book. It needs the feature `pdf`.
    #[cfg(feature = "pdf")]
    Pdf,
}

/// The paper size of SVG and PDF pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 millimetres.
    #[default]
    A4,
    /// 8½ by 11 inches.
    Letter,
}

/// Writes numbered books to a file, with their ticket ids and an optional title.
///
/// Text, CSV and JSON are streamed in constant memory. An SVG or PDF file has one page per book,
/// and is limited to 20,000 pages.
///
/// ```
/// use stagewise::housie::{Dealer, Format, Printer};
///
/// let book = Dealer::default().unrank_book(0).unwrap();
/// let mut file = Vec::new();
/// Printer::new(Format::Text).with_title("Spring fair").write([(23, book)], &mut file)?;
/// assert!(file.starts_with(b"# Spring fair\n\nT023-1-"));
/// # Ok::<(), stagewise::housie::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Printer {
    format: Format,
    title: String,
    fingerprint: Option<Fingerprint>,
    paper: Paper,
    large_print: bool,
}

impl Printer {
    /// Creates a printer for this format, with no title, A4 paper and numbers of the usual size.
    pub fn new(format: Format) -> Self {
        Self { format, ..Self::default() }
    }

    /// Sets a title of up to 60 characters, which is printed on every ticket of a page.
    ///
    /// The title is escaped as each format requires. In CSV, a title that a spreadsheet would
    /// interpret as a formula, a number or a date is prefixed with `'`.
    ///
    /// ```
    /// use stagewise::housie::{Dealer, Format, Printer};
    ///
    /// let (book, mut file) = (Dealer::default().unrank_book(0).unwrap(), Vec::new());
    /// Printer::new(Format::Svg).with_title("Fish & chips").write([(1, book)], &mut file)?;
    /// assert!(String::from_utf8(file)?.contains("Fish &amp; chips"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the fingerprint of the seed that dealt the books.
    ///
    /// In SVG and PDF it is printed on every ticket. CSV gets a last column and JSON a field, both
    /// named `fingerprint`, and plain text gets a comment above each book.
    ///
    /// ```
    /// use stagewise::housie::{Dealer, Printer};
    ///
    /// let (book, mut file) = (Dealer::default().unrank_book(0).unwrap(), Vec::new());
    /// Printer::default().with_fingerprint("KXMRTD".parse()?).write([(1, book)], &mut file)?;
    /// assert!(file.starts_with(b"# fingerprint KXMRTD\nT001-1-"));
    /// # Ok::<(), stagewise::housie::Error>(())
    /// ```
    #[must_use]
    pub fn with_fingerprint(self, fingerprint: Fingerprint) -> Self {
        Self { fingerprint: Some(fingerprint), ..self }
    }

    /// Sets the paper size of SVG and PDF pages. The other formats ignore it.
    #[must_use]
    pub fn with_paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Sets whether the numbers on SVG and PDF pages are 50% larger than usual.
    #[must_use]
    pub fn with_large_print(self, large_print: bool) -> Self {
        Self { large_print, ..self }
    }

    /// Writes the books, each with its number, to `writer`. The output is buffered.
    ///
    /// ```
    /// use stagewise::housie::{Dealer, Format, Printer};
    ///
    /// let (book, mut file) = (Dealer::default().unrank_book(0).unwrap(), Vec::new());
    /// Printer::new(Format::Text).write([(1, book)], &mut file)?;
    /// assert_eq!(String::from_utf8(file)?.parse(), Ok(book));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error before writing anything if the format cannot show the title, or if there
    /// would be no pages or too many. Returns an error part of the way through if a book's number
    /// is not from 1 to [`MAX_BOOKS`], or if writing fails.
    pub fn write(
        &self,
        books: impl IntoIterator<Item = (u32, Book)>,
        writer: impl Write,
    ) -> Result<(), Error> {
        let mut books = books.into_iter().fuse();
        // Pages are counted first, and the other formats stream.
        let most_held: usize = if self.has_pages() { MOST_PAGES + 1 } else { 0 };
        let held: Vec<(u32, Book)> = books.by_ref().take(most_held).collect();
        let count: usize = held.len();
        self.check(count.saturating_add(books.size_hint().0))?;
        let mut bad_number: Result<(), Error> = Ok(());
        let books = held.into_iter().chain(books).map_while(|(number, book)| {
            bad_number = check_book(number.into(), MAX_BOOKS).map(drop);
            bad_number.is_ok().then_some(Numbered { number, book })
        });
        let (mut writer, page) = (BufWriter::with_capacity(1 << 16, writer), Page::new(self));
        let written: io::Result<()> = match self.format {
            Format::Text => write_text(self, books, &mut writer),
            #[cfg(feature = "csv")]
            Format::Csv => csv::write(self, books, &mut writer),
            #[cfg(feature = "json")]
            Format::Json => json::write(self, books, &mut writer),
            Format::Svg => svg::write(&page, count, books, &mut writer),
            #[cfg(feature = "pdf")]
            Format::Pdf => pdf::write(&page, books, &mut writer),
        };
        written
            .and_then(|()| writer.flush())
            .map_err(|error| crate::store::Error::new("write the books", error))?;
        bad_number
    }

    /// Checks that [`write`](Self::write) would accept the title and this many books. Call it
    /// before you spend time dealing them.
    ///
    /// ```
    /// use stagewise::housie::{Format, Printer};
    ///
    /// assert!(Printer::new(Format::Text).check(1_000_000).is_ok());
    /// assert!(Printer::new(Format::Svg).check(1_000_000).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if the format cannot show the title, or if there would be no pages or too
    /// many.
    pub fn check(&self, books: usize) -> Result<(), Error> {
        let refuse = |can_show: fn(char) -> bool, format: &'static str| {
            let found: Option<char> = self.title.chars().find(|&c| !can_show(c));
            found.map_or(Ok(()), |character| Err(Error::UnprintableTitle { character, format }))
        };
        refuse(
            |c| !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}'),
            "one line of text",
        )?;
        let characters: usize = self.title.chars().count();
        if characters > LONGEST_TITLE {
            return Err(Error::TitleTooLong { characters, limit: LONGEST_TITLE });
        }
        #[cfg(feature = "pdf")]
        if self.format == Format::Pdf {
            refuse(|c| pdf::encode(c).is_some(), "the PDF's font")?;
        }
        if self.has_pages() && !(1..=MOST_PAGES).contains(&books) {
            return Err(Error::TooManyPages { books, limit: MOST_PAGES });
        }
        Ok(())
    }

    fn has_pages(&self) -> bool {
        match self.format {
            #[cfg(feature = "pdf")]
            Format::Pdf => true,
            format => format == Format::Svg,
        }
    }
}

/// A book whose number is in range.
struct Numbered {
    number: u32,
    book: Book,
}

impl Numbered {
    fn tickets(&self) -> impl Iterator<Item = (TicketId, &Ticket)> {
        (1..).map(|ticket| TicketId { book: self.number, ticket }).zip(&self.book.tickets)
    }
}

fn write_text(
    Printer { title, fingerprint, .. }: &Printer,
    books: impl Iterator<Item = Numbered>,
    writer: &mut impl Write,
) -> io::Result<()> {
    let mut gap: &str = "";
    if !title.is_empty() {
        writeln!(writer, "# {title}")?;
        gap = "\n";
    }
    for book in books {
        if let Some(fingerprint) = fingerprint {
            writeln!(writer, "{gap}# fingerprint {fingerprint}")?;
            gap = "";
        }
        for (id, ticket) in book.tickets() {
            write!(writer, "{gap}{id}\n{ticket}")?;
            gap = "\n";
        }
    }
    Ok(())
}
