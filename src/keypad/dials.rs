//! The ten counts on the engine, with one stage for each unit of fuel.

use super::counts::DialCounts;
use super::graph::KnightMoves;
use super::key::Key;
use crate::budget::{Budget, GaveUp};
use crate::engine::{Rule, Stage, Tally};
use num_bigint::BigUint;

/// The ten counts at some amount of fuel, as a [`Stage`] in which each step adds one move.
///
/// Use it to get the counts for every fuel in turn, or to see how a count is built on the engine.
/// For a single fuel, [`count_dials`](super::count_dials) is far faster.
///
/// A knight's move can be made backwards, so as many numbers start on a key as end on it. One tally
/// that starts from all ten keys therefore holds every count.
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
    /// Creates the stage at fuel 0, where each key dials one number: itself.
    ///
    /// ```
    /// assert_eq!(stagewise::keypad::Dials::new().counts().total(), 10_u32.into());
    /// ```
    pub fn new() -> Self {
        Self(KnightMoves.tally(Key::ALL))
    }

    /// Returns the number of moves made so far.
    ///
    /// ```
    /// use stagewise::{Stage, keypad::{Dials, Key}};
    ///
    /// let enough = Dials::new().iterate().find(|dials| dials.count(Key::One) > 1_000_u32.into());
    /// assert_eq!(enough.unwrap().fuel(), 9);
    /// ```
    pub fn fuel(&self) -> u64 {
        self.0.steps()
    }

    /// Returns how many numbers start on `key`.
    ///
    /// ```
    /// use stagewise::{Stage, keypad::{Dials, Key}};
    ///
    /// assert_eq!(Dials::new().after(4).count(Key::One), 26_u32.into());
    /// ```
    pub fn count(&self, key: Key) -> BigUint {
        self.0.get(&key)
    }

    /// Returns all ten counts and their total.
    ///
    /// ```
    /// use stagewise::{Stage, keypad::{Dials, dial_counts}};
    ///
    /// assert_eq!(Dials::new().after(30).counts(), dial_counts(30)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
