//! The numbers that a piece can dial.

use crate::engine::{Path, Paths};
use alloc::string::String;
use alloc::vec::Vec;
use num_bigint::BigUint;
use rand_core::Rng;

/// The numbers of one length that a piece can dial, made by
/// [`Dialer::numbers`](super::Dialer::numbers).
///
/// The numbers are in ascending order, and their ranks count from 0. They are not stored, so there
/// may be far more of them than would fit in memory. Each is built on demand, in time that depends
/// on its length and not on its rank.
///
/// ```
/// use stagewise::{Budget, keypad::Dialer};
///
/// let numbers = Dialer::default().numbers(9, ['1'], &Budget::new())?;
/// assert_eq!(numbers.count(), &1_424_u32.into());
/// assert_eq!(numbers.unrank(1_000).as_deref(), Some("1816727604"));
/// assert_eq!(numbers.rank("1838383838"), Some(1_423_u32.into()));
/// assert_eq!(numbers.unrank(1_424), None);
/// # Ok::<(), stagewise::keypad::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Numbers(pub(super) Paths<char>);

fn spell(path: Path<char>) -> String {
    path.states().iter().collect()
}

impl Numbers {
    /// Returns how many numbers there are.
    ///
    /// ```
    /// use stagewise::{Budget, count_dials, keypad::Dialer};
    ///
    /// let numbers = Dialer::default().numbers(20, ['1'], &Budget::new())?;
    /// assert_eq!(numbers.count(), &count_dials(20, 1)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self) -> &BigUint {
        self.0.count()
    }

    /// Iterates over the numbers in ascending order, building each when it is asked for.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(spell)
    }

    /// Returns the number at `rank`, or `None` if there are not that many.
    pub fn unrank(&self, rank: impl TryInto<BigUint>) -> Option<String> {
        self.0.unrank(rank).map(spell)
    }

    /// Returns how many numbers come before `number`, or `None` if it is not one of them.
    // Inline, so that the engine is compiled for this rule only in a program that calls it.
    #[inline]
    pub fn rank(&self, number: &str) -> Option<BigUint> {
        self.0.rank(&self.0.through(&number.chars().collect::<Vec<char>>())?)
    }

    /// Draws one number uniformly at random, or returns `None` if there are none.
    ///
    /// A random walk over the pad would not be uniform, because it favours numbers that pass
    /// through keys with few moves.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::{Budget, Seed, keypad::Dialer};
    ///
    /// let numbers = Dialer::default().numbers(9, ['1'], &Budget::new())?;
    /// let drawn = numbers.sample(&mut Seed::new("any text").rng()).unwrap();
    /// assert!(drawn.len() == 10 && numbers.rank(&drawn).is_some());
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sample(&self, rng: &mut (impl Rng + ?Sized)) -> Option<String> {
        self.0.sample(rng).map(spell)
    }
}
