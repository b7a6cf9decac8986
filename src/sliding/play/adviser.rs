//! Hints and plans.

use crate::budget::Budget;
use crate::sliding::{Moves, Position, Solver, Tables, solve_fast};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// How long to look for the fewest moves, before settling for any.
const PATIENCE: Duration = Duration::from_secs(2);

/// What an [`Adviser`] knows of a position so far.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Advice {
    /// The search is still running.
    Thinking,
    /// A solution has been found.
    #[non_exhaustive]
    Way {
        /// The moves. The first is the hint.
        moves: Moves,
        /// Whether the solution is known to be a shortest one.
        is_optimal: bool,
    },
    /// The position cannot reach the goal.
    NoWay,
    /// A solution exists, but it is too long for the memory limit of a default [`Budget`].
    GaveUp,
}

/// Finds hints and solutions on a background thread, so that a user interface never has to wait.
///
/// It searches for a shortest solution for two seconds, and then falls back on [`solve_fast`].
///
/// ```
/// use stagewise::sliding::play::{Advice, Adviser};
///
/// let (mut adviser, position) = (Adviser::new("123/456/780".parse()?), "123/406/758".parse()?);
/// while adviser.advise(&position) == Advice::Thinking { /* Draw a frame. */ }
/// let Advice::Way { moves, .. } = adviser.advise(&position) else { unreachable!() };
/// assert_eq!(moves, "up left".parse()?);
/// # Ok::<(), stagewise::sliding::Error>(())
/// ```
///
/// [`Game::follow`](super::Game::follow) plays a whole solution, and then returns control to the
/// player:
///
/// ```
/// # #[cfg(feature = "seed")] {
/// use stagewise::Seed;
/// use stagewise::sliding::play::{Advice, Adviser, Game, Mode, numbered_pieces};
///
/// let (start, goal) = ("413/726/058".parse()?, "123/456/780".parse()?);
/// let mut game = Game::new(start, goal, Seed::new("any text").rng(), numbered_pieces)?;
/// let (mut adviser, mut time) = (Adviser::new(game.goal().clone()), 0.0);
/// while !game.is_solved() {
///     if game.mode() == Mode::Player && let Advice::Way { moves: plan, .. } = adviser.advise(game.position()) {
///         game.follow(plan, time)?;
///     }
///     time += 0.02;
///     game.advance(time)?;
/// }
/// assert_eq!(game.history().len(), 6);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("hint"))]
#[derive(Debug)]
pub struct Adviser {
    solver: Arc<Solver>,
    work: Option<JoinHandle<(Position, Advice)>>,
    /// The last position that was thought about, and the outcome.
    known: Option<(Position, Advice)>,
}

impl Adviser {
    /// Creates an adviser for this goal. No thread is started until you ask for advice.
    pub fn new(goal: Position) -> Self {
        Self { solver: Arc::new(Solver::new(goal, Tables::Compact)), work: None, known: None }
    }

    /// Returns what is known about `position` without blocking, and starts a search if one is
    /// needed. Call it again, for example on the next frame, for as long as it returns
    /// [`Advice::Thinking`].
    ///
    /// If no thread can be started, the call itself runs [`solve_fast`], and the next call returns
    /// the result.
    ///
    /// ```
    /// use stagewise::sliding::play::{Advice, Adviser};
    ///
    /// let mut adviser = Adviser::new("123/456/780".parse()?);
    /// assert_eq!(adviser.advise(&"213/456/780".parse()?), Advice::NoWay);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advise(&mut self, position: &Position) -> Advice {
        if position == self.solver.goal() {
            return Advice::Way { moves: Moves::default(), is_optimal: true };
        }
        if !position.can_reach(self.solver.goal()) {
            return Advice::NoWay;
        }
        if let Some(work) = self.work.take_if(|work| work.is_finished()) {
            self.known = work.join().ok();
        }
        if let Some(advice) = self.recall(position) {
            return advice;
        }
        if self.work.is_none() {
            let (solver, start): (Arc<Solver>, Position) =
                (Arc::clone(&self.solver), position.clone());
            let think = move || match solver.solve(&start, &Budget::new().with_timeout(PATIENCE)) {
                Ok(Some(moves)) => (start, Advice::Way { moves, is_optimal: true }),
                _ => any_way(start, solver.goal()),
            };
            self.work = thread::Builder::new().spawn(think).ok();
        }
        if self.work.is_none() {
            self.known = Some(any_way(position.clone(), self.solver.goal()));
        }
        Advice::Thinking
    }

    /// Hints keep to one way while the player does, or those of the fast solver could go in circles.
    fn recall(&self, position: &Position) -> Option<Advice> {
        let (start, advice) = self.known.as_ref()?;
        let &Advice::Way { ref moves, is_optimal } = advice else {
            return (start == position).then(|| advice.clone());
        };
        let mut along: Position = start.clone();
        let made: usize =
            moves.iter().position(|&next| along == *position || along.slide(next).is_none())?;
        Some(Advice::Way { moves: moves[made..].iter().copied().collect(), is_optimal })
    }
}

fn any_way(start: Position, goal: &Position) -> (Position, Advice) {
    match solve_fast(&start, goal, &Budget::new()) {
        Ok(Some(moves)) => (start, Advice::Way { moves, is_optimal: false }),
        Ok(None) => (start, Advice::NoWay),
        Err(_) => (start, Advice::GaveUp),
    }
}
