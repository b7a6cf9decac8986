//! Successors that wait to be looked up together, since look-ups made back to back wait for memory
//! at the same time.

use super::state_map::{StateMap, hash};
use crate::budget::{Gauge, GaveUp};
use alloc::vec::Vec;
use core::hash::Hash;
use core::mem::{self, needs_drop};

/// States, each with its hash and a tag that says how it was reached.
pub(crate) struct Batch<S, T> {
    waiting: Vec<(S, u64, T)>,
    /// What the states own on the heap.
    owned: usize,
}

impl<S: Eq + Hash, T> Batch<S, T> {
    const FULL: usize = 128;
    const MOST_OWNED: usize = 1 << 16;

    pub(crate) fn new() -> Self {
        Self { waiting: Vec::new(), owned: 0 }
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.waiting.len() >= Self::FULL || needs_drop::<S>() && self.owned >= Self::MOST_OWNED
    }

    /// Adds a state, and starts to load its slot in the table that it is meant for.
    #[inline(always)]
    pub(crate) fn push<V>(
        &mut self,
        state: S,
        tag: T,
        table: &StateMap<S, V>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let hash = hash(&state);
        table.prefetch_slot(hash);
        self.owned += gauge.own_state(&state)?;
        gauge.push(&mut self.waiting, (state, hash, tag))
    }

    /// Starts to load the entries that the slots point at, and hands over the states in order.
    #[inline(always)]
    pub(crate) fn drain<V>(
        &mut self,
        table: &StateMap<S, V>,
        gauge: &mut Gauge<'_>,
    ) -> alloc::vec::Drain<'_, (S, u64, T)> {
        if table.is_large() {
            self.waiting.iter().for_each(|&(_, hash, _)| table.prefetch_entry(hash));
        }
        if needs_drop::<S>() {
            gauge.disown(mem::take(&mut self.owned));
        }
        self.waiting.drain(..)
    }
}
