//! The engine's hash table. It keeps insertion order, so no result depends on a hash.
//!
//! It is a list of entries under a sparse array of their places, probed in line. Against
//! `indexmap` and `hashbrown`, a look-up has fewer dependent loads and branches, which is what a
//! stage of small states spends its time on.

use crate::budget::{Gauge, GaveUp, owned_bytes, unlimited};
use crate::memory::prefetch;
use crate::weight::Weight;
use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt;
use core::hash::{BuildHasher, Hash};
use core::mem::{self, needs_drop};

#[derive(Clone)]
pub struct StateMap<S, V> {
    entries: Vec<(S, V)>,
    /// The places of the entries, by the hash of their states. It is empty, or a power of two long
    /// and at most a quarter full.
    places: Vec<u32>,
    /// What the states own on the heap.
    owned: usize,
}

const VACANT: u32 = u32::MAX;
const SLOTS_FOR_AN_ENTRY: usize = 4;

pub(crate) type StateSet<S> = StateMap<S, ()>;

#[inline]
pub(crate) fn hash<S: Hash>(state: &S) -> u64 {
    hash_as::<S>(state)
}

/// The hash of an `S`, or of what one borrows as. The quicker kind does well on one word, but
/// clusters on pairs of words that differ only in their high bits.
#[inline]
fn hash_as<S>(state: &(impl Hash + ?Sized)) -> u64 {
    if size_of::<S>() <= size_of::<u64>() {
        foldhash::fast::FixedState::default().hash_one(state)
    } else {
        foldhash::quality::FixedState::default().hash_one(state)
    }
}

impl<S, V> StateMap<S, V> {
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether the table has outgrown the nearer caches.
    #[inline]
    pub(crate) fn is_large(&self) -> bool {
        self.places.len() >= 1 << 15
    }

    /// Charges for a table that is already there.
    #[inline]
    pub(crate) fn charge(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        gauge.hold(&self.entries)?;
        gauge.hold(&self.places)?;
        if needs_drop::<S>() { gauge.hold_owned(self.owned) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn value(&self, place: usize) -> &V {
        &self.entries[place].1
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

    /// Empties the table between two steps, and keeps its room for the next.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.drain(&mut |_| {});
    }

    /// Takes the entries out, and keeps their room. What their states own stays charged.
    #[inline]
    pub(crate) fn take_entries(&mut self, gauge: &mut Gauge<'_>) -> alloc::vec::Drain<'_, (S, V)> {
        self.drain(&mut |bytes| gauge.release(0, bytes))
    }

    #[inline]
    fn drain(&mut self, release: &mut impl FnMut(usize)) -> alloc::vec::Drain<'_, (S, V)> {
        // Clearing costs as much as the capacity, which a stage that has shrunk must not go on paying.
        if self.places.len() > 64 * self.len().max(64) {
            release(size_of_val(mem::take(&mut self.places).as_slice()));
            release((self.entries.capacity() - self.len()) * size_of::<(S, V)>());
            self.entries.shrink_to_fit();
        }
        self.places.fill(VACANT);
        self.owned = 0;
        self.entries.drain(..)
    }

    /// Moves the states to a table with other values, and hashes none again. If that fails, they
    /// stay here.
    pub(crate) fn take_with_values<T>(
        &mut self,
        values: impl Iterator<Item = T>,
        gauge: &mut Gauge<'_>,
    ) -> Result<StateMap<S, T>, GaveUp> {
        let mut entries = gauge.with_capacity(self.places.len() / SLOTS_FOR_AN_ENTRY)?;
        let Self { entries: old, places, owned } = mem::take(self);
        entries.extend(old.into_iter().map(|(state, _)| state).zip(values));
        Ok(StateMap { entries, places, owned })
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

    /// The place of `state`, and whether it is new, in which case it is added with `value`.
    #[inline]
    pub(crate) fn insert(
        &mut self,
        state: S,
        value: V,
        gauge: &mut Gauge<'_>,
    ) -> Result<(usize, bool), GaveUp> {
        let hash = hash(&state);
        self.insert_hashed(state, hash, |_| Ok(value), gauge)
    }

    /// Like [`Self::insert`], for a state whose [`hash`] is known.
    #[inline(always)]
    pub(crate) fn insert_hashed(
        &mut self,
        state: S,
        hash: u64,
        create: impl FnOnce(&mut Gauge<'_>) -> Result<V, GaveUp>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(usize, bool), GaveUp> {
        match self.probe(&state, hash) {
            Ok(known) => Ok((known, false)),
            Err(slot) => Ok((self.fill(slot, hash, (state, create(gauge)?), gauge)?, true)),
        }
    }

    /// Adds a new entry at the vacant slot that a probe for it found.
    #[inline(always)]
    fn fill(
        &mut self,
        mut slot: usize,
        hash: u64,
        entry: (S, V),
        gauge: &mut Gauge<'_>,
    ) -> Result<usize, GaveUp> {
        let place: usize = self.entries.len();
        gauge.count(1)?;
        if SLOTS_FOR_AN_ENTRY * place >= self.places.len() {
            self.grow(gauge)?;
            slot = vacant_slot(&self.places, hash);
        }
        let owned = gauge.own_state(&entry.0)?;
        gauge.push(&mut self.entries, entry)?;
        self.owned += owned;
        self.places[slot] = place as u32;
        Ok(place)
    }

    /// Keeps the entries whose values pass, in their order.
    #[cfg(feature = "rayon")]
    pub(crate) fn retain(&mut self, passes: impl Fn(&V) -> bool) {
        self.entries.retain(|(_, value)| passes(value));
        self.owned = self.states().map(owned_bytes).sum();
        self.places.fill(VACANT);
        index(&self.entries, &mut self.places);
    }

    /// Takes back the entries from the place `len` on.
    pub(crate) fn truncate(&mut self, len: usize) {
        // No earlier entry's probe passed over a later one, so no chain breaks.
        (self.places.iter_mut().filter(|place| **place as usize >= len))
            .for_each(|place| *place = VACANT);
        self.owned = self.owned.saturating_sub(self.states_from(len).map(owned_bytes).sum());
        self.entries.truncate(len);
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
    fn grow(&mut self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        // Fewer, larger steps while memory is no concern.
        let factor = if self.len() < 1 << 12 { 4 } else { 2 };
        let slots: usize = self.places.len().saturating_mul(factor).max(32);
        // Built on the side, so that a hash that panics leaves the table whole.
        gauge.release(0, size_of_val(self.places.as_slice()));
        let mut places = gauge.filled(VACANT, slots)?;
        index(&self.entries, &mut places);
        self.places = places;
        Ok(())
    }
}

/// Enters each state into vacant places.
fn index<S: Hash, V>(entries: &[(S, V)], places: &mut [u32]) {
    for (place, (state, _)) in entries.iter().enumerate() {
        places[vacant_slot(places, hash(state))] = place as u32;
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
        Self { entries: Vec::new(), places: Vec::new(), owned: 0 }
    }
}

/// A state that comes twice keeps its first value.
impl<S: Eq + Hash, V> FromIterator<(S, V)> for StateMap<S, V> {
    fn from_iter<I: IntoIterator<Item = (S, V)>>(entries: I) -> Self {
        let mut map = Self::default();
        unlimited(|gauge| {
            entries
                .into_iter()
                .try_for_each(|(state, value)| map.insert(state, value, gauge).map(drop))
        });
        map
    }
}

impl<S: Eq + Hash, W: Weight> StateMap<S, W> {
    pub(crate) fn summed(
        entries: impl IntoIterator<Item = (S, W)>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let mut map = Self::default();
        for (state, weight) in entries {
            map.add_entry(state, weight, context, gauge)?;
        }
        Ok(map)
    }

    /// Like [`Self::add`], but compiled once for all its callers, where speed matters less.
    #[inline(never)]
    fn add_entry(
        &mut self,
        state: S,
        weight: W,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        self.add(state, Cow::Owned(weight), context, gauge)
    }

    /// Adds `weight` to that of `state`.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        state: S,
        weight: Cow<'_, W>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let hash = hash(&state);
        self.add_hashed(state, hash, weight, context, gauge)
    }

    #[inline(always)]
    pub(crate) fn add_hashed(
        &mut self,
        state: S,
        hash: u64,
        weight: Cow<'_, W>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        match self.probe(&state, hash) {
            Ok(known) => gauge.plus(&mut self.entries[known].1, &weight, context),
            Err(slot) => {
                self.fill(slot, hash, (state, gauge.keep(weight.into_owned())?), gauge).map(drop)
            }
        }
    }

    /// The states whose weight is not zero.
    #[inline]
    pub(crate) fn weights(&self) -> impl Iterator<Item = (&S, &W)> {
        self.entries.iter().map(|(state, weight)| (state, weight)).filter(|(_, w)| !w.is_zero())
    }

    #[inline]
    pub(crate) fn charge_with_weights(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        self.charge(gauge)?;
        gauge.hold_weights(self.entries.iter().map(|(_, weight)| weight))
    }
}

impl<S: Eq + Hash> StateSet<S> {
    /// The place of `state`, and whether it is new.
    #[inline(always)]
    pub(crate) fn meet(
        &mut self,
        state: S,
        gauge: &mut Gauge<'_>,
    ) -> Result<(usize, bool), GaveUp> {
        let hash = hash(&state);
        self.meet_hashed(state, hash, gauge)
    }

    #[inline(always)]
    pub(crate) fn meet_hashed(
        &mut self,
        state: S,
        hash: u64,
        gauge: &mut Gauge<'_>,
    ) -> Result<(usize, bool), GaveUp> {
        self.insert_hashed(state, hash, |_| Ok(()), gauge)
    }

    /// The set of some states, and the place of each of them.
    pub(crate) fn numbered(
        states: impl IntoIterator<Item = S>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(Self, Vec<usize>), GaveUp> {
        let (mut set, mut places) = (Self::default(), Vec::new());
        for state in states {
            set.number(state, &mut places, gauge)?;
        }
        Ok((set, places))
    }

    #[inline(never)]
    fn number(
        &mut self,
        state: S,
        places: &mut Vec<usize>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let (place, _) = self.meet(state, gauge)?;
        gauge.push(places, place)
    }

    /// The states in their order. It reuses the table's own list.
    pub(crate) fn into_states(self) -> Vec<S> {
        self.entries.into_iter().map(|(state, ())| state).collect()
    }
}

impl<S: fmt::Debug, V> fmt::Debug for StateMap<S, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.states()).finish()
    }
}
