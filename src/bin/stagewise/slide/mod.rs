//! `stagewise slide`.

mod check;
mod play;
mod solve;

use crate::Outcome;
use crate::context::Context;
use crate::failure::Failure;
use crate::options::Drawing;
use serde_json::json;
use stagewise::Size;
use stagewise::sliding::{Goal, Position, Puzzle};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find the fewest moves, or with --fast any moves. Directions name the way that the tile goes
    #[command(
        after_help = "Examples:\n  echo '7 8 0/6 5 4/1 2 3' | stagewise slide solve -\n  stagewise slide shuffle 30 | stagewise slide solve - --fast"
    )]
    Solve(solve::Solve),
    /// Make some moves, and say whether they reach the goal
    #[command(
        after_help = "Examples:\n  echo '1 0/3 2' | stagewise slide check - U\n  stagewise slide check start.txt '5 8' --goal first"
    )]
    Check(check::Check),
    /// Make a solvable position, each as likely as any other
    #[command(after_help = "Example:\n  stagewise slide shuffle 4x4 --goal snail")]
    Shuffle {
        /// The board's WIDTHxHEIGHT
        size: Size,
        /// last, first, snail or a position
        #[arg(long, default_value = "last")]
        goal: String,
        #[command(flatten)]
        drawing: Drawing,
    },
    /// Play in the terminal; q quits
    #[command(
        after_help = "Examples:\n  stagewise slide play\n  stagewise slide play --size 5x3 --image cat.gif"
    )]
    Play(play::Arguments),
}

pub fn run(command: Command, context: &Context) -> Result<Outcome, Failure> {
    match command {
        Command::Solve(arguments) => arguments.run(context),
        Command::Check(arguments) => arguments.run(context),
        Command::Play(arguments) => play::run(&arguments, context),
        Command::Shuffle { size, goal, drawing } => {
            let position: Position = goal_on(&goal, size)?.shuffled(&mut context.seed()?.rng());
            context.answer(
                || json!({ "rows": position.rows().collect::<Vec<&[u32]>>() }),
                || if drawing.svg { position.to_svg() } else { position.to_string() },
            )?;
            Ok(Outcome::Answer)
        }
    }
}

/// The goal that the option or the puzzle's text gives, if they do not differ.
fn goal_of(puzzle: &Puzzle, option: Option<&str>) -> Result<Position, Failure> {
    let chosen: Position = goal_on(option.unwrap_or("last"), puzzle.start().size())?;
    match puzzle.goal() {
        Some(own) if option.is_some() && *own != chosen => {
            Err(Failure::Refused("--goal differs from the goal that the puzzle gives".into()))
        }
        own => Ok(own.cloned().unwrap_or(chosen)),
    }
}

/// A goal that is a flat list takes its shape from the board.
fn goal_on(text: &str, size: Size) -> Result<Position, Failure> {
    let goal = Goal::parse(text, Some(size))
        .map_err(|error| Failure::Refused(format!("--goal: {error}")))?;
    Ok(goal.position(size)?)
}
