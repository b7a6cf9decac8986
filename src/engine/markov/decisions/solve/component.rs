//! The best play in one part: by sweeps if they will do, and else by policy iteration.

use super::improvement::{Depth, first_choices, improve};
use super::part::{BIAS, GAIN, Part};
use super::play::{Play, Term};
use super::real::Real;
use super::sweeps::{Pace, Sweeps};
use super::task::Goal;
use super::ties::Contest;
use crate::budget::{Gauge, GaveUp};
use crate::engine::markov::decisions::model::largest;
use alloc::vec::Vec;

/// The sign of a gain is believed if the gain is this many times its error.
const SURE_GAIN: f64 = 1024.0;

/// What is asked of a part.
pub(super) struct Demand<'d> {
    pub(super) goal: Goal,
    /// The part is not solved if it adds more than this to the error.
    pub(super) tolerance: f64,
    /// Its share of the tolerance.
    pub(super) share: f64,
    /// Whether sweeps may stop at that share, and not go on until they change nothing.
    pub(super) may_stop_early: bool,
    /// The places of the starts.
    pub(super) starts: &'d [usize],
}

pub(super) struct Solved<N> {
    pub(super) play: Play<N>,
    /// The error of each state's gain and of its bias, if there is a proof. One that was not needed is
    /// empty.
    pub(super) errors: Option<[Vec<N>; 2]>,
}

/// `choices` are those of an attempt with fewer digits.
pub(super) fn solve_part<N: Real>(
    part: &Part<N>,
    demand: &Demand<'_>,
    choices: Option<Vec<usize>>,
    gauge: &mut Gauge<'_>,
) -> Result<Solved<N>, GaveUp> {
    let sweeps = Sweeps::new(part, gauge)?;
    let choices = match choices {
        Some(choices) if N::IS_EXTENDED => choices,
        _ => {
            let mut values = gauge.filled(0.0, part.graph.len())?;
            if demand.goal != Goal::Average
                && part.payoffs[GAIN].is_empty()
                && let Some(solved) = by_sweeps((part, &sweeps), &mut values, demand, gauge)?
            {
                return Ok(solved);
            }
            first_choices(part, (&sweeps, &values), gauge)?
        }
    };
    let mut play = Play::new(part, choices);
    for depth in [Depth::SHALLOW, Depth::DEEP] {
        if !improve((part, &sweeps), &mut play, depth, gauge)? {
            break;
        }
        match prove(part, &mut play, demand, gauge)? {
            Some((errors, own)) if own <= part.precision.number(demand.tolerance) => {
                return Ok(Solved { play, errors: Some(errors) });
            }
            _ => {}
        }
    }
    Ok(Solved { play, errors: None })
}

fn by_sweeps<N: Real>(
    (part, sweeps): (&Part<N>, &Sweeps<'_>),
    values: &mut [f64],
    demand: &Demand<'_>,
    gauge: &Gauge<'_>,
) -> Result<Option<Solved<N>>, GaveUp> {
    let number = |value| part.precision.number(value);
    let mut aim = if demand.may_stop_early { demand.share } else { 0.0 };
    loop {
        let gauge = &mut gauge.clone();
        // An error of the values can pass for a tie, whose cost then adds up over the moves.
        let is_enough = |pace: &Pace| 8.0 * pace.change * pace.sweeps * pace.sweeps <= aim;
        let Some(pace) = sweeps.settle(values, is_enough, gauge)? else { return Ok(None) };
        let mut play = swept_play((part, sweeps), values, &pace, gauge)?;
        let allowed = number(if aim > 0.0 { demand.share } else { demand.tolerance });
        match prove(part, &mut play, demand, gauge)? {
            Some((errors, own)) if own <= allowed => {
                return Ok(Some(Solved { play, errors: Some(errors) }));
            }
            Some(_) if aim > 0.0 && is_enough(&pace) && pace.change > 0.0 => aim /= 64.0,
            _ if aim > 0.0 => aim = 0.0,
            _ => return Ok(None),
        }
    }
}

/// The best actions by values that come from sweeps.
fn swept_play<N: Real>(
    (part, sweeps): (&Part<N>, &Sweeps<'_>),
    values: &[f64],
    pace: &Pace,
    gauge: &mut Gauge<'_>,
) -> Result<Play<N>, GaveUp> {
    let number = |value| part.precision.number(value);
    let choices = gauge.collect((0..values.len()).map(|state| sweeps.best(state, values).0))?;
    let payoffs = || choices.iter().map(|&action| &part.payoffs[BIAS][action]);
    let (most, mut least_size) = (largest(values), N::ZERO);
    // Where gains and losses meet, a value may be all that is left of far larger ones.
    if !payoffs().all(|it| it.value == it.size)
        && !payoffs().all(|it| it.value.negated() == it.size)
    {
        least_size = number(most);
        payoffs().for_each(|payoff| least_size.raise_to(&payoff.size));
    }
    let mut play = Play::new(part, choices);
    play.keep_terms(BIAS + 1, gauge)?;
    let Term { values: biases, sizes } = &mut play.terms[BIAS];
    for ((bias, size), &value) in biases.iter_mut().zip(sizes).zip(values) {
        (*bias, *size) = (number(value), least_size.clone());
        size.raise_to(&bias.abs());
    }
    if most > 0.0 {
        play.tie.raise_to(&number(2.0 * pace.change * pace.sweeps / most));
    }
    Ok(play)
}

/// The errors of the gains and of the biases, and the most that the part adds to the one that is asked.
fn prove<N: Real>(
    part: &Part<N>,
    play: &mut Play<N>,
    demand: &Demand<'_>,
    gauge: &Gauge<'_>,
) -> Result<Option<([Vec<N>; 2], N)>, GaveUp> {
    let (graph, gauge) = (&part.graph, &mut gauge.clone());
    let number = |value| part.precision.number(value);
    let (mut allowed, mut drift) = (gauge.filled(true, graph.action_count())?, Vec::new());
    let (gains, enough) = (Contest { part, term: GAIN, allowed: &allowed }, number(demand.share));
    if demand.goal == Goal::Average {
        for state in 0..graph.len() {
            let is_best = |&it: &usize| {
                [GAIN, BIAS].iter().all(|&term| play.is_level(part, term, (state, it)))
            };
            play.choices[state] = graph.actions(state).find(is_best).unwrap_or(play.choices[state]);
        }
        let bound = gains.prove(play, &[], &enough, gauge)?;
        return Ok(bound.map(|bound| ([bound.errors, Vec::new()], bound.own)));
    }
    if !play.terms[GAIN].values.iter().all(N::is_zero) {
        // Without gains and losses to weigh up, the graph has shown that no state here has a gain.
        let bound = part.may_cancel.then(|| gains.prove(play, &[], &N::ZERO, gauge)).transpose()?;
        let Some(bound) = bound.flatten() else { return Ok(None) };
        drift = bound.errors;
        for (gain, error) in play.terms[GAIN].values.iter().zip(&mut drift) {
            if gain.is_zero() {
                *error = N::ZERO;
            } else if error.times(&number(SURE_GAIN)) > gain.abs() {
                return Ok(None);
            }
        }
        if demand.starts.iter().any(|&start| !play.terms[GAIN].values[start].is_zero()) {
            return Ok(Some(([drift, Vec::new()], N::ZERO)));
        }
    }
    if play.has_gains {
        for (state, action) in graph.every_action() {
            allowed[action] =
                action == play.choices[state] || play.is_level(part, GAIN, (state, action));
        }
    }
    let bound =
        Contest { part, term: BIAS, allowed: &allowed }.prove(play, &drift, &enough, gauge)?;
    Ok(bound.map(|bound| ([drift, bound.errors], bound.own)))
}
