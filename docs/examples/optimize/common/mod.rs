//! What the three optimisation programs share: the command line, files of numbers, and sets.

pub mod number;
pub mod set;
pub mod table;

use number::Unit;
use stagewise::engine::{Optimized, Status};
use stagewise::weight::Tropical;
use std::error::Error;
use std::fmt::Display;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

const MOST_BYTES: usize = 64 << 20;

pub type Failure = Box<dyn Error>;

/// Solves the problems in a text, with so much time for each, and writes the answers.
pub type Program = fn(&str, Duration, &mut dyn Write) -> Result<(), Failure>;

/// Runs a program on the file that the command line names.
pub fn run(program: Program) -> ExitCode {
    exit_code(run_on_arguments(program))
}

pub fn exit_code(outcome: Result<(), Failure>) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // A reader such as `head` closes the pipe when it has all that it wants.
    if error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    // `eprintln!` would panic if standard error were closed too.
    let _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::FAILURE
}

fn run_on_arguments(program: Program) -> Result<(), Failure> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let (file, seconds) = match arguments.as_slice() {
        [file] => (Path::new(file), "60".into()),
        [file, seconds] => (Path::new(file), seconds.to_string_lossy()),
        _ => return Err("give a file, and then the seconds to allow if they are not 60".into()),
    };
    let timeout = seconds.parse().ok().and_then(|s| Duration::try_from_secs_f64(s).ok());
    let timeout = timeout.ok_or_else(|| format!("{seconds:?} is not a number of seconds"))?;
    let bytes = read(file).map_err(|error| format!("{}: {error}", file.display()))?;
    program(&stagewise::text::decode(&bytes)?, timeout, &mut io::stdout())
}

fn read(file: &Path) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    std::fs::File::open(file)?.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MOST_BYTES {
        return Err(format!("the file is over the limit of {} MiB", MOST_BYTES >> 20).into());
    }
    Ok(bytes)
}

/// What `found` would print, but with its weight and its bound as the file would write them.
pub fn verdict<S, W: Tropical + Display>(
    found: &Optimized<S, W>,
    unit: Unit,
) -> Result<String, Failure> {
    let show = |sum: W| sum.to_string().parse().map(|count| unit.show(count));
    let verdict = match found.weight().map(show).transpose()? {
        Some(weight) if found.is_optimal() => return Ok(format!("{weight}, optimal")),
        None if found.status() == Status::Infeasible => return Ok(found.to_string()),
        Some(weight) => format!("{weight}, not proved"),
        None => "no solution found yet".to_owned(),
    };
    Ok(match (found.bound().map(show).transpose()?, found.gap()) {
        (Some(bound), Some(gap)) => format!("{verdict} (bound {bound}, gap {:.2}%)", 100.0 * gap),
        (Some(bound), None) => format!("{verdict} (bound {bound})"),
        (None, _) => verdict,
    })
}
