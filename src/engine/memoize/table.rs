//! What a memo knows of each key.

use crate::engine::state_map::StateMap;
use alloc::vec::Vec;

#[derive(Clone)]
pub(super) enum Slot<V> {
    /// The key has been asked for, but no work on it is under way.
    Unknown,
    /// The key waits for the values of others.
    Open,
    Known(V),
}

impl<V> Slot<V> {
    #[inline]
    pub(super) fn value(&self) -> Option<&V> {
        match self {
            Self::Known(value) => Some(value),
            Self::Unknown | Self::Open => None,
        }
    }
}

#[derive(Clone)]
pub(super) struct Table<K, V> {
    pub(super) slots: StateMap<K, Slot<V>>,
    /// The places of the open keys, each waiting for the next. This is the stack that a plain
    /// recursion would have, of which only a part is on the thread's own.
    pub(super) open: Vec<u32>,
    /// The number of values.
    pub(super) known: usize,
    /// What the values own on the heap, as far as the memo has been told.
    pub(super) heap_bytes: usize,
}

impl<K, V> Table<K, V> {
    pub(super) fn new() -> Self {
        Self { slots: StateMap::default(), open: Vec::new(), known: 0, heap_bytes: 0 }
    }

    #[inline]
    pub(super) fn slot(&self, place: usize) -> &Slot<V> {
        &self.slots.entries()[place].1
    }

    #[inline]
    pub(super) fn begin(&mut self, place: usize) {
        *self.slots.value_mut(place) = Slot::Open;
        self.open.push(place as u32);
    }

    /// Gives the last open key, which is at `place`, its value.
    #[inline]
    pub(super) fn finish(&mut self, place: usize, value: V) {
        *self.slots.value_mut(place) = Slot::Known(value);
        self.open.pop();
        self.known += 1;
    }

    /// Forgets the work that an error or a panic has left unfinished.
    pub(super) fn abandon(&mut self) {
        for place in self.open.drain(..) {
            *self.slots.value_mut(place as usize) = Slot::Unknown;
        }
    }

    /// The open key at `place`, and each that it waits for.
    pub(super) fn waiting_from(&self, place: usize) -> impl Iterator<Item = &K> {
        let places = self.open.iter().map(|&open| open as usize);
        places.skip_while(move |&open| open != place).map(|open| self.slots.state(open))
    }
}
