//! The moves of a step, on their way from the parts of one stage to those of the next.

use super::chunk::{CHUNK, Chunk, Chunks, Pool};
use super::column::Shape;
use super::dealer::Dealer;
use super::merger::Merger;
use super::outbox::{Inbox, Outbox};
use super::part::Part;
use super::sources::{Job, Position, Sources};
use crate::budget::{Gauge, GaveUp, Ledger};
use crate::engine::moves::{AnyRule, Step};
use crate::parallel::share;
use crate::weight::Weight;
use alloc::vec::Vec;
use core::hash::Hash;
use core::mem;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// An outbox for each part of the next stage.
type Outboxes<S, W> = Vec<Outbox<S, W>>;

pub(crate) struct Shuffle<S, W> {
    parts: usize,
    shape: Shape,
    /// Those of each thread that has dealt.
    senders: Vec<Outboxes<S, W>>,
    /// Those of each other process.
    received: Vec<Outboxes<S, W>>,
    mergers: Pool<Merger<S, W>>,
    pool: Chunks<S, W>,
}

/// What a call of [`Shuffle::deal`] has done.
pub(crate) struct Dealt {
    pub(crate) jobs: usize,
    #[cfg_attr(
        not(feature = "timely"),
        expect(dead_code, reason = "only a cluster deals twice in a round")
    )]
    pub(crate) moves: usize,
}

impl<S, W> Default for Shuffle<S, W> {
    fn default() -> Self {
        let (mergers, pool) = Default::default();
        Self { parts: 0, shape: None, senders: Vec::new(), received: Vec::new(), mergers, pool }
    }
}

impl<S: Eq + Hash, W: Weight> Shuffle<S, W> {
    /// Gets ready for a step into so many parts.
    pub(crate) fn reset(&mut self, parts: usize, shape: Shape) {
        // Chunks of another shape would each grow, and leave holes in the heap that none fits.
        if shape != self.shape {
            *self = Self { parts, shape, ..Self::default() };
            return;
        }
        self.parts = parts;
        for outboxes in self.senders.iter_mut().chain(&mut self.received) {
            outboxes.resize_with(parts, || Outbox::new(shape));
        }
    }

    /// Keeps the chunks of a past stage for their room.
    pub(crate) fn recycle(&mut self, chunks: impl Iterator<Item = Chunk<S, W>>) {
        let mut pool = self.pool.all();
        for mut chunk in chunks {
            chunk.reset(self.shape);
            pool.push(chunk);
        }
    }

    #[cfg(feature = "timely")]
    pub(crate) fn parts(&self) -> usize {
        self.parts
    }

    pub(crate) fn charge(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        let (outboxes, pool) =
            (self.senders.iter().chain(&self.received).flatten(), self.pool.all());
        outboxes
            .flat_map(Outbox::chunks)
            .chain(&*pool)
            .try_for_each(|chunk| chunk.charge(gauge))?;
        self.mergers.all().iter().try_for_each(|merger| merger.charge(gauge))
    }

    /// The moves that fit in the pool and in half of what the budget has left.
    pub(crate) fn room(&self, sources: &Sources<'_, S, W>, ledger: &Ledger<'_>) -> usize {
        let (room, _) = ledger.update(|total| total.room_for(1, 2 * sources.bytes_each()));
        room.saturating_add(self.pool.all().len() * CHUNK / 2)
    }

    fn new_outboxes(&self) -> Outboxes<S, W> {
        (0..self.parts).map(|_| Outbox::new(self.shape)).collect()
    }

    pub(crate) fn inboxes(&mut self) -> Vec<Inbox<'_, S, W>> {
        let senders = self.senders.iter_mut().chain(&mut self.received);
        let mut senders: Vec<_> = senders.map(|outboxes| outboxes.iter_mut()).collect();
        let inbox = |_| {
            let outboxes = senders.iter_mut().filter_map(Iterator::next).collect();
            Inbox { outboxes, pool: &self.pool, shape: self.shape }
        };
        (0..self.parts).map(inbox).collect()
    }

    /// The outboxes for the moves of each of so many processes, and the pool for their chunks.
    #[cfg(feature = "timely")]
    pub(crate) fn received(&mut self, processes: usize) -> (&mut [Outboxes<S, W>], &Chunks<S, W>) {
        while self.received.len() < processes {
            self.received.push(self.new_outboxes());
        }
        (&mut self.received, &self.pool)
    }
}

impl<S, W> Shuffle<S, W>
where
    S: Clone + Eq + Hash + Send + Sync,
    W: Weight<Context: Sync> + Send + Sync,
{
    /// Deals the moves of the first jobs, until none is left or it has made more than `most_moves`.
    pub(crate) fn deal<M: AnyRule<W, State = S> + Sync>(
        &mut self,
        step: Step<'_, M, W>,
        jobs: &[&Job<'_, S, W>],
        most_moves: usize,
        context: &W::Context,
        ledger: &Ledger<'_>,
    ) -> Result<Dealt, GaveUp> {
        let (idle, done, moves) = (Pool::default(), AtomicUsize::new(0), AtomicUsize::new(0));
        idle.all().append(&mut self.senders);
        self.senders = share(jobs.len(), |queue| {
            let mut outboxes = idle.all().pop().unwrap_or_else(|| self.new_outboxes());
            let (mut dealer, mut account) =
                (Dealer::new(step, context, &self.pool), ledger.account());
            for job in queue.map(|job| jobs[job]) {
                for (place, &(_, chunk)) in job.iter().enumerate() {
                    let coming = job.get(place + 1).map_or(chunk, |&(_, coming)| coming);
                    dealer.deal_chunk(chunk, coming, &mut outboxes, &mut account.gauge)?;
                    account.settle()?;
                }
                let new: usize = outboxes.iter_mut().map(|outbox| outbox.end_run(job[0].0)).sum();
                done.fetch_add(1, Relaxed);
                // Jobs are handed out in order, so those that were are the first ones.
                if moves.fetch_add(new, Relaxed) + new > most_moves {
                    queue.close();
                }
            }
            dealer.free(&mut account.gauge);
            account.settle().map(|()| outboxes)
        })?;
        self.senders.append(&mut idle.all());
        Ok(Dealt { jobs: done.into_inner(), moves: moves.into_inner() })
    }

    /// Adds to each part its moves from the jobs before `end`, and drops the others.
    pub(crate) fn merge(
        &mut self,
        parts: &mut [Part<S, W>],
        end: Position,
        context: &W::Context,
        ledger: &Ledger<'_>,
    ) -> Result<(), GaveUp> {
        let (idle, work) = (mem::take(&mut self.mergers), Pool::default());
        let inboxes = self.inboxes();
        work.all().extend(parts.iter_mut().zip(inboxes).filter(|(_, inbox)| !inbox.is_empty()));
        let len = work.all().len();
        let mergers = share(len, |queue| {
            let mut merger = idle.all().pop().unwrap_or_else(Merger::new);
            let mut account = ledger.account();
            for (part, inbox) in queue.map_while(|_| work.all().pop()) {
                let (gauge, pool, shape) = (&mut account.gauge, inbox.pool, inbox.shape);
                merger.begin(part, shape, pool, gauge)?;
                inbox.drain(|position, chunk, len| {
                    if position < end {
                        return merger.take(chunk, len, context, gauge);
                    }
                    chunk.remove(0..len, gauge);
                    Ok(())
                })?;
                merger.finish(part, pool, context, gauge)?;
                account.settle()?;
            }
            Ok(merger)
        })?;
        drop(work);
        idle.all().extend(mergers);
        self.mergers = idle;
        Ok(())
    }
}
