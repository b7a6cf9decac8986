//! Counting one shard, and adding the shards up.

use super::Shard;
use crate::budget::Budget;
use crate::queens::Error;
use crate::queens::count::{SPLIT, count_share};
use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

/// The result of counting one [`Shard`], with what [`merge`] needs to check that it belongs with
/// the others.
///
/// With the feature `json` it prints as one line of JSON, which this and every later release can
/// parse.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShardRecord {
    pub(super) size: u32,
    pub(super) split: String,
    pub(super) shard: Shard,
    pub(super) count: u64,
}

impl ShardRecord {
    /// Returns the size of the board.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// Returns which shard was counted.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// Returns this shard's part of the total.
    ///
    /// ```
    /// let whole = stagewise::queens::count_shard(8, "1/1".parse()?, &Default::default())?;
    /// assert_eq!(whole.count(), 92);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self) -> u64 {
        self.count
    }

    pub(in crate::queens) fn describe(&self) -> String {
        format!("shard {} of size {} (split {:?})", self.shard, self.size, self.split)
    }
}

/// Counts one shard of the solutions, so that many machines can share a
/// [`count`](crate::queens::count).
///
/// ```
/// use stagewise::Budget;
/// use stagewise::queens::{Shard, count_shard, merge};
///
/// let mut records = Vec::new();
/// for index in 1..=4 {
///     records.push(count_shard(10, Shard::new(index, 4)?, &Budget::new())?);
/// }
/// assert_eq!(merge(&records)?, 724);
/// assert_eq!(merge(&records[2..]).unwrap_err().to_string(), "2 of the 4 shards are missing: 1-2");
/// # Ok::<(), stagewise::queens::Error>(())
/// ```
///
/// # Errors
///
/// Fails as [`count`](crate::queens::count) does.
pub fn count_shard(size: u32, shard: Shard, budget: &Budget) -> Result<ShardRecord, Error> {
    Ok(ShardRecord { size, split: SPLIT.into(), shard, count: count_share(size, shard, budget)? })
}

/// Adds up one record of each shard, in any order, and returns the whole count.
///
/// ```
/// use stagewise::{Budget, queens::{count_shard, merge}};
///
/// let first = count_shard(8, "1/2".parse()?, &Budget::new())?;
/// let second = count_shard(8, "2/2".parse()?, &Budget::new())?;
/// assert_eq!(merge(&[second, first])?, 92);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Fails if a shard is missing or repeated, or if the records come from different counts. The error
/// names the shards.
pub fn merge(records: &[ShardRecord]) -> Result<u64, Error> {
    let first: &ShardRecord = records.first().ok_or(Error::NoShards)?;
    let total: u32 = first.shard.total();
    let differs = |other: &&ShardRecord| {
        (other.size, &other.split, other.shard.total()) != (first.size, &first.split, total)
    };
    if let Some(other) = records.iter().find(differs) {
        let (first, other) = (Box::new(first.clone()), Box::new(other.clone()));
        return Err(Error::MismatchedShards { first, other });
    }

    let mut indices: Vec<u32> = records.iter().map(|record| record.shard.index()).collect();
    indices.sort_unstable();
    let repeated: Vec<u32> =
        indices.chunk_by(PartialEq::eq).filter_map(|same| same.get(1).copied()).collect();
    if !repeated.is_empty() {
        let runs = repeated.chunk_by(|a, b| b - a == 1).map(|run| run[0]..=run[run.len() - 1]);
        return Err(Error::RepeatedShards { runs: runs.collect(), total });
    }
    if let missing @ 1.. = total - indices.len() as u32 {
        return Err(Error::MissingShards { runs: gaps(&indices, total), missing, total });
    }
    let add = |sum: u64, record: &ShardRecord| sum.checked_add(record.count);
    records.iter().try_fold(0, add).ok_or(Error::ImpossibleCount)
}

/// The runs of `1..=total` that the ascending `indices` leave out.
fn gaps(indices: &[u32], total: u32) -> Vec<RangeInclusive<u32>> {
    let before = [0].into_iter().chain(indices.iter().copied());
    let last_of_gap = indices.iter().map(|index| index - 1).chain([total]);
    before
        .zip(last_of_gap)
        .filter(|(before, last)| before < last)
        .map(|(b, last)| b + 1..=last)
        .collect()
}
