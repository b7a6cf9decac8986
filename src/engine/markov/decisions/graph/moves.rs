//! States have actions, and actions have moves.

use crate::budget::{Gauge, GaveUp};
use crate::engine::moves::Components;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

/// States, actions and moves are each numbered from 0, in the order in which they are added.
#[derive(Debug)]
pub(crate) struct Graph {
    first_actions: Vec<usize>,
    minimizes: Vec<bool>,
    first_moves: Vec<usize>,
    pub(crate) targets: Vec<u32>,
}

impl Graph {
    #[inline]
    pub(crate) fn new() -> Self {
        Self {
            first_actions: vec![0],
            minimizes: Vec::new(),
            first_moves: vec![0],
            targets: Vec::new(),
        }
    }

    /// Adds an action to the coming state. Its moves end at this place among them all.
    #[inline]
    pub(crate) fn end_action(&mut self, end: usize, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        gauge.push(&mut self.first_moves, end)
    }

    #[inline]
    pub(crate) fn end_state(
        &mut self,
        minimizes: bool,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let end = self.action_count();
        gauge.push(&mut self.first_actions, end)?;
        gauge.push(&mut self.minimizes, minimizes)
    }

    /// The number of states whose actions are known.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.minimizes.len()
    }

    #[inline]
    pub(crate) fn action_count(&self) -> usize {
        self.first_moves.len() - 1
    }

    #[inline]
    pub(crate) fn most_moves(&self) -> usize {
        self.first_moves.windows(2).map(|ends| ends[1] - ends[0]).max().unwrap_or(0)
    }

    #[inline]
    pub(crate) fn minimizes(&self, state: usize) -> bool {
        self.minimizes[state]
    }

    #[inline]
    pub(crate) fn actions(&self, state: usize) -> Range<usize> {
        self.first_actions[state]..self.first_actions[state + 1]
    }

    /// Each action, after the state in which it is taken.
    #[inline]
    pub(crate) fn every_action(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        (0..self.len()).flat_map(|state| self.actions(state).map(move |action| (state, action)))
    }

    /// Each action of some states, after the state in which it is taken.
    #[inline]
    pub(crate) fn actions_of(&self, states: &[u32]) -> impl Iterator<Item = (usize, usize)> {
        let states = states.iter().map(|&state| state as usize);
        states.flat_map(|state| self.actions(state).map(move |action| (state, action)))
    }

    #[inline]
    pub(crate) fn moves(&self, action: usize) -> Range<usize> {
        self.first_moves[action]..self.first_moves[action + 1]
    }

    #[inline]
    pub(crate) fn targets(&self, action: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.targets[self.moves(action)].iter().map(|&target| target as usize)
    }

    /// The components that the states form by the actions that are `allowed`.
    #[inline]
    pub(crate) fn components(
        &self,
        allowed: &[bool],
        gauge: &mut Gauge<'_>,
    ) -> Result<Components, GaveUp> {
        let successors = |state| {
            let actions = self.actions(state).filter(|&action| allowed[action]);
            actions.flat_map(|action| self.targets(action))
        };
        Components::new(self.len(), successors, gauge)
    }
}
