//! The fewest moves.

mod database;
mod frame;
mod node;
mod pattern;
pub(super) mod plain;
mod search;
mod space;
#[cfg(feature = "std")]
mod stored;

use crate::budget::{Budget, GaveUp};
use crate::parallel;
use crate::sliding::{Direction, Error, Moves, Position};
use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use database::Database;
use frame::Frame;
use once_cell::race::OnceBox;
use pattern::Pattern;

/// A position's place in a list, and what came of it.
type Answer = (usize, Result<Option<Moves>, Error>);

/// How much a [`Solver`] prepares. The figures are for 4x4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tables {
    /// Groups of up to six tiles: a few megabytes, built in a fraction of a second.
    #[default]
    Compact,
    /// Groups of up to eight: hundreds of megabytes, and more for the seconds that they take to
    /// build. A search is then several times as fast.
    Large,
}

/// Finds the fewest moves to one goal. Keep it for many positions; threads may share it.
///
/// On a board of up to sixteen cells it builds tables, the first time that a position is too hard
/// to solve at once without them. On a larger board it has none, and only positions within some
/// tens of moves are practical: give the budget a limit, or use
/// [`solve_fast`](crate::sliding::solve_fast).
///
/// A step of the budget is one generated position. With the feature `rayon`, long searches use
/// every thread of the current pool.
///
/// ```
/// use stagewise::Budget;
/// use stagewise::sliding::{Goal, Position, Solver, Tables};
///
/// let start: Position = "5 1 3 4/2 0 7 8/9 6 10 12/13 14 11 15".parse()?;
/// let solver = Solver::new(Goal::BlankLast.position(start.size())?, Tables::Compact);
/// assert_eq!(solver.solve(&start, &Budget::new())?.map(|moves| moves.len()), Some(8));
/// # Ok::<(), stagewise::sliding::Error>(())
/// ```
pub struct Solver {
    goal: Position,
    tables: Tables,
    /// `None` on a board that has no tables.
    frame: Option<(Frame, Vec<usize>)>,
    database: OnceBox<Database>,
    /// Held while the tables are built, so that no two threads do it.
    #[cfg(feature = "std")]
    building: std::sync::Mutex<()>,
}

impl Solver {
    /// A solver for this goal. It builds nothing yet.
    pub fn new(goal: Position, tables: Tables) -> Self {
        Self {
            frame: Frame::of(&goal),
            goal,
            tables,
            database: OnceBox::new(),
            #[cfg(feature = "std")]
            building: std::sync::Mutex::new(()),
        }
    }

    /// The goal.
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// The fewest moves from `start` to the goal, or `None`, at once, if there is no way. Which of
    /// several shortest ways comes back is unspecified.
    ///
    /// # Errors
    ///
    /// `start` is not of the goal's size, or the budget ran out.
    pub fn solve(&self, start: &Position, budget: &Budget) -> Result<Option<Moves>, Error> {
        if !start.is_solvable_for(&self.goal)? {
            return Ok(None);
        }
        let Some((frame, places)) = &self.frame else {
            return Ok(plain::search(start, &self.goal, u64::MAX, budget)?);
        };
        // Try without tables for a small share of the time that they would take.
        let patience: u64 = if self.tables == Tables::Large { 1 << 22 } else { 1 << 16 };
        if self.database.get().is_none()
            && let Some(moves) = plain::search(start, &self.goal, patience, budget)?
        {
            return Ok(Some(moves));
        }
        let (mut homes, mut cell_at) = (vec![0; places.len()], vec![0; places.len()]);
        for ((cell, home), &place) in start.homes(&self.goal).into_iter().enumerate().zip(places) {
            (homes[place], cell_at[place]) = (places[home as usize], cell);
        }
        let blanks: Vec<usize> = search::search(self.database(*frame, budget)?, &homes, budget)?;
        let direction =
            |pair: &[usize]| Direction::between(cell_at[pair[1]], cell_at[pair[0]], start.width());
        let moves: Moves = blanks.windows(2).map(direction).collect();
        // The search believes the tables when they say that it has arrived.
        if start.after(&moves)? == self.goal { Ok(Some(moves)) } else { Err(search::MISLEADING) }
    }

    /// [`solve`](Self::solve) for each of many positions, on every thread of the current pool.
    ///
    /// # Errors
    ///
    /// As for `solve`.
    pub fn solve_all(
        &self,
        starts: &[Position],
        budget: &Budget,
    ) -> Result<Vec<Option<Moves>>, Error> {
        let held = AtomicUsize::new(0);
        let solve_and_keep = |start: &Position| {
            let moves: Option<Moves> = self.solve(start, budget)?;
            let bytes: usize = size_of::<Answer>() + moves.as_ref().map_or(0, |moves| moves.len());
            budget.hold_bytes((held.fetch_add(bytes, Relaxed) + bytes) as u64)?;
            Ok(moves)
        };
        let by_thread = parallel::share(starts.len(), |queue| {
            let solve = |index: usize| {
                budget.report(index as u64, starts.len() as u64);
                (index, solve_and_keep(&starts[index]).inspect_err(|_| queue.close()))
            };
            Ok(queue.map(solve).collect::<Vec<_>>())
        })?;
        let mut answers: Vec<Answer> = by_thread.into_iter().flatten().collect();
        answers.sort_unstable_by_key(|&(index, _)| index);
        answers.into_iter().map(|(_, answer)| answer).collect()
    }

    /// Builds the tables now, so that no later call waits for them.
    ///
    /// # Errors
    ///
    /// The budget's memory or time ran out. Building costs no steps, and the tables count as
    /// no states.
    pub fn prepare(&self, budget: &Budget) -> Result<(), Error> {
        Ok(self
            .frame
            .as_ref()
            .map_or(Ok(()), |(frame, _)| self.database(*frame, budget).map(drop))?)
    }

    fn database(&self, frame: Frame, budget: &Budget) -> Result<&Database, GaveUp> {
        #[cfg(feature = "std")]
        let _turn = loop {
            match self.building.try_lock() {
                Err(std::sync::TryLockError::WouldBlock) if self.database.get().is_none() => {
                    budget.check()?;
                    std::thread::sleep(core::time::Duration::from_millis(1));
                }
                turn => break turn,
            }
        };
        let build = |homes, space, held| Pattern::build(frame, homes, space, held, budget);
        self.database.get_or_try_init(|| {
            Database::assemble(frame, &frame.groups(self.tables), build).map(Box::new)
        })
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("goal", &self.goal)
            .field("has_tables", &self.database.get().is_some())
            .finish()
    }
}
