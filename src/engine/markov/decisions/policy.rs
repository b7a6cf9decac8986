//! The best action in each state, and what it is worth.

use super::model::{Model, TIED};
use super::solve::Goal;
use crate::engine::table::StateSet;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::Hash;

/// The best action in each state of a [`DecisionProcess`](super::DecisionProcess), and its value.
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
///
/// assert_eq!((best.value(&false), best.value(&true)), (Some(50.0), Some(0.0)));
/// assert_eq!((best.action(&false), best.action(&true)), (Some(&"toss"), None));
/// assert!(best.action_values(&false).eq([(&"take", 40.0), (&"toss", 50.0)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Policy<S, A> {
    /// The policies for the steps of one horizon share these.
    pub(super) names: Arc<Names<S, A>>,
    /// For the first states, which may be all of them.
    pub(super) values: Arc<Vec<f64>>,
    pub(super) outlook: Outlook,
    pub(super) choices: Vec<Option<usize>>,
    pub(super) error_bound: f64,
}

/// What the states are worth after the next move.
#[derive(Clone, Debug)]
pub(super) enum Outlook {
    Values(Arc<Vec<f64>>),
    /// The average reward of each state, and what it earns beyond that.
    Terms {
        gains: Vec<f64>,
        biases: Vec<f64>,
        goal: Goal,
    },
}

/// The process, with the states and the actions by their numbers.
#[derive(Debug)]
pub(super) struct Names<S, A> {
    pub(super) states: StateSet<S>,
    pub(super) actions: Vec<A>,
    pub(super) model: Model,
    pub(super) discount: f64,
}

impl<S: Eq + Hash, A> Policy<S, A> {
    /// Returns the expected sum of rewards from `state` on under the best play, or `None` if the
    /// starts cannot reach the state. After [`average_reward`](super::DecisionProcess::average_reward)
    /// it is the reward per move.
    pub fn value(&self, state: &S) -> Option<f64> {
        self.values.get(self.names.states.place_of(state)?).copied()
    }

    /// Returns the best action in `state`, or `None` if the state is terminal or the starts cannot
    /// reach it.
    pub fn action(&self, state: &S) -> Option<&A> {
        let choice = self.choices.get(self.names.states.place_of(state)?)?;
        choice.map(|action| &self.names.actions[action])
    }

    /// Returns each action of `state` with its value, in the order in which they were added. That
    /// shows ties and near misses. There are none if the starts cannot reach the state.
    ///
    /// The value of an action is the expected sum of rewards if it is taken now, and the best play
    /// follows. For an average reward, it is the state's average plus what that one choice gains or
    /// loses in all. That is infinite if the action changes the average itself.
    #[doc(alias("q value", "q function"))]
    pub fn action_values(
        &self,
        state: &S,
    ) -> impl ExactSizeIterator<Item = (&A, f64)> + use<'_, S, A> {
        let state = self.names.states.place_of(state).filter(|&state| state < self.values.len());
        let actions = state.map_or(0..0, |state| self.names.model.graph.actions(state));
        let value = move |action| self.value_of(state.unwrap_or(0), action);
        actions.map(move |action| (&self.names.actions[action], value(action)))
    }

    fn value_of(&self, state: usize, action: usize) -> f64 {
        let Names { model, discount, .. } = &*self.names;
        let (gains, biases, goal) = match &self.outlook {
            Outlook::Values(later) => return model.value_of(action, *discount, later),
            Outlook::Terms { gains, biases, goal } => (gains, biases, *goal),
        };
        let (gain, bias, error) = match goal {
            Goal::Average => (gains[state], biases[state], 2.0 * self.error_bound),
            Goal::Total { .. } => (0.0, 0.0, 0.0),
        };
        let size: f64 = model.moves(action).map(|(to, chance)| chance * gains[to].abs()).sum();
        let change = model.mean(action, gains) - gain;
        if change.abs() > TIED * size + error {
            return change * f64::INFINITY;
        }
        model.value_of(action, 1.0, biases) - bias
    }

    /// Returns a proved bound on the error of every finite [`value`](Self::value), including rounding.
    ///
    /// It is within the tolerance, unless some state other than a start has a value so large that no
    /// `f64` is that near to it. Such a value is then the nearest `f64`, and the others are still within
    /// the tolerance.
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
        let entries = self.names.states.states().zip(&self.choices).zip(self.values.iter());
        entries.map(|((state, choice), &value)| {
            (state, choice.map(|action| &self.names.actions[action]), value)
        })
    }
}
