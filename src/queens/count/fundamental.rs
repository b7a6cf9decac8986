//! Counts solutions up to turns and reflections, by Burnside's lemma.

use super::count;
use crate::budget::{Budget, GaveUp, Meter};
use crate::queens::Error;
use crate::queens::board::{all_columns, bits_of};

/// Counts the solutions, taking those that differ only by a rotation or a reflection as one.
///
/// It takes hardly longer than [`count`].
///
/// ```
/// assert_eq!(stagewise::queens::count_fundamental(12, &stagewise::Budget::new())?, 1_787);
/// # Ok::<(), stagewise::queens::Error>(())
/// ```
///
/// # Errors
///
/// Fails as [`count`] does.
#[doc(alias("unique solutions", "burnside"))]
pub fn count_fundamental(size: u32, budget: &Budget) -> Result<u64, Error> {
    let total: u64 = count(size, budget)?;
    if size < 2 {
        return Ok(total);
    }
    let fixed_by = |quarter_turns: u32| {
        let mut search = Symmetric { size, quarter_turns, meter: budget.meter() };
        search.count(Taken::default())
    };
    // The mean, over the eight symmetries, of the solutions that each one leaves unchanged.
    Ok((total + fixed_by(2)? + 2 * fixed_by(1)?) / 8)
}

#[derive(Clone, Copy, Default)]
struct Taken {
    rows: u64,
    columns: u64,
    rising: u64,
    falling: u64,
}

/// Searches the solutions that a turn leaves unchanged, placing each queen with all its images.
struct Symmetric<'a> {
    size: u32,
    quarter_turns: u32,
    meter: Meter<'a>,
}

impl Symmetric<'_> {
    fn count(&mut self, taken: Taken) -> Result<u64, GaveUp> {
        let row: u32 = taken.rows.trailing_ones();
        if row == self.size {
            return Ok(1);
        }
        let mut sum: u64 = 0;
        for column in bits_of(self.safe_in(row, taken)) {
            self.meter.step()?;
            if let Some(taken) = self.with_orbit((row, column), taken) {
                sum += self.count(taken)?;
            }
        }
        Ok(sum)
    }

    fn safe_in(&self, row: u32, taken: Taken) -> u64 {
        let attacked: u64 =
            taken.columns | taken.rising >> row | taken.falling >> (self.size - row);
        all_columns(self.size) & !attacked
    }

    fn with_orbit(&self, start: (u32, u32), mut taken: Taken) -> Option<Taken> {
        let (mut row, mut column): (u32, u32) = start;
        loop {
            if taken.rows >> row & 1 == 1 || self.safe_in(row, taken) >> column & 1 == 0 {
                return None;
            }
            taken.rows |= 1 << row;
            taken.columns |= 1 << column;
            taken.rising |= 1 << (column + row);
            taken.falling |= 1 << (column + self.size - row);
            for _ in 0..self.quarter_turns {
                (row, column) = (column, self.size - 1 - row);
            }
            if (row, column) == start {
                return Some(taken);
            }
        }
    }
}
