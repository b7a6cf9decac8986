//! The options and argument types that commands share.

use stagewise::Seed;
use stagewise::text::parse_number;
use std::path::PathBuf;
use std::time::Duration;

const MAX_THREADS: u64 = 1024;

#[derive(clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Options {
    /// Print each answer as one JSON object on one line
    #[arg(long, global = true)]
    pub json: bool,
    /// Write the answer to FILE, whole or not at all
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Give up after this long, with exit code 3
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Search on this many threads [default: one for each core]
    #[arg(long, global = true, value_name = "T", value_parser = threads)]
    pub threads: Option<usize>,
    /// Give up on a search that needs more memory than this
    #[arg(long, global = true, value_name = "MIB", default_value_t = 4096, value_parser = parse_number)]
    pub memory: u64,
    /// Make a random result repeatable [default: from the system, and reported]
    #[arg(long, global = true, value_name = "TEXT")]
    pub seed: Option<Seed>,
}

/// The option of commands whose answer can be a picture.
#[derive(clap::Args, Clone, Copy)]
pub struct Drawing {
    /// Draw the answer as an SVG picture
    #[arg(long, conflicts_with = "json")]
    pub svg: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.trim().parse().ok().and_then(|n: f64| Duration::try_from_secs_f64(n).ok());
    duration.ok_or("expected a number of seconds, such as 10 or 0.5")
}

fn threads(text: &str) -> Result<usize, String> {
    match parse_number(text).map_err(|error| error.to_string())? {
        threads @ 1..=MAX_THREADS => Ok(threads as usize),
        _ => Err(format!("the number of threads must be from 1 to {MAX_THREADS}")),
    }
}

/// A number in any form that the library reads, for an argument that must fit in 32 bits.
pub fn small_number(text: &str) -> Result<u32, String> {
    let number: u64 = parse_number(text).map_err(|error| error.to_string())?;
    u32::try_from(number).map_err(|_| format!("{number} is far too large; --help gives the limit"))
}
