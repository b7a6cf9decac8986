//! An explored graph as a rule over the numbers of its states.

use super::Rule;
use super::weighted_rule::WeightedMoves;
use crate::engine::graph::Graph;
use crate::weight::Weight;

/// A number past the last state has no moves.
impl<S> Rule for Graph<S> {
    type State = usize;

    #[inline]
    fn successors(&self, &index: &usize, mut emit: impl FnMut(usize)) {
        self.edges.from(index).for_each(|edge| emit(edge.target));
    }
}

/// A number past the last state has no moves.
impl<S, W: Weight> WeightedMoves for Graph<S, W> {
    type State = usize;
    type Weight = W;

    #[inline]
    fn successors(&self, &index: &usize, mut emit: impl FnMut(usize, W)) {
        for edge in self.edges.from(index) {
            edge.weight.into_iter().for_each(|weight| emit(edge.target, weight.clone()));
        }
    }
}
