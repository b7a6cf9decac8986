//! One share of a count.

#[cfg(feature = "json")]
mod json;
pub(super) mod record;
#[cfg(feature = "serde")]
mod serde;

use super::Error;
use crate::text::Span;
use core::fmt;
use core::str::FromStr;

/// One of K parts of a count, so that several machines can share the work.
///
/// It prints as `I/K`, where I counts from 1, and parses from that. The shards are the same in
/// every run, take about equally long, and need nothing from each other. Count each with
/// [`count_shard`](super::count_shard), and add them up with [`merge`](super::merge).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    index: u32,
    total: u32,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { index: 1, total: 1 };

    /// Creates shard number `index` of `total`.
    ///
    /// ```
    /// use stagewise::queens::Shard;
    ///
    /// assert_eq!(Shard::new(3, 64)?, "3/64".parse()?);
    /// assert!(Shard::new(0, 64).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails unless the index is between 1 and the total.
    pub const fn new(index: u32, total: u32) -> Result<Self, Error> {
        if index == 0 || index > total {
            return Err(Error::NoSuchShard { index, total });
        }
        Ok(Self { index, total })
    }

    /// Returns which shard this is, counted from 1.
    pub const fn index(self) -> u32 {
        self.index
    }

    /// Returns how many shards there are.
    pub const fn total(self) -> u32 {
        self.total
    }

    /// Deals jobs to the shards there and back again, which evens out jobs that grow shorter.
    pub(super) fn share_of<T>(self, jobs: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        let (seat, round): (u64, u64) = (u64::from(self.index) - 1, 2 * u64::from(self.total));
        let is_ours = move |turn: u64| turn % round == seat || turn % round == round - 1 - seat;
        (0..).zip(jobs).filter_map(move |(turn, job)| is_ours(turn).then_some(job))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.total)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let span: Span = Span::new(text).value();
        let (index, total) = span
            .split_once(|c| c == '/')
            .ok_or_else(|| span.unexpected("a shard, such as 3/64"))?;
        Self::new(index.number_u32()?, total.number_u32()?)
    }
}
