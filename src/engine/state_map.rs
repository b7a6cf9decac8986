//! The engine's hash table. It keeps insertion order, so no result depends on a hash.
//!
//! It is a list of entries under a sparse array of their places, probed in line. Against
//! `indexmap` and `hashbrown`, a look-up has fewer dependent loads and branches, which is what a
//! stage of small states spends its time on.

use super::watch::Watch;
use crate::memory::{prefer_huge_pages, prefetch};
use crate::weight::Weight;
use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt;
use core::hash::{BuildHasher, Hash};

#[derive(Clone)]
pub(crate) struct StateMap<S, V> {
    entries: Vec<(S, V)>,
    /// The places of the entries, by the hash of their states. It is empty, or a power of two long
    /// and at most a quarter full.
    places: Vec<u32>,
}

const VACANT: u32 = u32::MAX;
const SLOTS_FOR_AN_ENTRY: usize = 4;

pub(crate) type StateSet<S> = StateMap<S, ()>;

pub(crate) type StateHasher = foldhash::quality::FixedState;

#[inline]
pub(super) fn hash<S: Hash>(state: &S) -> u64 {
    hash_as::<S>(state)
}

/// The hash of an `S`, or of what one borrows as. The quicker kind does well on one word, but
/// clusters on pairs of words that differ only in their high bits.
#[inline]
fn hash_as<S>(state: &(impl Hash + ?Sized)) -> u64 {
    if size_of::<S>() <= size_of::<u64>() {
        foldhash::fast::FixedState::default().hash_one(state)
    } else {
        StateHasher::default().hash_one(state)
    }
}

impl<S, V> StateMap<S, V> {
    /// The bytes spent on each entry, with the room to grow: a table is from half to wholly full.
    pub(crate) const ENTRY_BYTES: usize =
        3 * (size_of::<(S, V)>() + SLOTS_FOR_AN_ENTRY * size_of::<u32>()) / 2;

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn entries(&self) -> &[(S, V)] {
        &self.entries
    }

    pub(crate) fn into_entries(self) -> Vec<(S, V)> {
        self.entries
    }

    #[inline]
    pub(crate) fn state(&self, place: usize) -> &S {
        &self.entries[place].0
    }

    #[inline]
    pub(crate) fn value_mut(&mut self, place: usize) -> &mut V {
        &mut self.entries[place].1
    }

    /// The states from the place `first` on.
    pub(crate) fn states_from(&self, first: usize) -> impl ExactSizeIterator<Item = &S> {
        self.entries[first..].iter().map(|(state, _)| state)
    }

    pub(crate) fn states(&self) -> impl ExactSizeIterator<Item = &S> {
        self.states_from(0)
    }

    pub(crate) fn clear(&mut self) {
        self.drain();
    }

    /// Empties the table, and keeps its room for the next stage.
    pub(crate) fn drain(&mut self) -> alloc::vec::Drain<'_, (S, V)> {
        // Clearing costs as much as the capacity, which a stage that has shrunk must not go on paying.
        if self.places.len() > 64 * self.len().max(64) {
            self.places = Vec::new();
            self.entries.shrink_to_fit();
        }
        self.places.fill(VACANT);
        self.entries.drain(..)
    }

    /// The same states with other values. Nothing is hashed again.
    pub(crate) fn map_values<T>(self, mut map: impl FnMut(V) -> T) -> StateMap<S, T> {
        let mut entries = Vec::with_capacity(self.entries.capacity());
        prefer_huge_pages(&entries);
        entries.extend(self.entries.into_iter().map(|(state, value)| (state, map(value))));
        StateMap { entries, places: self.places }
    }

    #[inline]
    fn first_slot(&self, hash: u64) -> usize {
        hash as usize & self.places.len().wrapping_sub(1)
    }

    /// Starts to load the slot that a state with this hash will be looked for in.
    #[inline]
    pub(crate) fn prefetch_slot(&self, hash: u64) {
        prefetch(self.places.as_ptr().wrapping_add(self.first_slot(hash)));
    }

    /// Starts to load the entry that this slot points at, if it is taken.
    #[inline]
    pub(crate) fn prefetch_entry(&self, hash: u64) {
        if let Some(&place) = self.places.get(self.first_slot(hash)) {
            let place = core::hint::select_unpredictable(place == VACANT, 0, place as usize);
            prefetch(self.entries.as_ptr().wrapping_add(place));
        }
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        // No earlier entry's probe passed over a later one, so no chain breaks.
        self.places
            .iter_mut()
            .filter(|place| **place as usize >= len)
            .for_each(|place| *place = VACANT);
        self.entries.truncate(len);
    }
}

impl<S: Eq + Hash, V> StateMap<S, V> {
    #[inline]
    pub(crate) fn place_of<Q: Eq + Hash + ?Sized>(&self, state: &Q) -> Option<usize>
    where
        S: Borrow<Q>,
    {
        self.probe(state, hash_as::<S>(state)).ok()
    }

    #[inline]
    pub(crate) fn get<Q: Eq + Hash + ?Sized>(&self, state: &Q) -> Option<&V>
    where
        S: Borrow<Q>,
    {
        self.place_of(state).map(|place| &self.entries[place].1)
    }

    #[inline]
    pub(crate) fn contains(&self, state: &S) -> bool {
        self.place_of(state).is_some()
    }

    /// The place of `state`, which is added with `value` if it is new.
    #[inline]
    pub(crate) fn insert(&mut self, state: S, value: V) -> usize {
        self.upsert(state, value, |value| value, |_, _| {})
    }

    /// Makes the value of a new state from `input`, or updates that of a known one with it.
    #[inline]
    pub(crate) fn upsert<T>(
        &mut self,
        state: S,
        input: T,
        create: impl FnOnce(T) -> V,
        update: impl FnOnce(&mut V, T),
    ) -> usize {
        let hash = hash(&state);
        self.upsert_hashed(state, hash, input, create, update)
    }

    /// Like [`Self::upsert`], for a state whose [`hash`] is known.
    #[inline(always)]
    pub(crate) fn upsert_hashed<T>(
        &mut self,
        state: S,
        hash: u64,
        input: T,
        create: impl FnOnce(T) -> V,
        update: impl FnOnce(&mut V, T),
    ) -> usize {
        match self.probe(&state, hash) {
            Ok(known) => {
                update(&mut self.entries[known].1, input);
                known
            }
            Err(mut slot) => {
                let place: usize = self.entries.len();
                if SLOTS_FOR_AN_ENTRY * place >= self.places.len() {
                    self.grow();
                    slot = vacant_slot(&self.places, hash);
                }
                self.places[slot] = place as u32;
                self.entries.push((state, create(input)));
                place
            }
        }
    }

    /// The place of `state`, or else the slot where it would go.
    #[inline]
    fn probe<Q: Eq + ?Sized>(&self, state: &Q, hash: u64) -> Result<usize, usize>
    where
        S: Borrow<Q>,
    {
        let mask: usize = self.places.len().wrapping_sub(1);
        let mut slot: usize = self.first_slot(hash);
        loop {
            let place: usize = *self.places.get(slot).ok_or(slot)? as usize;
            let (known, _) = self.entries.get(place).ok_or(slot)?;
            if known.borrow() == state {
                return Ok(place);
            }
            slot = (slot + 1) & mask;
        }
    }

    #[cold]
    fn grow(&mut self) {
        assert!(self.len() < VACANT as usize / 2, "a stage or a search holds too many states");
        // Fewer, larger steps while memory is no concern.
        let slots: usize = (self.places.len() * if self.len() < 1 << 12 { 4 } else { 2 }).max(32);
        // Built on the side, so that a hash that panics leaves the table whole.
        let mut places = Vec::with_capacity(slots);
        prefer_huge_pages(&places);
        places.resize(slots, VACANT);
        self.entries.reserve_exact(slots / SLOTS_FOR_AN_ENTRY - self.len());
        prefer_huge_pages(&self.entries);
        for (place, (state, _)) in self.entries.iter().enumerate() {
            let slot: usize = vacant_slot(&places, hash(state));
            places[slot] = place as u32;
        }
        self.places = places;
    }
}

#[inline]
fn vacant_slot(places: &[u32], hash: u64) -> usize {
    let mut slot: usize = hash as usize & (places.len() - 1);
    while places[slot] != VACANT {
        slot = (slot + 1) & (places.len() - 1);
    }
    slot
}

impl<S, V> Default for StateMap<S, V> {
    fn default() -> Self {
        Self { entries: Vec::new(), places: Vec::new() }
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
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        state: S,
        weight: Cow<'_, W>,
        context: &W::Context,
        watch: &mut impl Watch,
    ) {
        let hash = hash(&state);
        self.add_hashed(state, hash, weight, context, watch);
    }

    #[inline(always)]
    pub(crate) fn add_hashed(
        &mut self,
        state: S,
        hash: u64,
        weight: Cow<'_, W>,
        context: &W::Context,
        watch: &mut impl Watch,
    ) {
        self.upsert_hashed(
            state,
            hash,
            (weight, watch),
            |(weight, watch)| {
                watch.charge(1, Self::ENTRY_BYTES);
                watch.keep(weight.into_owned())
            },
            |sum, (weight, watch)| watch.plus(sum, &weight, context),
        );
    }

    /// The states whose weight is not zero.
    #[inline]
    pub(crate) fn weights(&self) -> impl Iterator<Item = (&S, &W)> {
        self.entries.iter().map(|(state, weight)| (state, weight)).filter(|(_, w)| !w.is_zero())
    }

    /// Charges for the memory of a table that is already there.
    pub(crate) fn charge(&self, watch: &mut impl Watch) {
        watch.charge(0, self.len() * Self::ENTRY_BYTES);
        watch.charge_weights(self.entries.iter().map(|(_, weight)| weight));
    }
}

impl<S: Eq + Hash> StateSet<S> {
    /// The place of `state`, and whether it is new, in which case `watch` is charged for it.
    #[inline]
    pub(crate) fn meet(&mut self, state: S, watch: &mut impl Watch) -> (usize, bool) {
        let hash = hash(&state);
        self.meet_hashed(state, hash, watch)
    }

    #[inline]
    pub(crate) fn meet_hashed(
        &mut self,
        state: S,
        hash: u64,
        watch: &mut impl Watch,
    ) -> (usize, bool) {
        let len = self.len();
        let place = self.upsert_hashed(
            state,
            hash,
            (),
            |()| watch.charge(1, Self::ENTRY_BYTES),
            |(), ()| {},
        );
        (place, place == len)
    }

    pub(crate) fn of(states: impl IntoIterator<Item = S>) -> Self {
        states.into_iter().map(|state| (state, ())).collect()
    }
}

impl<S: fmt::Debug, V> fmt::Debug for StateMap<S, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.states()).finish()
    }
}
