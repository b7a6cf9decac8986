//! What the states of a model are worth, filled in one component at a time.

use super::component::{Demand, Solved, solve_part};
use super::part::{Amount, BIAS, GAIN, Part};
use super::real::{Precision, Real};
use super::task::{Goal, Task};
use crate::budget::{Gauge, GaveUp};
use alloc::vec::Vec;

pub(super) struct Ledger<'t, N> {
    task: &'t Task<'t>,
    precision: Precision<N>,
    /// The gain and the bias of each state. There are no gains if the graph rules them out.
    pub(super) amounts: [Vec<Amount<N>>; 2],
    /// They outlast an attempt, so that the next can start from them.
    choices: &'t mut [Option<usize>],
    /// Whether the last part was solved to no more digits than its rewards have, since they cancel.
    pub(super) is_coarse: bool,
    /// The value of each action of a state that is alone in its component.
    scratch: Vec<(usize, Amount<N>)>,
}

impl<'t, N: Real> Ledger<'t, N> {
    pub(super) fn new(
        task: &'t Task<'t>,
        precision: Precision<N>,
        choices: &'t mut [Option<usize>],
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let len = task.model.graph.len();
        let gains = if task.may_cancel || task.goal == Goal::Average { len } else { 0 };
        gauge.make_room(precision.heap_bytes(3 * (gains + len)))?;
        let amounts = [gauge.filled(Amount::ZERO, gains)?, gauge.filled(Amount::ZERO, len)?];
        Ok(Self { task, precision, amounts, choices, is_coarse: false, scratch: Vec::new() })
    }

    /// Solves a component whose ways out are solved, and tells whether there are digits enough.
    pub(super) fn solve(
        &mut self,
        members: &[u32],
        (share, may_stop_early): (f64, bool),
        gauge: &Gauge<'_>,
    ) -> Result<bool, GaveUp> {
        let (task, gauge) = (self.task, &mut gauge.clone());
        let states = || members.iter().map(|&state| state as usize);
        let (part, origins) = self.part(members, gauge)?;
        let earlier = |(place, state): (usize, usize)| {
            part.graph.actions(place).find(|&action| Some(origins[action]) == self.choices[state])
        };
        let earlier = states().enumerate().map(earlier).collect();
        let starts = states().enumerate().filter(|&(_, state)| state < task.starts);
        let starts = &gauge.collect(starts.map(|(place, _)| place))?;
        let Task { goal, tolerance, .. } = *task;
        let demand = Demand { goal, tolerance, share, may_stop_early, starts };
        let Solved { play, errors } = solve_part(&part, &demand, earlier, gauge)?;
        self.is_coarse = task.may_cancel && play.tie > self.precision.tie;
        states().zip(play.choices).for_each(|(state, it)| self.choices[state] = Some(origins[it]));
        let Some(errors) = errors else { return Ok(false) };
        let terms = self.amounts.iter_mut().zip(play.terms).zip(errors);
        for ((amounts, term), errors) in terms.filter(|((amounts, _), _)| !amounts.is_empty()) {
            let errors = errors.into_iter().chain(core::iter::repeat(N::ZERO));
            let own = term.values.into_iter().zip(term.sizes).zip(errors);
            for (state, ((value, size), error)) in states().zip(own) {
                amounts[state] = Amount { value, size, error };
            }
        }
        Ok(true)
    }

    /// A component as a part, and the number in the model of each of its actions.
    fn part(
        &self,
        members: &[u32],
        gauge: &mut Gauge<'_>,
    ) -> Result<(Part<N>, Vec<usize>), GaveUp> {
        let task = self.task;
        let (mut part, mut origins) =
            (Part::new(self.precision.clone(), task.may_cancel), Vec::new());
        for state in members.iter().map(|&state| state as usize) {
            for action in task.actions(state) {
                let push =
                    |target: usize, chance| part.push_move(task.places[target], chance, gauge);
                let (leak, payoffs) = self.fold(state, action, push)?;
                part.end_action(leak, payoffs, gauge)?;
                gauge.push(&mut origins, action)?;
            }
            part.graph.end_state(task.model.graph.minimizes(state), gauge)?;
            gauge.tick()?;
        }
        Ok((part, origins))
    }

    /// Hands each move to another state of the component to `push`. Tells the chance to leave the
    /// component, and what the action earns in the gain and in the bias.
    #[inline]
    fn fold(
        &self,
        state: usize,
        action: usize,
        mut push: impl FnMut(usize, N) -> Result<(), GaveUp>,
    ) -> Result<(N, [Amount<N>; 2]), GaveUp> {
        let (Task { model, components, discount, .. }, precision) = (self.task, &self.precision);
        let discount = precision.number(*discount);
        let lost = precision.number(1.0).minus(&discount);
        // The chances add up to 1 only in the digits of `f64`.
        let add = |total: N, (_, chance)| total.plus(&precision.number(chance));
        let total = N::IS_EXTENDED.then(|| model.moves(action).fold(N::ZERO, add));
        let (mut leak, [mut gain, mut bias]) = (N::ZERO, [Amount::ZERO; 2]);
        for (target, chance, reward) in model.outcomes(action) {
            let chance = precision.number(chance);
            let chance = total.as_ref().map_or(chance.clone(), |total| chance.over(total));
            bias.add_exact(&chance.times(&precision.number(reward)));
            let onward = chance.times(&discount);
            if components.are_together(state, target) {
                leak.add(&chance.times(&lost));
                if target != state && !onward.is_zero() {
                    push(target, onward)?;
                }
            } else {
                leak.add(&chance);
                bias.add_share(&onward, &self.amounts[BIAS][target]);
                self.amounts[GAIN]
                    .get(target)
                    .into_iter()
                    .for_each(|it| gain.add_share(&onward, it));
            }
        }
        if leak.is_zero() && model.is_fair(action) {
            bias = Amount::ZERO;
        }
        Ok((leak, [gain, bias]))
    }

    /// Solves a state that is alone in its component, and tells whether that was as simple as it
    /// mostly is: no gain is at stake, and no action earns for ever.
    #[inline]
    pub(super) fn solve_alone(
        &mut self,
        state: usize,
        gauge: &mut Gauge<'_>,
    ) -> Result<bool, GaveUp> {
        let (task, precision) = (self.task, &self.precision);
        let minimizes = task.model.graph.minimizes(state);
        let signed = |value: &N| if minimizes { value.negated() } else { value.clone() };
        self.scratch.clear();
        for action in task.actions(state) {
            let (leak, [gain, bias]) = self.fold(state, action, |_, _| Ok(()))?;
            let mut amount = Amount::ZERO;
            if task.goal == Goal::Average || !gain.size.is_zero() {
                return Ok(false);
            } else if !leak.is_zero() {
                let error = bias.error.plus(&precision.number(N::UNDERFLOW));
                let error = error.plus(&bias.size.plus(&error).times(&precision.rounding));
                let [value, size, error] =
                    [signed(&bias.value), bias.size, error].map(|it| it.over(&leak));
                amount = Amount { value, size, error };
            } else if signed(&bias.value) < N::ZERO && !task.may_cancel {
                continue;
            } else if !bias.value.is_zero() {
                return Ok(false);
            }
            gauge.push(&mut self.scratch, (action, amount))?;
        }
        let amounts = || self.scratch.iter().map(|(_, amount)| amount);
        let better = |best: &'_ Amount<N>, next: &'_ Amount<N>| next.value > best.value;
        let Some(best) =
            amounts().reduce(|best, next| if better(best, next) { next } else { best })
        else {
            return Ok(true);
        };
        let is_tied = |(_, own): &&(usize, Amount<N>)| {
            let size = own.size.plus(&best.size);
            let margin = precision.margin(&size, &own.error.plus(&best.error));
            best.value.minus(&own.value) <= margin
        };
        let (action, chosen) = self.scratch.iter().find(is_tied).unwrap_or(&self.scratch[0]);
        let mut error = chosen.error.plus(&best.value.minus(&chosen.value));
        amounts().for_each(|own| error.raise_to(&own.error.plus(&own.value.minus(&best.value))));
        let value = signed(&best.value).plus(&N::ZERO);
        self.amounts[BIAS][state] = Amount { value, size: best.size.clone(), error };
        self.choices[state] = Some(*action);
        Ok(true)
    }
}
