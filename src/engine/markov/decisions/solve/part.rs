//! One strong component as a process of its own, whose ways out have known values.
//!
//! A discount is a chance to leave for nothing. Moves from a state to itself are left out, and an
//! equation has only the differences between values. So nothing is ever taken from 1, and where values
//! are equal there is no rounding error.

use super::real::{Precision, Real};
use crate::budget::{Gauge, GaveUp};
use crate::engine::markov::decisions::graph::Graph;
use alloc::vec::Vec;

/// The places of the first two terms of a value's series.
pub(super) const GAIN: usize = 0;
pub(super) const BIAS: usize = 1;

#[derive(Clone)]
pub(super) struct Amount<N> {
    pub(super) value: N,
    /// What it would be if no terms cancelled. Rounding errors are in proportion to this.
    pub(super) size: N,
    /// A bound on the error that it has from other components.
    pub(super) error: N,
}

impl<N: Real> Amount<N> {
    pub(super) const ZERO: Self = Self { value: N::ZERO, size: N::ZERO, error: N::ZERO };

    #[inline]
    pub(super) fn add_exact(&mut self, value: &N) {
        self.value.add(value);
        self.size.add(&value.abs());
    }

    #[inline]
    pub(super) fn add_share(&mut self, share: &N, other: &Self) {
        self.value.add(&share.times(&other.value));
        self.size.add(&share.times(&other.size));
        self.error.add(&share.times(&other.error));
    }
}

pub(super) struct Part<N> {
    pub(super) graph: Graph,
    chances: Vec<N>,
    /// The chance that each action leaves the part.
    pub(super) leaks: Vec<N>,
    /// The chance that each action leaves its state.
    pub(super) moving_on: Vec<N>,
    /// What each action adds to the gain and to the bias, with all that comes after leaving the part.
    /// There are no gains if no way out has one.
    pub(super) payoffs: [Vec<Amount<N>>; 2],
    pub(super) precision: Precision<N>,
    /// Whether a gain that is only rounding counts as zero.
    pub(super) may_cancel: bool,
}

impl<N: Real> Part<N> {
    pub(super) fn new(precision: Precision<N>, may_cancel: bool) -> Self {
        Self {
            graph: Graph::new(),
            chances: Vec::new(),
            leaks: Vec::new(),
            moving_on: Vec::new(),
            payoffs: [Vec::new(), Vec::new()],
            precision,
            may_cancel,
        }
    }

    /// Adds a move to the coming action.
    #[inline]
    pub(super) fn push_move(
        &mut self,
        target: u32,
        chance: N,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        gauge.push(&mut self.graph.targets, target)?;
        gauge.push(&mut self.chances, chance)
    }

    #[inline]
    pub(super) fn end_action(
        &mut self,
        leak: N,
        [gain, reward]: [Amount<N>; 2],
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let action = self.graph.action_count();
        self.graph.end_action(self.chances.len(), gauge)?;
        if N::IS_EXTENDED {
            // The action's own numbers, and those that are worked out for it and its state.
            gauge.make_room(self.precision.heap_bytes(self.graph.moves(action).len() + 24))?;
        }
        let moving_on = self.moves(action).fold(leak.clone(), |sum, (_, chance)| sum.plus(chance));
        if !gain.size.is_zero() || !gain.error.is_zero() {
            gauge.resize(&mut self.payoffs[GAIN], action, Amount::ZERO)?;
            gauge.push(&mut self.payoffs[GAIN], gain)?;
        }
        gauge.push(&mut self.payoffs[BIAS], reward)?;
        gauge.push(&mut self.moving_on, moving_on)?;
        gauge.push(&mut self.leaks, leak)
    }

    #[inline]
    pub(super) fn moves(&self, action: usize) -> impl Iterator<Item = (usize, &N)> + Clone {
        self.graph.targets(action).zip(&self.chances[self.graph.moves(action)])
    }

    /// What an action adds to one term of its state's value.
    #[inline]
    pub(super) fn payoff(&self, term: usize, action: usize) -> Amount<N> {
        let payoff = self.payoffs.get(term).and_then(|payoffs| payoffs.get(action));
        payoff.cloned().unwrap_or(Amount::ZERO)
    }
}
