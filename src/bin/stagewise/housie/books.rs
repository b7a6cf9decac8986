//! Printing, reprinting and checking books.

use crate::Outcome;
use crate::context::Context;
use crate::failure::Failure;
use crate::input::{Input, MOST_BYTES_OF_BULK};
use crate::options::small_number;
use serde_json::{Value, json};
use stagewise::Seed;
use stagewise::housie::{
    self, Columns, Dealer, Finding, Fingerprint, Format, Game, Paper, Printer, Report, Ticket,
    TicketId,
};
use std::path::PathBuf;

/// The options that, with the seed, fix every book.
#[derive(clap::Args)]
pub struct Dealing {
    /// The columns' numbers: classic (1-9, 10-19, ..., 80-90) or tens (1-10, ..., 81-90)
    #[arg(long, default_value_t)]
    columns: Columns,
}

impl Dealing {
    fn dealer(&self) -> Dealer {
        Dealer::new(self.columns)
    }
}

/// The options that find the books of a game that was printed before.
#[derive(clap::Args)]
pub struct Printed {
    #[command(flatten)]
    dealing: Dealing,
    /// The six letters on the tickets; a --seed or --columns that does not give them is refused
    #[arg(long, value_name = "LETTERS")]
    fingerprint: Option<Fingerprint>,
}

impl Printed {
    pub fn open(&self, context: &Context) -> Result<(Dealer, Seed, Fingerprint), Failure> {
        let (dealer, seed) = (self.dealing.dealer(), context.given_seed()?);
        let found: Fingerprint = dealer.fingerprint(seed);
        match self.fingerprint {
            Some(expected) if expected != found => Err(Failure::Refused(format!(
                "this --seed and --columns have the fingerprint {found}, and the tickets have {expected}"
            ))),
            _ => Ok((dealer, seed, found)),
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    Text,
    Csv,
    #[value(alias = "jsonl")]
    Json,
    Svg,
    Pdf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  stagewise housie books 300 --title 'Spring fair' --seed 'a private phrase' -o books.pdf"
)]
pub struct Books {
    /// The number of books in the game, up to 10^7
    #[arg(value_name = "N", value_parser = small_number)]
    books: u32,
    /// Print only the books from this one to N
    #[arg(long, value_name = "BOOK", default_value_t = 1, value_parser = small_number)]
    from: u32,
    /// A title for every ticket
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true,
        allow_hyphen_values = true
    )]
    title: String,
    /// The kind of file [default: by the ending of -o FILE, or text]
    #[arg(long, conflicts_with = "json", ignore_case = true)]
    format: Option<FormatName>,
    /// The size of SVG and PDF pages
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: PaperName,
    /// Larger numbers on SVG and PDF pages
    #[arg(long)]
    large_print: bool,
    #[command(flatten)]
    dealing: Dealing,
}

impl Books {
    pub fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let by_ending = || clap::ValueEnum::from_str(context.output_extension()?, true).ok();
        let format: Format = match self.format.or_else(by_ending) {
            _ if context.wants_json() => Format::Json,
            None | Some(FormatName::Text) => Format::Text,
            Some(FormatName::Csv) => Format::Csv,
            Some(FormatName::Json) => Format::Json,
            Some(FormatName::Svg) => Format::Svg,
            Some(FormatName::Pdf) => Format::Pdf,
        };
        if format == Format::Pdf && context.prints_to_terminal() {
            return Err(Failure::Refused("a PDF would garble the terminal; add -o FILE".into()));
        }
        let paper: Paper = match self.paper {
            PaperName::A4 => Paper::A4,
            PaperName::Letter => Paper::Letter,
        };
        let printer = Printer::new(format)
            .with_title(self.title)
            .with_paper(paper)
            .with_large_print(self.large_print);
        printer.check(self.books.saturating_sub(self.from) as usize + 1)?;
        let (dealer, seed) = (self.dealing.dealer(), context.seed()?);
        let printer = printer.with_fingerprint(dealer.fingerprint(seed));
        let game = Game::new(dealer, seed, self.books, context.budget())?;
        game.book(self.from)?;
        printer.write(game.books().skip(self.from as usize - 1), context.writer())?;
        Ok(Outcome::Answer)
    }
}

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  stagewise housie reprint T023-6-1 --seed 'a private phrase'\n\nFor a whole page, print book K alone: stagewise housie books K --from K --seed ..."
)]
pub struct Reprint {
    /// The id on the ticket
    id: TicketId,
    #[command(flatten)]
    printed: Printed,
}

impl Reprint {
    pub fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let (dealer, seed, fingerprint) = self.printed.open(context)?;
        let (id, ticket): (TicketId, Ticket) = (self.id, dealer.numbered_ticket(seed, self.id));
        context.answer(
            || json!({ "id": id.to_string(), "rows": ticket.rows(), "fingerprint": fingerprint }),
            || format!("{id}\n{ticket}# fingerprint {fingerprint}"),
        )?;
        Ok(Outcome::Answer)
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  stagewise housie check books.csv")]
pub struct Check {
    /// Books as text, CSV or JSON, or - for standard input
    file: PathBuf,
    /// classic or tens [default: whichever suits the first book]
    #[arg(long)]
    columns: Option<Columns>,
    /// Check each ticket by itself, even if they come out in sixes
    #[arg(long)]
    tickets: bool,
}

impl Check {
    pub fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let check = if self.tickets { housie::check_tickets } else { housie::check_books };
        let report: Report = Input::read(&self.file, MOST_BYTES_OF_BULK)?
            .parse_with(|text| check(text, self.columns))?;
        let (valid, tickets, columns) =
            (report.is_valid(), report.ticket_count(), report.columns().to_string());
        let fault = |found: &Finding| json!({ "line": found.line, "book": found.book, "ticket": found.ticket, "fault": found.fault.to_string() });
        context.answer(
            || json!({ "valid": valid, "tickets": tickets, "columns": columns, "faults": report.findings().iter().map(fault).collect::<Value>(), "books": report.book_count() }),
            || {
                let faults: String = report.findings().iter().map(|found| format!("{found}\n")).collect();
                let more: String = match report.fault_count() - report.findings().len() {
                    0 => String::new(),
                    more => format!("and {more} more faults\n"),
                };
                let kind: &str = if report.book_count() == 0 && tickets > 1 { " as single tickets, not as books" } else { "" };
                format!("{faults}{more}{}{kind} (tickets: {tickets}, columns: {columns})", if valid { "valid" } else { "invalid" })
            },
        )?;
        Ok(Outcome::when(valid))
    }
}
