//! One step of a beam, on one thread or on many.
//!
//! The parents are taken in blocks. Within a block, threads expand parts of it, and then each
//! merges the successors of its own keys, in the order in which one thread would have met them.
//! The best solution and the cutoff change only between blocks, whose sizes depend on nothing but
//! the problem. So neither the number of threads nor a hash can change the result.

use super::layer::{LINK_BYTES, Layer};
use super::model::{Model, SumOf};
use super::outbox::{Findings, Outbox};
use super::revisits::Revisits;
use super::shard::{Candidate, Filter, Node, Rank, Shard};
use super::sum::better;
use crate::budget::{Gauge, GaveUp, uncharged};
use crate::parallel;
use alloc::collections::binary_heap::{BinaryHeap, PeekMut};
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::mem::needs_drop;
use core::ops::Range;

/// A block has about this many successors, unless the beam is narrow.
const BLOCK_SUCCESSORS: usize = 1 << 14;
/// With fewer parents in a block, threads would spend longer waking than working.
const FEWEST_PARENTS_FOR_THREADS: usize = 256;
const MOST_SHARDS: usize = 32;
const OUTBOXES_FOR_A_SHARD: usize = 4;
/// One thread merges after this many parents, while their successors are still in the cache.
const PARENTS_IN_CACHE: usize = 32;

pub(super) struct Beam<'a, P: Model> {
    model: &'a P,
    shards: Vec<Shard<P>>,
    outboxes: Vec<Outbox<P>>,
    width: usize,
    /// The successors of a parent in the last block, rounded up.
    branching: usize,
}

impl<'a, P: Model> Beam<'a, P> {
    /// What a step holds for each unit of width: its nodes, and then the next layer.
    pub(super) const STATES_FOR_A_PLACE: usize = 3;
    pub(super) const BYTES_FOR_A_PLACE: usize = 2 * Shard::<P>::NODE_BYTES
        + Outbox::<P>::CANDIDATE_BYTES / 2
        + Layer::<P>::STATE_BYTES
        + LINK_BYTES;

    pub(super) fn new(model: &'a P) -> Self {
        Self { model, shards: Vec::new(), outboxes: Vec::new(), width: 0, branching: usize::MAX }
    }

    /// Finds the best `width` successors of `parents`, which wait here for [`Self::close`].
    ///
    /// `findings` gains those of each whole block, even if the step fails. `gauge` has been
    /// charged for all that is held elsewhere.
    pub(super) fn grow(
        &mut self,
        parents: &Layer<P>,
        width: usize,
        (revisits, solution): (&Revisits<P>, Option<SumOf<P>>),
        findings: &mut Findings<P>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        self.prepare(parents.len(), width);
        let to_beat = solution.filter(|_| self.model.has_bound());
        let mut filter = Filter { model: self.model, revisits, to_beat, cutoff: None };
        let mut done = 0;
        while done < parents.len() {
            let block = done..parents.len().min(done + self.block_len());
            done = block.end;
            gauge.budget().spend(block.len() as u64)?;
            let found = self.take_block(parents, block.clone(), &filter, gauge)?;

            findings.add(&found);
            let nodes = self.len();
            let listed =
                nodes * Shard::<P>::NODE_BYTES + found.successors * Outbox::<P>::CANDIDATE_BYTES;
            let owned = found.owned + findings.owned / findings.successors.max(1) * nodes;
            gauge.charge(nodes, listed)?;
            if needs_drop::<P::State>() {
                gauge.own(owned)?;
                gauge.disown(owned);
            }
            gauge.release(nodes, listed);
            self.branching = found.successors.div_ceil(block.len()).max(1);
            if self.model.has_bound() {
                filter.to_beat = better(filter.to_beat, found.goal.map(|(cost, _)| cost));
            }

            // A cut takes a pass over the nodes, so it waits until there are many to drop.
            let is_last = done == parents.len();
            if is_last || nodes > width.saturating_add(width / 2) {
                let settle = |shard: &mut Shard<P>| shard.settle(&filter, gauge.clone());
                let settled = parallel::map(self.shards.iter_mut(), settle);
                settled.into_iter().collect::<Result<(), GaveUp>>()?;
                filter.cutoff = self.cut(width)?.into_iter().chain(filter.cutoff).min();
                if !is_last {
                    parallel::map(self.shards.iter_mut(), |shard| shard.relink(filter.model));
                }
            }
        }
        Ok(())
    }

    /// How many rivals the successors have met since the last call.
    pub(super) fn take_comparisons(&mut self) -> u64 {
        self.shards.iter_mut().map(|shard| core::mem::take(&mut shard.comparisons)).sum()
    }

    /// The best estimate among the successors for which there was no room.
    pub(super) fn dropped(&self) -> Option<SumOf<P>> {
        self.shards.iter().filter_map(|shard| shard.dropped).min()
    }

    /// Replaces the states of `layer` with their successors, in the order of arrival.
    pub(super) fn close(&mut self, layer: &mut Layer<P>) -> Result<(), GaveUp> {
        layer.begin_next(self.len())?;
        if let [shard] = self.shards.as_mut_slice() {
            shard.drain().for_each(|n| layer.push(n.state, n.cost, n.estimate, n.link));
            return Ok(());
        }
        let mut lists = Vec::from_iter(self.shards.iter_mut().map(Shard::drain));
        let first_of = |list: &[Node<P>], shard: usize| {
            list.first().map(|node| Reverse((node.arrival, shard)))
        };
        let firsts = lists.iter().zip(0..).filter_map(|(list, i)| first_of(list.as_slice(), i));
        let mut firsts = BinaryHeap::from_iter(firsts);
        while let Some(mut first) = firsts.peek_mut() {
            let Reverse((_, shard)) = *first;
            if let Some(node) = lists[shard].next() {
                layer.push(node.state, node.cost, node.estimate, node.link);
            }
            match first_of(lists[shard].as_slice(), shard) {
                Some(next) => *first = next,
                None => _ = PeekMut::pop(first),
            }
        }
        Ok(())
    }

    fn len(&self) -> usize {
        self.shards.iter().map(Shard::len).sum()
    }

    fn block_len(&self) -> usize {
        ((self.width / 4).min(BLOCK_SUCCESSORS) / self.branching).max(1)
    }

    fn prepare(&mut self, parents: usize, width: usize) {
        // The lists of a wider beam would hold memory that is no longer accounted for.
        let has_narrowed = width < self.width;
        self.width = width;
        let is_large = parents.min(self.block_len()) >= FEWEST_PARENTS_FOR_THREADS;
        let shards = if is_large { parallel::threads().min(MOST_SHARDS) } else { 1 };
        if shards != self.shards.len() || has_narrowed {
            let outboxes = if shards == 1 { 1 } else { shards * OUTBOXES_FOR_A_SHARD };
            self.shards = (0..shards).map(|_| Shard::new()).collect();
            self.outboxes = (0..outboxes).map(|_| Outbox::new(shards)).collect();
        }
    }

    fn take_block(
        &mut self,
        parents: &Layer<P>,
        block: Range<usize>,
        filter: &Filter<'_, P>,
        gauge: &Gauge<'_>,
    ) -> Result<Findings<P>, GaveUp> {
        let (model, mut found) = (self.model, Findings::NONE);
        let parts =
            |len: usize| block.clone().step_by(len).map(move |at| at..block.end.min(at + len));
        if let ([shard], [outbox]) = (self.shards.as_mut_slice(), self.outboxes.as_mut_slice()) {
            for part in parts(PARENTS_IN_CACHE) {
                found.add(&outbox.fill(model, parents, part, gauge.clone())?);
                merge(shard, &mut outbox.lists, filter, gauge.clone())?;
            }
            return Ok(found);
        }
        let parts = parts(block.len().div_ceil(self.outboxes.len()));
        let fill =
            |(outbox, part): (&mut Outbox<P>, _)| outbox.fill(model, parents, part, gauge.clone());
        for part in parallel::map(self.outboxes.iter_mut().zip(parts), fill) {
            found.add(&part?);
        }
        let mut inboxes = Vec::from_iter(self.shards.iter().map(|_| Vec::new()));
        for outbox in &mut self.outboxes {
            inboxes.iter_mut().zip(&mut outbox.lists).for_each(|(inbox, list)| inbox.push(list));
        }
        let merged = parallel::map(self.shards.iter_mut().zip(inboxes), |(shard, inbox)| {
            merge(shard, inbox, filter, gauge.clone())
        });
        merged.into_iter().collect::<Result<(), GaveUp>>().map(|()| found)
    }

    /// Keeps the best `width` nodes, and returns the best rank of the others.
    pub(super) fn cut(&mut self, width: usize) -> Result<Option<Rank<P>>, GaveUp> {
        if self.len() <= width {
            return Ok(None);
        }
        let mut ranks = uncharged().with_capacity(self.len())?;
        self.shards.iter().for_each(|shard| ranks.extend(shard.ranks()));
        let cutoff = *ranks.select_nth_unstable(width).1;
        parallel::map(self.shards.iter_mut(), |shard| shard.cut(cutoff));
        Ok(Some(cutoff))
    }
}

fn merge<'l, P: Model + 'l>(
    shard: &mut Shard<P>,
    lists: impl IntoIterator<Item = &'l mut Vec<Candidate<P>>>,
    filter: &Filter<'_, P>,
    mut gauge: Gauge<'_>,
) -> Result<(), GaveUp> {
    for list in lists {
        for candidate in list.drain(..) {
            shard.offer(candidate, filter)?;
            gauge.tick()?;
        }
    }
    Ok(())
}
