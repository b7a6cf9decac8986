//! What every command shares: the budget, the seed and the way to answer.

use crate::Outcome;
use crate::failure::Failure;
use crate::lines::write_line;
use crate::options::Options;
use crate::output::Output;
use crate::watcher::Watcher;
use serde_json::{Value, json};
use stagewise::{Budget, GaveUp, Seed};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub fn system_bytes() -> Result<[u8; 32], Failure> {
    let mut bytes = [0_u8; 32];
    let filled = getrandom::fill(&mut bytes).map(|()| bytes);
    filled.map_err(|error| Failure::Refused(format!("the system gave no random bytes: {error}")))
}

pub struct Context {
    options: Options,
    budget: Arc<Budget>,
    watcher: Watcher,
}

impl Context {
    pub fn new(options: Options) -> Result<Self, Failure> {
        let budget: Budget = Budget::new().with_memory(options.memory());
        let budget: Arc<Budget> = Arc::new(match options.timeout {
            Some(timeout) => budget.with_timeout(timeout),
            None => budget,
        });
        let output = Output::open(options.output.as_deref())?;
        let watcher = Watcher::start(Arc::clone(&budget), output)?;
        Ok(Self { options, budget, watcher })
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Refuses an answer that is built in memory, if the option or the system would not allow it.
    pub fn check_room_for(&self, needed: u64) -> Result<(), Failure> {
        let limit: u64 = self.options.memory();
        if needed > limit {
            return Err(GaveUp::Memory { needed, limit }.into());
        }
        let mut trial: Vec<u8> = Vec::new();
        let reserved = trial.try_reserve_exact(usize::try_from(needed).unwrap_or(usize::MAX));
        std::hint::black_box(trial);
        Ok(reserved.map_err(|_| GaveUp::Allocation { needed })?)
    }

    /// Whether an option was given that only a command with an answer can honour.
    pub fn is_scripted(&self) -> bool {
        self.options.json || self.options.timeout.is_some() || self.options.output.is_some()
    }

    pub fn wants_json(&self) -> bool {
        self.options.json
    }

    /// Starts the threads, for a command that can use them.
    pub fn start_threads(&self) -> Result<(), Failure> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.options.threads()).build_global();
        pool.map_err(|error| Failure::Refused(format!("cannot start the threads: {error}")))
    }

    /// The seed that was given, or else one from the system, which is reported.
    pub fn seed(&self) -> Result<Seed, Failure> {
        if let Some(seed) = self.options.seed {
            return Ok(seed);
        }
        let seed = Seed::from_bytes(system_bytes()?);
        let _ = writeln!(io::stderr(), "seed: {seed}");
        Ok(seed)
    }

    /// The seed of something that was made before, for which a new one would be no use.
    pub fn given_seed(&self) -> Result<Seed, Failure> {
        self.options.seed.ok_or_else(|| {
            Failure::Refused("give the --seed that the books were printed with".into())
        })
    }

    /// Prints one answer, in the form that was asked for. Only that form is built.
    pub fn answer<T: Display>(
        &self,
        json: impl FnOnce() -> Value,
        for_people: impl FnOnce() -> T,
    ) -> Result<(), Failure> {
        if self.options.json { self.print_line(json()) } else { self.print_line(for_people()) }
    }

    /// Prints a count, which JSON holds as a string since it may pass 2^53.
    pub fn count(&self, count: impl Display) -> Result<Outcome, Failure> {
        let digits: String = count.to_string();
        self.answer(|| json!({ "count": digits }), || &digits)?;
        Ok(Outcome::Answer)
    }

    /// Prints text as it is formatted, and ends its last line.
    pub fn print_line(&self, text: impl Display) -> Result<(), Failure> {
        Ok(write_line(self.writer(), text)?)
    }

    pub fn writer(&self) -> impl Write {
        &self.watcher
    }

    pub fn output_extension(&self) -> Option<&str> {
        self.options.output_ending()
    }

    pub fn prints_to_terminal(&self) -> bool {
        self.options.output.is_none() && io::stdout().is_terminal()
    }

    /// Guards a file that the answer must never replace.
    pub fn refuse_to_overwrite(&self, precious: &Path) -> Result<(), Failure> {
        // A file that is yet to be made is known by its folder and its name.
        let in_folder = |path: &Path| {
            let path: PathBuf = std::path::absolute(path).ok()?;
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
        };
        let resolve = |path: &Path| path.canonicalize().ok().or_else(|| in_folder(path));
        match &self.options.output {
            Some(output) if resolve(output) == resolve(precious) => {
                Err(Failure::Refused(format!("-o would overwrite {}", precious.display())))
            }
            _ => Ok(()),
        }
    }

    pub fn finish(self, outcome: Result<Outcome, Failure>) -> Result<Outcome, Failure> {
        let outcome: Outcome = outcome.inspect_err(|_| self.watcher.discard())?;
        self.watcher.commit()?;
        Ok(outcome)
    }
}
