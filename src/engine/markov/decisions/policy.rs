//! The best action in each state, and what it is worth.

use crate::engine::table::StateSet;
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
    /// Returns the expected sum of rewards from `state` on under the best play, or `None` if the
    /// starts cannot reach the state.
    ///
    /// ```
    /// use stagewise::{Budget, decision_process};
    ///
    /// // Take 40 for sure, or toss a coin for 100.
    /// let offer = decision_process(|is_over: bool, actions| {
    ///     if !is_over {
    ///         actions.add("take", [(true, 1.0, 40.0)]);
    ///         actions.add("toss", [(true, 0.5, 100.0), (true, 0.5, 0.0)]);
    ///     }
    /// });
    /// let best = offer.value_iteration([false], 1e-9, &Budget::new())?;
    /// assert_eq!((best.value(&false), best.value(&true)), (Some(50.0), Some(0.0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn value(&self, state: &S) -> Option<f64> {
        self.values.get(self.names.states.place_of(state)?).copied()
    }

    /// Returns the best action in `state`, or `None` if the state is terminal or the starts cannot
    /// reach it.
    ///
    /// ```
    /// use stagewise::{Budget, decision_process};
    ///
    /// // Take 40 for sure, or toss a coin for 100.
    /// let offer = decision_process(|is_over: bool, actions| {
    ///     if !is_over {
    ///         actions.add("take", [(true, 1.0, 40.0)]);
    ///         actions.add("toss", [(true, 0.5, 100.0), (true, 0.5, 0.0)]);
    ///     }
    /// });
    /// let best = offer.value_iteration([false], 1e-9, &Budget::new())?;
    /// assert_eq!((best.action(&false), best.action(&true)), (Some(&"toss"), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn action(&self, state: &S) -> Option<&A> {
        let choice = self.choices.get(self.names.states.place_of(state)?)?;
        choice.map(|action| &self.names.actions[action])
    }

    /// Returns a proved bound on the error of every [`value`](Self::value), including rounding.
    ///
    /// What this policy really earns is also within the bound of each value. So it loses at most
    /// twice the bound against an optimal policy.
    ///
    /// ```
    /// use stagewise::{Budget, decision_process};
    ///
    /// let pension = decision_process(|(), actions| actions.add("draw", [((), 1.0, 1.0)]));
    /// let rough = pension.with_discount(0.9).value_iteration([()], 0.1, &Budget::new())?;
    /// assert!((rough.value(&()).unwrap() - 10.0).abs() <= rough.error_bound());
    /// assert!(rough.error_bound() <= 0.1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn error_bound(&self) -> f64 {
        self.error_bound
    }

    /// Returns each state with its action and its value, in breadth-first order.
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
