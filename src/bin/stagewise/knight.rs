//! `stagewise knight`.

use crate::Outcome;
use crate::context::Context;
use crate::failure::Failure;
use serde_json::{Value, json};
use stagewise::Rule;
use stagewise::knight::chessboard::{self, AllPairs, ChessSquare, ChessWalk, KnightMoves};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find a shortest walk, and count how many there are
    Walk { from: ChessSquare, to: ChessSquare },
    /// Find the longest of all shortest walks
    Longest,
}

fn path(walk: &ChessWalk) -> Value {
    walk.squares().iter().map(|at| json!([at.square().x(), at.square().y()])).collect()
}

pub fn run(command: Command, context: &Context) -> Result<Outcome, Failure> {
    match command {
        Command::Walk { from, to } => {
            let walk: ChessWalk = chessboard::walk(from, to);
            let all = KnightMoves.shortest_paths([from], |&at| at == to, context.budget())?;
            let (moves, walks): (usize, String) = (walk.moves(), all.count().to_string());
            context.answer(
                || json!({ "moves": moves, "walks": walks, "path": path(&walk) }),
                || format!("{walk}\nmoves: {moves}, shortest walks: {walks}"),
            )?;
        }
        Command::Longest => {
            if let Some(walk) = AllPairs::new().longest().next() {
                context.answer(
                    || json!({ "moves": walk.moves(), "path": path(&walk) }),
                    || format!("{walk}\nmoves: {}", walk.moves()),
                )?;
            }
        }
    }
    Ok(Outcome::Answer)
}
