//! Hints and plans.

use crate::Budget;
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
    /// It has no answer yet.
    Thinking,
    /// These moves lead to the goal. The first is the hint.
    Way(Moves),
    /// The position cannot reach the goal.
    NoWay,
}

/// Finds hints and plans on a thread of its own, so that a front end never waits.
///
/// It looks for the fewest moves for two seconds, and then settles for any.
///
/// ```
/// use stagewise::sliding::play::{Advice, Adviser};
///
/// let (mut adviser, position) = (Adviser::new("123/456/780".parse()?), "123/406/758".parse()?);
/// while adviser.advise(&position) == Advice::Thinking { /* Draw a frame. */ }
/// assert_eq!(adviser.advise(&position), Advice::Way("up left".parse()?));
/// # Ok::<(), stagewise::sliding::Error>(())
/// ```
#[derive(Debug)]
pub struct Adviser {
    solver: Arc<Solver>,
    work: Option<JoinHandle<(Position, Option<Moves>)>>,
    /// The last way that was found, and its start.
    known: Option<(Position, Moves)>,
}

impl Adviser {
    /// An adviser for this goal.
    pub fn new(goal: Position) -> Self {
        Self { solver: Arc::new(Solver::new(goal, Tables::Compact)), work: None, known: None }
    }

    /// Answers at once. Ask again while it is thinking.
    ///
    /// Where no thread can be started, it works out any way to the goal within the call.
    pub fn advise(&mut self, position: &Position) -> Advice {
        if position == self.solver.goal() {
            return Advice::Way(Moves::default());
        }
        if !position.can_reach(self.solver.goal()) {
            return Advice::NoWay;
        }
        if let Some(Ok((start, moves))) =
            self.work.take_if(|work| work.is_finished()).map(JoinHandle::join)
        {
            self.known = moves.map(|moves| (start, moves));
        }
        // Hints keep to one way while the player does, or those of the fast solver could go in circles.
        if let Some((start, moves)) = &self.known {
            let mut along: Position = start.clone();
            if let Some(made) =
                moves.iter().position(|&next| along == *position || along.slide(next).is_none())
            {
                return Advice::Way(moves[made..].iter().copied().collect());
            }
        }
        if self.work.is_none() {
            let (solver, start): (Arc<Solver>, Position) =
                (Arc::clone(&self.solver), position.clone());
            let think = move || {
                let fewest = solver.solve(&start, &Budget::new().with_timeout(PATIENCE));
                let moves = fewest.or_else(|_| solve_fast(&start, solver.goal(), &Budget::new()));
                (start, moves.ok().flatten())
            };
            self.work = thread::Builder::new().spawn(think).ok();
        }
        if self.work.is_none() {
            let moves = solve_fast(position, self.solver.goal(), &Budget::new());
            self.known = moves.ok().flatten().map(|moves| (position.clone(), moves));
        }
        Advice::Thinking
    }
}
