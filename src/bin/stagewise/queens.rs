//! `stagewise queens`.

use crate::Outcome;
use crate::context::Context;
use crate::failure::Failure;
use crate::input::{Input, MOST_BYTES};
use crate::lines::Joined;
use crate::options::{Drawing, small_number};
use stagewise::queens::{self, Board, Completions, Shard, ShardRecord, Solution};
use std::path::PathBuf;

/// With the slack of a string that has just doubled.
const PICTURE_BYTES_A_QUEEN: u64 = 96;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count the solutions on an N x N board
    #[command(
        after_help = "Examples:\n  stagewise queens count 16\n  stagewise queens count 20 --shard 3/64 -o 3.json"
    )]
    Count {
        /// The board's size, up to 27
        #[arg(value_name = "N", value_parser = small_number)]
        size: u32,
        /// Count solutions that are turns or reflections of each other once
        #[arg(long)]
        fundamental: bool,
        /// Count only share I of K, and print its record for `merge`
        #[arg(long, value_name = "I/K", conflicts_with = "fundamental")]
        shard: Option<Shard>,
    },
    /// Add up the records of all the shards of a count
    #[command(after_help = "Example:\n  stagewise queens merge shards/*.json")]
    Merge {
        /// Files of shard records, or - for standard input
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Find the first solution in order, for N up to 64
    #[command(after_help = "Example:\n  stagewise queens first 8")]
    First(Find),
    /// Construct one solution, for N up to 10^7
    #[command(after_help = "Example:\n  stagewise queens any 1e6 --json")]
    Any(Find),
    /// Find a random solution (not uniform), for N up to 10^7
    #[command(
        after_help = "Example:\n  stagewise queens random 12 --seed 'any text' --svg -o queens.svg"
    )]
    Random(Find),
    /// Complete a board that has queens (Q) and blocked squares (x)
    #[command(after_help = "Example:\n  echo '.Q../..../..../....' | stagewise queens complete -")]
    Complete(Complete),
}

#[derive(clap::Args)]
pub struct Find {
    /// The board's size
    #[arg(value_name = "N", value_parser = small_number)]
    size: u32,
    #[command(flatten)]
    drawing: Drawing,
}

#[derive(clap::Args)]
pub struct Complete {
    /// A board, top row first, or - for standard input
    file: PathBuf,
    /// Read one board a line, with / between its rows, and print one answer a line
    #[arg(long, conflicts_with = "svg")]
    each_line: bool,
    /// Count the completions
    #[arg(long, conflicts_with_all = ["svg", "unique"])]
    count: bool,
    /// Also say whether the completion is the only one
    #[arg(long, conflicts_with = "svg")]
    unique: bool,
    #[command(flatten)]
    drawing: Drawing,
}

impl Command {
    /// The option to draw, if the answer can be a picture.
    pub fn drawing(&mut self) -> Option<&mut Drawing> {
        match self {
            Self::First(find) | Self::Any(find) | Self::Random(find) => Some(&mut find.drawing),
            Self::Complete(Complete {
                each_line: false,
                count: false,
                unique: false,
                drawing,
                ..
            }) => Some(drawing),
            _ => None,
        }
    }
}

pub fn run(command: Command, context: &Context) -> Result<Outcome, Failure> {
    let budget = context.budget();
    if matches!(command, Command::Count { .. } | Command::First(_) | Command::Complete(_)) {
        context.start_threads()?;
    }
    let (found, drawing): (Option<Solution>, Drawing) = match command {
        Command::Count { size, shard: Some(shard), .. } => {
            context.print_line(queens::count_shard(size, shard, budget)?)?;
            return Ok(Outcome::Answer);
        }
        Command::Count { size, fundamental: true, .. } => {
            return context.count(queens::count_fundamental(size, budget)?);
        }
        Command::Count { size, .. } => return context.count(queens::count(size, budget)?),
        Command::Merge { files } => return merge(&files, context),
        Command::Complete(arguments) => return complete(&arguments, context),
        Command::First(find) => (queens::first(find.size, budget)?, find.drawing),
        Command::Any(find) => (queens::any(find.size)?, find.drawing),
        Command::Random(find) => {
            (queens::random(find.size, &mut context.seed()?.rng())?, find.drawing)
        }
    };
    let style: Style = if drawing.svg { Style::Picture } else { Style::Grid };
    show(found.as_ref(), None, style, context)
}

fn merge(files: &[PathBuf], context: &Context) -> Result<Outcome, Failure> {
    let mut records: Vec<ShardRecord> = Vec::new();
    for file in files {
        records.extend(Input::read(file, MOST_BYTES)?.parse_with(ShardRecord::parse_all)?);
    }
    context.count(queens::merge(&records)?)
}

fn complete(arguments: &Complete, context: &Context) -> Result<Outcome, Failure> {
    let input = Input::read(&arguments.file, MOST_BYTES)?;
    let answer = |board: &Board, style: Style| {
        if arguments.count {
            return context.count(board.count_completions(context.budget())?);
        }
        if !arguments.unique {
            return show(board.complete(context.budget())?.as_ref(), None, style, context);
        }
        match board.completions(context.budget())? {
            Completions::None => show(None, Some(false), style, context),
            Completions::Unique(only) => show(Some(&only), Some(true), style, context),
            Completions::Several(one) => show(Some(&one), Some(false), style, context),
        }
    };
    if arguments.each_line {
        let mut boards = input.parse_lines_with(Board::parse_lines)?;
        boards.try_for_each(|board| answer(&board, Style::OneLine).map(drop))?;
        return Ok(Outcome::Answer);
    }
    let style: Style = if arguments.drawing.svg { Style::Picture } else { Style::Grid };
    answer(&input.parse_with(str::parse)?, style)
}

#[derive(Clone, Copy)]
enum Style {
    Grid,
    OneLine,
    Picture,
}

fn show(
    found: Option<&Solution>,
    unique: Option<bool>,
    style: Style,
    context: &Context,
) -> Result<Outcome, Failure> {
    let uniqueness: String = unique.iter().map(|unique| format!(r#","unique":{unique}"#)).collect();
    let Some(solution) = found else {
        match style {
            Style::Picture => Err(Failure::NothingToDraw("no solution".into())),
            _ if context.wants_json() => {
                context.print_line(format_args!(r#"{{"columns":null{uniqueness}}}"#))
            }
            _ => context.print_line("no solution"),
        }?;
        return Ok(Outcome::NoneExists);
    };
    let columns = |gap: &'static str| Joined(solution.columns().iter(), gap);
    let remark: &str =
        unique.map_or("", |unique| if unique { "(unique)" } else { "(one of several)" });
    match style {
        _ if context.wants_json() => {
            context.print_line(format_args!(r#"{{"columns":[{}]{uniqueness}}}"#, columns(",")))
        }
        Style::Picture => {
            context.check_room_for(PICTURE_BYTES_A_QUEEN * u64::from(solution.size()))?;
            context.print_line(solution.to_svg())
        }
        Style::Grid => context.print_line(format_args!("{solution}{remark}")),
        Style::OneLine => context.print_line(format!("[{}] {remark}", columns(", ")).trim_end()),
    }?;
    Ok(Outcome::Answer)
}
