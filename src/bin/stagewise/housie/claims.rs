//! Claims, winners and odds.

use super::books::Printed;
use crate::Outcome;
use crate::context::Context;
use crate::failure::Failure;
use crate::lines::Joined;
use crate::options::small_number;
use serde_json::{Value, json};
use stagewise::housie::{
    self, BookSet, Calls, Fingerprint, Game, GameFile, Hall, Prize, Shortfall, TicketId, Win,
};
use std::path::PathBuf;

const HALL_BYTES_A_BOOK: u64 = 110;

/// A prize, the books in play and the calls so far.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("who").required(true).multiple(true), group = clap::ArgGroup::new("when").required(true))]
struct Night {
    /// early-five, top-line, middle-line, bottom-line, any-line, two-lines, corners, full-house, or
    /// a pattern such as x...x/..x../x...x
    prize: Prize,
    /// Look among the books 1 to N
    #[arg(long, value_name = "N", group = "who", value_parser = small_number)]
    books: Option<u32>,
    /// The books that were sold, such as 1-120,150,200-260; no other can win
    #[arg(long, value_name = "RANGES", group = "who")]
    sold: Option<BookSet>,
    /// The saved game that has the calls
    #[arg(long, value_name = "FILE", group = "when")]
    game: Option<PathBuf>,
    /// The calls so far, in order
    #[arg(long, value_name = "LIST", group = "when")]
    calls: Option<Calls>,
    #[command(flatten)]
    printed: Printed,
}

impl Night {
    fn calls(&self, context: &Context) -> Result<Calls, Failure> {
        let Some(path) = &self.game else { return Ok(self.calls.clone().unwrap_or_default()) };
        context.refuse_to_overwrite(path)?;
        Ok(GameFile::open(path)?.calls().clone())
    }

    /// An empty list comes from a shell variable that is not set.
    fn sold(&self) -> Result<Option<&BookSet>, Failure> {
        match &self.sold {
            Some(sold) if sold.is_empty() => Err(Failure::Refused("--sold names no book".into())),
            sold => Ok(sold.as_ref()),
        }
    }

    /// The books in play, marked with the calls.
    fn hall(&self, context: &Context) -> Result<(Hall, Fingerprint), Failure> {
        let (calls, sold) = (self.calls(context)?, self.sold()?);
        let (dealer, seed, fingerprint) = self.printed.open(context)?;
        let books: u32 = self.books.or_else(|| sold?.iter().next_back()).unwrap_or(0);
        // The hall would refuse too, but only after the game has dealt every book once.
        let in_play: u64 =
            sold.map_or(books.min(housie::MAX_BOOKS).into(), |sold| sold.len() as u64);
        context.check_room_for(HALL_BYTES_A_BOOK * in_play)?;
        let (game, prizes) =
            (Game::new(dealer, seed, books, context.budget())?, [self.prize.clone()]);
        let mut hall: Hall = match sold {
            Some(sold) => Hall::new(game.books_in(sold)?, prizes, context.budget())?,
            None => Hall::new(game.books(), prizes, context.budget())?,
        };
        calls.numbers().iter().try_for_each(|&number| hall.call(number).map(drop))?;
        Ok((hall, fingerprint))
    }
}

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  stagewise housie claim top-line --ticket ID --game night.game --seed 'a private phrase'\n  stagewise housie claim full-house --sold 1-120,200-260 --game night.game --seed 'a private phrase'"
)]
pub struct Claim {
    /// Judge the ticket with this id, in place of finding the first winners
    #[arg(long, value_name = "ID", group = "who", conflicts_with = "books")]
    ticket: Option<TicketId>,
    #[command(flatten)]
    night: Night,
}

impl Claim {
    pub fn run(self, context: &Context) -> Result<Outcome, Failure> {
        match self.ticket {
            Some(id) => judge(id, &self.night, context),
            None => find_winners(&self.night, context),
        }
    }
}

fn judge(id: TicketId, night: &Night, context: &Context) -> Result<Outcome, Failure> {
    let (calls, prize) = (night.calls(context)?, &night.prize);
    let (dealer, seed, fingerprint) = night.printed.open(context)?;
    let ticket = dealer.numbered_ticket(seed, id);
    let (call, late_by): (Option<usize>, Option<usize>) = match prize.claim(&ticket, &calls) {
        housie::Claim::OnTime { call } => (Some(call), Some(0)),
        housie::Claim::Late { call, by } => (Some(call), Some(by)),
        housie::Claim::Incomplete => (None, None),
    };
    let sold: Option<bool> = night.sold()?.map(|sold| sold.contains(id.book()));
    let valid: bool = call.is_some() && sold != Some(false);
    let is_uncalled = |number: &u8| calls.call_of(*number).is_none();
    let uncalled: Vec<u8> = ticket.numbers().into_iter().filter(is_uncalled).collect();
    let shortfall: Shortfall = prize.shortfall(&ticket, &calls);
    let (more, needed) = (shortfall.call_count(), shortfall.numbers());
    let completed = |call: usize| {
        format!("{prize} was completed by call {call}, number {}", calls.numbers()[call - 1])
    };
    let listed = Joined(needed.iter(), ", ");
    let verdict: String = match call.zip(late_by) {
        _ if sold == Some(false) => format!("invalid: book {} was not sold", id.book()),
        Some((call, 0)) => format!("valid: {}", completed(call)),
        Some((call, by)) => format!("valid but late: {}; calls since: {by}", completed(call)),
        None if more == needed.len() => {
            format!("invalid: {prize} is not complete; it needs {listed}")
        }
        None => format!("invalid: {prize} is not complete; it needs at least {more} of {listed}"),
    };
    context.answer(
        || {
            json!({
                "valid": valid, "call": call, "late_by": late_by, "uncalled": uncalled,
                "rows": ticket.rows(), "needed": needed, "sold": sold, "fingerprint": fingerprint,
            })
        },
        || format!("{id}\n{ticket}fingerprint: {fingerprint}\n{verdict}"),
    )?;
    Ok(Outcome::when(valid))
}

fn find_winners(night: &Night, context: &Context) -> Result<Outcome, Failure> {
    let ((hall, fingerprint), prize) = (night.hall(context)?, &night.prize);
    let win: Option<&Win> = hall.wins().first();
    let winners: &[TicketId] = win.map_or(&[], Win::tickets);
    let verdict = || match win.map(Win::call) {
        Some(call) => format!("{prize} was won at call {call} by {}", Joined(winners.iter(), ", ")),
        None => format!("no ticket has completed {prize}"),
    };
    context.answer(
        || json!({ "call": win.map(Win::call), "winners": winners, "fingerprint": fingerprint }),
        || format!("{}\nfingerprint: {fingerprint}", verdict()),
    )?;
    Ok(Outcome::of(win))
}

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  stagewise housie waiting full-house --books 300 --game night.game --seed 'a private phrase'"
)]
pub struct Waiting {
    #[command(flatten)]
    night: Night,
}

impl Waiting {
    pub fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let ((hall, fingerprint), prize) = (self.night.hall(context)?, &self.night.prize);
        let waiting: Vec<(TicketId, u8)> = hall.waiting(prize);
        let tickets = waiting.chunk_by(|a, b| a.0 == b.0);
        let tickets = tickets.map(|ways| (ways[0].0, ways.iter().map(|&(_, number)| number)));
        if context.wants_json() {
            let entries = tickets
                .map(|(id, numbers)| json!({ "id": id, "numbers": numbers.collect::<Value>() }));
            context.print_line(format_args!(
                r#"{{"waiting":[{}],"fingerprint":"{fingerprint}"}}"#,
                Joined(entries, ",")
            ))?;
        } else {
            let lines = tickets
                .clone()
                .map(|(id, numbers)| format!("{id} needs {}\n", Joined(numbers, " or ")));
            context.print_line(format_args!(
                "{}tickets one call from {prize}: {}\nfingerprint: {fingerprint}",
                Joined(lines, ""),
                tickets.count()
            ))?;
        }
        Ok(Outcome::when(!waiting.is_empty()))
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  stagewise housie odds full-house 60")]
pub struct Odds {
    /// A prize, as for `claim`
    prize: Prize,
    /// The number of calls, up to 90
    #[arg(value_parser = count_of_calls)]
    calls: usize,
}

fn count_of_calls(text: &str) -> Result<usize, String> {
    match small_number(text)? {
        calls @ 0..=90 => Ok(calls as usize),
        _ => Err("a game has at most 90 calls".into()),
    }
}

impl Odds {
    pub fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let (ticket, book) = (self.prize.ticket_odds(self.calls), self.prize.book_odds(self.calls));
        context.answer(
            || json!({ "ticket": ticket.to_string(), "book": book.to_string() }),
            || {
                format!(
                    "one ticket: {:.4}% = {ticket}\none book:   {:.4}% = {book}",
                    100.0 * ticket.to_f64(),
                    100.0 * book.to_f64()
                )
            },
        )?;
        Ok(Outcome::Answer)
    }
}
