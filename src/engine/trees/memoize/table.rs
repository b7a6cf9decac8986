//! The values that a memo knows.

use crate::budget::{Gauge, GaveUp};
use crate::engine::table::{cell_of, make_room_in};
use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use core::mem::needs_drop;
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
    /// The cells of a dense memo. In any other, keys that are small numbers are given cells too.
    cells: Vec<Entry<V>>,
    /// A memo that is not dense has one side, which grows.
    sides: Sides,
    is_dense: bool,
    /// The key of each cell, if a cell does not tell its key.
    cell_keys: Vec<Option<K>>,
    key_of_cell: fn(usize, &[usize]) -> Option<K>,
    /// Where each pinned value belongs.
    pub(super) homes: Vec<Address>,
    /// The number of values.
    pub(super) len: usize,
    /// What the keys own on the heap.
    owned: usize,
}

/// The sides of a grid, without a pointer for each look-up to follow.
#[derive(Clone, Copy)]
struct Sides {
    lengths: [usize; 8],
    count: usize,
}

impl Sides {
    fn new(sides: &[usize]) -> Self {
        Self {
            lengths: core::array::from_fn(|axis| sides.get(axis).copied().unwrap_or(0)),
            count: sides.len(),
        }
    }

    #[inline(always)]
    fn get(&self) -> &[usize] {
        self.lengths.get(..self.count).unwrap_or(&[])
    }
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
        let (hashed, cells, is_dense, cell_keys, homes, len, owned) = Default::default();
        let (sides, key_of_cell) = (Sides::new(&[0]), |_, _: &[usize]| None);
        Self { hashed, cells, sides, is_dense, cell_keys, key_of_cell, homes, len, owned }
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
        Ok(Self {
            cells,
            sides: Sides::new(sides),
            is_dense: true,
            cell_keys,
            key_of_cell,
            ..Self::new()
        })
    }

    pub(super) fn clear(&mut self) {
        if !self.is_dense {
            *self = Self::new();
        }
        self.cells.fill_with(|| Entry::Unknown);
        self.cell_keys.fill_with(|| None);
        (self.hashed, self.len, self.owned) = (HashTable::new(), 0, 0);
    }

    /// Charges for all that the table holds.
    pub(super) fn charge(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        let keys = if self.is_dense { self.hashed.len() } else { self.len };
        gauge.charge(keys, self.hashed.allocation_size())?;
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
        for (cell, entry) in self.cells.iter_mut().enumerate() {
            if let Entry::Open(_) = entry {
                *entry = Entry::Unknown;
                self.cell_keys.get_mut(cell).map(Option::take);
            }
        }
    }
}

impl<K: Clone + Eq + Hash, V> Table<K, V> {
    #[inline(always)]
    pub(super) fn find(&self, key: &K) -> (Address, &Entry<V>) {
        if !(needs_drop::<K>() && self.cells.is_empty())
            && let Some(cell) = cell_of(key, self.sides.get())
            && let Some(entry) = self.cells.get(cell)
            && self.cell_keys.get(cell).is_none_or(|own| own.as_ref() == Some(key))
        {
            return (Address::Cell(cell), entry);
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

    /// Marks an unknown key as open at this depth, if that needs no memory.
    #[inline(always)]
    pub(super) fn try_open(&mut self, address: Address, depth: u32) -> bool {
        let Address::Cell(cell) = address else { return false };
        self.cells[cell] = Entry::Open(depth);
        true
    }

    /// Marks an unknown key as open at this depth, and tells where it is.
    #[inline]
    pub(super) fn open(
        &mut self,
        key: &K,
        address: Address,
        depth: u32,
        gauge: &mut Gauge<'_>,
    ) -> Result<Address, GaveUp> {
        let Address::Hash(key_hash) = address else {
            self.try_open(address, depth);
            return Ok(address);
        };
        self.owned += gauge.own_state(key)?;
        let cell = self.vacant_cell(key, depth, gauge)?;
        gauge.count(usize::from(cell.is_none() || !self.is_dense))?;
        if let Some(cell) = cell {
            (self.cells[cell], self.cell_keys[cell]) = (Entry::Open(depth), Some(key.clone()));
            return Ok(Address::Cell(cell));
        }
        make_room_in(&mut self.hashed, |(key, _)| hash(key), gauge)?;
        self.hashed
            .insert_unique(key_hash, (key.clone(), Entry::Open(depth)), |(key, _)| hash(key));
        Ok(address)
    }

    /// The cell that a new key can take. The cells of a memo that is not dense grow, as long as a
    /// fair share of them is in use.
    #[inline]
    fn vacant_cell(
        &mut self,
        key: &K,
        depth: u32,
        gauge: &mut Gauge<'_>,
    ) -> Result<Option<usize>, GaveUp> {
        const MOST_CELLS_A_KEY: usize = 4;
        if !self.is_dense {
            if needs_drop::<K>() || size_of::<K>() > size_of::<u64>() {
                return Ok(None);
            }
            let most = MOST_CELLS_A_KEY.saturating_mul(self.len + depth as usize + 16);
            if let Some(last) = cell_of(key, &[most]).filter(|&cell| cell >= self.cells.len()) {
                let more = last + 1 - self.cells.len();
                gauge.reserve(&mut self.cells, more)?;
                gauge.resize(&mut self.cell_keys, last + 1, None)?;
                self.cells.resize_with(last + 1, || Entry::Unknown);
                self.sides = Sides::new(&[last + 1]);
            }
        }
        Ok(cell_of(key, self.sides.get())
            .filter(|&cell| matches!(self.cell_keys.get(cell), Some(None))))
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
                .or_else(|| (self.key_of_cell)(cell, self.sides.get()))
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
