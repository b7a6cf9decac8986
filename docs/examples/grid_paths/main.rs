//! Counts the self-avoiding paths between opposite corners of a grid of n by n cells (OEIS A007764).
//!
//! ```sh
//! cargo run --release --features timely --example grid_paths -- N [CHECKPOINT [PROCESS ADDRESS...]]
//! ```
//!
//! With a checkpoint's path, it goes on from there after a kill. With a process's number and
//! everyone's addresses, it is that process of a cluster. Unless those are all loopback, set
//! `GRID_PATHS_SECRET` to the same secret for each. `GRID_PATHS_LISTEN` gives another address to
//! listen at.

mod rule;

use rule::{END, GridPaths, LARGEST_N, START};
use stagewise::engine::{Checkpoint, Cluster, from_inputs};
use stagewise::text::parse_number;
use stagewise::{BigUint, Budget, GaveUp, Stage, StepMoves};
use std::env;
use std::error::Error;
use std::process::ExitCode;

pub(crate) const USAGE: &str =
    "usage: grid_paths N [CHECKPOINT [PROCESS ADDRESS...]], with N from 0 to 30";

fn number(argument: &str) -> Option<usize> {
    parse_number(argument).ok()?.try_into().ok()
}

pub(crate) fn count(arguments: &[&str]) -> Result<BigUint, Box<dyn Error>> {
    let (n, rest) = arguments.split_first().ok_or(USAGE)?;
    let n: usize = number(n).filter(|&n| n <= LARGEST_N).ok_or(USAGE)?;
    let (steps, budget) = (GridPaths::new(n).steps(), &Budget::new().with_memory(16 << 30));
    let start = from_inputs(&n, |&n| GridPaths::new(n).tally::<BigUint>([START])).parallel();
    let checkpoint = |path| Checkpoint::new(path, format!("paths across a grid, n = {n}"));
    Ok(match *rest {
        [] => start.after_within(steps, budget).map_err(GaveUp::from)?.get(&END),
        [path] => start.after_saving(steps, &checkpoint(path), budget)?.get(&END),
        [path, process, ref addresses @ ..] => {
            let mut cluster = Cluster::new(addresses.to_vec(), number(process).ok_or(USAGE)?)
                .with_checkpoint(checkpoint(path));
            if let Some(secret) = env::var_os("GRID_PATHS_SECRET") {
                cluster = cluster.with_secret(secret.as_encoded_bytes());
            }
            if let Ok(address) = env::var("GRID_PATHS_LISTEN") {
                cluster = cluster.with_listen_address(address);
            }
            start.after_on(steps, |&state| state == END, &cluster, budget)?.total()
        }
    })
}

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match count(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(paths) => println!("{paths}"),
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
