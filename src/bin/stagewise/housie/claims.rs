//! Claims, winners and odds.

use super::books::Dealing;
use crate::Outcome;
use crate::context::Context;
use crate::failure::Failure;
use crate::options::small_number;
use serde_json::json;
use stagewise::housie::{self, Calls, Game, GameFile, Hall, Prize, TicketId, Win};
use std::path::PathBuf;

const HALL_BYTES_A_BOOK: u64 = 110;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  stagewise housie claim top-line --ticket ID --game night.game --seed 'a private phrase'\n  stagewise housie claim full-house --books 300 --game night.game --seed 'a private phrase'"
)]
#[command(group = clap::ArgGroup::new("who").required(true), group = clap::ArgGroup::new("when").required(true))]
pub struct Claim {
    /// early-five, top-line, middle-line, bottom-line, any-line, two-lines, corners, full-house, or
    /// a pattern such as x...x/..x../x...x
    prize: Prize,
    /// Judge the ticket with this id
    #[arg(long, value_name = "ID", group = "who")]
    ticket: Option<TicketId>,
    /// Find the first winners among the books 1 to N
    #[arg(long, value_name = "N", group = "who", value_parser = small_number)]
    books: Option<u32>,
    /// The saved game that has the calls
    #[arg(long, value_name = "FILE", group = "when")]
    game: Option<PathBuf>,
    /// The calls so far, in order
    #[arg(long, value_name = "LIST", group = "when")]
    calls: Option<Calls>,
    #[command(flatten)]
    dealing: Dealing,
}

impl Claim {
    pub fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let calls: Calls = match &self.game {
            Some(path) => {
                context.refuse_to_overwrite(path)?;
                GameFile::open(path)?.calls().clone()
            }
            None => self.calls.clone().unwrap_or_default(),
        };
        match self.ticket {
            Some(id) => self.judge(id, &calls, context),
            None => self.find_winners(&calls, context),
        }
    }

    fn judge(&self, id: TicketId, calls: &Calls, context: &Context) -> Result<Outcome, Failure> {
        let (ticket, prize) = (self.dealing.ticket(id, context)?, &self.prize);
        let (call, late_by): (Option<usize>, Option<usize>) = match prize.claim(&ticket, calls) {
            housie::Claim::OnTime { call } => (Some(call), Some(0)),
            housie::Claim::Late { call, by } => (Some(call), Some(by)),
            housie::Claim::Incomplete => (None, None),
        };
        let uncalled: Vec<u8> = ticket
            .numbers()
            .into_iter()
            .filter(|&number| calls.call_of(number).is_none())
            .collect();
        let completed = |call: usize| {
            format!("{prize} was completed by call {call}, number {}", calls.numbers()[call - 1])
        };
        let verdict: String = match call.zip(late_by) {
            Some((call, 0)) => format!("valid: {}", completed(call)),
            Some((call, by)) => format!("valid but late: {}; calls since: {by}", completed(call)),
            None => format!("invalid: {prize} is not complete; not yet called: {uncalled:?}"),
        };
        context.answer(
            || json!({ "valid": call.is_some(), "call": call, "late_by": late_by, "uncalled": uncalled, "rows": ticket.rows() }),
            || format!("{id}\n{ticket}{verdict}"),
        )?;
        Ok(Outcome::of(call))
    }

    fn find_winners(&self, calls: &Calls, context: &Context) -> Result<Outcome, Failure> {
        // The hall would refuse too, but only after the game has dealt every book once.
        context.check_room_for(
            HALL_BYTES_A_BOOK * u64::from(self.books.unwrap_or(0).min(housie::MAX_BOOKS)),
        )?;
        let game = Game::new(
            self.dealing.dealer(),
            context.given_seed()?,
            self.books.unwrap_or(0),
            context.budget(),
        )?;
        let mut hall = Hall::new(game.books(), [self.prize.clone()], context.budget())?;
        calls.numbers().iter().try_for_each(|&number| hall.call(number).map(drop))?;
        let win: Option<&Win> = hall.wins().first();
        let winners: Vec<String> =
            win.iter().flat_map(|win| win.tickets()).map(TicketId::to_string).collect();
        context.answer(
            || json!({ "call": win.map(Win::call), "winners": winners }),
            || match win {
                Some(win) => format!(
                    "{} was won at call {} by {}",
                    self.prize,
                    win.call(),
                    winners.join(", ")
                ),
                None => format!("no ticket has completed {}", self.prize),
            },
        )?;
        Ok(Outcome::of(win))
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
