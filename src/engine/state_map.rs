//! The engine's hash table. It keeps insertion order, so no result depends on a hash.
//!
//! Unlike `indexmap` it stores no hashes, which for small states halves the memory that a stage
//! runs through.

use super::weight::Weight;
use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt;
use core::hash::{BuildHasher, Hash};
use foldhash::fast::FixedState;
use hashbrown::hash_table::{Entry, HashTable};

#[derive(Clone)]
pub(super) struct StateMap<S, V> {
    entries: Vec<(S, V)>,
    /// The places of the entries, by the hash of their states. Half-words keep more of them in cache.
    places: HashTable<u32>,
}

pub(super) type StateSet<S> = StateMap<S, ()>;

#[inline]
fn hash(state: &(impl Hash + ?Sized)) -> u64 {
    FixedState::default().hash_one(state)
}

impl<S, V> StateMap<S, V> {
    /// The bytes spent on each entry, with the room to grow.
    pub(super) const ENTRY_BYTES: usize = 2 * (size_of::<(S, V)>() + 2 * size_of::<usize>());

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(super) fn entries(&self) -> &[(S, V)] {
        &self.entries
    }

    pub(super) fn into_entries(self) -> Vec<(S, V)> {
        self.entries
    }

    /// The states from the place `first` on.
    pub(super) fn states_from(&self, first: usize) -> impl ExactSizeIterator<Item = &S> {
        self.entries[first..].iter().map(|(state, _)| state)
    }

    pub(super) fn states(&self) -> impl ExactSizeIterator<Item = &S> {
        self.states_from(0)
    }

    pub(super) fn clear(&mut self) {
        // Clearing costs as much as the capacity, which a stage that has shrunk must not go on paying.
        if self.places.capacity() > 16 * self.len().max(64) {
            *self = Self::default();
        }
        self.entries.clear();
        self.places.clear();
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.places.retain(|&mut place| (place as usize) < len);
        self.entries.truncate(len);
    }
}

impl<S: Eq + Hash, V> StateMap<S, V> {
    #[inline]
    pub(super) fn place_of<Q: Eq + Hash + ?Sized>(&self, state: &Q) -> Option<usize>
    where
        S: Borrow<Q>,
    {
        self.places
            .find(hash(state), |&place| self.entries[place as usize].0.borrow() == state)
            .map(|&place| place as usize)
    }

    #[inline]
    pub(super) fn get<Q: Eq + Hash + ?Sized>(&self, state: &Q) -> Option<&V>
    where
        S: Borrow<Q>,
    {
        self.place_of(state).map(|place| &self.entries[place].1)
    }

    #[inline]
    pub(super) fn contains(&self, state: &S) -> bool {
        self.place_of(state).is_some()
    }

    /// The place of `state`, which is added with `value` if it is new.
    #[inline]
    pub(super) fn insert(&mut self, state: S, value: V) -> usize {
        self.upsert(state, value, |value| value, |_, _| {})
    }

    /// Makes the value of a new state from `input`, or updates that of a known one with it.
    #[inline]
    pub(super) fn upsert<T>(
        &mut self,
        state: S,
        input: T,
        create: impl FnOnce(T) -> V,
        update: impl FnOnce(&mut V, T),
    ) -> usize {
        let place: usize = self.entries.len();
        if place >= self.places.capacity() {
            self.grow();
        }
        let is_it = |&other: &u32| self.entries[other as usize].0 == state;
        match self.places.entry(hash(&state), is_it, |&other| hash(&self.entries[other as usize].0))
        {
            Entry::Occupied(known) => {
                update(&mut self.entries[*known.get() as usize].1, input);
                *known.get() as usize
            }
            Entry::Vacant(slot) => {
                slot.insert(place as u32);
                self.entries.push((state, create(input)));
                place
            }
        }
    }

    /// Reads the entries in order, where the table's own growth would read them at random.
    #[cold]
    fn grow(&mut self) {
        assert!(self.len() < u32::MAX as usize / 2, "a stage or a search holds too many states");
        // Fewer, larger steps while memory is no concern.
        let growth: usize = if self.len() < 1 << 16 { 4 } else { 2 };
        self.places = HashTable::new();
        self.places = HashTable::with_capacity(growth * self.len().max(7));
        for (place, (state, _)) in self.entries.iter().enumerate() {
            self.places.insert_unique(hash(state), place as u32, |&other| {
                hash(&self.entries[other as usize].0)
            });
        }
    }
}

impl<S, V> Default for StateMap<S, V> {
    fn default() -> Self {
        Self { entries: Vec::new(), places: HashTable::new() }
    }
}

/// A state that comes twice keeps its first value.
impl<S: Eq + Hash, V> FromIterator<(S, V)> for StateMap<S, V> {
    fn from_iter<I: IntoIterator<Item = (S, V)>>(entries: I) -> Self {
        let mut map = Self::default();
        entries.into_iter().for_each(|(state, value)| _ = map.insert(state, value));
        map
    }
}

impl<S: Eq + Hash, W: Weight> StateMap<S, W> {
    /// Adds `weight` to that of `state`.
    #[inline]
    pub(super) fn add(&mut self, state: S, weight: Cow<'_, W>, context: &W::Context) {
        self.upsert(state, weight, Cow::into_owned, |sum, weight| sum.plus(&weight, context));
    }
}

impl<S: Eq + Hash> StateSet<S> {
    pub(super) fn of(states: impl IntoIterator<Item = S>) -> Self {
        states.into_iter().map(|state| (state, ())).collect()
    }
}

impl<S: fmt::Debug, V> fmt::Debug for StateMap<S, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.states()).finish()
    }
}
