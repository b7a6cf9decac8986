//! A finite rule, explored once and numbered.

use super::Rule;
use super::weighted_rule::WeightedMoves;
use crate::budget::{Budget, GaveUp, unlimited};
use crate::engine::count::Tally;
use crate::engine::moves::{AnyRule, Explored, Steady};
use crate::engine::table::{Edges, StateSet, Store};
use crate::weight::Weight;
use alloc::vec::Vec;
use core::hash::Hash;

/// All the states that some starts can reach, numbered from 0 in breadth-first order, with the
/// moves between them.
///
/// [`Rule::graph`](crate::Rule::graph) makes a graph without weights, and [`Tally::graph`] makes
/// one with them. You can also collect one from a list of moves. Use it to run a slow rule only
/// once, to use arrays with any finite rule, or to hand the edges to another library.
///
/// To ask questions of a graph, take its moves as a rule. `by_state` gives them between your own
/// states, and `by_index` between the numbers, which is faster.
///
/// ```
/// use stagewise::{BigUint, Budget, Rule, Stage, WeightedMoves, engine::Graph, rule, weight::MinPlus};
///
/// let budget = Budget::new();
/// let roads = [(1, 2, 5), (2, 3, 7), (1, 3, 20), (3, 0, 1)];
/// let map: Graph<usize, _> = roads.into_iter().map(|(a, b, km)| (a, b, MinPlus::new(km))).collect();
/// let (_, km) = map.by_state().tally([1]).dijkstra(|&town| town == 3, &budget)?.unwrap();
/// assert_eq!(km.value()?, 12_u32);
///
/// let halves = rule(|n: u32| (n > 1).then_some(n / 2)).graph([8], &budget)?;
/// assert!(halves.states().eq(&[8, 4, 2, 1]));
/// assert_eq!((halves.index_of(&2), halves.state(2)), (Some(2), Some(&2)));
/// assert!(halves.edges().map(|(from, to, ())| (from, to)).eq([(0, 1), (1, 2), (2, 3)]));
/// let tally = halves.by_index().tally::<BigUint>([0]).dense(halves.len(), &budget)?;
/// assert_eq!(tally.after(3).get(&3), BigUint::ONE);
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph<S, W = ()> {
    states: StateSet<S>,
    /// Every move has its weight stored.
    edges: Edges<W>,
}

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    /// Explores every state that this tally's states can reach, and returns them as a numbered
    /// [`Graph`] with the weights of the moves. Moves of weight zero are left out.
    ///
    /// ```
    /// use stagewise::{Budget, weighted_rule};
    ///
    /// let weather = weighted_rule(|wet: bool| [(wet, 0.75), (!wet, 0.25)]);
    /// let graph = weather.tally([false]).graph(&Budget::new())?;
    /// let edges: Vec<_> = graph.edges().collect();
    /// assert_eq!(edges, [(0, 0, &0.75), (0, 1, &0.25), (1, 1, &0.75), (1, 0, &0.25)]);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out, as it will if infinitely many states can be reached.
    pub fn graph(&self, budget: &Budget) -> Result<Graph<M::State, W>, GaveUp>
    where
        M: Steady,
    {
        let (origin, gauge) = self.origin(budget)?;
        let Explored { states, mut edges, mut gauge, .. } = Explored::whole(&origin, gauge)?;
        edges.fill(W::one(&self.context), &mut gauge)?;
        Ok(Graph { states, edges })
    }
}

impl<S: Clone + Eq + Hash, W> Graph<S, W> {
    pub(super) fn without_weights(self) -> Graph<S> {
        let mut edges = self.edges.unweighted();
        unlimited(|gauge| edges.fill((), gauge));
        Graph { states: self.states, edges }
    }

    /// The graph of these states and these moves between their numbers, or `None` if a state comes
    /// twice or a number has no state.
    #[cfg(feature = "serde")]
    pub(crate) fn from_parts(states: Vec<S>, moves: Vec<(usize, usize, W)>) -> Option<Self> {
        let len = states.len();
        let states = StateSet::from_iter(states.into_iter().map(|state| (state, ())));
        let is_whole = states.len() == len && moves.iter().all(|&(from, to, _)| from.max(to) < len);
        is_whole.then(|| Self::of_moves(states, moves))
    }

    fn of_moves(states: StateSet<S>, moves: Vec<(usize, usize, W)>) -> Self {
        let mut lists: Vec<Vec<(usize, W)>> = states.states().map(|_| Vec::new()).collect();
        for (from, to, weight) in moves {
            lists[from].push((to, weight));
        }
        Self { states, edges: Edges::from_lists(lists) }
    }

    /// Returns the number of states.
    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// Returns whether there are no states, which happens only if there was no start.
    pub fn is_empty(&self) -> bool {
        self.states.is_empty()
    }

    /// Returns the states in the order of their numbers. The starts come first.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &S> {
        self.states.states()
    }

    /// Returns the state that has this number, or `None` if the number is too large.
    pub fn state(&self, index: usize) -> Option<&S> {
        self.states.entries().get(index).map(|(state, ())| state)
    }

    /// Returns the number of `state`, or `None` if the starts cannot reach it.
    pub fn index_of(&self, state: &S) -> Option<usize> {
        self.states.place_of(state)
    }

    /// Returns every move, as the numbers of its two states and its weight.
    ///
    /// The weight is `()` in a graph without weights. The moves out of state 0 come first, in the
    /// rule's order, then those out of state 1, and so on.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize, &W)> {
        (0..self.len()).flat_map(|from| {
            self.edges.from(from).filter_map(move |edge| Some((from, edge.target, edge.weight?)))
        })
    }

    fn moves_from(&self, state: &S) -> impl Iterator<Item = (&S, &W)> {
        let edges = self.index_of(state).into_iter().flat_map(|from| self.edges.from(from));
        edges.filter_map(|edge| Some((self.state(edge.target)?, edge.weight?)))
    }
}

/// Graphs are equal when they give the same numbers to the same states, and have the same moves.
impl<S: Clone + Eq + Hash, W: PartialEq> PartialEq for Graph<S, W> {
    fn eq(&self, other: &Self) -> bool {
        self.states().eq(other.states()) && self.edges().eq(other.edges())
    }
}

impl<S: Clone + Eq + Hash, W: Eq> Eq for Graph<S, W> {}

/// A graph from a list of moves with their weights. The states are numbered as they first appear.
impl<S: Clone + Eq + Hash, W> FromIterator<(S, S, W)> for Graph<S, W> {
    fn from_iter<I: IntoIterator<Item = (S, S, W)>>(moves: I) -> Self {
        let mut states = StateSet::default();
        let moves = unlimited(|gauge| {
            let number = |(from, to, weight)| {
                Ok((states.meet(from, gauge)?.0, states.meet(to, gauge)?.0, weight))
            };
            moves.into_iter().map(number).collect()
        });
        Self::of_moves(states, moves)
    }
}

/// A graph from a list of moves. The states are numbered as they first appear.
impl<S: Clone + Eq + Hash> FromIterator<(S, S)> for Graph<S> {
    fn from_iter<I: IntoIterator<Item = (S, S)>>(moves: I) -> Self {
        moves.into_iter().map(|(from, to)| (from, to, ())).collect()
    }
}

impl<S: Clone + Eq + Hash> Graph<S> {
    /// Returns the moves as a rule between the states. A state that is not in the graph has none.
    pub fn by_state(&self) -> impl Rule<State = S> + Copy {
        ByState(self)
    }

    /// Returns the moves as a rule between the states' numbers. A number that is too large has none.
    pub fn by_index(&self) -> impl Rule<State = usize> + Copy {
        ByIndex(&self.edges)
    }
}

impl<S: Clone + Eq + Hash, W: Weight> Graph<S, W> {
    /// Returns the moves as a weighted rule between the states. A state that is not in the graph has
    /// none.
    pub fn by_state(&self) -> impl WeightedMoves<State = S, Weight = W> + Copy {
        ByState(self)
    }

    /// Returns the moves as a weighted rule between the states' numbers. A number that is too large
    /// has none.
    pub fn by_index(&self) -> impl WeightedMoves<State = usize, Weight = W> + Copy {
        ByIndex(&self.edges)
    }
}

/// It holds a reference to the edges.
#[derive(Clone, Copy)]
struct ByIndex<E>(E);

/// It holds a reference to the graph.
#[derive(Clone, Copy)]
struct ByState<G>(G);

impl Rule for ByIndex<&Edges<()>> {
    type State = usize;

    #[inline]
    fn successors(&self, &index: &usize, mut emit: impl FnMut(usize)) {
        self.0.from(index).for_each(|edge| emit(edge.target));
    }
}

impl<W: Weight> WeightedMoves for ByIndex<&Edges<W>> {
    type State = usize;
    type Weight = W;

    #[inline]
    fn successors(&self, &index: &usize, mut emit: impl FnMut(usize, W)) {
        for edge in self.0.from(index) {
            edge.weight.into_iter().for_each(|weight| emit(edge.target, weight.clone()));
        }
    }
}

impl<S: Clone + Eq + Hash> Rule for ByState<&Graph<S>> {
    type State = S;

    fn successors(&self, state: &S, mut emit: impl FnMut(S)) {
        self.0.moves_from(state).for_each(|(to, ())| emit(to.clone()));
    }
}

impl<S: Clone + Eq + Hash, W: Weight> WeightedMoves for ByState<&Graph<S, W>> {
    type State = S;
    type Weight = W;

    fn successors(&self, state: &S, mut emit: impl FnMut(S, W)) {
        self.0.moves_from(state).for_each(|(to, weight)| emit(to.clone(), weight.clone()));
    }
}
