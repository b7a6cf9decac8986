//! The plain form: ten counts, one stage for each unit of fuel.

use super::counts::DialCounts;
use super::graph::KnightMoves;
use super::key::Key;
use crate::budget::{Budget, GaveUp};
use crate::engine::{Rule, Stage, Tally};
use num_bigint::BigUint;

/// The ten counts at some amount of fuel, as a [`Stage`].
///
/// This is the plain form of [`count_dials`](super::count_dials), which is far faster. A knight's
/// move can be made backwards, so as many numbers start on a key as end on it, and one tally from
/// all ten keys holds every count.
///
/// ```
/// use stagewise::{Stage, keypad::{Dials, Key}};
///
/// let from_one = Dials::new().iterate().map(|dials| dials.count(Key::One).to_string());
/// assert_eq!(from_one.take(5).collect::<Vec<_>>(), ["1", "2", "5", "10", "26"]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Dials(Tally<KnightMoves, BigUint>);

impl Dials {
    /// The stage at fuel 0, where each key dials one number: itself.
    pub fn new() -> Self {
        Self(KnightMoves.tally(Key::ALL))
    }

    /// The fuel of this stage.
    pub fn fuel(&self) -> u64 {
        self.0.steps()
    }

    /// The number of dials from `key`.
    pub fn count(&self, key: Key) -> BigUint {
        self.0.get(&key)
    }

    /// All ten counts and their total.
    pub fn counts(&self) -> DialCounts {
        DialCounts { by_key: Key::ALL.map(|key| self.count(key)), total: self.0.total() }
    }
}

impl Default for Dials {
    fn default() -> Self {
        Self::new()
    }
}

impl Stage for Dials {
    fn next(&self) -> Self {
        Self(self.0.next())
    }

    fn advance(&mut self) {
        self.0.advance();
    }

    fn advance_within(&mut self, budget: &Budget) -> Result<(), GaveUp> {
        self.0.advance_within(budget)
    }
}
