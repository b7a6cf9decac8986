//! Successors that wait to be looked up together, since look-ups made back to back wait for memory
//! at the same time.

use super::state_map::{StateSet, hash};
use super::watch::Watch;
use alloc::vec::Vec;
use core::hash::Hash;

/// States, each with its hash and a tag that says how it was reached.
pub(crate) struct Batch<S, T>(Vec<(S, u64, T)>);

impl<S: Eq + Hash, T> Batch<S, T> {
    const FULL: usize = 128;

    pub(crate) fn new() -> Self {
        Self(Vec::new())
    }

    pub(crate) fn is_full(&self) -> bool {
        self.0.len() >= Self::FULL
    }

    #[inline]
    pub(crate) fn push(&mut self, state: S, tag: T, watch: &mut impl Watch) {
        if self.0.len() == self.0.capacity() {
            watch.charge(0, size_of_val(self.0.as_slice()));
        }
        let hash = hash(&state);
        self.0.push((state, hash, tag));
    }

    /// Moves the states into `known`, and tells `arrive` the place of each and whether it is new.
    #[inline]
    pub(crate) fn flush<G: Watch>(
        &mut self,
        known: &mut StateSet<S>,
        watch: &mut G,
        mut arrive: impl FnMut(T, usize, bool, &mut G),
    ) -> Result<(), G::Stop> {
        self.0.iter().for_each(|&(_, hash, _)| known.prefetch_slot(hash));
        self.0.iter().for_each(|&(_, hash, _)| known.prefetch_entry(hash));
        for (state, hash, tag) in self.0.drain(..) {
            let (place, is_new) = known.meet_hashed(state, hash, watch);
            arrive(tag, place, is_new, watch);
            watch.check()?;
        }
        Ok(())
    }
}
