//! A second proof, for a large part in which one player all but surely gets the best way out.
//!
//! The very best play there takes astronomically long, to shave off a risk that is far below the
//! tolerance, and no `f64` can follow it. So the values are bounded from each side. From below they are
//! those of a play that makes haste, because each move has a tiny chance to lose all. From above they are
//! guessed and then checked, as in the optimistic value iteration of Hartmanns and Kaminski.

use super::improvement::{Depth, Ending, improve};
use super::part::{Amount, BIAS, GAIN, Part};
use super::play::Play;
use super::real::{Precision, Real};
use super::sweeps::Sweeps;
use crate::budget::{Gauge, GaveUp};
use crate::engine::markov::linear::FEW_STATES;
use alloc::vec::Vec;

/// Values from sweeps look to be heading for the best way out once they are within this share of it.
const NEARLY_BEST: f64 = 1e-4;

/// A part without rewards, apart from those of its ways out, which all favour one player.
pub(super) struct Race<'p, N> {
    part: &'p Part<N>,
    minimizer_wins: bool,
    /// The size of the best way out, and the largest error of any.
    prize: N,
    doubt: N,
}

impl<'p, N: Real> Race<'p, N> {
    pub(super) fn new(part: &'p Part<N>) -> Option<Self> {
        if part.graph.len() <= FEW_STATES || !part.payoffs[GAIN].is_empty() {
            return None;
        }
        let minimizer_wins = part.payoffs[BIAS].iter().any(|payoff| payoff.value < N::ZERO);
        let mut race = Self { part, minimizer_wins, prize: N::ZERO, doubt: N::ZERO };
        for (payoff, leak) in part.payoffs[BIAS].iter().zip(&part.leaks) {
            let won = race.won(&payoff.value);
            if won < N::ZERO || leak.is_zero() && !payoff.size.is_zero() {
                return None;
            } else if !leak.is_zero() {
                let error = payoff.error.plus(&payoff.size.times(&part.precision.rounding));
                race.prize.raise_to(&won.over(leak));
                race.doubt.raise_to(&error.over(leak));
            }
        }
        (!race.prize.is_zero()).then_some(race)
    }

    /// A value as the favoured player sees it.
    fn won(&self, value: &N) -> N {
        if self.minimizer_wins { value.negated() } else { value.clone() }
    }

    pub(super) fn looks_won(&self, values: &[f64]) -> bool {
        let least = self.prize.to_f64() * (1.0 - NEARLY_BEST);
        values.iter().filter(|value| value.abs() >= least).count() > FEW_STATES
    }

    /// A play, with the errors of its values if they are within `tolerance`. The guess from above must
    /// be borne out within `most_checks` sweeps.
    pub(super) fn bracket(
        &self,
        choices: Vec<usize>,
        (tolerance, most_checks): (f64, usize),
        gauge: &mut Gauge<'_>,
    ) -> Result<(Play<N>, Option<Vec<N>>), GaveUp> {
        let (precision, near) = (&self.part.precision, tolerance / 2.0);
        let mut play = Play::new(self.part, choices);
        play.keep_terms(BIAS + 1, gauge)?;
        if !self.bound_below(&mut play, &precision.number(near), &mut gauge.clone())? {
            return Ok((play, None));
        }
        let lower =
            gauge.collect(play.terms[BIAS].values.iter().map(|it| self.won(it).to_f64()))?;
        let error = |(upper, lower): (f64, &f64)| {
            let width = (upper - lower).max(near) + 2.0 * f64::EPSILON * upper;
            precision.number(width).plus(&self.doubt)
        };
        let upper = self.bound_above(&lower, (tolerance, most_checks), &mut gauge.clone())?;
        Ok((play, upper.map(|upper| upper.into_iter().zip(&lower).map(error).collect())))
    }

    /// Values that no action can raise, within `tolerance` of `lower`. The true ones are the least such.
    fn bound_above(
        &self,
        lower: &[f64],
        (tolerance, most_checks): (f64, usize),
        gauge: &mut Gauge<'_>,
    ) -> Result<Option<Vec<f64>>, GaveUp> {
        let (part, graph) = (self.part, &self.part.graph);
        let rounding = Precision::<f64>::new(f64::MANTISSA_DIGITS, graph.most_moves()).rounding;
        let prize = self.prize.to_f64() * (1.0 + rounding);
        let mut upper = gauge.collect(lower.iter().map(|it| (it + tolerance / 2.0).min(prize)))?;
        let mut chances = gauge.with_capacity(graph.targets.len())?;
        let mut totals = gauge.with_capacity(graph.action_count())?;
        for (action, payoff) in part.payoffs[BIAS].iter().enumerate() {
            chances.extend(part.moves(action).map(|(_, chance)| chance.to_f64()));
            let tries = part.moving_on[action].to_f64().max(f64::MIN_POSITIVE).recip();
            totals.push([payoff.value.abs().to_f64(), part.leaks[action].to_f64(), tries]);
        }
        let rise = |state: usize, action: usize, upper: &[f64]| {
            let [won, leak, tries] = totals[action];
            let (mut sum, mut spread) = (won - leak * upper[state], won + leak * upper[state]);
            for (target, chance) in graph.targets(action).zip(&chances[graph.moves(action)]) {
                let change = chance * (upper[target] - upper[state]);
                (sum, spread) = (sum + change, spread + change.abs());
            }
            (sum + rounding * spread) * tries
        };
        let len = graph.len();
        for done in 0..most_checks {
            gauge.budget().spend(1)?;
            let mut holds = true;
            for state in (0..len).map(|place| if done % 2 == 0 { place } else { len - 1 - place }) {
                gauge.tick()?;
                let rises = graph.actions(state).map(|action| rise(state, action, &upper));
                let is_favoured = graph.minimizes(state) == self.minimizer_wins;
                let rise =
                    rises.reduce(if is_favoured { f64::max } else { f64::min }).unwrap_or(0.0);
                let old = upper[state];
                if rise < 0.0 {
                    // This bound has room to spare, and lowering it helps the states that lead here.
                    upper[state] = (old + 0.875 * rise).next_up().min(old);
                } else if rise > 0.0 && old < prize {
                    (upper[state], holds) = ((old + rise).max(old.next_up()).min(prize), false);
                    if upper[state] > lower[state] + 0.875 * tolerance {
                        return Ok(None);
                    }
                }
            }
            if holds {
                return Ok(Some(upper));
            }
        }
        Ok(None)
    }

    /// Finds a play that is sure to earn its values, less `near`, and tells whether that is proved.
    fn bound_below(
        &self,
        play: &mut Play<N>,
        near: &N,
        gauge: &mut Gauge<'_>,
    ) -> Result<bool, GaveUp> {
        let Part { graph, precision, .. } = self.part;
        // Each move is given a small cost, so that the policy does not dawdle. That cost must be
        // more than a tie, and it shrinks as the digits grow.
        play.tie
            .raise_to(&near.over(&self.prize).times(&precision.halved(precision.bits / 4 + 10)));
        let hasty = self.hasty(&play.tie.times(&precision.number(4.0)), gauge)?;
        let sweeps = Sweeps::new(&hasty, gauge)?;
        if improve((&hasty, &sweeps), play, (Depth::SHALLOW, None), gauge)? == Ending::Outgrown {
            return Ok(false);
        }
        play.take_first_best(&hasty);
        // If each move gains, the play cannot go on for ever among the states that are worth much.
        let gains = |(state, action): (usize, usize)| {
            let advantage = play.advantage(self.part, BIAS, (state, action));
            if graph.minimizes(state) == self.minimizer_wins {
                action != play.choices[state] || advantage.value > advantage.rounding
            } else {
                advantage.value.negated() > advantage.rounding
            }
        };
        let matters =
            |&(state, _): &(usize, usize)| self.won(&play.terms[BIAS].values[state]) > *near;
        Ok(graph.every_action().filter(matters).all(gains))
    }

    /// The part in which each move has a further chance to leave for nothing.
    fn hasty(&self, haste: &N, gauge: &mut Gauge<'_>) -> Result<Part<N>, GaveUp> {
        let Part { graph, precision, leaks, moving_on, .. } = self.part;
        let mut hasty = Part::new(precision.clone(), false);
        for state in 0..graph.len() {
            for action in graph.actions(state) {
                for (target, chance) in self.part.moves(action) {
                    hasty.push_move(target as u32, chance.clone(), gauge)?;
                }
                let moves_on = &moving_on[action];
                let lost = if moves_on.is_zero() { haste } else { &haste.times(moves_on) };
                let payoffs = [Amount::ZERO, self.part.payoff(BIAS, action)];
                hasty.end_action(leaks[action].plus(lost), payoffs, gauge)?;
            }
            hasty.graph.end_state(graph.minimizes(state), gauge)?;
            gauge.tick()?;
        }
        Ok(hasty)
    }
}
