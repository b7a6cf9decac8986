//! A long run that saves its stage between steps, and goes on from it after a kill.

pub(super) mod digest;
pub(super) mod error;
mod file;
mod format_1;
pub(super) mod identity;
mod inputs;
pub(super) mod saved;

pub use error::RunError;
pub use inputs::{FromInputs, from_inputs};

use crate::budget::Budget;
use crate::engine::count::Tally;
use crate::engine::moves::AnyRule;
use crate::engine::stage::Stage;
use crate::engine::table::Store;
use crate::weight::Weight;
use identity::Identity;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::PathBuf;
use std::string::String;
use std::time::{Duration, Instant};

/// Where a long run saves its stage, and how often.
///
/// Pass it to [`Tally::after_saving`], and run the same program again after a kill. The file is
/// replaced atomically, so it always holds a whole stage. It stays when the run ends, so that a
/// second run is instant, and a longer one goes on from it.
///
/// ```
/// use stagewise::{BigUint, Budget, Rule, engine::Checkpoint, rule};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("walks.checkpoint");
/// let checkpoint = Checkpoint::new(path, "walks on a line");
/// let start = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]);
///
/// // The first run gives up after 60 steps, and the second needs only the other 40.
/// assert!(start.clone().after_saving(100, &checkpoint, &Budget::new().with_steps(60)).is_err());
/// let walks = start.after_saving(100, &checkpoint, &Budget::new().with_steps(40))?;
/// assert_eq!(walks.get(&98), 100_u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # The file
///
/// Format 2 of the file has these parts. Numbers are little-endian. Format 1, which is still read,
/// has no inputs, type of weight or last step, so its run is known by its name, starts and a sample
/// of its moves.
///
/// | Part | Content |
/// |---|---|
/// | start | the text `stagewise checkpoint` and a line feed, then the version in 4 bytes |
/// | each block | its length in 8 bytes, the CRC-32 of all blocks so far in 4, then its content in the `postcard` 1 encoding |
/// | the first block | the run's name, type of weight and checksums, the process, the steps done, the numbers of parts and entries, and a digest of the last step's moves |
/// | the next blocks | lists of up to 4,096 states, each with its weight |
/// | the last blocks of a finished run | the states that its last step began with |
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias("resume", "snapshot"))]
pub struct Checkpoint {
    pub(super) path: PathBuf,
    pub(super) name: String,
    pub(super) interval: Duration,
}

impl Checkpoint {
    /// A checkpoint in the file `path`, which is saved once a minute.
    ///
    /// A file is refused if its run had another `name`, other starts, other [inputs](from_inputs) or
    /// another type of weight, or if the rule no longer makes the moves of its last step.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, engine::Checkpoint, rule};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("walks.checkpoint");
    /// let start = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]);
    /// let budget = Budget::new();
    /// start.clone().after_saving(4, &Checkpoint::new(&path, "walks, version 1"), &budget)?;
    /// let refused = start.after_saving(8, &Checkpoint::new(&path, "walks, version 2"), &budget);
    /// assert!(refused.unwrap_err().to_string().contains("another run"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(path: impl Into<PathBuf>, name: impl Into<String>) -> Self {
        Self { path: path.into(), name: name.into(), interval: Duration::from_secs(60) }
    }

    /// Sets how much time must pass before the next save, which comes at the end of a step. With zero,
    /// every step is saved. The last step always is.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, engine::Checkpoint, rule};
    /// use std::time::Duration;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("walks.checkpoint");
    /// let start = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]);
    /// let hourly = Checkpoint::new(path, "walks").with_interval(Duration::from_secs(3_600));
    /// assert_eq!(start.after_saving(4, &hourly, &Budget::new())?.get(&0), 6_u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_interval(mut self, interval: Duration) -> Self {
        self.interval = interval;
        self
    }
}

impl<M, W, K> Tally<M, W, K>
where
    M: AnyRule<W, State: Serialize + DeserializeOwned>,
    W: Weight + Serialize + DeserializeOwned,
    K: Store<M::State>,
    Self: Stage,
{
    /// The tally `steps` steps on, as [`after_within`](Stage::after_within) gives it, saved on the
    /// way. If the checkpoint's file is already there, the run goes on from it.
    ///
    /// If the rule captures anything, make the tally with [`from_inputs`]. For stages of millions of
    /// states, make it `parallel()` too. A tally of any store can go on from the file of any other.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, engine::Checkpoint, rule};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("walks.checkpoint");
    /// let start = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]);
    /// let walks = start.after_saving(4, &Checkpoint::new(&path, "walks"), &Budget::new())?;
    /// assert!(walks.get(&0) == 6_u32.into() && path.exists());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The file cannot be read or written, is damaged, or is of another run. Or a state does not read
    /// back equal to itself. Or the budget ran out, and the last whole stage has been saved.
    pub fn after_saving(
        mut self,
        steps: u64,
        checkpoint: &Checkpoint,
        budget: &Budget,
    ) -> Result<Self, RunError> {
        const ALONE: (u64, u64) = (0, 1);
        let Checkpoint { path, name, interval } = checkpoint;
        let (identity, mut done) = (Identity::new(name, &self, steps)?, 0);
        let run = (&identity, ALONE);
        match self.open(path, run, steps)? {
            Some((header, reader)) => {
                (self, done) = (self.loaded(&header, reader, budget)?, header.done)
            }
            // A path that cannot be written shows now, and not after the first hour.
            None => self.save(path, run, (0, steps), None)?,
        }
        let (mut saved, mut saved_at, mut gauge) = (done, Instant::now(), budget.gauge());
        while done < steps {
            budget.report(done, steps);
            // An empty stage takes all its steps at once.
            let stride = if self.live_states().next().is_none() { steps - done } else { 1 };
            let mut witness = None;
            let mut outcome = gauge.share_with_threads::<(M::State, W)>().map_err(RunError::from);
            if outcome.is_ok() && done + 1 == steps {
                outcome = self.witness(budget).map(|found| witness = Some(found));
            }
            outcome = outcome.and_then(|()| Ok(self.advance_within(budget)?));
            if outcome.is_ok() {
                (self.steps, done) = (self.steps.saturating_add(stride - 1), done + stride);
            }
            if done > saved
                && (outcome.is_err() || done == steps || saved_at.elapsed() >= *interval)
            {
                self.save(path, run, (done, steps), witness)?;
                (saved, saved_at) = (done, Instant::now());
            }
            outcome?;
        }
        self.check_underflow()?;
        budget.report(1, 1);
        Ok(self)
    }
}
