//! The `stagewise` command: it parses, calls the library and prints.

mod context;
mod dial;
mod ending;
mod failure;
mod housie;
mod input;
mod knight;
mod lines;
mod options;
mod output;
mod queens;
mod signals;
mod slide;
mod watcher;

use clap::{CommandFactory, Parser, Subcommand};
use context::Context;
use failure::Failure;
use options::Options;
use std::process::ExitCode;

/// Exact counts, shortest walks and fair samples for classic puzzles.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

const EXAMPLES: &str = "\
Examples:
  stagewise dial 100 1
  stagewise queens count 12
  stagewise knight walk a1 h8
  stagewise housie books 300 --title 'Spring fair' -o books.pdf
  stagewise slide shuffle 4x4 | stagewise slide solve -

Exit codes: 0 an answer, 1 the answer is \"none\" or \"invalid\", 2 bad input or past a limit, 3 timed out.";

#[derive(Subcommand)]
enum Command {
    /// Count the numbers that a chess knight can dial on a keypad
    Dial(dial::Arguments),
    /// Place and count queens that do not attack each other
    #[command(subcommand)]
    Queens(queens::Command),
    /// Walk a knight over a board
    #[command(subcommand)]
    Knight(knight::Command),
    /// Deal, print, call and audit Housie (tambola, 90-ball bingo)
    #[command(subcommand)]
    Housie(housie::Command),
    /// Solve, shuffle and play the Fifteen Puzzle, on any board
    #[command(subcommand)]
    Slide(slide::Command),
    /// Print a script that completes commands and options in a shell
    #[command(
        after_help = "Examples:\n  source <(stagewise completions bash)\n  stagewise completions fish -o ~/.config/fish/completions/stagewise.fish"
    )]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// How a command ended, when it did not fail.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Answer,
    NoneExists,
}

impl Outcome {
    fn of<T>(found: Option<T>) -> Self {
        Self::when(found.is_some())
    }

    fn when(is_answer: bool) -> Self {
        if is_answer { Self::Answer } else { Self::NoneExists }
    }
}

fn completions(shell: clap_complete::Shell, context: &Context) -> Result<Outcome, Failure> {
    // It would panic on a writer that fails.
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "stagewise", &mut script);
    context.print_line(String::from_utf8_lossy(&script))?;
    Ok(Outcome::Answer)
}

fn run(Arguments { mut command, mut options }: Arguments) -> Result<Outcome, Failure> {
    ending::follow(&mut command, &mut options)?;
    signals::survive_size_limit();
    let context = Context::new(options)?;
    let outcome: Result<Outcome, Failure> = match command {
        Command::Dial(arguments) => dial::run(&arguments, &context),
        Command::Queens(command) => queens::run(command, &context),
        Command::Knight(command) => knight::run(command, &context),
        Command::Housie(command) => housie::run(command, &context),
        Command::Slide(command) => slide::run(command, &context),
        Command::Completions { shell } => completions(shell, &context),
    };
    context.finish(outcome)
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(Outcome::Answer) => ExitCode::SUCCESS,
        Ok(Outcome::NoneExists) => ExitCode::from(1),
        Err(failure) => ExitCode::from(failure.report()),
    }
}
