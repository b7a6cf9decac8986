//! One step of a tally on a cluster. Each process owns a range of the parts.
//!
//! A step has as many rounds as the budgets need. In each, every process deals some moves and sends
//! those for other parts to their owners. All then merge the moves up to the first job that any has
//! left, in the order of their sources. So the result is that of one process, to the last digit.

use super::batch::Batch;
use super::dataflow::Dataflow;
use crate::budget::{Gauge, Ledger};
use crate::engine::large::checkpoint::error::RunError;
use crate::engine::large::partitioned::chunk::Chunk;
use crate::engine::large::partitioned::shuffle::Shuffle;
use crate::engine::large::partitioned::sources::{Position, Sources};
use crate::engine::large::partitioned::tally::Parts;
use crate::engine::moves::{AnyRule, Step};
use crate::engine::table::Table;
use crate::parallel::threads;
use crate::weight::Weight;
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::hash::Hash;
use std::vec::Vec;

/// The jobs that each thread deals before their moves are sent.
const JOBS_A_SENDING: usize = 2;

pub(super) fn owner(part: usize, parts: usize, processes: usize) -> usize {
    part * processes / parts
}

/// Replaces this process's share of a stage by its share of the next, which has so many parts.
pub(super) fn share_step<M, W>(
    now: &mut Parts<M::State, W>,
    (step, context): (Step<'_, M, W>, &W::Context),
    parts: usize,
    dataflow: &mut Dataflow,
    gauge: &mut Gauge<'_>,
) -> Result<(), RunError>
where
    M: AnyRule<W, State: Serialize + DeserializeOwned + Send + Sync> + Sync,
    W: Weight<Context: Sync> + Serialize + DeserializeOwned + Send + Sync,
{
    let mut next = Parts { parts: Vec::new(), shuffle: core::mem::take(&mut now.shuffle) };
    let mut shuffle = now.prepare(&mut next, parts, !M::HAS_WEIGHTS, gauge)?;
    let (health, budget, processes) = (dataflow.health(), gauge.budget(), dataflow.processes());
    let (ledger, sources) =
        (Ledger::new(gauge, Some(&health.has_any_ended)), Sources::new(&now.parts));
    let (jobs, mut end) = (sources.jobs(), 0);
    while end < Position::MAX {
        // Every process's moves may go to the one that has the least room.
        let rooms = dataflow.all_gather(&(shuffle.room(&sources, &ledger) as u64), budget)?;
        let room = rooms.into_iter().min().unwrap_or(0) / processes as u64;
        let most = room.min(sources.moves_a_round(next.held()) as u64) as usize;
        let (mut left, mut moves) = (&jobs[jobs.partition_point(|job| job[0].0 < end)..], 0);
        while !left.is_empty() && moves <= most {
            let some = &left[..left.len().min(JOBS_A_SENDING * threads())];
            let dealt = shuffle.deal(step, some, most - moves, context, &ledger)?;
            (left, moves) = (&left[dealt.jobs..], moves + dealt.moves);
            send_away(&mut shuffle, dataflow, &ledger)?;
            take_in(dataflow.received(), &mut shuffle, processes, &ledger)?;
        }
        let own_end = left.first().map_or(Position::MAX, |job| job[0].0);
        let take = |batches| take_in(batches, &mut shuffle, processes, &ledger);
        end = dataflow.end_round(&own_end, budget, take)?.into_iter().min().unwrap_or(own_end);
        shuffle.merge(&mut next.parts, end, context, &ledger)?;
    }
    shuffle.recycle(now.parts.drain(..).flatten());
    *now = Parts { parts: next.parts, shuffle };
    Ok(())
}

/// Sends the moves into other processes' parts, and empties their outboxes.
fn send_away<S, W>(
    shuffle: &mut Shuffle<S, W>,
    dataflow: &mut Dataflow,
    ledger: &Ledger<'_>,
) -> Result<(), RunError>
where
    S: Eq + Hash + Serialize + DeserializeOwned + Send,
    W: Weight + Serialize + Send,
{
    let (parts, own, processes) = (shuffle.parts(), dataflow.own(), dataflow.processes());
    let inboxes = shuffle.inboxes().into_iter().enumerate();
    let theirs =
        inboxes.filter(|(part, inbox)| owner(*part, parts, processes) != own && !inbox.is_empty());
    let batches = on_threads(theirs.collect(), ledger, |(part, inbox), gauge| {
        let mut batches = Vec::new();
        inbox.drain(|position, chunk, len| {
            batches.push((owner(part, parts, processes), Batch::new(part, position, chunk, len)?));
            chunk.remove(0..len, gauge);
            Ok::<(), RunError>(())
        })?;
        Ok(batches)
    })?;
    dataflow.send(batches.into_iter().flatten());
    Ok(())
}

/// Adds batches to the outboxes of their senders. Those of one sender come in their order.
fn take_in<S, W>(
    batches: Vec<(usize, Batch)>,
    shuffle: &mut Shuffle<S, W>,
    processes: usize,
    ledger: &Ledger<'_>,
) -> Result<(), RunError>
where
    S: Eq + Hash + DeserializeOwned + Send,
    W: Weight + DeserializeOwned + Send,
{
    let parts = shuffle.parts();
    let mut by_outbox = BTreeMap::<_, Vec<_>>::new();
    batches
        .into_iter()
        .for_each(|(sender, batch)| by_outbox.entry((sender, batch.part)).or_default().push(batch));
    let (senders, pool) = shuffle.received(processes);
    let mut work = Vec::new();
    for (sender, outboxes) in senders.iter_mut().enumerate() {
        for (part, outbox) in outboxes.iter_mut().enumerate() {
            work.extend(by_outbox.remove(&(sender, part)).map(|batches| (sender, outbox, batches)));
        }
    }
    on_threads(work, ledger, |(sender, outbox, batches), gauge| {
        batches.into_iter().try_for_each(|batch| {
            let mut moves: Chunk<S, W> = batch.moves(sender, parts, gauge)?;
            Ok(outbox.add_run(batch.position, &mut moves, pool, gauge)?)
        })
    })
    .map(drop)
}

fn on_threads<T: Send, R: Send>(
    items: Vec<T>,
    ledger: &Ledger<'_>,
    work: impl Fn(T, &mut Gauge<'_>) -> Result<R, RunError> + Sync,
) -> Result<Vec<R>, RunError> {
    let items_a_thread = (items.len() / threads()).max(1);
    let items = items.into_par_iter().with_min_len(items_a_thread);
    items
        .map_init(
            || ledger.account(),
            |account, item| {
                let result = work(item, &mut account.gauge)?;
                Ok(account.settle().map(|()| result)?)
            },
        )
        .collect()
}
