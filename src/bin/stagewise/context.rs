//! What every command shares: the options, the budget and the output.

use crate::Outcome;
use crate::failure::Failure;
use crate::watcher::Watcher;
use serde_json::Value;
use stagewise::{Budget, text};
use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::sync::Arc;
use std::time::Duration;

#[derive(clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Options {
    /// Print each answer as one JSON object on one line
    #[arg(long, global = true)]
    json: bool,
    /// Give up after this long, with exit code 3
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.trim().parse().ok().and_then(|n: f64| Duration::try_from_secs_f64(n).ok());
    duration.ok_or("expected a number of seconds, such as 10 or 0.5")
}

/// A number in any form that the library reads, for an argument that must fit in 32 bits.
pub fn small_number(text: &str) -> Result<u32, String> {
    let number: u64 = text::parse_number(text).map_err(|error| error.to_string())?;
    u32::try_from(number).map_err(|_| format!("{number} is too large; the limit is {}", u32::MAX))
}

pub struct Context {
    json: bool,
    budget: Arc<Budget>,
    watcher: Watcher,
    output: BufWriter<Stdout>,
}

impl Context {
    pub fn new(options: Options) -> Result<Self, Failure> {
        let budget: Arc<Budget> = Arc::new(match options.timeout {
            Some(timeout) => Budget::new().with_timeout(timeout),
            None => Budget::new(),
        });
        let watcher = Watcher::start(Arc::clone(&budget))?;
        Ok(Self { json: options.json, budget, watcher, output: BufWriter::new(io::stdout()) })
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Prints one answer, in the form that was asked for. Only that form is built.
    pub fn answer<T: Display>(
        &mut self,
        json: impl FnOnce() -> Value,
        for_people: impl FnOnce() -> T,
    ) -> Result<(), Failure> {
        if self.json { self.print_line(json()) } else { self.print_line(for_people()) }
    }

    /// Prints a count, which JSON holds as a string since it may pass 2^53.
    pub fn count(&mut self, count: impl Display) -> Result<Outcome, Failure> {
        let digits: String = count.to_string();
        self.answer(|| serde_json::json!({ "count": digits }), || &digits)?;
        Ok(Outcome::Answer)
    }

    fn print_line(&mut self, line: impl Display) -> Result<(), Failure> {
        let output: &mut BufWriter<Stdout> = &mut self.output;
        Ok(self.watcher.aside(|| writeln!(output, "{line}").and_then(|()| output.flush()))?)
    }

    pub fn finish(self, outcome: Result<Outcome, Failure>) -> Result<Outcome, Failure> {
        self.watcher.stop();
        outcome
    }
}
