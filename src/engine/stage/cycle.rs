//! Cycle detection.

use super::Stage;
use crate::budget::{Budget, GaveUp};

/// Where a run of stages starts to repeat, as found by [`Stage::cycle`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle<S> {
    origin: S,
    entry: S,
    start: u64,
    period: u64,
}

impl<S: Stage + Clone + PartialEq> Cycle<S> {
    pub(super) fn find(origin: S, budget: &Budget) -> Result<Self, GaveUp> {
        let period: u64 = find_period(&origin, budget)?;
        let mut entry: S = origin.clone();
        let mut one_lap_on: S = origin.clone().after_within(period, budget)?;
        let mut start: u64 = 0;
        while entry != one_lap_on {
            entry.advance_within(budget)?;
            one_lap_on.advance_within(budget)?;
            start += 1;
        }
        Ok(Self { origin, entry, start, period })
    }

    /// The step of the first stage that comes again.
    pub fn start(&self) -> u64 {
        self.start
    }

    /// The steps from that stage to its return.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// The stage at any `step`. It is the earliest stage that equals that one, so a step counter
    /// that equality ignores, such as a tally's, shows the earlier step.
    pub fn at(&self, step: u64) -> S {
        match step.checked_sub(self.start) {
            Some(inside) => self.entry.clone().after(inside % self.period),
            None => self.origin.clone().after(step),
        }
    }
}

/// Leaves a marker at each power of two and runs on, until the run comes back to the marker.
fn find_period<S: Stage + Clone + PartialEq>(origin: &S, budget: &Budget) -> Result<u64, GaveUp> {
    let mut runner: S = origin.clone();
    let mut patience: u64 = 1;
    loop {
        let marker: S = runner.clone();
        for distance in 1..=patience {
            runner.advance_within(budget)?;
            if runner == marker {
                return Ok(distance);
            }
        }
        patience = patience.saturating_mul(2);
    }
}
