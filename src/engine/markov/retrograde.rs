//! Win, loss or draw in a game without chance, found backwards from its ends.

use crate::budget::{Budget, Gauge, GaveUp};
use crate::engine::moves::Explored;
use crate::engine::table::{Edges, Inverse, StateSet};
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;

/// How a game ends with the best play, for the player who is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The other player can force a win.
    Loss,
    /// Neither player can force a win. The game may go on for ever.
    Draw,
    /// The player to move can force a win.
    Win,
}

/// Every position of a game with its outcome and a best move, as [`retrograde`] finds them.
#[derive(Clone, Debug)]
pub struct SolvedGame<S> {
    states: StateSet<S>,
    verdicts: Vec<Verdict>,
}

#[derive(Clone, Copy, Debug)]
struct Verdict {
    outcome: Outcome,
    /// The moves until the end, unless it is a draw.
    moves: u32,
    best: Option<u32>,
}

/// Solves a game of two players without chance, in which positions may repeat.
///
/// The players move in turn. `moves` lists the positions that the player to move can reach, so a
/// state must tell whose turn it is unless both have the same moves. A position without moves is an
/// end, and `ending` says how it ends for the player who would move there. Play that goes on for
/// ever is a draw.
///
/// The call works backwards from the ends, which is retrograde analysis. Its time and memory are
/// linear in the moves that the starts can reach. For a game with chance, or with scores, use
/// [`decision_process`](crate::decision_process).
///
/// ```
/// use stagewise::{Budget, engine::Outcome, retrograde};
///
/// // Take one, three or four matches. A player who cannot take any has lost.
/// let take = |left: u32| [1, 3, 4].into_iter().filter_map(move |taken| left.checked_sub(taken));
/// let game = retrograde([20], take, |_| Outcome::Loss, &Budget::new())?;
/// assert_eq!((game.outcome(&20), game.best_move(&20)), (Some(Outcome::Win), Some(&16)));
/// assert_eq!((game.outcome(&7), game.moves_left(&7)), (Some(Outcome::Loss), Some(4)));
/// assert_eq!(game.iter().filter(|&(_, outcome, _)| outcome == Outcome::Loss).count(), 6);
/// assert_eq!((game.len(), game.is_empty()), (21, false));
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
///
/// # Errors
///
/// Fails if the budget runs out, as it will if infinitely many positions can be reached. Each layer
/// of the exploration costs one step.
#[doc(alias("tablebase", "endgame", "minimax", "combinatorial game", "retrograde analysis"))]
pub fn retrograde<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    starts: impl IntoIterator<Item = S>,
    mut moves: impl FnMut(S) -> I,
    mut ending: impl FnMut(&S) -> Outcome,
    budget: &Budget,
) -> Result<SolvedGame<S>, GaveUp> {
    let mut graph: Explored<'_, S, bool> = Explored::new(starts, budget.gauge())?;
    while !graph.is_whole() {
        budget.spend(1)?;
        graph.add_layer_by(|state, recorder, gauge| {
            for next in moves(state.clone()) {
                recorder.push(next, None, &(), gauge)?;
                gauge.tick()?;
            }
            gauge.tick()
        })?;
    }
    let Explored { states, edges, mut gauge, .. } = graph;
    let mut verdicts = gauge.with_capacity(states.len())?;
    for (node, state) in states.states().enumerate() {
        let outcome = if edges.targets(node).is_empty() { ending(state) } else { Outcome::Draw };
        verdicts.push(Verdict { outcome, moves: 0, best: None });
        gauge.tick()?;
    }
    decide(&edges, &mut verdicts, &mut gauge)?;
    budget.report(1, 1);
    Ok(SolvedGame { states, verdicts })
}

/// Passes the outcomes of the ends back. Positions are decided in the order of their moves left, so
/// a win is found by its quickest move, and a loss by its slowest.
#[inline]
fn decide(
    edges: &Edges<bool>,
    verdicts: &mut [Verdict],
    gauge: &mut Gauge<'_>,
) -> Result<(), GaveUp> {
    let nodes = 0..verdicts.len() as u32;
    let targets = |node: u32| edges.targets(node as usize).iter().map(|&target| target as usize);
    let sources = Inverse::new(verdicts.len(), nodes.clone(), targets, gauge)?;
    let mut moves_open = gauge.collect(nodes.clone().map(|node| targets(node).len()))?;
    let (mut decided, mut done) = (gauge.with_capacity(verdicts.len())?, 0);
    decided.extend(nodes.clone().filter(|&node| verdicts[node as usize].outcome != Outcome::Draw));
    while let Some(&node) = decided.get(done) {
        let Verdict { outcome, moves, .. } = verdicts[node as usize];
        for &source in sources.of(node as usize) {
            let (verdict, open) =
                (&mut verdicts[source as usize], &mut moves_open[source as usize]);
            *open -= 1;
            if verdict.outcome == Outcome::Draw && (outcome == Outcome::Loss || *open == 0) {
                (verdict.outcome, verdict.moves) = (outcome.for_the_other(), moves + 1);
                decided.push(source);
            }
        }
        done += 1;
        gauge.tick()?;
    }
    for node in nodes {
        let own = verdicts[node as usize];
        let keeps_to_it = |&target: &usize| {
            let Verdict { outcome, moves, .. } = verdicts[target];
            outcome.for_the_other() == own.outcome
                && (outcome == Outcome::Draw || moves + 1 == own.moves)
        };
        verdicts[node as usize].best = targets(node).find(keeps_to_it).map(|best| best as u32);
        gauge.tick()?;
    }
    Ok(())
}

impl Outcome {
    fn for_the_other(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

impl<S: Eq + Hash> SolvedGame<S> {
    /// Returns the outcome for the player to move, or `None` if the starts cannot reach `state`.
    pub fn outcome(&self, state: &S) -> Option<Outcome> {
        Some(self.verdict(state)?.outcome)
    }

    /// Returns the number of moves of both players until the end, if the winner hurries and the
    /// loser holds out. It is `None` for a draw, and if the starts cannot reach `state`.
    #[doc(alias("depth to mate", "plies", "remoteness"))]
    pub fn moves_left(&self, state: &S) -> Option<usize> {
        self.verdict(state)?.moves_left()
    }

    /// Returns the position after a best move: the quickest win, a move that keeps the draw, or the
    /// slowest loss. Of several it is the one that was listed first.
    ///
    /// It is `None` at an end, and if the starts cannot reach `state`.
    pub fn best_move(&self, state: &S) -> Option<&S> {
        Some(self.states.state(self.verdict(state)?.best? as usize))
    }

    /// Returns each position with its outcome and its [moves left](Self::moves_left), in
    /// breadth-first order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&S, Outcome, Option<usize>)> {
        let entries = self.states.states().zip(&self.verdicts);
        entries.map(|(state, verdict)| (state, verdict.outcome, verdict.moves_left()))
    }

    /// Returns the number of positions.
    pub fn len(&self) -> usize {
        self.verdicts.len()
    }

    /// Returns whether there is no position, which happens only if there was no start.
    pub fn is_empty(&self) -> bool {
        self.verdicts.is_empty()
    }

    fn verdict(&self, state: &S) -> Option<Verdict> {
        self.states.place_of(state).map(|node| self.verdicts[node])
    }
}

impl Verdict {
    fn moves_left(self) -> Option<usize> {
        (self.outcome != Outcome::Draw).then_some(self.moves as usize)
    }
}
