//! What can be done in one state.

use alloc::vec::Vec;

/// The list to which the closure of [`decision_process`](crate::decision_process) adds the actions
/// of one state.
///
/// A state without actions is terminal, and its value is 0.
#[derive(Debug)]
pub struct Actions<S, A> {
    /// Each action with its number of outcomes.
    pub(super) labels: Vec<(A, usize)>,
    pub(super) outcomes: Vec<(S, f64, f64)>,
    pub(super) minimizes: bool,
}

impl<S, A> Actions<S, A> {
    pub(super) fn new() -> Self {
        Self { labels: Vec::new(), outcomes: Vec::new(), minimizes: false }
    }

    /// Adds an action. Each of its `outcomes` is a tuple of the next state, its probability and its
    /// reward.
    ///
    /// The probabilities must add up to 1, to within 10⁻⁹. If several actions are equally good, the
    /// policy chooses the one that was added first, unless play would then go round in a loop.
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
    /// assert_eq!(best.action(&false), Some(&"toss"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add(&mut self, action: A, outcomes: impl IntoIterator<Item = (S, f64, f64)>) {
        let known = self.outcomes.len();
        self.outcomes.extend(outcomes);
        self.labels.push((action, self.outcomes.len() - known));
    }

    /// Makes the player choose the action with the least value in this state, instead of the
    /// greatest.
    ///
    /// If the rewards are costs, call it in every state. In a two-player game, call it when it is
    /// the opponent's turn, and give all rewards as the first player sees them.
    ///
    /// ```
    /// use stagewise::{Budget, decision_process};
    ///
    /// // Take one or two matches in turn. Whoever takes the last one wins.
    /// let nim = decision_process(|(left, is_mine): (u32, bool), actions| {
    ///     if !is_mine {
    ///         actions.minimize();
    ///     }
    ///     for taken in 1..=left.min(2) {
    ///         let win = f64::from(is_mine && taken == left);
    ///         actions.add(taken, [((left - taken, !is_mine), 1.0, win)]);
    ///     }
    /// });
    /// let best = nim.value_iteration([(8, true), (9, true)], 1e-9, &Budget::new())?;
    /// assert_eq!((best.value(&(8, true)), best.action(&(8, true))), (Some(1.0), Some(&2)));
    /// assert_eq!(best.value(&(9, true)), Some(0.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("minimax", "expectiminimax", "opponent"))]
    pub fn minimize(&mut self) {
        self.minimizes = true;
    }
}
