//! `stagewise slide check`.

use super::goal_of;
use crate::Outcome;
use crate::context::Context;
use crate::failure::Failure;
use crate::input::{Input, MOST_BYTES};
use serde_json::json;
use stagewise::Size;
use stagewise::sliding::{Mover, Moves, Position, Puzzle};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Check {
    /// A position, with 0 for the blank, or - for standard input
    file: PathBuf,
    /// Directions, such as R2D3 or 'right down', or the numbers of the tiles that slide
    moves: String,
    /// The directions name the way that the blank goes, and not the tile
    #[arg(long)]
    blank: bool,
    /// last, first, snail or a position [default: the one that the puzzle gives, or last]
    #[arg(long)]
    goal: Option<String>,
    /// The board's WIDTHxHEIGHT, for a flat list of tiles
    #[arg(long)]
    size: Option<Size>,
}

impl Check {
    pub fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let input = Input::read(&self.file, MOST_BYTES)?;
        let puzzle: Puzzle = input.parse_with(|text| Puzzle::parse(text, self.size))?;
        let start: &Position = puzzle.start();
        let mover: Mover = if self.blank { Mover::Blank } else { Mover::Tile };
        let moves: Moves = start.parse_moves(&self.moves, mover)?;
        let end: Position = start.after(&moves)?;
        let solved: bool = end == goal_of(&puzzle, self.goal.as_deref())?;
        context.answer(
            || json!({ "solved": solved, "length": moves.len(), "rows": end.rows().collect::<Vec<&[u32]>>() }),
            || format!("{end}# {} (moves: {})", if solved { "solved" } else { "not solved" }, moves.len()),
        )?;
        Ok(Outcome::when(solved))
    }
}
