//! `stagewise queens`.

use crate::Outcome;
use crate::context::{Context, small_number};
use crate::failure::Failure;
use serde_json::json;
use stagewise::queens::{self, Solution};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count the solutions on an N x N board
    Count {
        #[arg(value_name = "N", value_parser = small_number)]
        size: u32,
    },
    /// Find the first solution in order
    First {
        #[arg(value_name = "N", value_parser = small_number)]
        size: u32,
    },
}

pub fn run(command: Command, context: &mut Context) -> Result<Outcome, Failure> {
    match command {
        Command::Count { size } => context.count(queens::count(size, context.budget())?),
        Command::First { size } => {
            let found: Option<Solution> = queens::first(size, context.budget())?;
            context.answer(
                || json!({ "columns": found.as_ref().map(Solution::columns) }),
                || {
                    found
                        .as_ref()
                        .map_or("no solution".into(), |s| s.to_string().trim_end().to_owned())
                },
            )?;
            Ok(if found.is_some() { Outcome::Answer } else { Outcome::NoneExists })
        }
    }
}
