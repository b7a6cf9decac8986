//! Cycle detection.

use super::{Stage, advance_watched};
use crate::budget::{Budget, GaveUp};

/// The point at which a sequence of stages starts to repeat, and the length of the loop.
///
/// [`Stage::cycle`] finds it. With it, [`at`](Self::at) gives a stage that is too far off to step
/// to.
///
/// ```
/// use stagewise::{Budget, Stage, stage};
///
/// // The last two digits of the powers of 2.
/// let cycle = stage(1_u32, |n| n * 2 % 100).cycle(&Budget::new())?;
///
/// assert_eq!(cycle.start(), 2); // 01 and 02 never come back, but 04 does.
/// assert_eq!(cycle.period(), 20);
/// assert_eq!(cycle.at(10_u64.pow(18)).into_value(), 76);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

    /// Returns the number of steps before the first stage that comes back.
    pub fn start(&self) -> u64 {
        self.start
    }

    /// Returns the number of steps in one lap of the cycle.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// Returns the stage after any number of steps, by taking fewer than `start` or `period` of
    /// them.
    ///
    /// The result is the earliest stage that equals the one you ask for. So if a stage has a step
    /// counter that equality ignores, as a tally does, the counter shows that earlier step.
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
    let (mut patience, mut gauge) = (1_u64, budget.gauge());
    loop {
        let marker: S = runner.clone();
        for distance in 1..=patience {
            advance_watched(&mut runner, &mut gauge)?;
            if runner == marker {
                return Ok(distance);
            }
        }
        patience = patience.saturating_mul(2);
    }
}
