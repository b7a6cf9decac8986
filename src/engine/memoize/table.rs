//! The values that a memo knows.

use super::grid::Grid;
use crate::budget::Gauge;
use crate::engine::watch::listed_bytes;
use core::hash::{BuildHasher, Hash};
use hashbrown::HashTable;

#[derive(Clone)]
pub(super) struct Table<K, V> {
    /// A recursion asks for one key at a time, so it cannot overlap its waits for memory as a stage
    /// does. It waits half as often with the entries in the table itself as with a `StateMap`.
    hashed: HashTable<(K, V)>,
    grid: Option<Grid<K, V>>,
    /// What the values own on the heap, as far as the memo has been told.
    pub(super) heap_bytes: usize,
}

/// Every look-up waits for its hash, and this table does well with the quicker kind.
#[inline]
fn hash(key: &impl Hash) -> u64 {
    foldhash::fast::FixedState::default().hash_one(key)
}

/// Where a value is, until the next one is added.
#[derive(Clone, Copy)]
pub(super) enum Place {
    InGrid(usize),
    Bucket(usize),
}

/// Where a key belongs.
#[derive(Clone, Copy)]
pub(super) enum Address {
    Cell(usize),
    Hash(u64),
}

impl<K, V> Table<K, V> {
    /// The bytes spent on each hashed entry, with the room to grow.
    const ENTRY_BYTES: usize = 2 * (size_of::<(K, V)>() + 1);

    pub(super) fn new(grid: Option<Grid<K, V>>) -> Self {
        Self { hashed: HashTable::new(), grid, heap_bytes: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.hashed.len() + self.grid.as_ref().map_or(0, Grid::len)
    }

    pub(super) fn clear(&mut self) {
        self.grid.iter_mut().for_each(Grid::clear);
        *self = Self::new(self.grid.take());
    }

    /// Charges for all that the table holds.
    pub(super) fn charge(&self, gauge: &mut Gauge<'_>) {
        gauge.charge(self.hashed.len(), self.hashed.len() * Self::ENTRY_BYTES);
        gauge.charge(0, self.grid.as_ref().map_or(0, Grid::bytes).saturating_add(self.heap_bytes));
    }

    /// The states and bytes of one more value. The grid's cells counted as states when it was made.
    #[inline]
    pub(super) fn cost_of_entry(address: Address) -> (usize, usize) {
        match address {
            Address::Cell(_) => (0, listed_bytes::<V>()),
            Address::Hash(_) => (1, Self::ENTRY_BYTES),
        }
    }

    #[inline(always)]
    pub(super) fn value(&self, place: Place) -> &V {
        let value = match place {
            Place::InGrid(place) => self.grid.as_ref().map(|grid| grid.value(place)),
            Place::Bucket(bucket) => self.hashed.get_bucket(bucket).map(|(_, value)| value),
        };
        value.expect("a place is used as soon as it is found or filled")
    }
}

impl<K: Clone + Eq + Hash, V> Table<K, V> {
    #[inline(always)]
    pub(super) fn address(&self, key: &K) -> Address {
        let cell = self.grid.as_ref().and_then(|grid| grid.cell(key.clone()));
        cell.map_or_else(|| Address::Hash(hash(key)), Address::Cell)
    }

    #[inline(always)]
    pub(super) fn find(&self, key: &K, address: Address) -> Option<Place> {
        match address {
            Address::Cell(cell) => self.grid.as_ref()?.find(cell).map(Place::InGrid),
            Address::Hash(hash) => {
                self.hashed.find_bucket_index(hash, |(known, _)| known == key).map(Place::Bucket)
            }
        }
    }

    /// Adds a new key.
    #[inline(always)]
    pub(super) fn insert(&mut self, key: K, address: Address, value: V) -> Place {
        match address {
            Address::Cell(cell) => {
                let grid = self.grid.as_mut().expect("only a grid gives out cells");
                Place::InGrid(grid.insert(cell, value))
            }
            Address::Hash(key_hash) => {
                let entry = self.hashed.insert_unique(key_hash, (key, value), |(key, _)| hash(key));
                Place::Bucket(entry.bucket_index())
            }
        }
    }

    /// In an order that depends on the hash.
    pub(super) fn iter(&self) -> impl Iterator<Item = (K, &V)> {
        let hashed = self.hashed.iter().map(|(key, value)| (key.clone(), value));
        self.grid.iter().flat_map(Grid::iter).chain(hashed)
    }
}
