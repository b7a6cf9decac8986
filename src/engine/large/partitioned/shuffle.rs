//! The moves of a step, on their way from the parts of one stage to those of the next.

use super::column::{Column, Shape};
use super::part::{Index, Part, part_of};
use crate::budget::{Account, Gauge, GaveUp, Ledger};
use crate::engine::moves::{AnyRule, Step};
use crate::memory::prefetch;
use crate::parallel::{share, threads};
use crate::weight::Weight;
use alloc::vec::{Drain, Vec};
use core::hash::Hash;
use core::iter::Take;
use core::ops::Range;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use rayon::prelude::*;
use std::sync::{Mutex, PoisonError};

/// The states that a thread expands between two settlements of its account.
const PIECE: usize = 512;
/// The moves that are listed before any is dealt.
const LISTED_MOVES: usize = 128;
const JOBS_A_THREAD: usize = 16;

/// Some neighbouring states of a part.
pub(crate) type Piece<'p, S, W> = (&'p Part<S, W>, Range<usize>);

pub(crate) fn pieces<S, W>(parts: &[Part<S, W>]) -> Vec<Piece<'_, S, W>> {
    let cut = |part: &Part<S, W>| {
        let len = part.states.len();
        (0..len).step_by(PIECE).map(move |first| first..len.min(first + PIECE))
    };
    parts.iter().flat_map(|part| cut(part).map(move |places| (part, places))).collect()
}

/// The outboxes of several senders, each of which has one for every part of the next stage.
pub(crate) struct Shuffle<S, W> {
    senders: Vec<Vec<Part<S, W>>>,
    /// What the senders wrote, in the order of the sources.
    runs: Vec<Run>,
}

/// The moves of one job: who made them, and where they end in each of its outboxes.
struct Run {
    sender: usize,
    ends: Vec<usize>,
}

/// Every sender's outbox for one part.
pub(crate) struct Inbox<'s, S, W> {
    pub(crate) part: usize,
    outboxes: Vec<&'s mut Part<S, W>>,
    runs: &'s [Run],
}

impl<S, W> Default for Shuffle<S, W> {
    fn default() -> Self {
        Self { senders: Vec::new(), runs: Vec::new() }
    }
}

impl<S: Hash, W: Weight> Shuffle<S, W> {
    pub(crate) fn outboxes(&self) -> impl Iterator<Item = &Part<S, W>> {
        self.senders.iter().flatten()
    }

    pub(crate) fn reset(&mut self, parts: usize, shape: Shape) {
        self.senders.iter_mut().for_each(|outboxes| Part::reset_all(outboxes, parts, shape));
    }
}

fn ends<S, W>(outboxes: &[Part<S, W>]) -> Vec<usize> {
    outboxes.iter().map(|outbox| outbox.states.len()).collect()
}

impl<S, W> Shuffle<S, W>
where
    S: Clone + Eq + Hash + Send + Sync,
    W: Weight<Context: Sync> + Send + Sync,
{
    /// Deals the moves of the first pieces into `parts` outboxes, until there are none left or more
    /// than `most_moves` are held. It returns the number of pieces that it took.
    pub(crate) fn deal<M: AnyRule<W, State = S> + Sync>(
        &mut self,
        step: Step<'_, M, W>,
        pieces: &[Piece<'_, S, W>],
        (parts, shape): (usize, Shape),
        most_moves: usize,
        context: &W::Context,
        ledger: &Ledger<'_>,
    ) -> Result<usize, GaveUp> {
        let job_len = pieces.len().div_ceil(JOBS_A_THREAD * threads()).max(1);
        let jobs: Vec<_> = pieces.chunks(job_len).collect();
        let (idle, moves) = (Mutex::new(core::mem::take(&mut self.senders)), AtomicUsize::new(0));
        let senders = share(jobs.len(), |queue| {
            let outboxes = idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
            let (mut outboxes, mut done, mut held) = (outboxes.unwrap_or_default(), Vec::new(), 0);
            Part::reset_all(&mut outboxes, parts, shape);
            let (account, mut batch) = (&mut ledger.account(), Vec::new());
            for job in queue {
                for piece in jobs[job] {
                    deal_piece(step, piece, &mut batch, &mut outboxes, context, account)?;
                }
                let ends = ends(&outboxes);
                let new = ends.iter().sum::<usize>() - held;
                held += new;
                done.push((job, ends));
                // Jobs are handed out in order, so those that were are the first ones.
                if moves.fetch_add(new, Relaxed) + new > most_moves {
                    queue.close();
                }
            }
            account.gauge.free(batch);
            account.settle().map(|()| (outboxes, done))
        })?;
        let mut runs = Vec::new();
        for (sender, (outboxes, done)) in senders.into_iter().enumerate() {
            self.senders.push(outboxes);
            runs.extend(done.into_iter().map(|(job, ends)| (job, Run { sender, ends })));
        }
        runs.sort_unstable_by_key(|&(job, _)| job);
        self.runs = runs.into_iter().map(|(_, run)| run).collect();
        Ok(pieces.len().min(self.runs.len() * job_len))
    }

    /// Adds the moves that other processes made, from sources before ours and after them.
    #[cfg(feature = "timely")]
    pub(crate) fn surround(&mut self, before: Vec<Vec<Part<S, W>>>, after: Vec<Vec<Part<S, W>>>) {
        let places = (0..before.len()).chain(before.len() + self.runs.len()..);
        for (place, outboxes) in places.zip(before.into_iter().chain(after)) {
            self.runs.insert(place, Run { sender: self.senders.len(), ends: ends(&outboxes) });
            self.senders.push(outboxes);
        }
    }

    pub(crate) fn inboxes(&mut self, parts: usize) -> Vec<Inbox<'_, S, W>> {
        let mut senders: Vec<_> = self.senders.iter_mut().map(|all| all.iter_mut()).collect();
        let inbox = |part| {
            let outboxes = senders.iter_mut().filter_map(Iterator::next).collect();
            Inbox { part, outboxes, runs: &self.runs }
        };
        (0..parts).map(inbox).collect()
    }

    /// Adds each part's moves to it, which leaves the outboxes without states.
    pub(crate) fn merge(
        &mut self,
        parts: &mut [Part<S, W>],
        context: &W::Context,
        ledger: &Ledger<'_>,
    ) -> Result<(), GaveUp> {
        let inboxes = self.inboxes(parts.len());
        parts.par_iter_mut().zip(inboxes).try_for_each_init(
            <(Index, Vec<_>)>::default,
            |(index, transfers), (part, mut inbox)| {
                let mut account = ledger.account();
                let gauge = &mut account.gauge;
                // The index and the transfers are charged only while they are in use.
                let scratch = &mut gauge.clone();
                index.reset(&part.states, inbox.len(), scratch)?;
                inbox.try_for_each_run(|states, weights, places| {
                    let known = part.states.len();
                    gauge.reserve(&mut part.states, places.len())?;
                    scratch.reserve(transfers, places.len())?;
                    part.states.extend(states);
                    index.merge(&mut part.states, (known, places.start), transfers, gauge)?;
                    gauge.count(part.states.len() - known)?;
                    part.weights.add_along(part.states.len(), weights, transfers, context, gauge)
                })?;
                inbox.clear(gauge);
                account.settle()
            },
        )
    }
}

impl<S: Hash, W: Weight> Inbox<'_, S, W> {
    pub(crate) fn len(&self) -> usize {
        self.outboxes.iter().map(|outbox| outbox.states.len()).sum()
    }

    fn clear(&mut self, gauge: &mut Gauge<'_>) {
        self.outboxes.iter_mut().for_each(|outbox| outbox.weights.clear(gauge));
    }

    #[cfg(feature = "timely")]
    pub(crate) fn free(self) {
        self.outboxes.into_iter().for_each(|outbox| *outbox = Part::new(None));
    }

    /// Takes the moves in the order of their sources: some states, and the places of their weights.
    pub(crate) fn try_for_each_run<E>(
        &mut self,
        mut take: impl FnMut(Take<&mut Drain<'_, S>>, &Column<W>, Range<usize>) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.len() == 0 {
            return Ok(());
        }
        let mut outboxes: Vec<_> = (self.outboxes.iter_mut())
            .map(|Part { states, weights }| (states.drain(..), &*weights, 0))
            .collect();
        self.runs.iter().try_for_each(|run| {
            let (states, weights, taken) = &mut outboxes[run.sender];
            let places = core::mem::replace(taken, run.ends[self.part])..*taken;
            take(states.take(places.len()), weights, places)
        })
    }
}

/// The rule's branches are hard to predict. So its moves are first listed, and then dealt by a loop
/// without any, in which many writes wait for memory together.
fn deal_piece<M: AnyRule<W>, W: Weight>(
    step: Step<'_, M, W>,
    (source, places): &Piece<'_, M::State, W>,
    batch: &mut Vec<(M::State, u32, Option<W>)>,
    outboxes: &mut [Part<M::State, W>],
    context: &W::Context,
    account: &mut Account<'_, '_>,
) -> Result<(), GaveUp> {
    let gauge = &mut account.gauge;
    for place in places.clone() {
        if !source.weights.is_zero(place) {
            step.expand(
                &source.states[place],
                gauge,
                #[inline(always)]
                |next, gauge| {
                    gauge.own_state(&next.to)?;
                    let factor = next.weight.map(|factor| gauge.keep(factor)).transpose()?;
                    gauge.push(batch, (next.to, place as u32, factor))
                },
            )?;
        }
        if batch.len() >= LISTED_MOVES || place + 1 == places.end {
            for (to, from, factor) in batch.drain(..) {
                let outbox = &mut outboxes[part_of(&to, outboxes.len())];
                // No processor follows this many streams of writes by itself.
                prefetch(outbox.states.as_ptr_range().end.wrapping_byte_add(128));
                gauge.push(&mut outbox.states, to)?;
                let factor = factor
                    .as_ref()
                    .filter(|_| M::HAS_WEIGHTS)
                    .inspect(|factor| gauge.forget(*factor));
                outbox.weights.push_product(
                    (&source.weights, from as usize),
                    factor,
                    context,
                    gauge,
                )?;
            }
        }
    }
    account.settle()
}
