//! The two checkpoints that each process of a cluster writes in turns.
//!
//! A process starts on one only when all have finished the other, since a step lies between. So
//! whenever they are killed, some step is in a file of every process.

use crate::budget::Budget;
use crate::engine::count::Tally;
use crate::engine::large::Parallel;
use crate::engine::large::checkpoint::Checkpoint;
use crate::engine::large::checkpoint::error::RunError;
use crate::engine::large::checkpoint::identity::Identity;
use crate::engine::large::checkpoint::saved::Witness;
use crate::engine::moves::AnyRule;
use crate::weight::Weight;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::format;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::vec::Vec;

#[derive(Clone)]
pub(super) struct Generations {
    /// The one to write next comes first.
    paths: [PathBuf; 2],
    run: Identity,
    process: (u64, u64),
    interval: Duration,
    saved_at: Instant,
}

impl Generations {
    pub(super) fn new(checkpoint: &Checkpoint, run: Identity, process: (u64, u64)) -> Self {
        let paths = ['a', 'b'].map(|turn| {
            let mut path = checkpoint.path.clone().into_os_string();
            path.push(format!(".{}{turn}", process.0));
            path.into()
        });
        Self { paths, run, process, interval: checkpoint.interval, saved_at: Instant::now() }
    }

    pub(super) fn is_due(&self) -> bool {
        self.saved_at.elapsed() >= self.interval
    }

    /// The steps done in each file that this process has.
    pub(super) fn saved_steps<M, W>(
        &self,
        start: &Tally<M, W, Parallel>,
        steps: u64,
    ) -> Result<Vec<u64>, RunError>
    where
        M: AnyRule<W, State: Serialize + DeserializeOwned>,
        W: Weight + Serialize + DeserializeOwned,
    {
        let headers =
            self.paths.iter().map(|path| start.open(path, (&self.run, self.process), steps));
        headers
            .filter_map(|found| found.map(|file| file.map(|(header, _)| header.done)).transpose())
            .collect()
    }

    pub(super) fn load<M, W>(
        &mut self,
        start: &Tally<M, W, Parallel>,
        (done, steps): (u64, u64),
        budget: &Budget,
    ) -> Result<Tally<M, W, Parallel>, RunError>
    where
        M: AnyRule<W, State: Serialize + DeserializeOwned>,
        W: Weight + Serialize + DeserializeOwned,
    {
        for _ in 0..self.paths.len() {
            self.paths.swap(0, 1);
            if let Some((header, reader)) =
                start.open(&self.paths[1], (&self.run, self.process), steps)?
                && header.done == done
            {
                return start.loaded(&header, reader, budget);
            }
        }
        let cause = "it was changed while the run was starting".into();
        Err(RunError::Damaged { path: self.paths[0].clone(), cause })
    }

    pub(super) fn save<M, W>(
        &mut self,
        stage: &Tally<M, W, Parallel>,
        progress: (u64, u64),
        witness: Option<Witness>,
    ) -> Result<(), RunError>
    where
        M: AnyRule<W, State: Serialize + DeserializeOwned>,
        W: Weight + Serialize + DeserializeOwned,
    {
        stage.save(&self.paths[0], (&self.run, self.process), progress, witness)?;
        self.paths.swap(0, 1);
        self.saved_at = Instant::now();
        Ok(())
    }
}

/// The latest step that every process has saved, or `None` if the run has yet to save one.
pub(super) fn common_step(saved: &[Vec<u64>]) -> Result<Option<u64>, RunError> {
    let lacks = |done: &u64| saved.iter().position(|steps| !steps.contains(done));
    let common = saved.iter().flatten().filter(|done| lacks(done).is_none()).max();
    match saved.iter().flatten().max().filter(|&&latest| latest > 0 && common.is_none()) {
        Some(latest) => Err(RunError::Process {
            process: lacks(latest).unwrap_or(0),
            cause: format!(
                "has no checkpoint that the others have, such as that of step {latest}; \
                 bring its files back, or remove everyone's to start again"
            ),
        }),
        None => Ok(common.copied()),
    }
}
