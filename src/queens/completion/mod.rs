//! Completes a board that has some queens and blocked squares.

mod branching;
mod lines;
mod search;

use super::board::{all_columns, bits_of};
use super::{Board, Error, Solution};
use crate::budget::{Budget, GaveUp};
use crate::cpu::with_best_cpu;
use lines::Lines;

/// Whether a board can be completed in no way, one way, or more.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Completions {
    /// There is no solution.
    None,
    /// This is the only solution.
    Unique(Solution),
    /// This is one solution, and there are others.
    Several(Solution),
}

/// Each queen that one of these searches tries costs one step of the budget. With the feature `rayon`,
/// they use every thread of the current pool.
impl Board {
    /// Finds a solution that keeps this board's queens and avoids its blocked squares, or returns
    /// `None` if there is none.
    ///
    /// If there are several, which one is returned is unspecified. The problem is NP-complete, so
    /// give the budget a limit for a large board with many blocked squares.
    ///
    /// ```
    /// use stagewise::{Budget, queens::Board};
    ///
    /// let corner: Board = "Q.../..../..../....".parse()?;
    /// assert_eq!(corner.complete(&Budget::new())?, None);
    /// # Ok::<(), stagewise::queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out.
    #[doc(alias("n-queens completion", "excluded diagonals"))]
    pub fn complete(&self, budget: &Budget) -> Result<Option<Solution>, Error> {
        Ok(self.search(Some(1), budget)?.1)
    }

    /// Finds out whether the board has no solution, exactly one, or several.
    ///
    /// Use it to check that a puzzle has a unique answer. The search stops at the second solution.
    ///
    /// ```
    /// use stagewise::Budget;
    /// use stagewise::queens::{Board, Completions};
    ///
    /// let mut board = Board::new(4)?;
    /// assert!(matches!(board.completions(&Budget::new())?, Completions::Several(_)));
    /// board.block("b4".parse()?)?;
    /// assert!(matches!(board.completions(&Budget::new())?, Completions::Unique(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out.
    pub fn completions(&self, budget: &Budget) -> Result<Completions, Error> {
        Ok(match self.search(Some(2), budget)? {
            (_, None) => Completions::None,
            (1, Some(only)) => Completions::Unique(only),
            (_, Some(one)) => Completions::Several(one),
        })
    }

    /// Counts the solutions that keep this board's queens and avoid its blocked squares.
    ///
    /// Unless the board is empty, the search visits every one of them, so it takes at least as long
    /// as listing them would.
    ///
    /// ```
    /// let mut board = stagewise::queens::Board::new(8)?;
    /// board.place("a1".parse()?)?;
    /// assert_eq!(board.count_completions(&Default::default())?, 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out, or if the board is empty and larger than
    /// [`MAX_COUNT_SIZE`](super::MAX_COUNT_SIZE).
    pub fn count_completions(&self, budget: &Budget) -> Result<u64, Error> {
        if self.safe_rows().iter().all(|&safe| safe == all_columns(self.size())) {
            return super::count(self.size(), budget);
        }
        Ok(self.search(None, budget)?.0)
    }

    fn search(
        &self,
        enough: Option<u32>,
        budget: &Budget,
    ) -> Result<(u64, Option<Solution>), GaveUp> {
        let root = Lines::new(self);
        let found: search::Found =
            with_best_cpu!(|cpu| search::search(&root, enough, cpu, budget))?;
        let solution = |queens: [u8; 64]| {
            Solution::trusted(queens[..self.size() as usize].iter().map(|&c| c.into()).collect())
        };
        Ok((found.count, found.example.map(solution)))
    }
}

/// Finds the lexicographically first solution, or returns `None` for the sizes 2 and 3.
///
/// It is quick up to size 32, and the time grows steeply from there. If any solution will do,
/// [`any`](super::any) is quick at every size.
///
/// ```
/// let first = stagewise::queens::first(8, &stagewise::Budget::new())?.unwrap();
/// assert_eq!(first.columns(), [0, 4, 7, 5, 2, 6, 1, 3]);
/// # Ok::<(), stagewise::queens::Error>(())
/// ```
///
/// # Errors
///
/// Fails if the size is above [`MAX_BOARD_SIZE`](super::MAX_BOARD_SIZE), or if the budget runs out.
pub fn first(size: u32, budget: &Budget) -> Result<Option<Solution>, Error> {
    let mut board = Board::new(size)?;
    let Some(mut best) = board.complete(budget)? else { return Ok(None) };
    // Row by row, look for a completion that starts further left than the best so far.
    for row in 0..size as usize {
        let further_left: u64 = board.safe_rows()[row] & all_columns(best.columns()[row]);
        for column in bits_of(further_left) {
            let mut attempt: Board = board.clone();
            attempt.put(row, column);
            if let Some(better) = attempt.complete(budget)? {
                best = better;
                break;
            }
        }
        board.put(row, best.columns()[row]);
    }
    Ok(Some(best))
}
