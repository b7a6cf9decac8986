//! `stagewise housie`.

mod books;
mod calls;
mod claims;

use crate::Outcome;
use crate::context::Context;
use crate::failure::Failure;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Deal and print N fair books
    Books(books::Books),
    /// Print a ticket again, from its id and the seed
    Reprint(books::Reprint),
    /// Check a file of books against the rules
    Check(books::Check),
    /// Start a game, call its next number, or reveal its secret
    Call(calls::Call),
    /// Judge a claim, or find all the winners of a prize
    Claim(claims::Claim),
    /// List the tickets that are one call from a prize
    Waiting(claims::Waiting),
    /// Check a game's calls against its commitment and its revealed secret
    Audit(calls::Audit),
    /// Give the exact chance of a prize by some call
    Odds(claims::Odds),
}

pub fn run(command: Command, context: &Context) -> Result<Outcome, Failure> {
    match command {
        Command::Books(arguments) => arguments.run(context),
        Command::Reprint(arguments) => arguments.run(context),
        Command::Check(arguments) => arguments.run(context),
        Command::Call(arguments) => arguments.run(context),
        Command::Claim(arguments) => arguments.run(context),
        Command::Waiting(arguments) => arguments.run(context),
        Command::Audit(arguments) => arguments.run(context),
        Command::Odds(arguments) => arguments.run(context),
    }
}
