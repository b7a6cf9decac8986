//! `stagewise slide solve`.

use super::goal_of;
use crate::Outcome;
use crate::context::Context;
use crate::failure::Failure;
use crate::input::{Input, MOST_BYTES};
use crate::lines::Joined;
use serde_json::json;
use stagewise::sliding::{self, Moves, Position, Puzzle, Solver, Tables};
use stagewise::{Budget, Size};
use std::collections::hash_map::{Entry, HashMap};
use std::path::PathBuf;

/// Answers come out after every so many positions.
const POSITIONS_AT_A_TIME: usize = 256;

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
    /// last, first, snail or a position [default: the one that the puzzle gives, or last]
    #[arg(long)]
    goal: Option<String>,
    /// The board's WIDTHxHEIGHT, for a flat list of tiles
    #[arg(long)]
    size: Option<Size>,
    /// Solve a board of any size, but not in the fewest moves
    #[arg(long, conflicts_with_all = ["tables", "tables_file"])]
    fast: bool,
    /// Larger tables take seconds to build, and then search several times as fast
    #[arg(long, default_value = "compact", ignore_case = true)]
    tables: TablesName,
    /// Load the tables from FILE; if there is no such file, build them and save them there
    #[arg(long, value_name = "FILE")]
    tables_file: Option<PathBuf>,
}

impl Solve {
    pub fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let input = Input::read(&self.file, MOST_BYTES)?;
        if !self.each_line {
            let puzzle: Puzzle = input.parse_with(|text| Puzzle::parse(text, self.size))?;
            return self.solve_each([puzzle].into_iter(), context).map(Outcome::when);
        }
        let puzzles = input.parse_lines_with(|text| Puzzle::parse_lines(text, self.size))?;
        self.solve_each(puzzles, context).map(|_| Outcome::Answer)
    }

    /// Tells whether every position had a solution.
    fn solve_each(
        &self,
        puzzles: impl Iterator<Item = Puzzle>,
        context: &Context,
    ) -> Result<bool, Failure> {
        context.start_threads()?;
        let (mut solvers, mut all_solved): (HashMap<Size, Solver>, bool) = (HashMap::new(), true);
        let mut puzzles = puzzles.peekable();
        while let Some(first) = puzzles.peek().cloned() {
            let (goal, size) = (goal_of(&first, self.goal.as_deref())?, first.start().size());
            let is_alike =
                |puzzle: &Puzzle| puzzle.start().size() == size && puzzle.goal() == first.goal();
            let alike = std::iter::from_fn(|| Some(puzzles.next_if(is_alike)?.start().clone()));
            let batch: Vec<Position> =
                alike.take(if self.fast { 1 } else { POSITIONS_AT_A_TIME }).collect();
            let answers: Vec<Option<Moves>> = if self.fast {
                vec![sliding::solve_fast(&batch[0], &goal, context.budget())?]
            } else {
                let solver: &Solver = match solvers.entry(size) {
                    Entry::Occupied(known) if *known.get().goal() == goal => known.into_mut(),
                    other => other.insert_entry(self.solver(goal, context.budget())?).into_mut(),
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
