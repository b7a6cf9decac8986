//! The numbers that a piece can dial.

use crate::engine::{Path, Paths};
use alloc::string::String;
use alloc::vec::Vec;
use num_bigint::BigUint;
use rand_core::Rng;

/// The dialable numbers of one length, in ascending order, made by
/// [`Dialer::numbers`](super::Dialer::numbers). Ranks count from 0.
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
    /// How many there are.
    pub fn count(&self) -> &BigUint {
        self.0.count()
    }

    /// The numbers in ascending order, each built when it is asked for.
    pub fn iter(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(spell)
    }

    /// The number at `rank`, or `None` if there are not that many.
    pub fn unrank(&self, rank: impl TryInto<BigUint>) -> Option<String> {
        self.0.unrank(rank).map(spell)
    }

    /// The rank of `number`, or `None` if it is not one of these.
    pub fn rank(&self, number: &str) -> Option<BigUint> {
        self.0.rank(&self.0.through(&number.chars().collect::<Vec<char>>())?)
    }

    /// One number, each exactly as likely as any other, or `None` if there are none.
    ///
    /// A random walk is not fair like this: it favours numbers through keys with few moves.
    pub fn sample(&self, rng: &mut (impl Rng + ?Sized)) -> Option<String> {
        self.0.sample(rng).map(spell)
    }
}
