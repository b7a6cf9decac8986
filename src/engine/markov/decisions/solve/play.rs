//! A choice in each state of a part, and what the states are then worth.

use super::part::{Amount, BIAS, GAIN, Part};
use super::real::Real;
use crate::budget::{Gauge, GaveUp};
use crate::engine::markov::decisions::model::TIED;
use alloc::vec::Vec;

#[derive(Clone)]
pub(super) struct Play<N> {
    pub(super) choices: Vec<usize>,
    /// The first terms of the series: the gain, the bias, and maybe more.
    pub(super) terms: Vec<Term<N>>,
    /// Whether any state or any way out has a gain.
    pub(super) has_gains: bool,
    /// Values that differ by less than this share of their size count as equal.
    pub(super) tie: N,
}

/// One term for every state, with what it would be if nothing cancelled.
#[derive(Clone)]
pub(super) struct Term<N> {
    pub(super) values: Vec<N>,
    pub(super) sizes: Vec<N>,
}

/// How much better it is, in one term, to take an action once than to have the state's value.
#[derive(Clone)]
pub(super) struct Advantage<N> {
    /// As the player who moves sees it.
    pub(super) value: N,
    /// A bound on its rounding error, if the values are taken as exact.
    pub(super) rounding: N,
    /// The size of all that it comes from.
    pub(super) size: N,
}

impl<N: Real> Play<N> {
    pub(super) fn new(part: &Part<N>, choices: Vec<usize>) -> Self {
        Self { choices, terms: Vec::new(), has_gains: false, tie: part.precision.tie.clone() }
    }

    pub(super) fn keep_terms(&mut self, count: usize, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        while self.terms.len() < count {
            let values = gauge.filled(N::ZERO, self.choices.len())?;
            self.terms.push(Term { sizes: gauge.filled(N::ZERO, values.len())?, values });
        }
        Ok(())
    }

    /// The first term in which two actions can differ.
    pub(super) fn first_term(&self) -> usize {
        if self.has_gains { GAIN } else { BIAS }
    }

    /// What an action earns in one term before it moves. Each term pays back the one before it.
    #[inline]
    pub(super) fn earning(
        &self,
        part: &Part<N>,
        term: usize,
        (state, action): (usize, usize),
    ) -> Amount<N> {
        let mut earning = part.payoff(term, action);
        if term > self.first_term() {
            earning.value = earning.value.minus(&self.terms[term - 1].values[state]);
            earning.size.add(&self.terms[term - 1].sizes[state]);
        }
        earning
    }

    #[inline]
    pub(super) fn advantage(
        &self,
        part: &Part<N>,
        term: usize,
        (state, action): (usize, usize),
    ) -> Advantage<N> {
        let Term { values, sizes } = &self.terms[term];
        let earning = self.earning(part, term, (state, action));
        let forgone = part.leaks[action].times(&values[state]);
        let (mut value, mut spread) =
            (earning.value.minus(&forgone), earning.size.plus(&forgone.abs()));
        let mut size = earning.size.plus(&part.moving_on[action].times(&sizes[state]));
        for (target, chance) in part.moves(action) {
            let change = chance.times(&values[target].minus(&values[state]));
            spread.add(&change.abs());
            value.add(&change);
            size.add(&chance.times(&sizes[target]));
        }
        Advantage {
            value: if part.graph.minimizes(state) { value.negated() } else { value },
            rounding: spread.times(&part.precision.rounding),
            size,
        }
    }

    /// An advantage within this may be none at all.
    #[inline]
    pub(super) fn margin(&self, part: &Part<N>, term: usize, advantage: &Advantage<N>) -> N {
        let number = |value| part.precision.number(value);
        // Gains that cancel are cut to zero, at the precision of the model's own numbers.
        let tie = if term == GAIN && part.may_cancel { &number(TIED) } else { &self.tie };
        tie.times(&advantage.size).plus(&number(N::UNDERFLOW))
    }

    /// Gives each state the first action that is as good as any, in both the gain and the bias.
    pub(super) fn take_first_best(&mut self, part: &Part<N>) {
        for state in 0..part.graph.len() {
            let is_best = |&action: &usize| {
                (self.first_term()..=BIAS).all(|term| self.is_level(part, term, (state, action)))
            };
            self.choices[state] =
                part.graph.actions(state).find(is_best).unwrap_or(self.choices[state]);
        }
    }

    /// Whether an action does as well in one term as the state's value says.
    #[inline]
    pub(super) fn is_level(&self, part: &Part<N>, term: usize, choice: (usize, usize)) -> bool {
        let advantage = self.advantage(part, term, choice);
        advantage.value.abs() <= self.margin(part, term, &advantage)
    }
}
