//! What can be done in one state.

use alloc::vec::Vec;

/// The list to which the closure of [`decision_process`](crate::decision_process) adds the actions
/// of one state. A state without actions is an end, and is worth 0.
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

    /// Adds an action. Each of its `outcomes` is the next state, its chance and its reward.
    ///
    /// The chances must add up to 1, to within 10⁻⁹. Of equally good actions, the first is chosen.
    pub fn add(&mut self, action: A, outcomes: impl IntoIterator<Item = (S, f64, f64)>) {
        let known = self.outcomes.len();
        self.outcomes.extend(outcomes);
        self.labels.push((action, self.outcomes.len() - known));
    }

    /// Has the least value chosen in this state, and not the greatest.
    ///
    /// Call it in every state if the rewards are costs. In a game, call it when it is the opponent's
    /// turn, and give all rewards as the first player sees them.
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
