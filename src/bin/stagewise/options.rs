//! The options and argument types that commands share.

use stagewise::Seed;
use stagewise::text::parse_number;
use std::path::PathBuf;
use std::time::Duration;

const MAX_THREADS: u64 = 1024;
/// Idle threads spin while they look for work, so a crowd of them starves the busy ones.
const MOST_THREADS_A_CORE: usize = 4;
const DEFAULT_MEMORY: u64 = 4 << 30;
/// The allocator sets much address space aside for each thread.
const ADDRESS_SPACE_A_THREAD: u64 = 256 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Options {
    /// Print each answer as one JSON object on one line
    #[arg(long, global = true)]
    pub json: bool,
    /// Write the answer to FILE, whole or not at all; the ending .json or .svg picks that format
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Give up after this long, with exit code 3
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Search on this many threads, up to four for each core [default: one for each core]
    #[arg(long, global = true, value_name = "T", value_parser = threads)]
    threads: Option<usize>,
    /// Give up on a search that needs more memory than this [default: 4096, or less under ulimit -v]
    #[arg(long, global = true, value_name = "MIB", value_parser = parse_number)]
    memory: Option<u64>,
    /// Make a random result repeatable [default: from the system, and reported]
    #[arg(long, global = true, value_name = "TEXT", value_parser = seed)]
    pub seed: Option<Seed>,
}

impl Options {
    pub fn output_ending(&self) -> Option<&str> {
        self.output.as_ref()?.extension()?.to_str()
    }

    /// The bytes that a search may hold. The rest of a capped address space is for what no search
    /// counts: the program, its stacks and the slack of its vectors.
    pub fn memory(&self) -> u64 {
        let default: u64 = DEFAULT_MEMORY.min(address_space() / 3 * 2);
        self.memory.map_or(default, |mib| mib.saturating_mul(1 << 20))
    }

    /// 0 leaves the choice to Rayon, which takes one for each core.
    pub fn threads(&self) -> usize {
        let cores: u64 = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
        let room_for: u64 = (address_space() / ADDRESS_SPACE_A_THREAD).max(1);
        let asked = self.threads.map(|asked| asked.min(MOST_THREADS_A_CORE * cores as usize));
        asked.unwrap_or(if room_for < cores { room_for as usize } else { 0 })
    }
}

#[cfg(target_os = "linux")]
fn address_space() -> u64 {
    rustix::process::getrlimit(rustix::process::Resource::As).current.unwrap_or(u64::MAX)
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> u64 {
    u64::MAX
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
    let whole = || parse_number(text).ok().map(Duration::from_secs);
    duration.or_else(whole).ok_or("expected a number of seconds, such as 10 or 0.5")
}

/// A blank one comes from a shell variable that is not set, and anyone could guess it.
fn seed(text: &str) -> Result<Seed, &'static str> {
    Some(Seed::new(text)).filter(|&seed| seed != Seed::new("")).ok_or("the seed is blank")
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
