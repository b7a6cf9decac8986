//! The priority queue of a search by cost.

use super::order::Priority;
use crate::budget::{Gauge, GaveUp};
use crate::weight::Selective;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::mem;

/// Gives back nodes, the best first. Equals take turns, so that endless free moves starve none.
///
/// Under an inconsistent heuristic, a priority can be better than one that was already taken. Such
/// nodes go first, in the order of their costs, so that none is expanded twice before the queue moves
/// on (Martelli's algorithm B). In the order of their priorities it could be exponentially often.
pub(super) struct Queue<'c, W: Selective> {
    /// Nodes that are as good as any, and that go first, the latest before the others.
    ready: Vec<Entry>,
    /// For weights that have a sort key.
    buckets: RadixHeap,
    /// For any other weight, with the last priority that was taken from it.
    heap: Heap<'c, W>,
    last: Option<W>,
    overdue: Heap<'c, W>,
    turns: u64,
    context: &'c W::Context,
}

type Heap<'c, W> = BinaryHeap<Reverse<(Priority<'c, W>, u32)>>;

impl<'c, W: Selective> Queue<'c, W> {
    pub(super) fn new(context: &'c W::Context) -> Self {
        let (ready, buckets, heap, overdue) = Default::default();
        Self { ready, buckets, heap, last: None, overdue, turns: 0, context }
    }

    /// Empties the queue, and charges for the room that it keeps.
    pub(super) fn clear(&mut self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        let mut levels = mem::take(&mut self.buckets.levels);
        for level in &mut levels {
            level.occupied = 0;
            for bucket in &mut level.buckets {
                bucket.clear();
                gauge.hold(bucket)?;
            }
        }
        *self = Self { buckets: RadixHeap { floor: 0, levels }, ..Self::new(self.context) };
        Ok(())
    }

    /// Adds a node. One that `has_advanced` at no loss of priority goes before its equals, since
    /// more of its priority is cost and less is a guess.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        (priority, cost): (W, W),
        node: usize,
        has_advanced: bool,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let (node, floor) = (node as u32, self.buckets.floor);
        match priority.sort_key() {
            Some(key) if key > floor || key == floor && !has_advanced => {
                self.buckets.push(Entry { key, node }, gauge)
            }
            Some(key) if key == floor || self.is_within_rounding(key) => {
                gauge.push(&mut self.ready, Entry { key, node })
            }
            Some(_) => self.push_to_heap(true, cost, node, gauge),
            None if self
                .last
                .as_ref()
                .is_some_and(|last| priority.is_better(last, self.context)) =>
            {
                self.push_to_heap(true, cost, node, gauge)
            }
            None => self.push_to_heap(false, priority, node, gauge),
        }
    }

    /// A consistent heuristic in floats can fall short of the floor by a few last digits.
    #[inline]
    fn is_within_rounding(&self, key: u64) -> bool {
        (self.buckets.floor - key) as f64 <= 4.0 * W::EPSILON / f64::EPSILON
    }

    #[inline(never)]
    fn push_to_heap(
        &mut self,
        is_overdue: bool,
        weight: W,
        node: u32,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let heap = if is_overdue { &mut self.overdue } else { &mut self.heap };
        if heap.len() == heap.capacity() {
            let mut list = mem::take(heap).into_vec();
            gauge.reserve(&mut list, 1)?;
            *heap = list.into();
        }
        self.turns += 1;
        heap.push(Reverse((Priority { weight, turn: self.turns, context: self.context }, node)));
        Ok(())
    }

    /// The sort key of the nodes whose turn it is.
    #[inline]
    pub(super) fn last_key(&self) -> u64 {
        self.buckets.floor
    }

    /// Whether some node is known, at a glance, to have a sort key of at most `limit`.
    #[inline]
    pub(super) fn has_key_within(&self, limit: u64) -> bool {
        if !self.overdue.is_empty() {
            return false;
        }
        if !self.ready.is_empty() {
            return self.buckets.floor <= limit;
        }
        let lowest = self.buckets.levels.iter().find(|level| level.occupied != 0);
        lowest.is_some_and(|level| {
            level.buckets[level.occupied.trailing_zeros() as usize][0].key <= limit
        })
    }

    #[inline]
    pub(super) fn pop(&mut self, gauge: &mut Gauge<'_>) -> Result<Option<usize>, GaveUp> {
        if !self.overdue.is_empty() {
            return Ok(self.overdue.pop().map(|Reverse((_, node))| node as usize));
        }
        if self.ready.is_empty() {
            self.buckets.take_least(&mut self.ready, gauge)?;
        }
        if let Some(entry) = self.ready.pop() {
            return Ok(Some(entry.node as usize));
        }
        let Some(Reverse((priority, node))) = self.heap.pop() else { return Ok(None) };
        self.last = Some(priority.weight);
        Ok(Some(node as usize))
    }
}

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    node: u32,
}

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
/// A bucket that has been emptied keeps its room only up to this many entries.
const MOST_KEPT: usize = 1 << 10;

/// A queue for keys that never fall below the last one taken (Ahuja, Mehlhorn, Orlin and Tarjan).
///
/// An entry lies at the level of the highest digit in which its key differs from `floor`, in the
/// bucket of that digit. Small costs nearly always land on level 0, which is Dial's bucket queue.
#[derive(Default)]
struct RadixHeap {
    floor: u64,
    levels: Vec<Level>,
}

struct Level {
    /// A bit for each bucket that has entries.
    occupied: u64,
    buckets: [Vec<Entry>; DIGITS],
}

impl RadixHeap {
    #[inline]
    fn push(&mut self, entry: Entry, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        let height = ((entry.key ^ self.floor) | 1).ilog2() / DIGIT_BITS;
        let digit = (entry.key >> (height * DIGIT_BITS)) as usize % DIGITS;
        if height as usize >= self.levels.len() {
            self.grow_to(height as usize);
        }
        let level = &mut self.levels[height as usize];
        level.occupied |= 1 << digit;
        gauge.push(&mut level.buckets[digit], entry)
    }

    #[cold]
    fn grow_to(&mut self, height: usize) {
        let empty = || Level { occupied: 0, buckets: [const { Vec::new() }; DIGITS] };
        self.levels.resize_with(height + 1, empty);
    }

    /// Moves all the entries that have the least key into `least`, which is empty.
    fn take_least(&mut self, least: &mut Vec<Entry>, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        while let Some(height) = self.levels.iter().position(|level| level.occupied != 0) {
            if least.capacity() > MOST_KEPT {
                gauge.free(mem::take(least));
            }
            let level = &mut self.levels[height];
            mem::swap(least, &mut level.buckets[level.occupied.trailing_zeros() as usize]);
            level.occupied &= level.occupied - 1;
            if height == 0 || least.len() == 1 {
                self.floor = least[0].key;
                break;
            }
            self.floor = least.iter().fold(u64::MAX, |floor, entry| floor.min(entry.key));
            least.drain(..).try_for_each(|entry| self.push(entry, gauge))?;
        }
        Ok(())
    }
}
