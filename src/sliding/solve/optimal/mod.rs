//! The fewest moves.
//!
//! - A database holds the number of moves that one group of tiles needs when the other tiles are
//!   ignored. The groups are disjoint, so their distances can be added. Each state also records the
//!   region in which the blank is enclosed.
//! - The databases are built by breadth-first search over bit sets. A move changes a distance by
//!   exactly one, so one bit per state is enough.
//! - On a square board whose goal has the blank on a diagonal, the reflected position is looked up
//!   too.
//! - The search expands 32 nodes at a time, so that their cache misses overlap.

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

/// The size of the pattern databases that a [`Solver`] builds. The figures are for a 4x4 board.
#[doc(alias("pattern database", "PDB"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tables {
    /// Groups of up to six tiles. The tables take a few megabytes, and a fraction of a second to
    /// build.
    #[default]
    Compact,
    /// Groups of up to eight tiles. The tables take hundreds of megabytes, and more during the
    /// seconds that they take to build. Searches are then several times faster.
    Large,
}

/// Finds shortest solutions for one goal, with IDA* and additive pattern databases.
///
/// Keep a solver and reuse it for many positions; threads can share it. On a board of up to sixteen
/// cells, it builds its tables the first time that a position is too hard to solve quickly without
/// them. A larger board has no tables, so only positions within a few dozen moves of the goal are
/// practical. In that case put a limit on the budget, or use
/// [`solve_fast`](crate::sliding::solve_fast).
///
/// One step of the budget is one generated position. With the feature `rayon`, a long search uses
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
#[doc(alias("IDA*", "iterative deepening", "Manhattan distance", "linear conflict"))]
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
    /// Creates a solver for this goal. This is cheap, because the tables are built only when they
    /// are needed.
    ///
    /// ```
    /// use stagewise::sliding::{Goal, Solver, Tables};
    /// use stagewise::Size;
    ///
    /// let solver = Solver::new(Goal::Snail.position(Size::new(3, 3)?)?, Tables::Compact);
    /// assert_eq!(solver.goal().tiles(), [1, 2, 3, 8, 0, 4, 7, 6, 5]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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

    /// Returns the position that this solver solves towards.
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// Returns a shortest solution from `start`, or `None` if the position is unsolvable, which is
    /// detected without a search. If there are several shortest solutions, it is unspecified which
    /// one is returned.
    ///
    /// ```
    /// use stagewise::sliding::{Solver, Tables};
    /// use stagewise::Budget;
    ///
    /// let solver = Solver::new("123/456/780".parse()?, Tables::Compact);
    /// let moves = solver.solve(&"123/406/758".parse()?, &Budget::new())?;
    /// assert_eq!(moves, Some("up left".parse()?));
    /// assert_eq!(solver.solve(&"213/456/780".parse()?, &Budget::new())?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if `start` and the goal differ in size, or if the budget runs out.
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

    /// Solves each of `starts` as [`solve`](Self::solve) does, and returns the results in the same
    /// order. With the feature `rayon`, the positions are shared among the threads of the current
    /// pool.
    ///
    /// ```
    /// use stagewise::sliding::{Position, Solver, Tables};
    /// use stagewise::Budget;
    ///
    /// let solver = Solver::new("123/456/780".parse()?, Tables::Compact);
    /// let starts: [Position; 2] = ["413/726/058".parse()?, "213/456/780".parse()?];
    /// let solutions = solver.solve_all(&starts, &Budget::new())?;
    /// assert!(matches!(&solutions[..], [Some(moves), None] if moves.len() == 6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if any start differs in size from the goal, or if the budget, which all the
    /// positions share, runs out.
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

    /// Builds the tables now, so that no later call has to wait for them. It does nothing if they
    /// are already built, or if the board has none.
    ///
    /// ```
    /// use stagewise::sliding::{Solver, Tables};
    /// use stagewise::Budget;
    ///
    /// let solver = Solver::new("123/450".parse()?, Tables::Compact);
    /// solver.prepare(&Budget::new())?;
    /// assert_eq!(solver.solve(&"450/123".parse()?, &Budget::new())?.unwrap().len(), 21);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if the budget's memory or time runs out. Building the tables does not count
    /// towards its limits on steps and states.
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
