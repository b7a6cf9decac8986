//! The best play in one part: by sweeps if they will do, and else by policy iteration.

use super::bracket::Race;
use super::guess::first_values;
use super::improvement::{Depth, Ending, first_choices, improve};
use super::part::{BIAS, GAIN, Part};
use super::play::{Play, Term};
use super::proof::{Allowance, Flaw};
use super::real::Real;
use super::sweeps::{Pace, Sweeps};
use super::task::Goal;
use super::ties::Contest;
use crate::budget::{Gauge, GaveUp};
use crate::engine::markov::decisions::model::largest;
use alloc::vec::Vec;

/// The sign of a gain is believed if the gain is this many times its error.
const SURE_GAIN: f64 = 1024.0;
/// Equations are quick to solve, with any digits, if their moves span no more states than this.
const NARROW: usize = 16;
/// A bracket gets so many sweeps in a narrow part and in a wide one. More digits cost less than more would.
const CHECKS_IF_NARROW: usize = 100;
const CHECKS_IF_WIDE: usize = 20_000;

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
    let race = Race::new(part).filter(|_| demand.goal != Goal::Average);
    let (choices, mut looks_won) = (choices.filter(|_| N::IS_EXTENDED), true);
    let choices = if let Some(choices) = choices {
        choices
    } else {
        let mut values = first_values(part, gauge)?;
        if demand.goal != Goal::Average
            && part.payoffs[GAIN].is_empty()
            && let Some(solved) = by_sweeps((part, &sweeps), &mut values, demand, gauge)?
        {
            return Ok(solved);
        }
        looks_won = race.as_ref().is_some_and(|race| race.looks_won(&values));
        first_choices(part, (&sweeps, &values), gauge)?
    };
    let by_policies = |choices, gauge: &mut _| by_policies((part, &sweeps), choices, demand, gauge);
    let Some(race) = race else { return by_policies(choices, gauge) };
    let is_wide = sweeps.mean_move() > NARROW;
    let most_checks = if is_wide { CHECKS_IF_WIDE } else { CHECKS_IF_NARROW };
    let by_bracket = |choices, gauge: &mut _| {
        let (play, errors) = race.bracket(choices, (demand.share, most_checks), gauge)?;
        Ok(Solved { play, errors: errors.map(|errors| [Vec::new(), errors]) })
    };
    // Policy iteration is the more accurate, so it is tried first unless it is likely to be slow
    // and then to fail its proof.
    let bracket_is_first = looks_won && is_wide;
    let first =
        if bracket_is_first { by_bracket(choices, gauge) } else { by_policies(choices, gauge) }?;
    match first.errors {
        Some(_) => Ok(first),
        None if bracket_is_first => by_policies(first.play.choices, gauge),
        None => by_bracket(first.play.choices, gauge),
    }
}

fn by_policies<N: Real>(
    (part, sweeps): (&Part<N>, &Sweeps<'_>),
    choices: Vec<usize>,
    demand: &Demand<'_>,
    gauge: &mut Gauge<'_>,
) -> Result<Solved<N>, GaveUp> {
    let mut play = Play::new(part, choices);
    for depth in [Depth::SHALLOW, Depth::DEEP] {
        let ending = improve((part, sweeps), &mut play, (depth, None), gauge)?;
        if ending == Ending::Outgrown {
            break;
        }
        match prove(part, &mut play, (demand, demand.tolerance), gauge)? {
            Ok(errors) => return Ok(Solved { play, errors: Some(errors) }),
            Err(Flaw::TooWide) if ending == Ending::Settled => break,
            Err(_) => {}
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
    let mut aim = if demand.may_stop_early { demand.share } else { 0.0 };
    loop {
        let gauge = &mut gauge.clone();
        // An error of the values can pass for a tie, whose cost then adds up over the moves.
        let is_enough = |pace: &Pace| 8.0 * pace.change * pace.sweeps * pace.moves <= aim;
        let Some(pace) = sweeps.settle(values, is_enough, gauge)? else { return Ok(None) };
        let mut play = swept_play((part, sweeps), values, &pace, gauge)?;
        let most = if aim > 0.0 { demand.share } else { demand.tolerance };
        match prove(part, &mut play, (demand, most), gauge)? {
            Ok(errors) => return Ok(Some(Solved { play, errors: Some(errors) })),
            Err(_) if aim > 0.0 && is_enough(&pace) && pace.change > 0.0 => aim /= 256.0,
            Err(_) if aim > 0.0 => aim = 0.0,
            Err(_) => return Ok(None),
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

/// The errors of the gains and of the biases. The part may add `most` to the one that is asked.
fn prove<N: Real>(
    part: &Part<N>,
    play: &mut Play<N>,
    (demand, most): (&Demand<'_>, f64),
    gauge: &Gauge<'_>,
) -> Result<Result<[Vec<N>; 2], Flaw>, GaveUp> {
    let (graph, gauge) = (&part.graph, &mut gauge.clone());
    let number = |value| part.precision.number(value);
    let (mut allowed, mut drift) = (gauge.filled(true, graph.action_count())?, Vec::new());
    let gains = Contest { part, term: GAIN, allowed: &allowed };
    let allowance = &Allowance { most: number(most), enough: number(demand.share) };
    if demand.goal == Goal::Average {
        play.take_first_best(part);
        return Ok(gains.prove(play, &[], allowance, gauge)?.map(|errors| [errors, Vec::new()]));
    }
    if !play.terms[GAIN].values.iter().all(N::is_zero) {
        // Without gains and losses to weigh up, the graph has shown that no state here has a gain.
        if !part.may_cancel {
            return Ok(Err(Flaw::Loop));
        }
        let mut most = N::ZERO;
        play.terms[GAIN].values.iter().for_each(|gain| most.raise_to(&gain.abs()));
        drift = match gains.prove(play, &[], &Allowance { most, enough: N::ZERO }, gauge)? {
            Ok(errors) => errors,
            Err(flaw) => return Ok(Err(flaw)),
        };
        for (gain, error) in play.terms[GAIN].values.iter().zip(&mut drift) {
            if gain.is_zero() {
                *error = N::ZERO;
            } else if error.times(&number(SURE_GAIN)) > gain.abs() {
                return Ok(Err(Flaw::TooWide));
            }
        }
        if demand.starts.iter().any(|&start| !play.terms[GAIN].values[start].is_zero()) {
            return Ok(Ok([drift, Vec::new()]));
        }
    }
    if play.has_gains {
        for (state, action) in graph.every_action() {
            allowed[action] =
                action == play.choices[state] || play.is_level(part, GAIN, (state, action));
        }
    }
    let biases = Contest { part, term: BIAS, allowed: &allowed };
    Ok(biases.prove(play, &drift, allowance, gauge)?.map(|errors| [drift, errors]))
}
