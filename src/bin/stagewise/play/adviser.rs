//! The solver, on a thread of its own so that the screen never waits.

use stagewise::Budget;
use stagewise::sliding::{Moves, Position, Solver, Tables, solve_fast};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// How long to look for the fewest moves, before settling for any.
const PATIENCE: Duration = Duration::from_secs(2);

pub enum Advice {
    Thinking,
    Way(Moves),
    NoWay,
}

pub struct Adviser {
    solver: Arc<Solver>,
    work: Option<JoinHandle<(Position, Option<Moves>)>>,
    /// The last way that was found, and its start.
    known: Option<(Position, Moves)>,
}

impl Adviser {
    pub fn new(goal: Position) -> Self {
        Self { solver: Arc::new(Solver::new(goal, Tables::Compact)), work: None, known: None }
    }

    /// Answers at once. Ask again while it is thinking.
    pub fn advise(&mut self, position: &Position) -> Advice {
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
        Advice::Thinking
    }
}
