//! A decision process from a closure: its exploration, and its questions.

use super::actions::Actions;
use super::model::{Model, largest};
use super::policy::{Names, Outlook, Policy};
use super::solve::{Failure, Goal, Solution, solve};
use crate::budget::{Budget, Gauge, GaveUp};
use crate::engine::error::ModelError;
use crate::engine::moves::{Explored, Recorder};
use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;
use core::marker::PhantomData;

/// Makes a Markov decision process from a closure that lists the [`Actions`] of a state.
///
/// In each state a player chooses an action, and chance then picks one of its outcomes, which is a
/// next state and a reward. The player maximises the expected sum of rewards. Use
/// [`Actions::minimize`] for costs, or for the opponent in a two-player game.
///
/// ```
/// use stagewise::{Budget, decision_process};
///
/// // Keep the die's number, or pay 1 to throw it again. State 0 is the end.
/// let game = decision_process(|face: u8, actions| {
///     if face > 0 {
///         actions.add("keep", [(0, 1.0, f64::from(face))]);
///         actions.add("throw", (1..=6).map(|next| (next, 1.0 / 6.0, -1.0)));
///     }
/// });
/// let best = game.value_iteration([1], 1e-9, &Budget::new())?;
/// assert_eq!((best.action(&2), best.action(&4)), (Some(&"throw"), Some(&"keep")));
/// assert!((best.value(&1).unwrap() - 3.0).abs() <= best.error_bound());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias(
    "mdp",
    "markov decision process",
    "stochastic game",
    "expectimax",
    "optimal stopping"
))]
pub fn decision_process<S, A, F>(actions: F) -> DecisionProcess<S, A, F>
where
    S: Clone + Eq + Hash,
    F: Fn(S, &mut Actions<S, A>),
{
    DecisionProcess { actions, discount: 1.0, types: PhantomData }
}

/// The process that [`decision_process`] makes.
pub struct DecisionProcess<S, A, F> {
    actions: F,
    discount: f64,
    types: PhantomData<fn(S) -> A>,
}

impl<S: Clone + Eq + Hash, A, F: Fn(S, &mut Actions<S, A>)> DecisionProcess<S, A, F> {
    /// Sets the discount factor, so that a reward that comes n moves later is multiplied by
    /// `discount`ⁿ.
    ///
    /// It must be from 0 to 1, and the default is 1.
    ///
    /// ```
    /// use stagewise::{Budget, decision_process};
    ///
    /// let pension = decision_process(|(), actions| actions.add("draw", [((), 1.0, 100.0)]));
    /// let best = pension.with_discount(0.95).value_iteration([()], 1e-6, &Budget::new())?;
    /// assert_eq!(format!("{:.3}", best.value(&()).unwrap()), "2000.000");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    #[doc(alias = "gamma")]
    pub fn with_discount(self, discount: f64) -> Self {
        Self { discount, ..self }
    }

    /// Finds the best policy for an infinite horizon, with every value right to within `tolerance`.
    /// The policy covers all the states that the starts can reach.
    ///
    /// The error bound is proved, and does not merely say that the values have stopped changing.
    ///
    /// ```
    /// use stagewise::{Budget, decision_process};
    ///
    /// // Each try costs 1, and succeeds one time in four.
    /// let tries = decision_process(|is_done: bool, actions| {
    ///     if !is_done {
    ///         actions.add("try", [(true, 0.25, -1.0), (false, 0.75, -1.0)]);
    ///     }
    /// });
    /// let best = tries.value_iteration([false], 1e-6, &Budget::new())?;
    /// assert!((best.value(&false).unwrap() + 4.0).abs() <= 1e-6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # What the values mean
    ///
    /// Without a discount, play may go on for ever, and these rules say what that is worth.
    ///
    /// - A value is the limit of the discounted values as the discount rises to 1. That is the
    ///   expected sum of the rewards wherever the sum has a limit, so a loop without rewards is
    ///   worth 0. A sum that swings for ever counts as its mean.
    /// - A value is infinite if the best play has some chance of gaining or losing for ever. That
    ///   is an error only at a start. Any other such state has the value `INFINITY` or
    ///   `NEG_INFINITY`.
    /// - Gains and losses that recur, and that cancel to within the rounding of `f64`, cancel
    ///   exactly.
    /// - Of equally good actions the policy takes the first, but never so that play goes round for
    ///   ever when it could do better. Actions are equal if they differ by less than the error of
    ///   the values.
    ///
    /// # Method
    ///
    /// The method follows the model checkers Storm and PRISM. The graph of the moves shows which
    /// values are infinite, and cuts the rest into strongly connected components. Sweeps of value
    /// iteration solve a component that play soon leaves. Any other is solved by policy iteration
    /// on the equations of [`absorption`](crate::Tally::absorption), or for two players by strategy
    /// improvement.
    ///
    /// The proof bounds the error of one move, and the number of moves for which nearly best play
    /// can last. If `f64` is too coarse for that, the call starts again with 128 binary digits, and
    /// doubles them up to 16,384. That is ten to a hundred times slower, so ask for no finer a
    /// tolerance than you need. Where the best play would take astronomically long to avoid a
    /// negligible risk, a large model gets a quicker policy that is proved to be within the
    /// tolerance.
    ///
    /// # Errors
    ///
    /// Fails if the discount, the tolerance or an outcome is invalid, if the value of a start is
    /// infinite, or if no `f64` is within the tolerance of it. It also fails if the budget runs out.
    /// Each layer of the exploration, each sweep and each policy costs one step, and the equations
    /// of a policy cost what those of [`absorption`](crate::Tally::absorption) do.
    #[doc(alias("bellman", "infinite horizon", "stochastic shortest path", "policy iteration"))]
    pub fn value_iteration(
        &self,
        starts: impl IntoIterator<Item = S>,
        tolerance: f64,
        budget: &Budget,
    ) -> Result<Policy<S, A>, ModelError<S>> {
        self.best_policy(starts, Goal::Total { discount: self.discount }, tolerance, budget)
    }

    /// Finds the policy with the best average reward per move in the long run, for a process that
    /// never ends.
    ///
    /// The [value](Policy::value) of a state is that average, and is proved right to within
    /// `tolerance`. It can differ between states that do not reach each other, and it is 0 for play
    /// that ends. The process may be periodic, and may have two players.
    ///
    /// ```
    /// use stagewise::{Budget, decision_process};
    ///
    /// // A machine earns 10 a day when new and 4 when worn. A day of repairs costs 2.
    /// let machine = decision_process(|is_worn: bool, actions| {
    ///     if is_worn {
    ///         actions.add("run", [(true, 1.0, 4.0)]);
    ///         actions.add("repair", [(false, 1.0, -2.0)]);
    ///     } else {
    ///         actions.add("run", [(false, 0.8, 10.0), (true, 0.2, 10.0)]);
    ///     }
    /// });
    /// let best = machine.average_reward([false], 1e-9, &Budget::new())?;
    /// assert_eq!(best.action(&true), Some(&"repair"));
    /// assert!((best.value(&false).unwrap() - 8.0).abs() <= 1e-9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the process has a discount, and otherwise as
    /// [`value_iteration`](Self::value_iteration) does. No average is infinite.
    #[doc(alias("gain", "long-run average", "mean payoff", "relative value iteration"))]
    pub fn average_reward(
        &self,
        starts: impl IntoIterator<Item = S>,
        tolerance: f64,
        budget: &Budget,
    ) -> Result<Policy<S, A>, ModelError<S>> {
        if self.discount != 1.0 {
            return Err(bad_argument(format!(
                "the discount is {:?}, and an average reward has none",
                self.discount
            )));
        }
        self.best_policy(starts, Goal::Average, tolerance, budget)
    }

    fn best_policy(
        &self,
        starts: impl IntoIterator<Item = S>,
        goal: Goal,
        tolerance: f64,
        budget: &Budget,
    ) -> Result<Policy<S, A>, ModelError<S>> {
        if !(tolerance > 0.0 && tolerance.is_finite()) {
            return Err(bad_argument(format!(
                "the tolerance is {tolerance:?}, and it must be finite and above 0"
            )));
        }
        let gauge = &mut budget.gauge();
        let (names, layer_ends) = self.explore(starts, u64::MAX, gauge)?;
        let starts = layer_ends.first().copied().unwrap_or(0);
        let at = |cause, start| ModelError::new(cause, [names.states.state(start).clone()]);
        let explain = |failure| match failure {
            Failure::GaveUp(cause) => ModelError::from(cause),
            Failure::Endless { start, total } => at(GaveUp::Endless, start)
                .with_detail(format!("with the best play the sum of the rewards is {total}")),
            Failure::TooFine { start, value } => at(GaveUp::TooFine, start)
                .with_detail(format!("it is {tolerance:e}, and the value is about {value:e}")),
            Failure::Unproved { bits } => ModelError::from(GaveUp::TooFine).with_detail(format!(
                "it is {tolerance:e}, which even {bits} binary digits do not prove"
            )),
        };
        let Solution { values, terms, choices, error_bound } =
            solve((&names.model, starts), goal, tolerance, gauge).map_err(explain)?;
        budget.report(1, 1);
        let values = Arc::new(values);
        let outlook = match terms {
            None => Outlook::Values(Arc::clone(&values)),
            Some([gains, biases]) => Outlook::Terms { gains, biases, goal },
        };
        Ok(Policy { names: Arc::new(names), values, outlook, choices, error_bound })
    }

    /// Finds the best policy for each step of a process that stops after `horizon` moves.
    ///
    /// The policy at index n applies when n moves have been made, and covers the states within n
    /// moves of a start. So the process may have infinitely many states. The values are exact apart
    /// from rounding. The result holds a value and an action for each state at each step.
    ///
    /// ```
    /// use stagewise::{Budget, decision_process};
    ///
    /// // Keep the die's number, or throw it again while there is time. State 0 is the end.
    /// let game = decision_process(|face: u8, actions| {
    ///     if face > 0 {
    ///         actions.add("keep", [(0, 1.0, f64::from(face))]);
    ///         actions.add("throw", (1..=6).map(|next| (next, 1.0 / 6.0, 0.0)));
    ///     }
    /// });
    /// let plan = game.backward_induction(1..=6, 3, &Budget::new())?;
    /// assert_eq!((plan[0].action(&4), plan[1].action(&4)), (Some(&"throw"), Some(&"keep")));
    /// assert!((plan[0].value(&4).unwrap() - 4.25).abs() < 1e-12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the discount or an outcome is invalid, or if the budget runs out. Each layer of the
    /// exploration and each move of the horizon costs one step.
    #[doc(alias("finite horizon", "value iteration"))]
    pub fn backward_induction(
        &self,
        starts: impl IntoIterator<Item = S>,
        horizon: u64,
        budget: &Budget,
    ) -> Result<Vec<Policy<S, A>>, ModelError<S>> {
        let gauge = &mut budget.gauge();
        let (names, layer_ends) = self.explore(starts, horizon, gauge)?;
        let steps = usize::try_from(horizon).unwrap_or(usize::MAX);
        gauge.make_room(steps.saturating_mul(size_of::<Policy<S, A>>()))?;
        let mut plan: Vec<Policy<S, A>> = budget.reserved(steps)?;
        let (mut later, names) =
            (Arc::new(gauge.filled(0.0, names.states.len())?), Arc::new(names));
        let model = &names.model;
        let (rounding, largest_reward, mut error_bound) =
            (model.rounding(), model.largest_reward(), 0.0);
        for step in (0..steps).rev() {
            budget.report(plan.len() as u64, horizon);
            budget.spend(1)?;
            let len = layer_ends.get(step).copied().unwrap_or(model.graph.len());
            gauge.make_room(len * size_of::<(f64, Option<usize>)>() + 2 * size_of::<Vec<f64>>())?;
            let (mut values, mut choices) = (budget.reserved(len)?, budget.reserved(len)?);
            let mut shortfall = 0.0_f64;
            for state in 0..len {
                gauge.tick()?;
                let best = model.best(state, self.discount, &later);
                values.push(
                    Some(best.value).filter(|value| value.is_finite()).ok_or(GaveUp::Overflow)?,
                );
                choices.push(best.action);
                shortfall = shortfall.max(best.shortfall);
            }
            error_bound *= self.discount;
            error_bound += rounding * (largest(&later) + largest_reward) + shortfall;
            let values = Arc::new(values);
            let outlook = Outlook::Values(core::mem::replace(&mut later, Arc::clone(&values)));
            plan.push(Policy { names: Arc::clone(&names), values, outlook, choices, error_bound });
        }
        plan.reverse();
        budget.report(1, 1);
        Ok(plan)
    }

    /// Finds the actions of the states that are fewer than `layers` moves from a start, and the
    /// number of states within each number of moves.
    #[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
    fn explore<'b>(
        &self,
        starts: impl IntoIterator<Item = S>,
        layers: u64,
        gauge: &mut Gauge<'b>,
    ) -> Result<(Names<S, A>, Vec<usize>), ModelError<S>> {
        if !(0.0..=1.0).contains(&self.discount) {
            return Err(bad_argument(format!(
                "the discount is {:?}, and it must be from 0 to 1",
                self.discount
            )));
        }
        let mut graph = Explored::new(starts, gauge.clone())?;
        let (mut actions, mut labels, mut model, mut layer_ends) =
            (Actions::new(), Vec::new(), Model::new(), Vec::new());
        while (layer_ends.len() as u64) < layers && !graph.is_whole() {
            gauge.budget().spend(1)?;
            graph.gauge.push(&mut layer_ends, graph.states.len())?;
            graph.add_layer_by(|state, recorder, gauge| {
                (self.actions)(state.clone(), &mut actions);
                record(state, &mut actions, (&mut model, &mut labels), recorder, gauge)
            })?;
        }
        (model.graph.targets, model.chances) = graph.edges.into_lists();
        *gauge = graph.gauge;
        Ok((
            Names { states: graph.states, actions: labels, model, discount: self.discount },
            layer_ends,
        ))
    }
}

fn bad_argument<S>(detail: alloc::string::String) -> ModelError<S> {
    ModelError::from(GaveUp::BadArgument).with_detail(detail)
}

/// Checks the actions of a state and moves them into the model. Their outcomes are the graph's moves.
fn record<S: Clone + Eq + Hash, A>(
    state: &S,
    actions: &mut Actions<S, A>,
    (model, labels): (&mut Model, &mut Vec<A>),
    recorder: &mut Recorder<'_, S, f64>,
    gauge: &mut Gauge<'_>,
) -> Result<(), ModelError<S>> {
    let fault = |cause, detail| Err(ModelError::new(cause, [state.clone()]).with_detail(detail));
    let mut outcomes = actions.outcomes.drain(..);
    for (action, (label, count)) in actions.labels.drain(..).enumerate() {
        let own = &outcomes.as_slice()[..count];
        let is_bad = |&&(_, chance, reward): &&(S, f64, f64)| {
            !((0.0..f64::INFINITY).contains(&chance) && reward.is_finite())
        };
        if let Some(&(_, chance, reward)) = own.iter().find(is_bad) {
            return fault(
                GaveUp::BadChance,
                format!(
                    "an outcome of action {action} has the chance {chance:?} and the reward {reward:?}"
                ),
            );
        }
        let total = own.iter().fold(0.0, |total, (_, chance, _)| total + chance);
        if (total - 1.0).abs() > 1e-9 {
            return fault(
                GaveUp::WrongTotal,
                format!("those of action {action} add up to {total:?}"),
            );
        }
        let possible = own.iter().filter(|&&(_, chance, _)| chance > 0.0);
        let end = recorder.len() + possible.clone().count();
        model.add_action(
            end,
            possible.map(|&(_, chance, reward)| (chance / total, reward)),
            gauge,
        )?;
        for (next, chance, _) in
            outcomes.by_ref().take(count).filter(|&(_, chance, _)| chance > 0.0)
        {
            recorder.push(next, Some(chance / total), &(), gauge)?;
        }
        gauge.own_unknown::<A>()?;
        gauge.push(labels, label)?;
    }
    model.graph.end_state(core::mem::take(&mut actions.minimizes), gauge)?;
    Ok(gauge.tick()?)
}

impl<S, A, F: Clone> Clone for DecisionProcess<S, A, F> {
    fn clone(&self) -> Self {
        Self { actions: self.actions.clone(), ..*self }
    }
}

impl<S, A, F: Copy> Copy for DecisionProcess<S, A, F> {}

impl<S, A, F> fmt::Debug for DecisionProcess<S, A, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DecisionProcess").field("discount", &self.discount).finish_non_exhaustive()
    }
}
