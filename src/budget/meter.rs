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
            self.refill()?;
        }
        self.left -= 1;
        Ok(())
    }

    #[cold]
    fn refill(&mut self) -> Result<(), GaveUp> {
        let allowed: u64 = self.budget.max_steps.saturating_sub(self.budget.spent.load(Relaxed));
        // Batches start small, so that a short search takes little from others on the budget.
        self.batch = (self.batch * 2).min(Self::LARGEST_BATCH).min(allowed).max(1);
        self.budget.spend(self.batch)?;
        self.left = self.batch;
        Ok(())
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.spent.fetch_sub(self.left, Relaxed);
    }
}
