//! What the three optimisation programs share: the command line, files of numbers, and sets.

use stagewise::Budget;
use std::error::Error;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::str::FromStr;
use std::time::Duration;

pub type Failure = Box<dyn Error>;

/// Reads the file that the command line names, and prints what `solve` makes of its text.
pub fn run(solve: fn(&str, &Budget) -> Result<String, Failure>) -> ExitCode {
    let answer = || -> Result<String, Failure> {
        let arguments = Vec::from_iter(std::env::args().skip(1));
        let (file, seconds) = match arguments.as_slice() {
            [file] => (file, "60"),
            [file, seconds] => (file, seconds.as_str()),
            _ => return Err("give a file, and then the seconds to allow if they are not 60".into()),
        };
        let timeout = seconds.parse().ok().and_then(|s| Duration::try_from_secs_f64(s).ok());
        let timeout = timeout.ok_or_else(|| format!("{seconds:?} is not a number of seconds"))?;
        let bytes = std::fs::read(file).map_err(|error| format!("{file}: {error}"))?;
        solve(&stagewise::text::decode(&bytes)?, &Budget::new().with_timeout(timeout))
    };
    match answer() {
        Ok(answer) => {
            println!("{answer}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// The numbers of a text, between blanks and before any `#`, each with its line.
pub struct Numbers<'a>(std::vec::IntoIter<(usize, &'a str)>);

impl<'a> Numbers<'a> {
    pub fn new(text: &'a str) -> Self {
        let lines = text.lines().map(|line| line.split('#').next().unwrap_or(line)).zip(1..);
        let words = lines.flat_map(|(text, line)| text.split_whitespace().map(move |w| (line, w)));
        Self(Vec::from_iter(words).into_iter())
    }

    pub fn read<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, Failure>
    where
        T: FromStr + PartialOrd + Display,
    {
        let (line, word) = self.0.next().ok_or_else(|| format!("the file ends before {what}"))?;
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            format!("line {line}: expected {what} from {least} to {most}, found {word:?}").into()
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0.len() == 0
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        self.0.next().map_or(Ok(()), |(line, word)| {
            Err(format!("line {line}: expected the end of the file, found {word:?}").into())
        })
    }
}

/// A set of the numbers below 128.
pub type Set = u128;

pub fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

/// A source of numbers below a limit, which are the same in every run.
#[cfg(test)]
pub fn random() -> impl FnMut(u64) -> u64 {
    let mut state = 2026_u64;
    move |limit| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % limit
    }
}
