//! The moves that one sender has for one part.

use super::chunk::{CHUNK, Chunk, Chunks};
use super::column::Shape;
use super::sources::Position;
use crate::budget::{Gauge, GaveUp};
use crate::weight::Weight;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::hash::Hash;
use core::mem;

/// A queue of moves, in runs that each come from one job.
pub(crate) struct Outbox<S, W> {
    /// The newest moves. It starts small, so that many senders need not mean many full chunks.
    pub(super) open: Chunk<S, W>,
    full: VecDeque<Chunk<S, W>>,
    /// Each run's job and its number of moves, by rising position.
    runs: Vec<(Position, usize)>,
    /// The moves that are in a run.
    ended: usize,
}

impl<S: Hash, W: Weight> Outbox<S, W> {
    pub(super) fn new(shape: Shape) -> Self {
        Self { open: Chunk::new(shape), full: VecDeque::new(), runs: Vec::new(), ended: 0 }
    }

    /// Makes room in the open chunk for at least one more move.
    #[cold]
    pub(super) fn make_room(
        &mut self,
        pool: &Chunks<S, W>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        if self.open.len() < CHUNK {
            return self.open.grow_to(self.open.len() + 1, gauge);
        }
        let empty = pool.empty_chunk(self.open.weights.shape());
        self.full.push_back(mem::replace(&mut self.open, empty));
        self.open.grow_to(CHUNK, gauge)
    }

    /// Ends the run of the job at `position`, and tells how many moves it has.
    pub(super) fn end_run(&mut self, position: Position) -> usize {
        let len = self.full.len() * CHUNK + self.open.len() - self.ended;
        self.ended += len;
        self.runs.extend((len > 0).then_some((position, len)));
        len
    }

    /// Adds a run that another process has made.
    #[cfg(feature = "timely")]
    pub(crate) fn add_run(
        &mut self,
        position: Position,
        moves: &mut Chunk<S, W>,
        pool: &Chunks<S, W>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        while moves.len() > 0 {
            self.make_room(pool, gauge)?;
            self.open.take_from(moves, 0..moves.len().min(CHUNK - self.open.len()), gauge)?;
        }
        self.end_run(position);
        Ok(())
    }

    pub(super) fn chunks(&self) -> impl Iterator<Item = &Chunk<S, W>> {
        self.full.iter().chain([&self.open])
    }
}

/// Every sender's outbox for one part.
pub(crate) struct Inbox<'s, S, W> {
    pub(super) outboxes: Vec<&'s mut Outbox<S, W>>,
    pub(super) pool: &'s Chunks<S, W>,
    pub(super) shape: Shape,
}

impl<S: Hash, W: Weight> Inbox<'_, S, W> {
    pub(crate) fn is_empty(&self) -> bool {
        self.outboxes.iter().all(|outbox| outbox.runs.is_empty())
    }

    /// Empties the outboxes in the order of the moves' sources. `take` is given a position, a chunk,
    /// and how many moves it must remove from the front of that.
    pub(crate) fn drain<E>(
        mut self,
        mut take: impl FnMut(Position, &mut Chunk<S, W>, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut runs = Vec::new();
        for (sender, outbox) in self.outboxes.iter_mut().enumerate() {
            outbox.ended = 0;
            runs.extend(outbox.runs.drain(..).map(|(position, len)| (position, sender, len)));
        }
        runs.sort_by_key(|&(position, ..)| position);
        for (position, sender, mut left) in runs {
            let Outbox { open, full, .. } = &mut *self.outboxes[sender];
            while left > 0 {
                let oldest = full.front_mut().unwrap_or(open);
                let len = left.min(oldest.len());
                take(position, oldest, len)?;
                left -= len;
                if oldest.len() == 0 {
                    self.pool.all().extend(full.pop_front());
                }
            }
        }
        // A chunk may have widened its counts, so each is given back its first shape.
        self.outboxes.into_iter().for_each(|outbox| outbox.open.reset(self.shape));
        Ok(())
    }
}
