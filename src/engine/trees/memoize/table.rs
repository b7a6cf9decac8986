//! The values that a memo knows.

use crate::budget::{Gauge, GaveUp};
use crate::engine::table::{cell_of, make_room_in};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use hashbrown::HashTable;

/// What is known of a key.
#[derive(Clone)]
pub(super) enum Entry<V> {
    Unknown,
    /// Its closure is running, at this depth.
    Open(u32),
    Known(V),
    /// Its value is at this place among those that a reference was taken to, until the call ends.
    Pinned(u32),
}

impl<V> Entry<V> {
    pub(super) fn value(&self) -> Option<&V> {
        if let Self::Known(value) = self { Some(value) } else { None }
    }
}

#[derive(Clone)]
pub(super) struct Table<K, V> {
    /// A recursion asks for one key at a time, so it cannot overlap its waits for memory as a stage
    /// does. It waits half as often with the entries in the table itself as with a `StateMap`.
    hashed: HashTable<(K, Entry<V>)>,
    /// It is empty unless the memo is dense.
    cells: Vec<Entry<V>>,
    sides: Box<[usize]>,
    /// The key of each cell that is in use, if a cell does not tell its key.
    cell_keys: Vec<Option<K>>,
    key_of_cell: fn(usize, &[usize]) -> Option<K>,
    /// Where each pinned value belongs.
    pub(super) homes: Vec<Address>,
    /// The number of values.
    pub(super) len: usize,
    /// What the keys own on the heap.
    owned: usize,
}

/// Every look-up waits for its hash, and this table does well with the quicker kind.
#[inline(always)]
fn hash(key: &impl Hash) -> u64 {
    foldhash::fast::FixedState::default().hash_one(key)
}

/// Where an entry is, or would go.
#[derive(Clone, Copy)]
pub(super) enum Address {
    Cell(usize),
    Hash(u64),
}

impl<K, V> Table<K, V> {
    pub(super) fn new() -> Self {
        let (hashed, cells, sides, cell_keys, homes, len, owned) = Default::default();
        Self { hashed, cells, sides, cell_keys, key_of_cell: |_, _| None, homes, len, owned }
    }

    pub(super) fn dense(
        sides: &[usize],
        key_of_cell: fn(usize, &[usize]) -> Option<K>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let len = sides.iter().fold(1_usize, |cells, &side| cells.saturating_mul(side));
        gauge.count(len)?;
        let mut cells = gauge.with_capacity(len)?;
        cells.resize_with(len, || Entry::Unknown);
        let keys = if len > 0 && key_of_cell(0, sides).is_none() { len } else { 0 };
        let cell_keys = gauge.collect((0..keys).map(|_| None))?;
        Ok(Self { cells, sides: sides.into(), cell_keys, key_of_cell, ..Self::new() })
    }

    pub(super) fn clear(&mut self) {
        self.cells.fill_with(|| Entry::Unknown);
        self.cell_keys.fill_with(|| None);
        (self.hashed, self.len, self.owned) = (HashTable::new(), 0, 0);
    }

    /// Charges for all that the table holds.
    pub(super) fn charge(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        gauge.charge(self.hashed.len(), self.hashed.allocation_size())?;
        gauge.hold(&self.cells)?;
        gauge.hold(&self.cell_keys)?;
        gauge.hold_owned(self.owned)
    }

    /// The entry at an address that passes. There is at most one that is open at a given depth, or
    /// pinned at a given place, so those can be found without their keys.
    #[inline(always)]
    pub(super) fn entry_where(
        &mut self,
        address: Address,
        passes: impl Fn(&Entry<V>) -> bool,
    ) -> Option<&mut Entry<V>> {
        match address {
            Address::Cell(cell) => self.cells.get_mut(cell),
            Address::Hash(hash) => {
                self.hashed.find_mut(hash, |(_, entry)| passes(entry)).map(|(_, entry)| entry)
            }
        }
    }

    /// Forgets the keys whose closures did not finish, after a failure or a panic.
    pub(super) fn forget_open(&mut self) {
        self.hashed.retain(|(_, entry)| !matches!(entry, Entry::Open(_)));
        self.cells
            .iter_mut()
            .filter(|entry| matches!(entry, Entry::Open(_)))
            .for_each(|entry| *entry = Entry::Unknown);
    }
}

impl<K: Clone + Eq + Hash, V> Table<K, V> {
    /// The cell of a key, unless it has none or another key has taken it.
    #[inline(always)]
    fn cell(&self, key: &K) -> Option<usize> {
        let cell = cell_of(key, &self.sides).filter(|_| !self.cells.is_empty())?;
        match self.cell_keys.get(cell) {
            Some(Some(other)) if other != key => None,
            _ => Some(cell),
        }
    }

    #[inline(always)]
    pub(super) fn find(&self, key: &K) -> (Address, &Entry<V>) {
        if let Some(cell) = self.cell(key) {
            return (Address::Cell(cell), &self.cells[cell]);
        }
        let hash = hash(key);
        let found = self.hashed.find(hash, |(known, _)| known == key);
        (Address::Hash(hash), found.map_or(&Entry::Unknown, |(_, entry)| entry))
    }

    pub(super) fn find_mut(&mut self, key: &K, address: Address) -> Option<&mut Entry<V>> {
        match address {
            Address::Cell(cell) => self.cells.get_mut(cell),
            Address::Hash(hash) => {
                self.hashed.find_mut(hash, |(known, _)| known == key).map(|(_, entry)| entry)
            }
        }
    }

    /// Marks an unknown key as open at this depth.
    #[inline(always)]
    pub(super) fn open(
        &mut self,
        key: &K,
        address: Address,
        depth: u32,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        self.owned += gauge.own_state(key)?;
        match address {
            Address::Cell(cell) => {
                self.cells[cell] = Entry::Open(depth);
                self.cell_keys.get_mut(cell).into_iter().for_each(|kept| *kept = Some(key.clone()));
            }
            Address::Hash(key_hash) => {
                gauge.count(1)?;
                make_room_in(&mut self.hashed, |(key, _)| hash(key), gauge)?;
                self.hashed.insert_unique(
                    key_hash,
                    (key.clone(), Entry::Open(depth)),
                    |(key, _)| hash(key),
                );
            }
        }
        Ok(())
    }

    /// Every key with its entry, in an order that depends on the hash.
    pub(super) fn iter(&self) -> impl Iterator<Item = (K, &Entry<V>)> {
        let in_use =
            self.cells.iter().enumerate().filter(|(_, entry)| !matches!(entry, Entry::Unknown));
        let key = |cell: usize| {
            self.cell_keys
                .get(cell)
                .cloned()
                .flatten()
                .or_else(|| (self.key_of_cell)(cell, &self.sides))
        };
        let dense = in_use.filter_map(move |(cell, entry)| Some((key(cell)?, entry)));
        dense.chain(self.hashed.iter().map(|(key, entry)| (key.clone(), entry)))
    }

    /// The keys that are open from this depth on, in order.
    pub(super) fn open_from(&self, first: u32) -> Vec<K> {
        let open = self.iter().filter_map(|(key, entry)| match *entry {
            Entry::Open(depth) if depth >= first => Some((depth, key)),
            _ => None,
        });
        let mut open = Vec::from_iter(open);
        open.sort_unstable_by_key(|&(depth, _)| depth);
        open.into_iter().map(|(_, key)| key).collect()
    }
}
