//! The blocks that stages and outboxes are made of, and the pool in which they wait to be used again.

use super::column::{Column, Shape};
use crate::budget::{Gauge, GaveUp, owned_bytes};
use crate::memory::prefetch;
use crate::weight::Weight;
use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::hash::Hash;
use core::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The entries of a full chunk. It decides the order in which floats are added.
pub(crate) const CHUNK: usize = 512;

/// States and their weights. In a stage each state comes once, and in an outbox once for each move.
#[derive(Clone)]
pub(crate) struct Chunk<S, W> {
    pub(crate) states: Vec<S>,
    pub(crate) weights: Column<W>,
}

impl<S: Hash, W: Weight> Chunk<S, W> {
    pub(crate) fn new(shape: Shape) -> Self {
        Self { states: Vec::new(), weights: Column::new(shape) }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.states.len()
    }

    /// Starts to load an entry. Any place will do.
    #[inline(always)]
    pub(crate) fn prefetch(&self, place: usize) {
        prefetch(self.states.as_ptr().wrapping_add(place));
        self.weights.prefetch(place);
    }

    /// Empties the chunk, and keeps its room.
    pub(crate) fn reset(&mut self, shape: Shape) {
        self.states.clear();
        self.weights.reset(shape);
    }

    /// Makes room for at least `len` entries. A power of two of them leaves a full chunk no slack.
    pub(crate) fn grow_to(&mut self, len: usize, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        let capacity = len.next_power_of_two();
        gauge.reserve_to(&mut self.states, capacity)?;
        self.weights.reserve_to(capacity, gauge)
    }

    /// Moves some entries of `other` to the end of this chunk.
    pub(crate) fn take_from(
        &mut self,
        other: &mut Self,
        places: Range<usize>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        self.weights.match_shapes(&mut other.weights, gauge)?;
        self.grow_to(self.len() + places.len(), gauge)?;
        self.weights.take_from(&mut other.weights, places.clone());
        if places.len() == other.states.len() {
            self.states.append(&mut other.states);
        } else {
            self.states.extend(other.states.drain(places));
        }
        Ok(())
    }

    /// Drops some entries, and gives back the charge for what they own.
    pub(crate) fn remove(&mut self, places: Range<usize>, gauge: &mut Gauge<'_>) {
        self.weights.remove(places.clone(), gauge);
        self.states.drain(places).for_each(|state| gauge.disown(owned_bytes(&state)));
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (&S, Cow<'_, W>)> {
        self.states.iter().enumerate().map(|(place, state)| (state, self.weights.get(place)))
    }

    /// The bytes of an average entry, with what it owns.
    pub(crate) fn bytes_each(&self) -> usize {
        let owned: usize = self.states.iter().map(owned_bytes).sum();
        size_of::<S>() + (owned + self.weights.bytes()) / self.len().max(1)
    }

    pub(crate) fn charge(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        gauge.hold(&self.states)?;
        self.weights.charge_room(gauge)?;
        self.charge_owned(gauge)
    }

    /// Charges for what the states and weights own, and not for the chunk's own room.
    pub(crate) fn charge_owned(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        gauge.hold_owned(self.states.iter().map(owned_bytes).sum())?;
        match &self.weights {
            Column::Whole(weights) => gauge.hold_weights(weights),
            Column::Packed(_) => Ok(()),
        }
    }
}

/// Things that are kept for their room, and which any thread may take.
pub(crate) struct Pool<T>(Mutex<Vec<T>>);

impl<T> Pool<T> {
    pub(crate) fn all(&self) -> MutexGuard<'_, Vec<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

pub(crate) type Chunks<S, W> = Pool<Chunk<S, W>>;

impl<S: Hash, W: Weight> Chunks<S, W> {
    /// The chunk that was given back last, which is the likeliest to be in the cache, or a new one.
    pub(crate) fn empty_chunk(&self, shape: Shape) -> Chunk<S, W> {
        let mut chunk = self.all().pop().unwrap_or_else(|| Chunk::new(shape));
        chunk.reset(shape);
        chunk
    }
}
