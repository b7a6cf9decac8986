//! A long run that saves its stage between steps, and goes on from it after a kill.

pub(super) mod error;
mod file;
pub(super) mod identity;
pub(super) mod saved;

pub use error::RunError;

use super::rule::any_rule::AnyRule;
use super::stage::Stage;
use super::tally::Tally;
use crate::budget::Budget;
use crate::weight::Weight;
use saved::Saved;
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
    /// A file is refused if its run had another `name`, other starts or another kind of weight, or
    /// if a sample of its rule's moves differs. A sample can miss a change, so put the problem's
    /// parameters and the version of your rule in the name.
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

    fn run<T, M, W>(&self, mut stage: T, steps: u64, budget: &Budget) -> Result<T, RunError>
    where
        T: Saved<M, W> + Stage,
        M: AnyRule<W, State: Serialize + DeserializeOwned>,
        W: Weight + Serialize + DeserializeOwned,
    {
        const ALONE: (u64, u64) = (0, 1);
        let (run, mut done) = (stage.identity(&self.name, steps)?, 0);
        match saved::open(&self.path, &run, ALONE, steps)? {
            Some((header, reader)) => {
                stage.load(&header, reader, budget)?;
                done = header.done;
            }
            // A path that cannot be written shows now, and not after the first hour.
            None => stage.save(&self.path, &run, ALONE, 0)?,
        }
        let (mut saved, mut saved_at) = (done, Instant::now());
        while done < steps {
            budget.report(done, steps);
            // An empty stage takes all its steps at once.
            let stride = if stage.sizes().1 == 0 { steps - done } else { 1 };
            let outcome = stage.advance_within(budget);
            if outcome.is_ok() {
                (stage, done) = (stage.after(stride - 1), done + stride);
            }
            let is_due = outcome.is_err() || done == steps || saved_at.elapsed() >= self.interval;
            if is_due && done > saved {
                stage.save(&self.path, &run, ALONE, done)?;
                (saved, saved_at) = (done, Instant::now());
            }
            outcome?;
        }
        budget.report(1, 1);
        Ok(stage)
    }
}

impl<M, W> Tally<M, W>
where
    M: AnyRule<W, State: Serialize + DeserializeOwned>,
    W: Weight + Serialize + DeserializeOwned,
{
    /// The tally `steps` steps on, as [`after_within`](Stage::after_within) gives it, saved on the
    /// way. If the checkpoint's file is already there, the run goes on from it.
    ///
    /// For stages of millions of states, make the tally `parallel()` first.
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
    /// The file cannot be read or written, is damaged, or is of another run. Or the budget ran out,
    /// and the last whole stage has been saved.
    pub fn after_saving(
        self,
        steps: u64,
        checkpoint: &Checkpoint,
        budget: &Budget,
    ) -> Result<Self, RunError> {
        checkpoint.run(self, steps, budget)
    }
}

#[cfg(feature = "rayon")]
impl<M, W> super::partitioned::ParallelTally<M, W>
where
    M: AnyRule<W, State: Serialize + DeserializeOwned + Send + Sync> + Sync,
    W: Weight<Context: Sync> + Serialize + DeserializeOwned + Send + Sync,
{
    /// Like [`Tally::after_saving`]. Either kind of tally can go on from the other's file.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, engine::Checkpoint, rule};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("walks.checkpoint");
    /// let start = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).parallel();
    /// let walks = start.after_saving(4, &Checkpoint::new(&path, "walks"), &Budget::new())?;
    /// assert_eq!((walks.steps(), walks.len(), walks.get(&0)), (4, 5, 6_u32.into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Tally::after_saving`].
    pub fn after_saving(
        self,
        steps: u64,
        checkpoint: &Checkpoint,
        budget: &Budget,
    ) -> Result<Self, RunError> {
        checkpoint.run(self, steps, budget)
    }
}
