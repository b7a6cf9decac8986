//! Successors that wait to be looked up together, since look-ups made back to back wait for memory
//! at the same time.

use super::state_map::StateSet;
use super::watch::Watch;
use alloc::vec::Vec;
use core::hash::Hash;

/// States, each with a tag that says how it was reached.
pub(crate) struct Batch<S, T>(Vec<(S, T)>);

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
        self.0.push((state, tag));
    }

    /// Moves the states into `known`, and tells `arrive` the place of each and whether it is new.
    #[inline]
    pub(crate) fn flush<G: Watch>(
        &mut self,
        known: &mut StateSet<S>,
        watch: &mut G,
        mut arrive: impl FnMut(T, usize, bool, &mut G),
    ) -> Result<(), G::Stop> {
        known.warm(self.0.iter().map(|(state, _)| state));
        for (state, tag) in self.0.drain(..) {
            let (place, is_new) = known.meet(state, watch);
            arrive(tag, place, is_new, watch);
            watch.check()?;
        }
        Ok(())
    }
}
