//! What a memo knows of each key.

use super::grid::Grid;
use crate::budget::Gauge;
use crate::engine::state_map::StateMap;
use crate::engine::watch::listed_bytes;
use alloc::vec::Vec;
use core::hash::Hash;
use core::mem;

#[derive(Clone)]
enum Slot<V> {
    /// The key has been asked for, but no work on it is under way.
    Unknown,
    /// The key waits for the values of others.
    Open,
    Known(V),
}

impl<V> Slot<V> {
    #[inline]
    fn value(&self) -> Option<&V> {
        match self {
            Self::Known(value) => Some(value),
            Self::Unknown | Self::Open => None,
        }
    }
}

/// A key's place is that of its slot, or `IN_GRID` more than its cell.
#[derive(Clone)]
pub(super) struct Table<K, V> {
    slots: StateMap<K, Slot<V>>,
    grid: Option<Grid<K, V>>,
    /// The places of the open keys, each waiting for the next. This is the stack that a plain
    /// recursion would have, of which only a part is on the thread's own.
    pub(super) open: Vec<u32>,
    /// The number of values.
    pub(super) known: usize,
    /// What the values own on the heap, as far as the memo has been told.
    pub(super) heap_bytes: usize,
}

/// A budget keeps both the slots and the cells below this.
const IN_GRID: usize = 1 << 31;

#[inline]
fn cell_at(place: usize) -> Option<usize> {
    (place & IN_GRID != 0).then_some(place & !IN_GRID)
}

impl<K: Clone + Eq + Hash, V> Table<K, V> {
    const KEY_BYTES: usize = StateMap::<K, Slot<V>>::ENTRY_BYTES + listed_bytes::<u32>();

    pub(super) fn new(grid: Option<Grid<K, V>>) -> Self {
        Self { slots: StateMap::default(), grid, open: Vec::new(), known: 0, heap_bytes: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.grid.iter_mut().for_each(Grid::clear);
        *self = Self::new(self.grid.take());
    }

    /// Charges for all that the table holds.
    pub(super) fn charge(&self, gauge: &mut Gauge<'_>) {
        gauge.charge(self.slots.len(), self.slots.len() * Self::KEY_BYTES);
        gauge.charge(0, self.grid.as_ref().map_or(0, Grid::bytes).saturating_add(self.heap_bytes));
    }

    /// The place of `key`, which is given one if it is new.
    #[inline(always)]
    pub(super) fn place_of(&mut self, key: K, gauge: &mut Gauge<'_>) -> usize {
        match self.grid.as_ref().and_then(|grid| grid.cell(&key)) {
            Some(cell) => IN_GRID | cell,
            None => self.hashed_place_of(key, gauge),
        }
    }

    #[inline]
    fn hashed_place_of(&mut self, key: K, gauge: &mut Gauge<'_>) -> usize {
        let create = |()| {
            gauge.charge(1, Self::KEY_BYTES);
            Slot::Unknown
        };
        self.slots.upsert(key, (), create, |_, ()| {})
    }

    #[inline]
    fn cell(&self, place: usize) -> Option<(&Grid<K, V>, usize)> {
        self.grid.as_ref().zip(cell_at(place))
    }

    #[inline]
    pub(super) fn key(&self, place: usize) -> K {
        self.cell(place).map_or_else(|| self.slots.state(place).clone(), |(grid, at)| grid.key(at))
    }

    #[inline(always)]
    pub(super) fn value(&self, place: usize) -> Option<&V> {
        match self.cell(place) {
            Some((grid, cell)) => grid.value(cell),
            None => self.slots.entries()[place].1.value(),
        }
    }

    pub(super) fn value_of(&self, key: &K) -> Option<&V> {
        let cell = self.grid.as_ref().and_then(|grid| Some(IN_GRID + grid.cell(key)?));
        self.value(cell.or_else(|| self.slots.place_of(key))?)
    }

    #[inline]
    pub(super) fn is_open(&self, place: usize) -> bool {
        match self.cell(place) {
            Some((grid, cell)) => grid.is_open(cell),
            None => matches!(self.slots.entries()[place].1, Slot::Open),
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (K, &V)> {
        let hashed = self.slots.entries().iter();
        (self.grid.iter().flat_map(Grid::iter))
            .chain(hashed.filter_map(|(key, slot)| slot.value().map(|value| (key.clone(), value))))
    }

    #[inline(always)]
    fn set(&mut self, place: usize, slot: Slot<V>) {
        match (self.grid.as_mut().zip(cell_at(place)), slot) {
            (Some((grid, cell)), Slot::Known(value)) => grid.set_value(cell, value),
            (Some((grid, cell)), slot) => grid.set_open(cell, matches!(slot, Slot::Open)),
            (None, slot) => *self.slots.value_mut(place) = slot,
        }
    }

    #[inline]
    pub(super) fn begin(&mut self, place: usize, gauge: &mut Gauge<'_>) {
        if place >= IN_GRID {
            gauge.charge(0, listed_bytes::<V>());
        }
        self.set(place, Slot::Open);
        self.open.push(place as u32);
    }

    /// Gives the last open key, which is at `place`, its value.
    #[inline]
    pub(super) fn finish(&mut self, place: usize, value: V) {
        self.set(place, Slot::Known(value));
        self.open.pop();
        self.known += 1;
    }

    /// Forgets the work that an error or a panic has left unfinished.
    #[inline]
    pub(super) fn abandon(&mut self) {
        if !self.open.is_empty() {
            mem::take(&mut self.open)
                .into_iter()
                .for_each(|at| self.set(at as usize, Slot::Unknown));
        }
    }

    /// The open key at `place`, and each that it waits for.
    pub(super) fn waiting_from(&self, place: usize) -> impl Iterator<Item = K> {
        let places = self.open.iter().map(|&open| open as usize);
        places.skip_while(move |&open| open != place).map(|open| self.key(open))
    }
}
