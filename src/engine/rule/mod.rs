//! What a user writes: the four kinds of rule, from a closure or as a type.

mod dot;
mod fn_rule;
mod graph;
mod step_rule;
mod weighted_rule;
mod weighted_step_rule;

pub(super) use dot::label;
pub use fn_rule::{FnRule, FromFn, rule};
pub use graph::Graph;
pub use step_rule::{StepMoves, Stepped, step_rule};
pub use weighted_rule::{Weighted, WeightedMoves, weighted_rule};
pub use weighted_step_rule::{WeightedStepMoves, WeightedStepped, weighted_step_rule};

use super::count::Tally;
use super::moves::{AnyRule, Origin, Sealed, Steady};
use super::paths::Paths;
use super::search::{self, Frontier, Layers};
use super::table::{Dense, Path};
use crate::budget::{Budget, GaveUp};
use crate::weight::{Modulus, Residue, Weight, ZeroModulus};
use core::hash::Hash;

/// The moves out of each state: a graph that is described and never built.
///
/// From a rule you can count paths, search for them, rank them and sample them.
/// [`rule`](crate::rule) makes one from a closure. Implement the trait yourself if you want to name
/// the type, or if your states are too large to clone for each call:
///
/// ```
/// use stagewise::{BigUint, Rule, Stage};
///
/// /// Strings of brackets, by how many are still open.
/// struct Brackets;
///
/// impl Rule for Brackets {
///     type State = u32;
///
///     fn successors(&self, &open: &u32, mut emit: impl FnMut(u32)) {
///         emit(open + 1);
///         if open > 0 {
///             emit(open - 1);
///         }
///     }
/// }
///
/// assert_eq!(Brackets.tally::<BigUint>([0]).after(20).get(&0), 16_796_u32.into());
/// ```
///
/// The methods take the rule by value. A reference to a rule is a rule too, so write
/// `(&rule).tally(..)` to keep yours.
pub trait Rule: Sized {
    /// What the moves lead from and to. Equal states are merged.
    type State: Clone + Eq + Hash;

    /// Calls `emit` once for each move out of `state`.
    ///
    /// The number of moves must be finite, because a budget cannot interrupt this call. A successor
    /// that is emitted twice counts as two moves. The same state must always give the same moves in
    /// the same order, which is the order in which [`Paths`] lists and ranks paths.
    fn successors(&self, state: &Self::State, emit: impl FnMut(Self::State));

    /// Starts a count of the paths to each state. Step it with [`after`](crate::Stage::after).
    ///
    /// `W` is the type of the counts; the [`weight`](crate::weight) module lists the choices. A
    /// start that is given twice counts twice. To give the starts weights of their own, use
    /// [`Tally::new`].
    ///
    /// ```
    /// use stagewise::{BigUint, Rule, Stage, rule};
    ///
    /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).after(100);
    /// assert_eq!(walks.total(), BigUint::from(2_u32).pow(100));
    /// assert_eq!(walks.get(&98), 100_u32.into());
    /// ```
    fn tally<W: Weight<Context = ()>>(
        self,
        starts: impl IntoIterator<Item = Self::State>,
    ) -> Tally<Self, W> {
        Tally::of_ones(self, starts, ())
    }

    /// Like [`tally`](Self::tally), but counts modulo a number that is chosen at run time.
    ///
    /// ```
    /// use stagewise::{Rule, Stage, rule};
    ///
    /// let walks = rule(|x: i32| [x - 1, x + 1]).tally_mod([0], 1_000)?.after(100);
    /// assert_eq!(walks.total().get(), 376);
    /// # Ok::<(), stagewise::weight::ZeroModulus>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the modulus is 0.
    fn tally_mod(
        self,
        starts: impl IntoIterator<Item = Self::State>,
        modulus: u64,
    ) -> Result<Tally<Self, Residue>, ZeroModulus> {
        Ok(Tally::of_ones(self, starts, Modulus::new(modulus)?))
    }

    /// Starts a breadth-first search that you advance one layer at a time.
    ///
    /// It remembers every state that it has seen, with its distance and a shortest path to it.
    ///
    /// ```
    /// use stagewise::{Rule, Stage, rule};
    ///
    /// let clock = rule(|hour: u32| [(hour + 5) % 12, (hour + 7) % 12]);
    /// assert_eq!(clock.layers([0]).after(6).depth_of(&6), Some(6));
    /// ```
    #[doc(alias("bfs"))]
    fn layers(self, starts: impl IntoIterator<Item = Self::State>) -> Layers<Self, bool> {
        self.tally(starts).layers()
    }

    /// Like [`layers`](Self::layers), but keeps only the last two layers, as [`Tally::frontier`]
    /// explains.
    fn frontier(
        self,
        starts: impl IntoIterator<Item = Self::State>,
    ) -> Layers<Self, bool, Frontier> {
        self.tally(starts).frontier()
    }

    /// Like [`layers`](Self::layers), but records each state in `0..len` as one bit, and keeps no
    /// paths. [`Tally::dense_layers`] has an example.
    ///
    /// # Errors
    ///
    /// Fails if `len` bits do not fit in the budget's memory.
    fn dense_layers(
        self,
        starts: impl IntoIterator<Item = Self::State>,
        len: usize,
        budget: &Budget,
    ) -> Result<Layers<Self, bool, Dense>, GaveUp>
    where
        Self::State: TryInto<usize>,
    {
        self.tally(starts).dense_layers(len, budget)
    }

    /// Finds a path with the fewest moves to a state for which `accept` returns true, or returns
    /// `None` if there is no such path.
    ///
    /// This is breadth-first search, and it holds every state that it sees. If several paths are
    /// equally short, it is unspecified which one you get.
    ///
    /// ```
    /// use stagewise::{Budget, Rule, rule};
    ///
    /// let moves = rule(|n: u64| [n + 1, n * 2]);
    /// let path = moves.shortest_path([1], |&n| n == 100, &Budget::new())?.unwrap();
    /// assert_eq!(path.states(), [1, 2, 3, 6, 12, 24, 25, 50, 100]);
    ///
    /// // No move leads to 0, but an endless space cannot prove it.
    /// assert!(moves.shortest_path([1], |&n| n == 0, &Budget::new().with_steps(20)).is_err());
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out. Each layer of the search costs one step.
    #[doc(alias("bfs", "breadth-first search"))]
    fn shortest_path(
        self,
        starts: impl IntoIterator<Item = Self::State>,
        accept: impl FnMut(&Self::State) -> bool,
        budget: &Budget,
    ) -> Result<Option<Path<Self::State>>, GaveUp> {
        let mut gauge = budget.gauge();
        search::shortest_path(&Origin::plain(self, starts, &mut gauge)?, accept, gauge)
    }

    /// Finds all the paths with the fewest moves to a state for which `accept` returns true.
    ///
    /// The result can count, list, rank and sample them. If there is no path, its count is zero.
    ///
    /// ```
    /// use stagewise::{Budget, Rule, rule};
    ///
    /// let streets = rule(|(x, y): (i32, i32)| [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]);
    /// let routes = streets.shortest_paths([(0, 0)], |&at| at == (20, 20), &Budget::new())?;
    /// assert_eq!(routes.count(), &137_846_528_820_u64.into());
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out. Each layer of the search costs one step.
    fn shortest_paths(
        self,
        starts: impl IntoIterator<Item = Self::State>,
        accept: impl FnMut(&Self::State) -> bool,
        budget: &Budget,
    ) -> Result<Paths<Self::State>, GaveUp> {
        let mut gauge = budget.gauge();
        Paths::shortest(&Origin::plain(self, starts, &mut gauge)?, accept, gauge)
    }

    /// Finds all the paths of exactly `moves` moves that end in a state for which `accept` returns
    /// true.
    ///
    /// The result can count, list, rank and sample them. It holds the states and moves of every
    /// step, so a [`tally`](Self::tally) is cheaper if you want only their number. See [`Paths`]
    /// for an example.
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out. Each of the `moves` costs one step.
    fn paths(
        self,
        starts: impl IntoIterator<Item = Self::State>,
        moves: u64,
        accept: impl FnMut(&Self::State) -> bool,
        budget: &Budget,
    ) -> Result<Paths<Self::State>, GaveUp> {
        let mut gauge = budget.gauge();
        Paths::of_length(&Origin::plain(self, starts, &mut gauge)?, moves, accept, gauge)
    }

    /// Explores every state that the starts can reach, and returns them as a numbered [`Graph`].
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out, as it will if infinitely many states can be reached.
    fn graph(
        self,
        starts: impl IntoIterator<Item = Self::State>,
        budget: &Budget,
    ) -> Result<Graph<Self::State>, GaveUp> {
        self.tally::<bool>(starts).graph(budget).map(Graph::without_weights)
    }
}

impl<R: Rule> Rule for &R {
    type State = R::State;

    #[inline]
    fn successors(&self, state: &R::State, emit: impl FnMut(R::State)) {
        R::successors(self, state, emit);
    }
}

impl<R: Rule> Sealed for R {}

impl<R: Rule> Steady for R {}

impl<R: Rule, W: Weight> AnyRule<W> for R {
    type State = R::State;
    const IS_STEADY: bool = true;
    const HAS_WEIGHTS: bool = false;

    #[inline(always)]
    fn spread(&self, _: u64, state: &R::State, mut emit: impl FnMut(R::State, Option<W>)) {
        self.successors(
            state,
            #[inline(always)]
            |next| emit(next, None),
        );
    }
}
