//! Steps that are too short to pay for one by one.

use super::{Budget, GaveUp};
use core::sync::atomic::Ordering::Relaxed;

/// Pays for steps in batches, so that a hot loop touches the shared budget rarely.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    batch: u64,
    left: u64,
}

impl Budget {
    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter { budget: self, batch: 0, left: 0 }
    }
}

impl Meter<'_> {
    const LARGEST_BATCH: u64 = 4096;

    #[inline]
    pub(crate) fn step(&mut self) -> Result<(), GaveUp> {
        if self.left == 0 {
            self.refill(Self::LARGEST_BATCH)?;
        }
        self.left -= 1;
        Ok(())
    }

    /// Pays for step `done` of `total`, which is a whole stage of so many states, and reports the
    /// progress. Only small stages are paid for together.
    #[inline]
    pub(crate) fn stage(&mut self, states: usize, done: u64, total: u64) -> Result<(), GaveUp> {
        const STATES_IN_A_BATCH: usize = 256;
        if self.left == 0 {
            self.budget.report(done, total);
            self.refill((STATES_IN_A_BATCH / states.max(1)) as u64)?;
        }
        self.left -= 1;
        Ok(())
    }

    /// Takes a step if it is already paid for.
    #[inline(always)]
    pub(crate) fn try_step(&mut self) -> bool {
        self.left.checked_sub(1).map(|left| self.left = left).is_some()
    }

    #[cold]
    fn refill(&mut self, largest: u64) -> Result<(), GaveUp> {
        let allowed: u64 = self.budget.max_steps.saturating_sub(self.budget.spent.load(Relaxed));
        // Batches start small, so that a short search takes little from others on the budget.
        self.batch = (self.batch * 2).min(largest).min(allowed).max(1);
        self.budget.spend(self.batch)?;
        self.left = self.batch;
        Ok(())
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        if self.left > 0 {
            self.budget.spent.fetch_sub(self.left, Relaxed);
        }
    }
}
