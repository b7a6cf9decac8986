//! Solves a whole model, with more digits at each attempt until its values are proved near enough.

use super::ledger::Ledger;
use super::part::{Amount, BIAS, GAIN};
use super::real::{Precision, Real};
use super::task::{Goal, Task};
use crate::budget::{Gauge, GaveUp};
use crate::engine::markov::decisions::model::Model;
use crate::weight::BigFloat;
use alloc::vec::Vec;

/// The binary digits of the attempts that follow those in `f64`.
const EXTENDED_BITS: [u32; 8] = [128, 256, 512, 1024, 2048, 4096, 8192, 16_384];
/// Sweeps may stop short of the last digit in a component of more states than this.
const MANY_STATES: usize = 1_000;
/// More digits cannot help once an error is this small beside that of rounding to `f64`.
const NEGLIGIBLE: f64 = 1e-6;

pub(crate) struct Solution {
    /// The totals, or the gains if the average is asked.
    pub(crate) values: Vec<f64>,
    /// The gains and the biases, if the values do not tell what each action is worth.
    pub(crate) terms: Option<[Vec<f64>; 2]>,
    pub(crate) choices: Vec<Option<usize>>,
    pub(crate) error_bound: f64,
}

pub(crate) enum Failure {
    GaveUp(GaveUp),
    /// The total of a start is infinite.
    Endless {
        start: usize,
        total: f64,
    },
    /// No `f64` is near enough to the value of a start.
    TooFine {
        start: usize,
        value: f64,
    },
    /// So many digits give no proof, and no more are tried.
    Unproved {
        bits: u32,
    },
}

impl From<GaveUp> for Failure {
    fn from(cause: GaveUp) -> Self {
        Self::GaveUp(cause)
    }
}

/// The model comes with the number of its starts, which are its first states.
#[inline]
pub(crate) fn solve(
    model: (&Model, usize),
    goal: Goal,
    tolerance: f64,
    gauge: &mut Gauge<'_>,
) -> Result<Solution, Failure> {
    let task = &Task::new(model, goal, tolerance, gauge)?;
    let mut choices = gauge.filled(None, task.model.graph.len())?;
    if let Some((ways, total)) = &task.endless {
        if let Some(start) = ways[..task.starts].iter().position(Option::is_some) {
            return Err(Failure::Endless { start, total: *total });
        }
        choices.clone_from(ways);
    }
    let has_large_part = task.components.iter().any(|members| members.len() > MANY_STATES);
    let (mut found, mut may_stop_early) = (None, has_large_part);
    while found.is_none() {
        let attempt =
            attempt::<f64>(task, (f64::MANTISSA_DIGITS, may_stop_early), &mut choices, gauge)?;
        match attempt {
            Attempt::Proved(solution) => found = Some(solution),
            Attempt::TooWide if may_stop_early => may_stop_early = false,
            _ => break,
        }
    }
    for bits in EXTENDED_BITS {
        if found.is_none()
            && let Attempt::Proved(solution) =
                attempt::<BigFloat>(task, (bits, false), &mut choices, gauge)?
        {
            found = Some(solution);
        }
    }
    found
        .map(|solution| Solution { choices, ..solution })
        .ok_or(Failure::Unproved { bits: EXTENDED_BITS[EXTENDED_BITS.len() - 1] })
}

enum Attempt {
    /// It has no choices yet.
    Proved(Solution),
    /// Each component has a proof, but their errors add up to too much.
    TooWide,
    Failed,
}

fn attempt<N: Real>(
    task: &Task<'_>,
    (bits, may_stop_early): (u32, bool),
    choices: &mut [Option<usize>],
    gauge: &Gauge<'_>,
) -> Result<Attempt, Failure> {
    let gauge = &mut gauge.clone();
    let precision = Precision::<N>::new(bits, task.model.graph.most_moves());
    let mut ledger = Ledger::new(task, precision.clone(), choices, gauge)?;
    let parts = task.components.iter().filter(|members| members.len() > 1).count();
    let share = task.tolerance / (2 * parts.max(1)) as f64;
    for (members, done) in task.components.iter().zip(0..) {
        gauge.tick()?;
        if let [state] = *members
            && ledger.solve_alone(state as usize, gauge)?
        {
            continue;
        }
        gauge.budget().report(done, task.components.iter().len() as u64);
        if !ledger.solve(members, (share, may_stop_early && members.len() > MANY_STATES), gauge)? {
            let is_hopeless = ledger.is_coarse && bits > EXTENDED_BITS[0];
            return if is_hopeless { Err(Failure::Unproved { bits }) } else { Ok(Attempt::Failed) };
        }
        for start in members.iter().map(|&it| it as usize).filter(|&it| it < task.starts) {
            if let Some(total) = infinite_total(task, &ledger.amounts[GAIN], start) {
                return Err(Failure::Endless { start, total });
            }
        }
    }
    conclude(task, &ledger.amounts, &precision, gauge)
}

fn infinite_total<N: Real>(task: &Task<'_>, gains: &[Amount<N>], state: usize) -> Option<f64> {
    if let Some((ways, total)) = &task.endless {
        return ways[state].map(|_| *total);
    }
    let gain = gains.get(state).filter(|gain| task.may_cancel && !gain.value.is_zero())?;
    Some(if gain.value > N::ZERO { f64::INFINITY } else { f64::NEG_INFINITY })
}

/// Rounds the values to `f64`, if each is within the tolerance or as near as an `f64` can be.
fn conclude<N: Real>(
    task: &Task<'_>,
    amounts: &[Vec<Amount<N>>; 2],
    precision: &Precision<N>,
    gauge: &mut Gauge<'_>,
) -> Result<Attempt, Failure> {
    let asked = &amounts[if task.goal == Goal::Average { GAIN } else { BIAS }];
    let (mut values, mut error_bound) = (gauge.with_capacity(asked.len())?, 0.0_f64);
    for (state, Amount { value, error, .. }) in asked.iter().enumerate() {
        gauge.tick()?;
        let nearest = infinite_total(task, &amounts[GAIN], state).ok_or(value.to_f64());
        values.push(nearest.unwrap_or_else(|nearest| nearest + 0.0));
        let Err(nearest) = nearest else { continue };
        if !nearest.is_finite() {
            match (N::IS_EXTENDED, state < task.starts) {
                (false, _) => return Ok(Attempt::Failed),
                (true, true) => return Err(GaveUp::Overflow.into()),
                (true, false) => continue,
            }
        }
        let rounding = value.minus(&precision.number(nearest)).abs();
        let whole = rounding.plus(error);
        let bound = if whole.is_zero() { 0.0 } else { whole.to_f64().next_up() };
        let is_near = bound <= task.tolerance;
        let is_nearest = *error <= rounding.times(&precision.number(NEGLIGIBLE));
        if !is_near && !is_nearest {
            return Ok(Attempt::TooWide);
        } else if !is_near && state < task.starts {
            return Err(Failure::TooFine { start: state, value: nearest });
        }
        error_bound = error_bound.max(bound);
    }
    let mut floats = |term: usize| gauge.collect(amounts[term].iter().map(|it| it.value.to_f64()));
    let terms = if amounts[GAIN].is_empty() { None } else { Some([floats(GAIN)?, floats(BIAS)?]) };
    Ok(Attempt::Proved(Solution { values, terms, choices: Vec::new(), error_bound }))
}
