//! Backtracking one row at a time, which meets the solutions in order.

use crate::queens::board::all_columns;
use crate::queens::error::check_size;
use crate::queens::{Error, MAX_BOARD_SIZE, Solution};

use alloc::vec::Vec;

use core::iter::FusedIterator;

/// The columns that the queens above attack in one row, and the safe ones not yet tried.
#[derive(Clone, Copy, Debug)]
struct Row {
    straight: u64,
    leftward: u64,
    rightward: u64,
    untried: u64,
    column: u32,
}

/// The iterator of [`solutions`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Solutions {
    size: u32,
    rows: Vec<Row>,
}

/// Iterates over every solution of this size in ascending order, finding each by backtracking when
/// it is asked for.
///
/// Above size 30 or so, even one solution can take minutes, and an iterator has no budget to stop
/// it. If you need only one, use [`first`](crate::queens::first) or [`any`](crate::queens::any).
///
/// ```
/// let all: Vec<_> = stagewise::queens::solutions(4)?.collect();
/// assert_eq!((all[0].columns(), all[1].columns()), (&[1, 3, 0, 2][..], &[2, 0, 3, 1][..]));
/// # Ok::<(), stagewise::queens::Error>(())
/// ```
///
/// # Errors
///
/// Fails if the size is above [`MAX_BOARD_SIZE`].
#[doc(alias("backtracking"))]
pub fn solutions(size: u32) -> Result<Solutions, Error> {
    let untried: u64 = all_columns(check_size(size, MAX_BOARD_SIZE)?);
    let top = Row { straight: 0, leftward: 0, rightward: 0, untried, column: 0 };
    Ok(Solutions { size, rows: [top].into() })
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        loop {
            if self.rows.len() > self.size as usize {
                self.rows.pop();
                return Some(Solution::trusted(self.rows.iter().map(|r| r.column).collect()));
            }
            let row: &mut Row = self.rows.last_mut()?;
            if row.untried == 0 {
                self.rows.pop();
                continue;
            }

            row.column = row.untried.trailing_zeros();
            let queen: u64 = 1 << row.column;
            row.untried ^= queen;
            let straight: u64 = row.straight | queen;
            let (leftward, rightward) = ((row.leftward | queen) >> 1, (row.rightward | queen) << 1);
            let untried: u64 = all_columns(self.size) & !(straight | leftward | rightward);
            self.rows.push(Row { straight, leftward, rightward, untried, column: 0 });
        }
    }
}

impl FusedIterator for Solutions {}
