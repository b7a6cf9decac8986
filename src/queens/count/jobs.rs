//! Splits a count into jobs: one for each way to share the columns between the halves.
//!
//! Shard records name this split. A change to the jobs or their order needs a new [`SPLIT`].

use super::halves::LastRow;
use super::subsets::subsets;
use crate::budget::{Budget, GaveUp};
use crate::sort::sort_within;
use alloc::vec::Vec;

/// The name of this way to split and order the work.
pub(super) const SPLIT: &str = "column-sets-1";

#[derive(Clone, Copy, Debug)]
pub(super) struct Job {
    /// The columns of the bottom half, which has no part of an odd board's middle row.
    pub(super) bottom: u32,
    pub(super) last_row: LastRow,
    /// How many solutions each one of this job stands for, by reflection.
    pub(super) weight: u8,
    crowding: u16,
}

/// Every job, the longest first.
pub(super) fn all_jobs(size: u32, budget: &Budget) -> Result<Vec<Job>, GaveUp> {
    let all: u32 = (1 << size) - 1;
    let middle: u32 = (size % 2) << (size / 2);
    let mirror = |set: u32| set.reverse_bits() >> (32 - size);
    let mut jobs: Vec<Job> = Vec::new();
    for (index, bottom) in subsets(all ^ middle, size / 2).enumerate() {
        if index % 4096 == 0 {
            budget.hold_bytes(size_of_val(jobs.as_slice()) as u64)?;
        }
        let other: u32 = all ^ middle ^ bottom;
        let mut add = |last_row: LastRow, images: &[u32], stands_for: u8| {
            if images.iter().all(|&image| bottom <= image) {
                let unmoved: u8 = images.iter().filter(|&&image| image == bottom).count() as u8;
                let crowding: u16 = crowding(bottom) + crowding(all ^ bottom);
                jobs.push(Job { bottom, last_row, weight: stands_for / unmoved, crowding });
            }
        };
        let both_reflections: [u32; 4] = [bottom, mirror(bottom), other, mirror(other)];
        if middle == 0 {
            add(LastRow::Any, &both_reflections, 4);
        } else {
            add(LastRow::Centre, &both_reflections, 4);
            // Otherwise the middle column's queen is above or below the centre: count those above.
            add(LastRow::OffCentre, &both_reflections[..2], 4);
        }
    }
    let order = |job: &Job| (job.last_row == LastRow::Centre, job.crowding, job.bottom);
    sort_within(&mut jobs, order, budget)?;
    Ok(jobs)
}

/// Columns that are close share more diagonals, so the more crowded a set, the fewer its halves.
fn crowding(set: u32) -> u16 {
    let rows: u32 = set.count_ones();
    (1..rows).map(|apart| (set & set >> apart).count_ones() * (rows - apart)).sum::<u32>() as u16
}
