//! Value iteration for an endless horizon, with a proven bound on its error.
//!
//! If one more step changes no value by more than δ, and the nearly best actions end the process
//! within n moves on average however they are mixed, then no value is off by more than n × δ. To see
//! it, add δ times each state's expected moves to its value: no step can then raise a value, so the
//! true ones lie below. The same holds downwards. With a discount, n is 1 / (1 - discount).

use super::loops::{Loops, every_action};
use super::model::{Model, largest};
use crate::budget::{Gauge, GaveUp};
use crate::engine::moves::Components;
use alloc::vec;
use alloc::vec::Vec;

/// The sweeps without a smaller change, after which values are taken not to settle.
const PATIENCE: u64 = 1_000;
/// The expected moves are settled once a sweep changes them by no more than this.
const MOVES_SLACK: f64 = 0.25;

pub(super) struct Solution {
    pub(super) values: Vec<f64>,
    pub(super) choices: Vec<Option<usize>>,
    pub(super) error_bound: f64,
}

pub(super) enum Failure {
    GaveUp(GaveUp),
    Endless { state: usize },
    TooFine { reached: f64 },
}

impl From<GaveUp> for Failure {
    fn from(cause: GaveUp) -> Self {
        Self::GaveUp(cause)
    }
}

pub(super) fn solve(
    model: &Model,
    discount: f64,
    tolerance: f64,
    gauge: &mut Gauge<'_>,
) -> Result<Solution, Failure> {
    if discount < 1.0 {
        return Iteration::new(model, discount, None, gauge)?.run(tolerance);
    }
    let all_loops = |model: &Model, gauge: &Gauge<'_>| {
        Loops::find(model, vec![true; model.rewards.len()], gauge)
    };
    let loops = all_loops(model, gauge)?;
    if loops.is_empty() {
        return Iteration::new(model, discount, None, gauge)?.run(tolerance);
    }
    let free = loops.free(model, gauge)?;
    let merged = free.merge(model, gauge)?;
    let loops = all_loops(&merged.model, gauge)?;
    let mut solution =
        Iteration::new(&merged.model, discount, Some(loops), gauge)?.run(tolerance)?;
    free.unmerge(model, &merged, &mut solution.choices, gauge)?;
    Ok(solution)
}

struct Iteration<'m, 'b> {
    model: &'m Model,
    discount: f64,
    /// `None` if no play can go on for ever undiscounted.
    loops: Option<Loops>,
    components: Components,
    values: Vec<f64>,
    /// The sweeps that the values of any one component have taken.
    sweeps: u64,
    gauge: Gauge<'b>,
}

impl<'m, 'b> Iteration<'m, 'b> {
    fn new(
        model: &'m Model,
        discount: f64,
        loops: Option<Loops>,
        gauge: &mut Gauge<'b>,
    ) -> Result<Self, GaveUp> {
        let components = model.components(|_| true, gauge)?;
        gauge.make_room(
            model.len() * size_of::<([f64; 2], Option<usize>)>() + 2 * model.rewards.len(),
        )?;
        let values = vec![0.0; model.len()];
        Ok(Self { model, discount, loops, components, values, sweeps: 0, gauge: gauge.clone() })
    }

    fn run(mut self, tolerance: f64) -> Result<Solution, Failure> {
        let (model, discount) = (self.model, self.discount);
        let (mut aim, mut change) = (tolerance, f64::INFINITY);
        let mut moves = if discount < 1.0 { 1.0 / (1.0 - discount) } else { 64.0 };
        loop {
            change = (aim / (2.0 * moves)).min(change / 4.0);
            self.settle(change)?;
            let rounding = model.rounding() * (largest(&self.values) + largest(&model.rewards));
            let is_last_try = change <= rounding.max(tolerance * f64::EPSILON) / 4.0;
            let (mut choices, mut residual) = (Vec::with_capacity(model.len()), 0.0_f64);
            for (state, value) in self.values.iter().enumerate() {
                let best = model.best(state, discount, &self.values);
                residual = residual.max((best.value - value).abs());
                choices.push(best.action);
                self.gauge.tick()?;
            }
            if discount == 1.0 {
                // An action that is this far behind cannot win by an error within the aim.
                match self.most_moves(2.0 * aim + residual + rounding) {
                    Err(Failure::Endless { .. }) if !is_last_try => {
                        aim /= 256.0;
                        continue;
                    }
                    most => moves = most?,
                }
            }
            let error_bound = moves * (residual + rounding);
            if error_bound <= aim {
                return Ok(Solution { values: self.values, choices, error_bound });
            }
            if is_last_try {
                return Err(Failure::TooFine { reached: error_bound });
            }
        }
    }

    /// Sweeps each component in turn, until its values change by at most `enough` or by rounding.
    fn settle(&mut self, enough: f64) -> Result<(), Failure> {
        let Self { model, discount, loops, components, values, sweeps, gauge } = self;
        let is_sure_to_settle = loops.as_ref().is_none_or(|loops| loops.are_sure_to_be_left(model));
        let mut meter = gauge.budget().meter();
        for (members, done) in components.iter().zip(0..) {
            gauge.budget().report(done, components.iter().len() as u64);
            let (mut least_change, mut last_progress) = (f64::INFINITY, 0);
            for sweep in 0.. {
                meter.step()?;
                let change = update(members, values, gauge, |state, values| {
                    model.best(state, *discount, values).value
                })?;
                if change <= enough {
                    *sweeps = sweep.max(*sweeps);
                    break;
                }
                if change < least_change * (1.0 - 1e-9) {
                    (least_change, last_progress) = (change, sweep);
                } else if (sweep - last_progress) % PATIENCE == 0 {
                    let size = members
                        .iter()
                        .map(|&state| values[state as usize].abs())
                        .fold(0.0, f64::max);
                    if change <= 1e-9 * size {
                        break;
                    } else if !is_sure_to_settle {
                        return Err(Failure::Endless { state: members[0] as usize });
                    }
                }
            }
        }
        Ok(())
    }

    /// A bound on the expected moves of any play whose actions are each within `gap` of the best.
    fn most_moves(&mut self, gap: f64) -> Result<f64, Failure> {
        let Self { model, loops, components, values, sweeps, gauge, .. } = self;
        let is_near = |(state, action): (usize, usize)| {
            (model.value_of(action, 1.0, values) - values[state]).abs() <= gap
        };
        let is_near: Vec<bool> = every_action(model).map(is_near).collect();
        if loops.is_some()
            && let Some(state) = Loops::find(model, is_near.clone(), gauge)?.any_state(model)
        {
            return Err(Failure::Endless { state });
        }
        let longest = |state: usize, moves: &[f64]| {
            let near = model.actions(state).filter(|&action| is_near[action]);
            1.0 + near.map(|action| model.mean(action, moves)).fold(0.0, f64::max)
        };
        let (mut moves, mut meter) = (vec![1.0; model.len()], gauge.budget().meter());
        for members in components.iter() {
            // Actions that tie can stall for far longer than the values take to settle.
            let mut sweeps_left = 100 * PATIENCE + 16 * *sweeps;
            while update(members, &mut moves, gauge, longest)? > MOVES_SLACK {
                meter.step()?;
                sweeps_left = sweeps_left
                    .checked_sub(1)
                    .ok_or(Failure::Endless { state: members[0] as usize })?;
            }
        }
        Ok(largest(&moves) / (1.0 - MOVES_SLACK))
    }
}

/// Renews some values in place, as Gauss and Seidel do, and tells the largest change.
#[inline]
fn update(
    states: &[u32],
    values: &mut [f64],
    gauge: &mut Gauge<'_>,
    renewed: impl Fn(usize, &[f64]) -> f64,
) -> Result<f64, GaveUp> {
    let mut most = 0.0;
    for state in states.iter().map(|&state| state as usize) {
        let value = renewed(state, values);
        let change = (value - values[state]).abs();
        if change > most {
            most = change;
        }
        values[state] = value;
        gauge.tick()?;
    }
    if most.is_finite() { Ok(most) } else { Err(GaveUp::Overflow) }
}
