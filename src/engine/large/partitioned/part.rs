//! One part of a stage, and which part a state belongs to.

use super::column::{Column, Shape};
use crate::budget::{Gauge, GaveUp, owned_bytes};
use crate::engine::table::{Transfer, hash};
use crate::weight::Weight;
use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

/// The most parts that a step writes to at once. Each takes a line of the cache and a page's entry.
pub(crate) const MOST_PARTS: usize = 1 << 10;
/// The moves into this many states, their table and their sums fit in the second-level cache.
const STATES_A_PART: usize = 1 << 14;

pub(crate) fn parts_for(states: u64) -> usize {
    (states / STATES_A_PART as u64).next_power_of_two().min(MOST_PARTS as u64) as usize
}

/// Which of a power of two of parts a state belongs to. Doubling the parts splits each in two.
#[inline]
pub(crate) fn part_of(state: &impl Hash, parts: usize) -> usize {
    let mut hasher = PortableHasher(0);
    state.hash(&mut hasher);
    (((hasher.finish() >> 32) * parts as u64) >> 32) as usize
}

/// The parts decide the order in which floats are added, and which process has a state. So this
/// hash is our own, and is the same in every version and on every machine that `Hash` is.
struct PortableHasher(u64);

macro_rules! write_as_words {
    ($($method:ident $integer:ty),*) => {$(
        #[inline]
        fn $method(&mut self, value: $integer) {
            self.write_u64(value as u64);
        }
    )*};
}

impl Hasher for PortableHasher {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = (self.0 ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.0 = product ^ product >> 32;
    }

    write_as_words!(write_u8 u8, write_u16 u16, write_u32 u32, write_usize usize, write_isize isize);

    #[inline]
    fn write_u128(&mut self, value: u128) {
        self.write_u64(value as u64);
        self.write_u64((value >> 64) as u64);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        self.write_u64(rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0.wrapping_mul(0xD6E8_FEB8_6659_FD93)
    }
}

/// States and their weights. In a stage each state comes once, and in an outbox once for each move.
#[derive(Clone)]
pub(crate) struct Part<S, W> {
    pub(crate) states: Vec<S>,
    pub(crate) weights: Column<W>,
}

impl<S: Hash, W: Weight> Part<S, W> {
    pub(crate) fn new(shape: Shape) -> Self {
        Self { states: Vec::new(), weights: Column::new(shape) }
    }

    /// Makes `parts` this many empty parts, and keeps their room if their number stays.
    pub(crate) fn reset_all(parts: &mut Vec<Self>, len: usize, shape: Shape) {
        if parts.len() != len {
            parts.clear();
            parts.resize_with(len, || Self::new(shape));
        }
        for part in parts {
            part.states.clear();
            part.weights.reset(shape);
        }
    }

    pub(crate) fn push(
        &mut self,
        state: S,
        weight: W,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        gauge.own_state(&state)?;
        gauge.push(&mut self.states, state)?;
        self.weights.push(weight, gauge)
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (&S, Cow<'_, W>)> {
        self.states.iter().enumerate().map(|(place, state)| (state, self.weights.get(place)))
    }

    pub(crate) fn charge(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        gauge.hold(&self.states)?;
        gauge.hold_owned(self.states.iter().map(owned_bytes).sum())?;
        self.weights.charge(gauge)
    }
}

/// Finds the places of states in one part's list. It is made anew for each merge, in the cache.
#[derive(Default)]
pub(super) struct Index(Vec<u32>);

const VACANT: u32 = u32::MAX;

impl Index {
    /// Indexes `states`, with room for `more`.
    pub(super) fn reset<S: Eq + Hash>(
        &mut self,
        states: &[S],
        more: usize,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        self.0.clear();
        gauge.resize(&mut self.0, (3 * (states.len() + more)).next_power_of_two(), VACANT)?;
        for (place, state) in states.iter().enumerate() {
            let slot = probe(&self.0, states, state, hash(state) as usize & (self.0.len() - 1));
            self.0[slot] = place as u32;
        }
        Ok(())
    }

    /// Merges the states from the place `known` on into those before it, and lists where the weight of
    /// each must go. Those weights are at the places from `first` on.
    ///
    /// No processor can predict whether a state is new. So each is put after the known ones, is
    /// compared with itself if its slot is vacant, and is counted if it was, all without a branch.
    #[inline(never)]
    pub(super) fn merge<S: Eq + Hash>(
        &mut self,
        states: &mut Vec<S>,
        (mut known, first): (usize, usize),
        transfers: &mut Vec<Transfer>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let (slots, list) = (self.0.as_mut_slice(), states.as_mut_slice());
        gauge.resize(transfers, list.len() - known, Transfer { from: 0, to: 0 })?;
        for ((next, from), transfer) in (known..).zip(first..).zip(transfers) {
            let mut slot = hash(&list[next]) as usize & (slots.len() - 1);
            list.swap(known, next);
            let mut place = slots[slot].min(known as u32);
            if list[place as usize] != list[known] {
                slot = probe(slots, list, &list[known], slot);
                place = slots[slot].min(known as u32);
            }
            slots[slot] = place;
            *transfer = Transfer { from: from as u32, to: place };
            known += usize::from(place as usize == known);
        }
        states.drain(known..).for_each(|repeated| gauge.disown(owned_bytes(&repeated)));
        Ok(())
    }
}

/// The first slot from `slot` on that is vacant or has `state`.
#[inline(never)]
fn probe<S: Eq>(slots: &[u32], states: &[S], state: &S, mut slot: usize) -> usize {
    while states.get(slots[slot] as usize).is_some_and(|known| known != state) {
        slot = (slot + 1) & (slots.len() - 1);
    }
    slot
}
