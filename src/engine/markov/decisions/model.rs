//! A decision process in numbers: states have actions, and actions have outcomes.

use crate::budget::{Gauge, GaveUp};
use crate::engine::moves::Components;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

/// States, actions and outcomes are each numbered from 0, in the order in which they are added.
pub(super) struct Model {
    first_actions: Vec<usize>,
    minimizes: Vec<bool>,
    first_outcomes: Vec<usize>,
    /// The expected reward of each action.
    pub(super) rewards: Vec<f64>,
    pub(super) targets: Vec<u32>,
    pub(super) chances: Vec<f64>,
}

/// The best action in a state, and its value. An end has no action.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) action: Option<usize>,
    pub(super) value: f64,
}

impl Model {
    pub(super) fn new() -> Self {
        Self {
            first_actions: vec![0],
            minimizes: Vec::new(),
            first_outcomes: vec![0],
            rewards: Vec::new(),
            targets: Vec::new(),
            chances: Vec::new(),
        }
    }

    /// Adds an outcome to the coming action.
    pub(super) fn push_outcome(
        &mut self,
        target: u32,
        chance: f64,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        gauge.push(&mut self.targets, target)?;
        gauge.push(&mut self.chances, chance)
    }

    /// Adds the coming action to the coming state. Without outcomes, it ends the process.
    pub(super) fn end_action(&mut self, reward: f64, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        self.add_action(self.targets.len(), reward, gauge)
    }

    /// Adds an action whose outcomes end at this place among them all.
    pub(super) fn add_action(
        &mut self,
        end: usize,
        reward: f64,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        gauge.push(&mut self.first_outcomes, end)?;
        gauge.push(&mut self.rewards, reward)
    }

    pub(super) fn end_state(
        &mut self,
        minimizes: bool,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        gauge.push(&mut self.first_actions, self.rewards.len())?;
        gauge.push(&mut self.minimizes, minimizes)
    }

    /// The number of states whose actions are known.
    pub(super) fn len(&self) -> usize {
        self.minimizes.len()
    }

    #[inline]
    pub(super) fn minimizes(&self, state: usize) -> bool {
        self.minimizes[state]
    }

    #[inline]
    pub(super) fn actions(&self, state: usize) -> Range<usize> {
        self.first_actions[state]..self.first_actions[state + 1]
    }

    #[inline]
    pub(super) fn outcomes(&self, action: usize) -> impl ExactSizeIterator<Item = (usize, f64)> {
        let places = self.first_outcomes[action]..self.first_outcomes[action + 1];
        let targets = self.targets[places.clone()].iter().map(|&target| target as usize);
        targets.zip(self.chances[places].iter().copied())
    }

    #[inline]
    pub(super) fn targets(&self, action: usize) -> impl Iterator<Item = usize> {
        self.outcomes(action).map(|(target, _)| target)
    }

    /// The mean of `values` over the outcomes of an action.
    #[inline]
    pub(super) fn mean(&self, action: usize, values: &[f64]) -> f64 {
        self.outcomes(action).fold(0.0, |sum, (target, chance)| sum + chance * values[target])
    }

    #[inline]
    pub(super) fn value_of(&self, action: usize, discount: f64, values: &[f64]) -> f64 {
        self.rewards[action] + discount * self.mean(action, values)
    }

    /// The first of the best actions, if the next states have these values.
    #[inline]
    pub(super) fn best(&self, state: usize, discount: f64, values: &[f64]) -> Best {
        let sign = if self.minimizes(state) { -1.0 } else { 1.0 };
        let mut best = Best { action: None, value: 0.0 };
        for action in self.actions(state) {
            let value = self.value_of(action, discount, values);
            if best.action.is_none() || sign * value > sign * best.value {
                best = Best { action: Some(action), value };
            }
        }
        best
    }

    /// A bound on the rounding error of any action's value, for each unit of the largest of the
    /// values and the rewards.
    pub(super) fn rounding(&self) -> f64 {
        let most_outcomes = self.first_outcomes.windows(2).map(|ends| ends[1] - ends[0]).max();
        (most_outcomes.unwrap_or(0) + 2) as f64 * f64::EPSILON
    }

    /// The components that the states form by the actions that are `allowed`.
    pub(super) fn components(
        &self,
        allowed: impl Fn(usize) -> bool,
        gauge: &mut Gauge<'_>,
    ) -> Result<Components, GaveUp> {
        let successors = |state| {
            self.actions(state)
                .filter(|&action| allowed(action))
                .flat_map(|action| self.targets(action))
        };
        Components::new(self.len(), successors, gauge)
    }
}

/// The largest size of some numbers.
pub(super) fn largest(numbers: &[f64]) -> f64 {
    numbers.iter().fold(0.0, |most, number| number.abs().max(most))
}
