//! A decision process in numbers: its graph, with a chance and a reward for each move.

use super::graph::Graph;
use crate::budget::{Gauge, GaveUp};
use alloc::vec;
use alloc::vec::Vec;

/// Gains and losses that cancel to within this share of their size are taken to cancel exactly.
pub(super) const CANCELLED: f64 = 16.0 * f64::EPSILON;
/// Two floats that differ by less than this share of their size may differ only by rounding.
pub(super) const TIED: f64 = 16.0 * CANCELLED;

#[derive(Debug)]
pub(super) struct Model {
    pub(super) graph: Graph,
    pub(super) chances: Vec<f64>,
    /// The expected reward of each action.
    pub(super) rewards: Vec<f64>,
    /// The reward of each move, but only for an action whose moves differ in it.
    uneven_rewards: Vec<f64>,
    first_uneven: Vec<usize>,
}

/// The first of the best actions in a state, and the best value. An end has no action.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) action: Option<usize>,
    pub(super) value: f64,
    /// What the action is behind by, which is no more than rounding.
    pub(super) shortfall: f64,
}

impl Model {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            graph: Graph::new(),
            chances: Vec::new(),
            rewards: Vec::new(),
            uneven_rewards: Vec::new(),
            first_uneven: vec![0],
        }
    }

    /// Adds an action, from the chance and the reward of each move. They end at this place among
    /// all the moves.
    #[inline]
    pub(super) fn add_action(
        &mut self,
        end: usize,
        moves: impl Iterator<Item = (f64, f64)> + Clone,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let mut mean = moves.clone().next().map_or(0.0, |(_, reward)| reward);
        if moves.clone().any(|(_, reward)| reward != mean) {
            mean = 0.0;
            for (chance, reward) in moves {
                mean += chance * reward;
                gauge.push(&mut self.uneven_rewards, reward)?;
            }
        }
        gauge.push(&mut self.first_uneven, self.uneven_rewards.len())?;
        gauge.push(&mut self.rewards, mean)?;
        self.graph.end_action(end, gauge)
    }

    /// The target and the chance of each move.
    #[inline]
    pub(super) fn moves(&self, action: usize) -> impl Iterator<Item = (usize, f64)> {
        self.graph.targets(action).zip(self.chances[self.graph.moves(action)].iter().copied())
    }

    /// The target, the chance and the reward of each move.
    #[inline]
    pub(super) fn outcomes(&self, action: usize) -> impl Iterator<Item = (usize, f64, f64)> {
        let own = &self.uneven_rewards[self.first_uneven[action]..self.first_uneven[action + 1]];
        let shared = self.rewards[action];
        (self.moves(action).enumerate())
            .map(move |(place, (to, chance))| (to, chance, *own.get(place).unwrap_or(&shared)))
    }

    /// Whether an action is expected to pay nothing, as a fair bet is.
    #[inline]
    pub(super) fn is_fair(&self, action: usize) -> bool {
        let size = || self.outcomes(action).map(|(_, chance, reward)| chance * reward.abs());
        self.rewards[action] == 0.0 || self.rewards[action].abs() <= CANCELLED * size().sum::<f64>()
    }

    /// The mean of `values` over the targets of an action.
    #[inline]
    pub(super) fn mean(&self, action: usize, values: &[f64]) -> f64 {
        self.moves(action).fold(0.0, |sum, (target, chance)| sum + chance * values[target])
    }

    #[inline]
    pub(super) fn value_of(&self, action: usize, discount: f64, values: &[f64]) -> f64 {
        self.rewards[action] + discount * self.mean(action, values)
    }

    /// What is best if the next states have these values.
    #[inline]
    pub(super) fn best(&self, state: usize, discount: f64, values: &[f64]) -> Best {
        let sign = if self.graph.minimizes(state) { -1.0 } else { 1.0 };
        let (mut action, mut chosen, mut most) = (None, 0.0, 0.0);
        for other in self.graph.actions(state) {
            let value = sign * self.value_of(other, discount, values);
            if action.is_none() || value > most {
                most = value;
            }
            if action.is_none() || value - chosen > CANCELLED * value.abs() {
                (action, chosen) = (Some(other), value);
            }
        }
        Best { action, value: sign * most + 0.0, shortfall: most - chosen }
    }

    /// A bound on the rounding error of any action's value, for each unit of the largest of the
    /// values and the rewards.
    #[inline]
    pub(super) fn rounding(&self) -> f64 {
        (self.graph.most_moves() + 2) as f64 * f64::EPSILON
    }

    #[inline]
    pub(super) fn largest_reward(&self) -> f64 {
        largest(&self.rewards).max(largest(&self.uneven_rewards))
    }
}

/// The largest size of some numbers.
#[inline]
pub(super) fn largest(numbers: &[f64]) -> f64 {
    numbers.iter().fold(0.0, |most, number| number.abs().max(most))
}
