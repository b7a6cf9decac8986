//! A count for each key.

use super::Key;
use core::ops::Index;
use num_bigint::BigUint;

/// The number of dials from each of the ten keys, and from all of them together.
///
/// Index it with a [`Key`]. The counts are exact, or `u64` remainders.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DialCounts<T = BigUint> {
    pub(super) by_key: [T; 10],
    pub(super) total: T,
}

impl<T> DialCounts<T> {
    /// The count over all ten start keys.
    pub fn total(&self) -> T
    where
        T: Clone,
    {
        self.total.clone()
    }

    /// The counts for the keys 0 to 9.
    pub fn into_array(self) -> [T; 10] {
        self.by_key
    }
}

impl<T> Index<Key> for DialCounts<T> {
    type Output = T;

    fn index(&self, key: Key) -> &T {
        &self.by_key[usize::from(key)]
    }
}
