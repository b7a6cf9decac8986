//! `stagewise slide`.

use crate::context::Context;
use crate::failure::Failure;
use crate::input::{Input, MOST_BYTES};
use crate::options::Drawing;
use crate::output::Joined;
use crate::{Outcome, play};
use serde_json::json;
use stagewise::sliding::{self, Goal, Mover, Moves, Position, Solver, Tables};
use stagewise::{Budget, Size};
use std::collections::hash_map::{Entry, HashMap};
use std::path::PathBuf;

/// Answers come out after every so many positions.
const POSITIONS_AT_A_TIME: usize = 256;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find the fewest moves, or with --fast any moves. Directions name the way that the tile goes
    #[command(
        after_help = "Examples:\n  echo '7 8 0/6 5 4/1 2 3' | stagewise slide solve -\n  stagewise slide shuffle 30 | stagewise slide solve - --fast"
    )]
    Solve(Solve),
    /// Make some moves, and say whether they reach the goal
    #[command(
        after_help = "Examples:\n  echo '1 0/3 2' | stagewise slide check - U\n  stagewise slide check start.txt '5 8' --goal first"
    )]
    Check(Check),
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

#[derive(Clone, Copy, clap::ValueEnum)]
enum TablesName {
    Compact,
    Large,
}

#[derive(clap::Args)]
pub struct Solve {
    /// A position, with 0 for the blank, or - for standard input
    file: PathBuf,
    /// Read one position a line, with / between its rows, and print one answer a line
    #[arg(long)]
    each_line: bool,
    /// last, first, snail or a position
    #[arg(long, default_value = "last")]
    goal: String,
    /// The board's WIDTHxHEIGHT, for a flat list of tiles
    #[arg(long)]
    size: Option<Size>,
    /// Solve a board of any size, but not in the fewest moves
    #[arg(long, conflicts_with_all = ["tables", "tables_file"])]
    fast: bool,
    /// Larger tables take seconds to build, and then search several times as fast
    #[arg(long, default_value = "compact")]
    tables: TablesName,
    /// Load the tables from FILE; if there is no such file, build them and save them there
    #[arg(long, value_name = "FILE")]
    tables_file: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Check {
    /// A position, with 0 for the blank, or - for standard input
    file: PathBuf,
    /// Directions, such as R2D3 or 'right down', or the numbers of the tiles that slide
    moves: String,
    /// The directions name the way that the blank goes, and not the tile
    #[arg(long)]
    blank: bool,
    /// last, first, snail or a position
    #[arg(long, default_value = "last")]
    goal: String,
    /// The board's WIDTHxHEIGHT, for a flat list of tiles
    #[arg(long)]
    size: Option<Size>,
}

impl Check {
    fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let input = Input::read(&self.file, MOST_BYTES)?;
        let start: Position = input.parse_with(|text| Position::parse(text, self.size))?;
        let mover: Mover = if self.blank { Mover::Blank } else { Mover::Tile };
        let moves: Moves = start.parse_moves(&self.moves, mover)?;
        let end: Position = start.after(&moves)?;
        let solved: bool = end == goal_on(&self.goal, start.size())?;
        context.answer(
            || json!({ "solved": solved, "length": moves.len(), "rows": end.rows().collect::<Vec<&[u32]>>() }),
            || format!("{end}# {} (moves: {})", if solved { "solved" } else { "not solved" }, moves.len()),
        )?;
        Ok(Outcome::when(solved))
    }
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

impl Solve {
    fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let input = Input::read(&self.file, MOST_BYTES)?;
        if !self.each_line {
            let start: Position = input.parse_with(|text| Position::parse(text, self.size))?;
            return self.solve_each([start].into_iter(), context).map(Outcome::when);
        }
        let starts = input.parse_lines_with(|text| Position::parse_lines(text, self.size))?;
        self.solve_each(starts, context).map(|_| Outcome::Answer)
    }

    /// Tells whether every position had a solution.
    fn solve_each(
        &self,
        starts: impl Iterator<Item = Position>,
        context: &Context,
    ) -> Result<bool, Failure> {
        context.start_threads()?;
        let (mut solvers, mut all_solved): (HashMap<Size, Solver>, bool) = (HashMap::new(), true);
        let mut starts = starts.peekable();
        while let Some(size) = starts.peek().map(Position::size) {
            let goal: Position = goal_on(&self.goal, size)?;
            let of_this_size = std::iter::from_fn(|| starts.next_if(|start| start.size() == size));
            let batch: Vec<Position> =
                of_this_size.take(if self.fast { 1 } else { POSITIONS_AT_A_TIME }).collect();
            let answers: Vec<Option<Moves>> = if self.fast {
                vec![sliding::solve_fast(&batch[0], &goal, context.budget())?]
            } else {
                let solver: &Solver = match solvers.entry(size) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(slot) => slot.insert(self.solver(goal, context.budget())?),
                };
                solver.solve_all(&batch, context.budget())?
            };
            for (start, moves) in batch.iter().zip(answers) {
                all_solved &= moves.is_some();
                self.show(start, moves, context)?;
            }
        }
        Ok(all_solved)
    }

    fn solver(&self, goal: Position, budget: &Budget) -> Result<Solver, Failure> {
        let tables: Tables = match self.tables {
            TablesName::Compact => Tables::Compact,
            TablesName::Large => Tables::Large,
        };
        let Some(path) = &self.tables_file else { return Ok(Solver::new(goal, tables)) };
        Solver::load_or_build(goal, tables, path, budget).map_err(|error| match error {
            sliding::Error::BadTables { .. } => Failure::from(error).about(path),
            _ => error.into(),
        })
    }

    fn show(
        &self,
        start: &Position,
        moves: Option<Moves>,
        context: &Context,
    ) -> Result<(), Failure> {
        let optimal: bool = !self.fast;
        let Some(moves) = moves else {
            return context.answer(
                || json!({ "length": null, "tiles": null, "moves": null, "optimal": optimal }),
                || "unsolvable",
            );
        };
        let (length, remark): (usize, &str) =
            (moves.len(), if optimal { "the fewest" } else { "not optimal" });
        if self.each_line && !context.wants_json() {
            return context.print_line(format_args!("{length} ({remark}) {moves}"));
        }
        context.check_room_for((size_of::<u32>() * length) as u64)?;
        let tiles: Vec<u32> = start.tiles_of(&moves)?;
        if context.wants_json() {
            return context.print_line(format_args!(
                r#"{{"length":{length},"tiles":[{}],"moves":"{moves}","optimal":{optimal}}}"#,
                Joined(tiles.iter(), ","),
            ));
        }
        context.print_line(format_args!(
            "{start}length: {length} ({remark})\nmoves: {moves}\ntiles: {}",
            Joined(tiles.iter(), " "),
        ))
    }
}

/// A goal that is a flat list takes its shape from the board.
pub fn goal_on(text: &str, size: Size) -> Result<Position, Failure> {
    let goal = Goal::parse(text, Some(size))
        .map_err(|error| Failure::Refused(format!("--goal: {error}")))?;
    Ok(goal.position(size)?)
}
