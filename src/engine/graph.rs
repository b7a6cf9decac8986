//! A finite rule, explored once and numbered.

use super::Rule;
use super::any_rule::{AnyRule, Steady};
use super::state_map::StateSet;
use crate::weight::Weight;
use crate::{Budget, GaveUp};
use alloc::vec::Vec;
use core::hash::Hash;

/// Every state that some starts can reach, numbered from 0 in breadth-first order.
///
/// [`Rule::graph`] makes one. It is itself a [`Rule`], over the numbers, with the same moves in the
/// same order. So it spares a slow rule from running twice, and it makes any finite rule dense.
///
/// ```
/// use stagewise::{BigUint, Budget, Rule, Stage, rule};
///
/// let budget = Budget::new();
/// let swaps = rule(|[a, b, c]: [char; 3]| [[b, a, c], [a, c, b]]);
/// let graph = swaps.graph([['a', 'b', 'c']], &budget)?;
/// assert_eq!(graph.len(), 6);
///
/// let reversed = graph.index_of(&['c', 'b', 'a']).unwrap();
/// let tally = (&graph).tally::<BigUint>([0]).dense(graph.len(), &budget)?.after(3);
/// assert_eq!(tally.get(&reversed), 2_u32.into());
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph<S> {
    states: StateSet<S>,
    edges: Edges<bool>,
}

impl<S: Clone + Eq + Hash> Graph<S> {
    pub(super) fn new(
        rule: &impl Rule<State = S>,
        starts: impl IntoIterator<Item = S>,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let mut states: StateSet<S> = StateSet::of(starts);
        let edges: Edges<bool> = explore(rule, &mut states, &(), budget)?;
        Ok(Self { states, edges })
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// Whether there were no starts.
    pub fn is_empty(&self) -> bool {
        self.states.is_empty()
    }

    /// The states, in the order of their numbers. The starts come first.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &S> {
        self.states.states()
    }

    /// The state with this number.
    pub fn state(&self, index: usize) -> Option<&S> {
        self.states.entries().get(index).map(|(state, ())| state)
    }

    /// The number of `state`, or `None` if the starts cannot reach it.
    pub fn index_of(&self, state: &S) -> Option<usize> {
        self.states.place_of(state)
    }
}

/// A number past the last state has no moves.
impl<S> Rule for Graph<S> {
    type State = usize;

    #[inline]
    fn successors(&self, &index: &usize, mut emit: impl FnMut(usize)) {
        if index < self.states.len() {
            self.edges.from(index).iter().for_each(|&(target, _)| emit(target));
        }
    }
}

/// The moves between numbered states, each with its target and weight, grouped by source.
#[derive(Clone, Debug)]
pub(super) struct Edges<W> {
    all: Vec<(usize, W)>,
    bounds: Vec<usize>,
}

impl<W> Edges<W> {
    pub(super) fn states(&self) -> usize {
        self.bounds.len() - 1
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn from(&self, source: usize) -> &[(usize, W)] {
        &self.all[self.bounds[source]..self.bounds[source + 1]]
    }

    pub(super) fn map<V>(&self, convert: impl Fn(&W) -> V) -> Edges<V> {
        let all: Vec<(usize, V)> = self.all.iter().map(|(to, w)| (*to, convert(w))).collect();
        Edges { all, bounds: self.bounds.clone() }
    }
}

/// Adds to `states` all that they can reach, and gives the moves between them.
pub(super) fn explore<M: AnyRule<W> + Steady, W: Weight>(
    moves: &M,
    states: &mut StateSet<M::State>,
    context: &W::Context,
    budget: &Budget,
) -> Result<Edges<W>, GaveUp> {
    let one: W = W::one(context);
    let mut edges: Edges<W> = Edges { all: Vec::new(), bounds: [0].into() };
    let mut layer_end: usize = 0;
    while let Some((state, ())) = states.entries().get(edges.states()).cloned() {
        if edges.states() == layer_end {
            budget.spend(1)?;
            layer_end = states.len();
        }
        moves.spread(0, &state, &one, context, |next, weight| {
            if !weight.is_zero() {
                edges.all.push((states.insert(next, ()), weight.into_owned()));
            }
        });
        edges.bounds.push(edges.len());
        let edge_bytes: usize = 2 * size_of_val(edges.all.as_slice()) / states.len();
        budget.hold(states.len(), StateSet::<M::State>::ENTRY_BYTES + edge_bytes)?;
    }
    Ok(edges)
}
