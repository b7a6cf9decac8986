//! A tally's run on a cluster: its start, its steps and checkpoints, and its result.

use super::Cluster;
use super::batch::HASHES_DIFFER;
use super::dataflow::Dataflow;
use super::generations::{Generations, common_step};
use super::step::{owner, share_step};
use crate::budget::{Budget, GaveUp};
use crate::engine::count::Tally;
use crate::engine::large::checkpoint::digest::{checksum, encode_checked};
use crate::engine::large::checkpoint::error::RunError;
use crate::engine::large::checkpoint::identity::Identity;
use crate::engine::large::partitioned::part::{part_of, parts_for};
use crate::engine::large::partitioned::tally::{Parallel, Parts};
use crate::engine::moves::{AnyRule, Step, Widened};
use crate::engine::table::{Hashed, Table, Tables};
use crate::random::scrambled;
use crate::weight::Weight;
use crate::weight::wide::has_floats;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::format;
use std::hash::Hash;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::vec::Vec;

/// What the processes must agree on before the first step.
#[derive(Serialize, Deserialize)]
struct Introduction {
    run: Identity,
    steps: u64,
    /// A checksum of which part each start is in. Were they to differ, a start could be lost.
    placing: u64,
    /// The steps in its checkpoints, if it writes any.
    saved: Option<Vec<u64>>,
}

impl<M, W> Tally<M, W, Parallel>
where
    M: AnyRule<W, State: Serialize + DeserializeOwned + Send + Sync> + Send + Sync,
    W: Weight<Context: Sync> + Serialize + DeserializeOwned + Send + Sync,
{
    /// Takes `steps` steps together with the other processes of a cluster, each of which holds its
    /// share of every stage, and returns the states of the last stage that pass `accept`.
    ///
    /// If the rule captures anything, make the tally with [`from_inputs`](crate::engine::from_inputs).
    ///
    /// Every process makes this same call on the same tally, and gets the same whole result. So
    /// accept no more states than one process can hold; to add up a larger stage, have the rule's
    /// last step lead to a single state. The budget limits this process alone. During a step it
    /// holds as many of the moves as fit. [`Cluster`] shows a run on two machines. A cluster of
    /// one process lets you try a program out:
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, engine::Cluster, rule};
    ///
    /// let alone = Cluster::new(["127.0.0.1:0"], 0);
    /// let start = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).parallel();
    /// let home = start.after_on(10, |&x| x == 0, &alone, &Budget::new())?;
    /// assert_eq!(home.total(), 252_u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// This process or another has failed, given up, died or never started, or they do not agree on
    /// the run, or an address is not loopback and there is no secret. No process ever gets a partial
    /// result.
    pub fn after_on(
        mut self,
        steps: u64,
        accept: impl FnMut(&M::State) -> bool,
        cluster: &Cluster,
        budget: &Budget,
    ) -> Result<Tally<M, W>, RunError> {
        let mut dataflow = Dataflow::open(cluster, budget)?;
        // A panic that unwound through `timely` would poison its threads, and abort the process.
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            self.share_steps(steps, cluster, &mut dataflow, budget)?;
            self.gather(accept, &mut dataflow, budget)
        }));
        match outcome {
            Ok(Ok(result)) => {
                dataflow.finish(budget);
                Ok(result)
            }
            Ok(Err(mut error)) => {
                // The end of another process interrupts the threads of this one in the same way.
                if matches!(error, RunError::GaveUp(GaveUp::Cancelled)) && !budget.is_cancelled() {
                    error = dataflow.check().err().unwrap_or(error);
                }
                dataflow.abandon(format!("{error}"));
                Err(error)
            }
            Err(panic) => {
                dataflow.abandon("it has panicked".into());
                resume_unwind(panic)
            }
        }
    }

    fn share_steps(
        &mut self,
        steps: u64,
        cluster: &Cluster,
        dataflow: &mut Dataflow,
        budget: &Budget,
    ) -> Result<(), RunError> {
        let (mut files, mut done) = self.begin(steps, cluster, dataflow, budget)?;
        let (mut saved, mut witness, gauge) = (done, None, &mut budget.gauge());
        // The processes would have to agree on when a float first leaves its range.
        if const { has_floats::<W>() } && self.wide.is_none() {
            self.wide = Some(Parts::new(self.table.parts(), self.widened(), gauge)?);
        }
        loop {
            budget.report(done, steps);
            dataflow.enter_step(done);
            let is_due = files.as_ref().is_some_and(Generations::is_due);
            let news = dataflow.all_gather(
                &(self.wide.as_ref().map_or(self.table.held(), Parts::held) as u64, is_due),
                budget,
            )?;
            let held: u64 = news.iter().map(|&(held, _)| held).sum();
            if held == 0 {
                (self.steps, done) = (self.steps.saturating_add(steps - done), steps);
            }
            if let Some(files) =
                files.as_mut().filter(|_| done > saved && (news[0].1 || done == steps))
            {
                files.save(self, (done, steps), witness.take())?;
                saved = done;
            }
            if done == steps {
                return Ok(());
            }
            budget.spend(1)?;
            if files.is_some() && done + 1 == steps {
                witness = Some(self.witness(budget)?);
            }
            gauge.release_all();
            match &mut self.wide {
                Some(wide) if const { has_floats::<W>() } => {
                    let rule = Widened::<M, W>::new(&self.rule);
                    share_step(
                        wide,
                        (Step::new(&rule, self.steps), &self.context),
                        parts_for(held),
                        dataflow,
                        gauge,
                    )?;
                }
                _ => share_step(
                    &mut self.table,
                    (Step::new(&*self.rule, self.steps), &self.context),
                    parts_for(held),
                    dataflow,
                    gauge,
                )?,
            }
            (self.steps, done) = (self.steps.saturating_add(1), done + 1);
        }
    }

    /// Checks that all run the same thing, and leaves this process with its share of the starts or
    /// of a checkpoint. It returns the steps that are done.
    fn begin(
        &mut self,
        steps: u64,
        cluster: &Cluster,
        dataflow: &mut Dataflow,
        budget: &Budget,
    ) -> Result<(Option<Generations>, u64), RunError> {
        let checkpoint = cluster.checkpoint.as_ref();
        let run = Identity::new(checkpoint.map_or("", |checkpoint| &checkpoint.name), self, steps)?;
        let process = (dataflow.own() as u64, dataflow.processes() as u64);
        let mut files =
            checkpoint.map(|checkpoint| Generations::new(checkpoint, run.clone(), process));
        let saved = files.as_ref().map(|files| files.saved_steps(self, steps)).transpose()?;
        let parts = self.wide.as_ref().map_or(self.table.parts(), Parts::parts) as u64;
        let placing = self.live_states().try_fold(parts, |sum, start| {
            let placed = u64::from(checksum(&*start)?) << 32 | part_of(&*start, 1 << 30) as u64;
            Ok::<_, RunError>(sum.wrapping_add(scrambled(placed)))
        })?;
        let own = Introduction { run, steps, placing, saved };
        let all = dataflow.all_gather(&own, budget)?;
        for (process, other) in all.iter().enumerate() {
            let difference = if other.saved.is_some() != own.saved.is_some() {
                Some("only one of the two writes checkpoints".into())
            } else if other.steps != steps {
                Some(format!("it takes {} steps, and this one {steps}", other.steps))
            } else {
                let hashes = (other.placing != placing).then(|| HASHES_DIFFER.into());
                own.run.difference(&other.run).or(hashes)
            };
            if let Some(difference) = difference {
                return Err(RunError::other_process(process, &difference));
            }
        }
        let saved: Vec<_> = all.into_iter().filter_map(|other| other.saved).collect();
        if let Some((files, done)) = files.as_mut().zip(common_step(&saved)?) {
            *self = files.load(self, (done, steps), budget)?;
            return Ok((Some(files.clone()), done));
        }
        keep_own_parts(&mut self.table, dataflow);
        self.wide.iter_mut().for_each(|wide| keep_own_parts(wide, dataflow));
        files.iter_mut().try_for_each(|files| files.save(self, (0, steps), None))?;
        Ok((files, 0))
    }

    fn gather(
        &self,
        accept: impl FnMut(&M::State) -> bool,
        dataflow: &mut Dataflow,
        budget: &Budget,
    ) -> Result<Tally<M, W>, RunError> {
        let gauge = &mut budget.gauge();
        let result =
            Tally::of_parts(self.parts_after(0), Hashed, Hashed.table([], &self.context, gauge)?);
        let result = match &self.wide {
            Some(wide) if const { has_floats::<W>() } => {
                result.with_wide_weights(gather(wide, accept, dataflow, budget)?, 0, gauge)?
            }
            _ => result.with_weights(gather(&self.table, accept, dataflow, budget)?, 0, gauge)?,
        };
        budget.report(1, 1);
        Ok(result)
    }
}

fn keep_own_parts<S, W>(table: &mut Parts<S, W>, dataflow: &Dataflow) {
    let parts = table.parts.len();
    for (place, part) in table.parts.iter_mut().enumerate() {
        if owner(place, parts, dataflow.processes()) != dataflow.own() {
            part.clear();
        }
    }
}

/// The entries of every process that pass `accept`.
fn gather<S, W>(
    table: &Parts<S, W>,
    mut accept: impl FnMut(&S) -> bool,
    dataflow: &mut Dataflow,
    budget: &Budget,
) -> Result<impl Iterator<Item = (S, W)>, RunError>
where
    S: Clone + Eq + Hash + Serialize + DeserializeOwned,
    W: Weight + Serialize + DeserializeOwned,
{
    let accepted = table.entries().filter(|(state, _)| accept(state));
    let own = budget
        .gauge()
        .collect(accepted.map(|(state, weight)| (state.into_owned(), weight.into_owned())))?;
    let held: u64 = dataflow.all_gather(&(own.len() as u64), budget)?.into_iter().sum();
    budget.hold(held.try_into().unwrap_or(usize::MAX), 4 * size_of::<(S, W)>())?;
    encode_checked(&own)?;
    Ok(dataflow.all_gather(&own, budget)?.into_iter().flatten())
}
