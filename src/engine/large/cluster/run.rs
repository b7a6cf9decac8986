//! The steps of a tally on a cluster. Each process owns a range of the parts.
//!
//! The processes' moves are merged in the order of their numbers, which is that of the sources. So
//! the result is the one that a single process gives, to the last digit of a float.

use super::Cluster;
use super::generations::{Generations, common_step};
use super::links::Links;
use crate::budget::{Budget, Gauge, GaveUp, Ledger};
use crate::engine::count::Tally;
use crate::engine::large::checkpoint::digest::{encode, encode_checked};
use crate::engine::large::checkpoint::error::RunError;
use crate::engine::large::checkpoint::identity::Identity;
use crate::engine::large::partitioned::part::{Part, part_of, parts_for};
use crate::engine::large::partitioned::shuffle::{Inbox, pieces};
use crate::engine::large::partitioned::tally::{Parallel, Parts};
use crate::engine::moves::{AnyRule, Step, Widened};
use crate::engine::table::{Hashed, Table, Tables};
use crate::weight::Weight;
use crate::weight::wide::has_floats;
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::hash::Hash;
use std::sync::Arc;
use std::vec::Vec;
use std::{format, mem};

/// What the processes must agree on before the first step.
#[derive(Serialize, Deserialize)]
struct Introduction {
    run: Identity,
    steps: u64,
    /// Shows whether the processes hash states alike.
    first_start: Option<usize>,
    /// The steps in its checkpoints, if it writes any.
    saved: Option<Vec<u64>>,
}

fn owner(part: usize, parts: usize, links: &Links) -> usize {
    part * links.processes() / parts
}

fn decode<T: DeserializeOwned>(bytes: &[u8], process: usize) -> Result<T, RunError> {
    let unreadable = |error| format!("has sent what this process cannot read ({error})");
    postcard::from_bytes(bytes)
        .map_err(|error| RunError::Process { process, cause: unreadable(error) })
}

/// Gives a value to every process, and returns everyone's.
fn all_gather<T: Serialize + DeserializeOwned>(
    value: &T,
    links: &mut Links,
    budget: &Budget,
) -> Result<Vec<T>, RunError> {
    let bytes = encode(value)?;
    (0..links.processes()).for_each(|process| links.send(process, bytes.clone()));
    (0..links.processes())
        .map(|process| decode(&links.receive(process, budget)?, process))
        .collect()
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
    /// holds its share of the moves as well. [`Cluster`] shows a run on two machines. A cluster of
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
    /// the run. No process then gets a partial result. When a connection breaks, `timely` also
    /// prints a panic of its own threads, which aborts a program built with `panic = "abort"`.
    pub fn after_on(
        mut self,
        steps: u64,
        accept: impl FnMut(&M::State) -> bool,
        cluster: &Cluster,
        budget: &Budget,
    ) -> Result<Tally<M, W>, RunError> {
        let mut links = Links::open(cluster, budget)?;
        let outcome = (self.share_steps(steps, cluster, &mut links, budget))
            .and_then(|()| self.gather(accept, &mut links, budget))
            .map_err(|error| match (error, links.trouble.check()) {
                (RunError::GaveUp(GaveUp::Cancelled), Err(trouble)) => trouble,
                (error, _) => error,
            });
        links.close(outcome.as_ref().err(), cluster.patience);
        outcome
    }

    fn share_steps(
        &mut self,
        steps: u64,
        cluster: &Cluster,
        links: &mut Links,
        budget: &Budget,
    ) -> Result<(), RunError> {
        let (mut files, mut done) = self.begin(steps, cluster, links, budget)?;
        let (mut saved, mut witness, gauge) = (done, None, &mut budget.gauge());
        // The processes would have to agree on when a float first leaves its range.
        if const { has_floats::<W>() } && self.wide.is_none() {
            self.wide = Some(Parts::new(self.table.parts(), self.widened(), gauge)?);
        }
        loop {
            budget.report(done, steps);
            let is_due = files.as_ref().is_some_and(Generations::is_due);
            let news = all_gather(
                &(self.wide.as_ref().map_or(self.table.held(), Parts::held) as u64, is_due),
                links,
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
                        Step::new(&rule, self.steps),
                        &self.context,
                        parts_for(held),
                        links,
                        gauge,
                    )?;
                }
                _ => share_step(
                    &mut self.table,
                    Step::new(&*self.rule, self.steps),
                    &self.context,
                    parts_for(held),
                    links,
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
        links: &mut Links,
        budget: &Budget,
    ) -> Result<(Option<Generations>, u64), RunError> {
        let checkpoint = cluster.checkpoint.as_ref();
        let run = Identity::new(checkpoint.map_or("", |checkpoint| &checkpoint.name), self, steps)?;
        let process = (links.own as u64, links.processes() as u64);
        let mut files =
            checkpoint.map(|checkpoint| Generations::new(checkpoint, run.clone(), process));
        let saved = files.as_ref().map(|files| files.saved_steps(self, steps)).transpose()?;
        let first_start = self.live_states().next().map(|start| part_of(&*start, 1 << 30));
        let own = Introduction { run, steps, first_start, saved };
        let all = all_gather(&own, links, budget)?;
        for (process, other) in all.iter().enumerate() {
            let difference = if other.saved.is_some() != own.saved.is_some() {
                Some("only one of the two writes checkpoints".into())
            } else if other.steps != steps {
                Some(format!("it takes {} steps, and this one {steps}", other.steps))
            } else {
                let hashes = "it hashes states otherwise, as another kind of machine can";
                let hashes = (other.first_start != first_start).then(|| hashes.into());
                own.run.difference(&other.run).or(hashes)
            };
            if let Some(difference) = difference {
                return Err(RunError::Process {
                    process,
                    cause: format!("is on another run: {difference}"),
                });
            }
        }
        let saved: Vec<_> = all.into_iter().filter_map(|other| other.saved).collect();
        if let Some((files, done)) = files.as_mut().zip(common_step(&saved)?) {
            *self = files.load(self, (done, steps), budget)?;
            return Ok((Some(files.clone()), done));
        }
        keep_own_parts(&mut self.table, links);
        self.wide.iter_mut().for_each(|wide| keep_own_parts(wide, links));
        files.iter_mut().try_for_each(|files| files.save(self, (0, steps), None))?;
        Ok((files, 0))
    }

    fn gather(
        &self,
        accept: impl FnMut(&M::State) -> bool,
        links: &mut Links,
        budget: &Budget,
    ) -> Result<Tally<M, W>, RunError> {
        let gauge = &mut budget.gauge();
        let result =
            Tally::of_parts(self.parts_after(0), Hashed, Hashed.table([], &self.context, gauge)?);
        let result = match &self.wide {
            Some(wide) if const { has_floats::<W>() } => {
                result.with_wide_weights(gather(wide, accept, links, budget)?, 0, gauge)?
            }
            _ => result.with_weights(gather(&self.table, accept, links, budget)?, 0, gauge)?,
        };
        budget.report(1, 1);
        Ok(result)
    }
}

fn keep_own_parts<S: Hash, W: Weight>(table: &mut Parts<S, W>, links: &Links) {
    let parts = table.parts.len();
    for (_, part) in
        table.parts.iter_mut().enumerate().filter(|&(at, _)| owner(at, parts, links) != links.own)
    {
        *part = Part::new(part.weights.shape());
    }
}

fn share_step<M, W>(
    table: &mut Parts<M::State, W>,
    step: Step<'_, M, W>,
    context: &W::Context,
    parts: usize,
    links: &mut Links,
    gauge: &mut Gauge<'_>,
) -> Result<(), RunError>
where
    M: AnyRule<W, State: Serialize + DeserializeOwned + Send + Sync> + Sync,
    W: Weight<Context: Sync> + Serialize + DeserializeOwned + Send + Sync,
{
    let (mut next, trouble) = (Parts::new(parts, [], gauge)?, Arc::clone(&links.trouble));
    let shape = table.prepare(&mut next, parts, !M::HAS_WEIGHTS, gauge)?;
    // Outboxes that are kept would hold the room for other processes' moves as well as ours.
    let mut shuffle = mem::take(&mut table.shuffle);
    let dealing = Ledger::new(gauge, Some(&trouble.has_come));
    shuffle.deal(step, &pieces(&table.parts), (parts, shape), usize::MAX, context, &dealing)?;

    let is_ours = |part: usize| owner(part, parts, links) == links.own;
    let (ours, theirs): (Vec<_>, Vec<_>) = (0..parts).partition(|&part| is_ours(part));
    let mut inboxes = shuffle.inboxes(parts);
    inboxes.retain(|inbox| !is_ours(inbox.part));
    let messages: Vec<_> = inboxes.into_par_iter().map(encode_moves).collect::<Result<_, _>>()?;
    for (part, message) in theirs.into_iter().zip(messages) {
        links.send(owner(part, parts, links), message);
    }
    shuffle.outboxes().try_for_each(|outbox| outbox.charge(gauge))?;

    let (mut senders, own) = (Vec::new(), links.own);
    for process in (0..links.processes()).filter(|&process| process != own) {
        let mut outboxes = Vec::new();
        Part::reset_all(&mut outboxes, parts, shape);
        for &part in &ours {
            let moves: Vec<(M::State, W)> =
                decode(&links.receive(process, gauge.budget())?, process)?;
            moves
                .into_iter()
                .try_for_each(|(state, weight)| outboxes[part].push(state, weight, gauge))?;
        }
        senders.push(outboxes);
    }
    let later = senders.split_off(own);
    shuffle.surround(senders, later);
    shuffle.merge(&mut next.parts, context, &Ledger::new(gauge, Some(&trouble.has_come)))?;
    *table = next;
    Ok(())
}

/// The entries of every process that pass `accept`.
fn gather<S, W>(
    table: &Parts<S, W>,
    mut accept: impl FnMut(&S) -> bool,
    links: &mut Links,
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
    let held: u64 = all_gather(&(own.len() as u64), links, budget)?.into_iter().sum();
    budget.hold(held.try_into().unwrap_or(usize::MAX), 4 * size_of::<(S, W)>())?;
    encode_checked(&own)?;
    Ok(all_gather(&own, links, budget)?.into_iter().flatten())
}

/// The moves into one part, as a list of states and weights. Their outboxes are freed.
fn encode_moves<S, W>(mut inbox: Inbox<'_, S, W>) -> Result<Vec<u8>, RunError>
where
    S: Eq + Hash + Serialize + DeserializeOwned,
    W: Weight + Serialize + DeserializeOwned,
{
    let mut moves: Vec<(S, W)> = Vec::with_capacity(inbox.len());
    inbox.try_for_each_run(|states, weights, places| {
        moves.extend(states.zip(places.map(|place| weights.get(place).into_owned())));
        Ok::<(), RunError>(())
    })?;
    inbox.free();
    encode_checked(&moves)
}
