//! Value iteration in place, as Gauss and Seidel do it. It works in `f64`, and proves nothing.

use super::part::{BIAS, Part};
use super::real::Real;
use crate::budget::{Gauge, GaveUp};
use crate::engine::markov::decisions::graph::Graph;
use crate::engine::markov::decisions::model::TIED;
use crate::engine::markov::linear::FEW_STATES;
use alloc::vec::Vec;

/// A change of this share of the largest value may be only rounding.
const ROUNDING: f64 = 4.0 * f64::EPSILON;
/// Equations get no harder once their moves span this many states, since they are then iterated.
const WIDE: usize = 200;
/// A pace is steady if it changes by less than this share in a sweep.
const STEADY: f64 = 0.002;

/// Each action is taken until it leaves its state, so a slow stay in one state costs no sweeps.
pub(super) struct Sweeps<'p> {
    graph: &'p Graph,
    chances: Vec<f64>,
    rewards: Vec<f64>,
    /// Whether every action may leave, so that sweeps find the values from any start.
    is_contraction: bool,
}

/// How near some values seem to be.
pub(super) struct Pace {
    /// The most by which the last sweep changed one.
    pub(super) change: f64,
    /// That change is guessed to go on for so many sweeps.
    pub(super) sweeps: f64,
    /// A guess at the moves for which play stays.
    pub(super) moves: f64,
}

impl<'p> Sweeps<'p> {
    pub(super) fn new<N: Real>(part: &'p Part<N>, gauge: &mut Gauge<'_>) -> Result<Self, GaveUp> {
        let graph = &part.graph;
        let mut chances = gauge.with_capacity(graph.targets.len())?;
        let mut rewards = gauge.with_capacity(graph.action_count())?;
        for (action, payoff) in part.payoffs[BIAS].iter().enumerate() {
            let (tries, reward) = (part.moving_on[action].to_f64().recip(), payoff.value.to_f64());
            chances.extend(part.moves(action).map(|(_, chance)| chance.to_f64() * tries));
            rewards.push(if reward == 0.0 { 0.0 } else { reward * tries });
        }
        Ok(Self { graph, chances, rewards, is_contraction: !part.leaks.iter().any(N::is_zero) })
    }

    #[inline(always)]
    fn value_of(&self, action: usize, values: &[f64]) -> f64 {
        let moves = self.graph.targets(action).zip(&self.chances[self.graph.moves(action)]);
        moves.fold(self.rewards[action], |sum, (target, chance)| sum + chance * values[target])
    }

    /// The first of the best actions, and whether it is the only one.
    #[inline]
    pub(super) fn best(&self, state: usize, values: &[f64]) -> (usize, bool) {
        let (actions, sign) = (self.graph.actions(state), self.sign(state));
        let (mut best, mut most, mut second) =
            (actions.start, f64::NEG_INFINITY, f64::NEG_INFINITY);
        for action in actions {
            let value = sign * self.value_of(action, values);
            if value > most {
                (best, most, second) = (action, value, most);
            } else if value > second {
                second = value;
            }
        }
        (best, most - second > TIED * most.abs())
    }

    #[inline(always)]
    fn sign(&self, state: usize) -> f64 {
        if self.graph.minimizes(state) { -1.0 } else { 1.0 }
    }

    /// Sweeps until the values change only by rounding, or until their pace `is_enough`. It is `None`
    /// if policy iteration looks to be the quicker.
    pub(super) fn settle(
        &self,
        values: &mut [f64],
        is_enough: impl Fn(&Pace) -> bool,
        gauge: &mut Gauge<'_>,
    ) -> Result<Option<Pace>, GaveUp> {
        // Equations are cheap to solve if all moves are short, as they are in a corridor.
        let width = self.mean_move().min(WIDE);
        let (first_review, most_sweeps) = (16 + 2 * width, (250 + 8 * width) as f64);
        let mut meter = gauge.budget().meter();
        let (mut last, mut reviewed) = (f64::INFINITY, f64::INFINITY);
        let leaps = self.is_contraction && values.len() > FEW_STATES;
        let mut before = gauge.clone().filled(0.0, if leaps { values.len() } else { 0 })?;
        let (mut last_sweeps, mut slowest) = (0.0, 1.0_f64);
        for done in 1_usize.. {
            meter.step()?;
            before.iter_mut().zip(&*values).for_each(|(before, value)| *before = *value);
            let (mut change, mut largest) = self.sweep(values, 0..values.len(), gauge)?;
            if values.len() > FEW_STATES {
                let (more, now) = self.sweep(values, (0..values.len()).rev(), gauge)?;
                (change, largest) = (change + more, now);
            }
            if !largest.is_finite() {
                break;
            }
            let sweeps = if change < last { (1.0 - change / last).recip() } else { done as f64 };
            let pace = |change| {
                let sweeps = sweeps.max(slowest);
                Pace { change, sweeps, moves: sweeps + done as f64 }
            };
            let is_enough = |change| change <= ROUNDING * largest || is_enough(&pace(change));
            if is_enough(change) && (done > 1 || change == 0.0) {
                return Ok(Some(Pace {
                    sweeps: sweeps.min(done as f64).max(slowest),
                    ..pace(change)
                }));
            }
            if done.is_power_of_two() {
                let shrink = || libm::pow(change / reviewed, most_sweeps / (done / 2) as f64);
                if done >= first_review && !is_enough(change * shrink()) {
                    break;
                }
                reviewed = change;
            }
            // At a steady pace, the changes to come are a geometric series (Aitken's extrapolation).
            if leaps && change < last && (sweeps - last_sweeps).abs() < STEADY * sweeps {
                let leap = |(value, before): (&mut f64, &f64)| {
                    *value += (sweeps - 1.0) * (*value - before)
                };
                values.iter_mut().zip(&before).for_each(leap);
                (slowest, change) = (slowest.max(sweeps), f64::INFINITY);
            }
            (last, last_sweeps) = (change, sweeps);
        }
        Ok(None)
    }

    /// How far apart a state and a target of its first action are numbered, on average.
    #[inline]
    pub(super) fn mean_move(&self) -> usize {
        let distance = |state: usize| {
            let targets = self.graph.targets(self.graph.actions(state).start);
            targets.map(|target| target.abs_diff(state) as u64).max().unwrap_or(0)
        };
        let len = self.graph.len();
        if len > FEW_STATES {
            ((0..len).map(distance).sum::<u64>() / len as u64) as usize
        } else {
            0
        }
    }

    /// Tells the largest change and the largest value.
    #[inline]
    fn sweep(
        &self,
        values: &mut [f64],
        states: impl Iterator<Item = usize>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(f64, f64), GaveUp> {
        let larger = |a: f64, b: f64| if b > a { b } else { a };
        let (mut change, mut largest) = (0.0, 0.0);
        for state in states {
            let sign = self.sign(state);
            let signed = self.graph.actions(state).map(|it| sign * self.value_of(it, values));
            let value = sign * signed.fold(f64::NEG_INFINITY, larger) + 0.0;
            change = larger(change, (value - values[state]).abs());
            largest = larger(largest, value.abs());
            values[state] = value;
            gauge.tick()?;
        }
        Ok((change, largest))
    }

    /// Sweeps on from the values of a policy, and changes the choices of the states that `may_switch`
    /// where that gains more than their `margins`. So an improvement spreads before the next solve.
    pub(super) fn look_ahead(
        &self,
        (values, margins): (&mut [f64], &[f64]),
        choices: &mut [usize],
        may_switch: impl Fn(usize) -> bool,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        const PATIENCE: usize = 4;
        let (len, mut last_switch) = (values.len(), 0);
        for done in 0..16 + len.isqrt() / 2 {
            for state in (0..len).map(|place| if done % 2 == 0 { place } else { len - 1 - place }) {
                let (sign, mut value) = (self.sign(state), self.value_of(choices[state], values));
                for action in self.graph.actions(state).filter(|_| may_switch(state)) {
                    let other = self.value_of(action, values);
                    let size = other.abs()
                        + self.rewards[action].abs()
                        + self.rewards[choices[state]].abs();
                    if sign * (other - value) > margins[state] + TIED * size {
                        (choices[state], value, last_switch) = (action, other, done);
                    }
                }
                // An action that never moves has a value of its own, which may be infinite.
                if value.is_finite() {
                    values[state] = value;
                }
                gauge.tick()?;
            }
            if done >= last_switch + PATIENCE {
                break;
            }
        }
        Ok(())
    }
}
