//! The priority queue of a search by cost.

use super::order::Ranked;
use crate::engine::watch::listed_bytes;
use crate::weight::{Private, Selective};
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::mem;

/// Gives back nodes, the best first. Equals take turns, so that endless free moves starve none.
pub(super) struct Queue<'c, W: Selective> {
    /// Nodes that are as good as any, and that go first, the latest before the others.
    ready: Vec<Entry>,
    /// For weights that have a sort key.
    buckets: RadixHeap,
    /// For any other weight.
    heap: BinaryHeap<Reverse<(Ranked<'c, W>, u32)>>,
    turns: u64,
    context: &'c W::Context,
}

impl<'c, W: Selective> Queue<'c, W> {
    pub(super) const ENTRY_BYTES: usize = listed_bytes::<(W, u64)>();

    pub(super) fn new(context: &'c W::Context) -> Self {
        let (ready, buckets, heap) = Default::default();
        Self { ready, buckets, heap, turns: 0, context }
    }

    /// Adds a node. One that `has_advanced` at no loss of priority goes before its equals, since
    /// more of its priority is cost and less is a guess.
    #[inline]
    pub(super) fn push(&mut self, priority: W, node: usize, has_advanced: bool) {
        let node = node as u32;
        match priority.sort_key(Private) {
            Some(key) if has_advanced && key <= self.buckets.floor => {
                self.ready.push(Entry { key, node });
            }
            Some(key) => self.buckets.push(Entry { key: key.max(self.buckets.floor), node }),
            None => {
                self.turns += 1;
                let ranked = Ranked { weight: priority, turn: self.turns, context: self.context };
                self.heap.push(Reverse((ranked, node)));
            }
        }
    }

    /// The sort key of the nodes whose turn it is.
    #[inline]
    pub(super) fn last_key(&self) -> u64 {
        self.buckets.floor
    }

    /// Whether some node is known, at a glance, to have a sort key of at most `limit`.
    #[inline]
    pub(super) fn has_key_within(&self, limit: u64) -> bool {
        if !self.ready.is_empty() {
            return self.buckets.floor <= limit;
        }
        let lowest = self.buckets.levels.iter().find(|level| level.occupied != 0);
        lowest.is_some_and(|level| {
            level.buckets[level.occupied.trailing_zeros() as usize][0].key <= limit
        })
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<usize> {
        if self.ready.is_empty() {
            self.buckets.take_least(&mut self.ready);
        }
        let keyed = self.ready.pop().map(|entry| entry.node);
        keyed.or_else(|| self.heap.pop().map(|Reverse((_, node))| node)).map(|node| node as usize)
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
    fn push(&mut self, entry: Entry) {
        let height = ((entry.key ^ self.floor) | 1).ilog2() / DIGIT_BITS;
        let digit = (entry.key >> (height * DIGIT_BITS)) as usize % DIGITS;
        if height as usize >= self.levels.len() {
            self.grow_to(height as usize);
        }
        let level = &mut self.levels[height as usize];
        level.occupied |= 1 << digit;
        level.buckets[digit].push(entry);
    }

    #[cold]
    fn grow_to(&mut self, height: usize) {
        let empty = || Level { occupied: 0, buckets: [const { Vec::new() }; DIGITS] };
        self.levels.resize_with(height + 1, empty);
    }

    /// Moves all the entries that have the least key into `least`, which is empty.
    fn take_least(&mut self, least: &mut Vec<Entry>) {
        while let Some(height) = self.levels.iter().position(|level| level.occupied != 0) {
            if least.capacity() > MOST_KEPT {
                *least = Vec::new();
            }
            let level = &mut self.levels[height];
            mem::swap(least, &mut level.buckets[level.occupied.trailing_zeros() as usize]);
            level.occupied &= level.occupied - 1;
            if height == 0 || least.len() == 1 {
                self.floor = least[0].key;
                return;
            }
            self.floor = least.iter().fold(u64::MAX, |floor, entry| floor.min(entry.key));
            least.drain(..).for_each(|entry| self.push(entry));
        }
    }
}
