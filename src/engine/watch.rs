//! One loop for a step, with and without a budget.

use crate::weight::Weight;
use crate::{Budget, GaveUp};
use core::convert::Infallible;

/// What a long step asks whether it may go on.
pub(super) trait Watch: Copy {
    type Stop;

    fn allow(self, states: usize, bytes_each: usize) -> Result<(), Self::Stop>;

    /// Asks whether two stages of these weights may be held. Without a budget, it reads none.
    fn allow_weights<'w, W: Weight + 'w>(
        self,
        weights: impl Iterator<Item = &'w W>,
    ) -> Result<(), Self::Stop>;

    /// Asks only once in a while, as `expanded` counts up.
    #[inline]
    fn poll(self, expanded: usize, states: usize, bytes_each: usize) -> Result<(), Self::Stop> {
        if expanded.is_multiple_of(64) { self.allow(states, bytes_each) } else { Ok(()) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Unwatched;

impl Watch for Unwatched {
    type Stop = Infallible;

    #[inline]
    fn allow(self, _: usize, _: usize) -> Result<(), Infallible> {
        Ok(())
    }

    #[inline]
    fn allow_weights<'w, W: Weight + 'w>(
        self,
        _: impl Iterator<Item = &'w W>,
    ) -> Result<(), Infallible> {
        Ok(())
    }
}

impl Watch for &Budget {
    type Stop = GaveUp;

    fn allow(self, states: usize, bytes_each: usize) -> Result<(), GaveUp> {
        self.hold(states, bytes_each)
    }

    fn allow_weights<'w, W: Weight + 'w>(
        self,
        weights: impl Iterator<Item = &'w W>,
    ) -> Result<(), GaveUp> {
        self.hold_bytes(weights.map(|weight| 2 * weight.heap_bytes() as u64).sum())
    }
}

/// The `Stage` methods of a type with `Clone` and a `step` method that takes a [`Watch`].
macro_rules! stage_by_steps {
    () => {
        fn next(&self) -> Self {
            let mut next: Self = self.clone();
            next.advance();
            next
        }

        fn advance(&mut self) {
            let Ok(()) = self.step($crate::engine::watch::Unwatched);
        }

        fn advance_within(&mut self, budget: &$crate::Budget) -> Result<(), $crate::GaveUp> {
            budget.spend(1)?;
            self.step(budget)
        }
    };
}
pub(super) use stage_by_steps;
