//! The tuned counter: a join of half boards, after an idea of Evgeny Kluev's.
//!
//! A solution is a top half on some set of columns and a bottom half on the others, with no
//! diagonal in common. For each set, `halves` lists both sides and `join` counts the pairs.
//!
//! 1. **Split the work.** A job is one set of columns for the bottom half, and the top half uses
//!    the other columns. Reflections of the board make three quarters of the jobs unnecessary.
//! 2. **List the halves.** All placements of up to five rows are built once, one row at a time, and
//!    grouped by their columns. Each is stored as one word that marks its diagonals. A job stacks
//!    these parts, four at a time, to list all its top halves and all its bottom halves.
//! 3. **Join them.** Two halves form a solution if they share no diagonal. The longer list is cut
//!    into blocks of 256 and transposed, so that a few table look-ups and a population count test
//!    one half against a whole block. Both lists are sorted by their central diagonals, so most
//!    pairs can be skipped.

mod counting_sort;
pub(super) mod fundamental;
mod halves;
mod jobs;
mod join;
mod stacks;
mod subsets;

use super::error::check_size;
use super::{Error, Shard, solutions};
use crate::budget::{Budget, GaveUp};
use crate::cpu::{Cpu, with_best_cpu};
use crate::parallel;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use halves::{LastRow, Parts};
use jobs::Job;
use join::{Join, Layout};
use stacks::WordList;

pub(super) const SPLIT: &str = jobs::SPLIT;

/// The largest board that [`count`] takes.
pub const MAX_COUNT_SIZE: u32 = 27;

/// Smaller boards have too few rows to build halves in stages.
const MIN_JOIN_SIZE: u32 = 6;

/// Counts the solutions on a board of this size. The empty board, of size 0, has one.
///
/// Each size takes five to eight times as long as the one before, and size 18 takes seconds. With
/// the feature `rayon`, the count uses as many threads of the current pool as the budget has memory
/// for.
///
/// The work is split by the set of columns that one half of the board uses. Each such set costs one
/// step of the budget, and the half boards on it count as states.
///
/// ```
/// use stagewise::{Budget, queens};
///
/// assert_eq!(queens::count(12, &Budget::new())?, 14_200);
/// # Ok::<(), queens::Error>(())
/// ```
///
/// # Errors
///
/// Fails if the size is above [`MAX_COUNT_SIZE`], or if the budget runs out.
#[doc(alias("n queens", "n-queens", "nqueens", "eight queens"))]
pub fn count(size: u32, budget: &Budget) -> Result<u64, Error> {
    count_share(size, Shard::WHOLE, budget)
}

pub(super) fn count_share(size: u32, shard: Shard, budget: &Budget) -> Result<u64, Error> {
    if check_size(size, MAX_COUNT_SIZE)? < MIN_JOIN_SIZE {
        budget.spend(1)?;
        return Ok(shard.share_of(solutions(size)?).count() as u64);
    }
    Ok(with_best_cpu!(|cpu| count_on(cpu, size, shard, budget))?)
}

fn count_on(cpu: impl Cpu, size: u32, shard: Shard, budget: &Budget) -> Result<u64, GaveUp> {
    let jobs: Vec<Job> = shard.share_of(jobs::all_jobs(size, budget)?).collect();
    let is_done: Vec<AtomicBool> = jobs.iter().map(|_| AtomicBool::new(false)).collect();
    let count = Count { size, parts: Parts::new(size, cpu, budget)?, jobs, is_done, cpu, budget };
    let (mut workers, mut total): (usize, u64) = (parallel::threads(), 0);
    // What a thread needs shows only as it works, so when memory runs short, fewer of them go on.
    loop {
        let shares = parallel::share_among(workers, count.jobs.len(), |queue| {
            let mut sum: u64 = 0;
            let outcome = count.work(queue, workers, &mut sum);
            Ok((sum, outcome.inspect_err(|_| queue.close())))
        })?;
        total += shares.iter().map(|(sum, _)| sum).sum::<u64>();
        match shares.into_iter().try_for_each(|(_, outcome)| outcome) {
            Err(GaveUp::Memory { needed, limit }) if workers > 1 => {
                let fitting: f64 = workers as f64 * limit as f64 / needed as f64;
                workers = (fitting as usize).clamp(1, workers * 3 / 4);
            }
            outcome => return outcome.map(|()| total).inspect(|_| budget.report(1, 1)),
        }
    }
}

struct Count<'a, C> {
    size: u32,
    parts: Parts,
    jobs: Vec<Job>,
    is_done: Vec<AtomicBool>,
    cpu: C,
    budget: &'a Budget,
}

impl<C: Cpu> Count<'_, C> {
    /// Adds the jobs that it finishes to `sum`, as one of `workers` threads.
    fn work(&self, queue: &parallel::Jobs, workers: usize, sum: &mut u64) -> Result<(), GaveUp> {
        let Self { size, ref parts, ref jobs, ref is_done, cpu, budget } = *self;
        let mut join = Join::new(Layout::new(size));
        let (mut tops, mut bottoms) = (WordList::default(), WordList::default());
        let shared: u64 = parts.bytes() + (size_of_val(jobs.as_slice()) + is_done.len()) as u64;
        for index in queue.filter(|&index| !is_done[index].load(Relaxed)) {
            let Job { bottom, last_row, weight, .. } = jobs[index];
            budget.report(index as u64, jobs.len() as u64);
            let top: u32 = ((1 << size) - 1) ^ bottom;
            parts.list_halves((top, last_row), &mut tops, cpu, budget)?;
            parts.list_halves((bottom, LastRow::Any), &mut bottoms, cpu, budget)?;
            // The join holds a sorted copy of each list.
            let lists: u64 = tops.bytes() + bottoms.bytes();
            let each_thread: u64 = lists + lists.max(join.bytes());
            budget.hold_bytes(shared + workers.min(jobs.len()) as u64 * each_thread)?;
            budget.spend(1)?;

            let (mut longer, mut shorter) = (tops.as_mut_slice(), bottoms.as_mut_slice());
            budget.hold(longer.len() + shorter.len(), 0)?;
            if longer.len() < shorter.len() {
                (longer, shorter) = (shorter, longer);
            }
            *sum += u64::from(weight) * join.count((longer, shorter), cpu, budget)?;
            is_done[index].store(true, Relaxed);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Portable;

    #[test]
    fn the_portable_kernel_agrees_with_backtracking() {
        for size in MIN_JOIN_SIZE..=12 {
            let expected = solutions(size).unwrap().count() as u64;
            assert_eq!(count_on(Portable, size, Shard::WHOLE, &Budget::new()), Ok(expected));
        }
    }

    /// Boards too large to count in a test still have every stage and layout checked.
    #[test]
    fn large_boards_list_and_join_their_halves() {
        for size in [20, 21, 24, 27] {
            let budget = Budget::new();
            let parts = with_best_cpu!(|cpu| Parts::new(size, cpu, &budget)).unwrap();
            // On neighbouring columns, the halves are the solutions of a smaller board.
            let [tops, mut bottoms] =
                [(size.div_ceil(2), size / 2), (size / 2, 0)].map(|(rows, first)| {
                    let (mut words, set) = (WordList::default(), ((1 << rows) - 1) << first);
                    parts.list_halves((set, LastRow::Any), &mut words, Portable, &budget).unwrap();
                    let words = words.as_mut_slice();
                    assert_eq!(words.len() as u64, count(rows, &budget).unwrap());
                    // Whole halves on these columns hardly ever fit, so thin their diagonals out.
                    let thinned = words
                        .iter()
                        .step_by(words.len() / 700)
                        .map(|word| word & word.rotate_left(9));
                    thinned.map(|word| word | 1).collect::<Vec<_>>()
                });
            let facing = |word: u64| word.reverse_bits() >> (64 - 2 * (size - 1));
            let fitting =
                |&top: &u64| bottoms.iter().filter(|&&bottom| top & facing(bottom) == 0).count();
            let expected = tops.iter().map(fitting).sum::<usize>() as u64;
            let mut join = Join::new(Layout::new(size));
            let pairs =
                with_best_cpu!(|cpu| join.count((&tops, &mut bottoms), cpu, &budget)).unwrap();
            assert!(expected > 0 && pairs == expected, "{size}: {pairs} and {expected}");
        }
    }
}
