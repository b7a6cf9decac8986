//! The best action in each state, and what it is worth.

use crate::engine::state_map::StateSet;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::Hash;

/// The best action in each state of a [`DecisionProcess`](super::DecisionProcess), and its value.
#[derive(Clone, Debug)]
pub struct Policy<S, A> {
    /// The policies for the steps of one horizon share these.
    pub(super) names: Arc<Names<S, A>>,
    /// For the first states, which may be all of them.
    pub(super) values: Vec<f64>,
    pub(super) choices: Vec<Option<usize>>,
    pub(super) error_bound: f64,
}

/// The states and the actions, by their numbers.
#[derive(Debug)]
pub(super) struct Names<S, A> {
    pub(super) states: StateSet<S>,
    pub(super) actions: Vec<A>,
}

impl<S: Eq + Hash, A> Policy<S, A> {
    /// The expected sum of the rewards from `state` on, with the best play. It is `None` if the
    /// starts cannot reach the state.
    pub fn value(&self, state: &S) -> Option<f64> {
        self.values.get(self.names.states.place_of(state)?).copied()
    }

    /// The best action in `state`, or `None` if it is an end or the starts cannot reach it.
    pub fn action(&self, state: &S) -> Option<&A> {
        let choice = self.choices.get(self.names.states.place_of(state)?)?;
        choice.map(|action| &self.names.actions[action])
    }

    /// No [`value`](Self::value) is further than this from the true one, rounding included.
    ///
    /// The same holds for what these actions earn, so they lose at most twice this against the
    /// truly best ones.
    pub fn error_bound(&self) -> f64 {
        self.error_bound
    }

    /// Each state with its action and its value, in breadth-first order.
    ///
    /// ```
    /// use stagewise::{Budget, decision_process};
    ///
    /// let stairs = decision_process(|left: u32, actions| {
    ///     (1..=left.min(2)).for_each(|steps| actions.add(steps, [(left - steps, 1.0, -1.0)]));
    /// });
    /// let best = stairs.value_iteration([2], 1e-9, &Budget::new())?;
    /// assert!(best.iter().eq([(&2, Some(&2), -1.0), (&1, Some(&1), -1.0), (&0, None, 0.0)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&S, Option<&A>, f64)> {
        let entries = self.names.states.states().zip(&self.choices).zip(&self.values);
        entries.map(|((state, choice), &value)| {
            (state, choice.map(|action| &self.names.actions[action]), value)
        })
    }
}
