//! The module's errors.

use super::ShardRecord;
use crate::budget::GaveUp;
use crate::grid::{Size, Square};
use crate::{grid, text};
use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

/// Why a queens call gave no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is too large for this call.
    #[error("a board of size {size} is too large for this; the limit is {limit}")]
    TooLarge {
        /// The size given.
        size: u64,
        /// The largest size that the call takes.
        limit: u32,
    },
    /// A square is not on the board.
    #[error("{square} is not on the {size}x{size} board")]
    OffBoard {
        /// The square given.
        square: Square,
        /// The board's size.
        size: u32,
    },
    /// A list of columns names one that is not on the board.
    #[error("a list of {size} columns counts them from 0, so it cannot hold {column}")]
    NoSuchColumn {
        /// The column given.
        column: u32,
        /// The length of the list.
        size: u32,
    },
    /// Two queens share a row, a column or a diagonal.
    #[error("the queens on {first} and {second} attack each other")]
    Clash {
        /// The queen that was there first.
        first: Square,
        /// The queen that came later.
        second: Square,
    },
    /// A queen stands on the square.
    #[error("{square} already holds a queen")]
    Occupied {
        /// The square given.
        square: Square,
    },
    /// No queen may stand on the square.
    #[error("{square} is blocked")]
    Blocked {
        /// The square given.
        square: Square,
    },
    /// A grid is wider than it is high, or higher than wide.
    #[error("the board is {width} wide and {height} high, and it must be square")]
    NotSquare {
        /// The number of columns.
        width: usize,
        /// The number of rows.
        height: usize,
    },
    /// A shard's index is 0, or above its total.
    #[error("there is no shard {index}/{total}; the index goes from 1 to the total")]
    NoSuchShard {
        /// The index given.
        index: u32,
        /// The total given.
        total: u32,
    },
    /// A row has no queen, where a whole solution was expected.
    #[error("the board has {queens} queens, and a solution of its size has {size}")]
    Incomplete {
        /// The queens on the board.
        queens: u32,
        /// The board's size.
        size: u32,
    },
    /// There are no shard records to merge.
    #[error("there are no shard records to merge")]
    NoShards,
    /// Some shards have no record.
    #[error("{missing} of the {total} shards are missing: {}", list_runs(.runs))]
    MissingShards {
        /// The missing indices, as runs in ascending order.
        runs: Vec<RangeInclusive<u32>>,
        /// How many are missing.
        missing: u32,
        /// How many shards there are.
        total: u32,
    },
    /// Some shards have more than one record.
    #[error("these shards of {total} come more than once: {}", list_runs(.runs))]
    RepeatedShards {
        /// The repeated indices, as runs in ascending order.
        runs: Vec<RangeInclusive<u32>>,
        /// How many shards there are.
        total: u32,
    },
    /// Two records are not of the same count, split in the same way.
    #[error("{} does not belong with {}", .other.describe(), .first.describe())]
    MismatchedShards {
        /// The first record.
        first: Box<ShardRecord>,
        /// The one that differs from it.
        other: Box<ShardRecord>,
    },
    /// The records' counts add up to more than any board has.
    #[error("the counts add up to more than 2^64, so a shard record is damaged")]
    ImpossibleCount,
    /// A line is not a whole shard record that this release can read.
    #[error("line {line} is not a whole shard record: {cause}")]
    BadRecord {
        /// The line, from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// A square, size or leap was refused.
    #[error(transparent)]
    Grid(#[from] grid::Error),
    /// The text could not be read.
    #[error(transparent)]
    Text(#[from] text::Error),
    /// The budget ran out.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
    /// A square is not on the rectangle of some [`Queens`](super::Queens).
    #[error("{square} is not on the {size} board")]
    #[non_exhaustive]
    OffRectangle {
        /// The square given.
        square: Square,
        /// The rectangle's size.
        size: Size,
    },
}

fn list_runs(runs: &[RangeInclusive<u32>]) -> String {
    let name = |run: &RangeInclusive<u32>| match (run.start(), run.end()) {
        (only, last) if only == last => format!("{only}"),
        (first, last) => format!("{first}-{last}"),
    };
    runs.iter().map(name).collect::<Vec<String>>().join(", ")
}

pub(super) fn check_size(size: impl Into<u64>, limit: u32) -> Result<u32, Error> {
    let size: u64 = size.into();
    u32::try_from(size).ok().filter(|&n| n <= limit).ok_or(Error::TooLarge { size, limit })
}
