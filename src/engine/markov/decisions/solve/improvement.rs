//! Policy iteration, and for two players the strategy improvement of Hoffman and Karp: the maximiser
//! changes a choice only when the minimiser has found the best reply.

use super::evaluation::evaluate;
use super::part::{BIAS, Part};
use super::play::{Play, Term};
use super::real::Real;
use super::sweeps::Sweeps;
use crate::budget::{Gauge, GaveUp};
use crate::engine::markov::decisions::graph::Attractor;
use crate::random::scrambled;
use alloc::collections::BTreeSet;
use alloc::vec::Vec;

/// An advantage of fewer margins than this may come from the error of a solve.
const DOUBTFUL_MARGINS: f64 = 1024.0;
const MOST_DOUBTFUL_ROUNDS: usize = 8;

/// How many terms each player compares.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Depth {
    maximizer: usize,
    minimizer: usize,
}

impl Depth {
    pub(super) const SHALLOW: Self = Self { maximizer: 2, minimizer: 2 };
    /// Only the third term shows that to stay in a loop for ever beats every way out. The reply must
    /// be the best in that term too, which takes a fourth.
    pub(super) const DEEP: Self = Self { maximizer: 3, minimizer: 4 };
}

/// Choices that leave the part from every state, if it has a way out. They are the best by `values`
/// where that gets anywhere, and else the likeliest to get nearer.
pub(super) fn first_choices<N: Real>(
    part: &Part<N>,
    (sweeps, values): (&Sweeps<'_>, &[f64]),
    gauge: &mut Gauge<'_>,
) -> Result<Vec<usize>, GaveUp> {
    let (graph, mut choices) = (&part.graph, gauge.with_capacity(values.len())?);
    let gauge = &mut gauge.clone();
    let best = gauge.collect((0..graph.len()).map(|state| sweeps.best(state, values)))?;
    let allowed = gauge.filled(true, graph.action_count())?;
    let is_preferred = |state: usize, action| best[state] == (action, true);
    let nearer = |action: usize, ways: &[Option<usize>]| {
        let moves = part.moves(action).filter(|&(target, _)| ways[target].is_some());
        moves.fold(part.leaks[action].to_f64(), |sum, (_, chance)| sum + chance.to_f64())
    };
    let leaks = |_, action: usize| !part.leaks[action].is_zero();
    let attractor = Attractor::new(graph, &allowed, gauge)?;
    let reached = attractor.steer(&allowed, leaks, |_| false, (is_preferred, nearer), gauge)?;
    choices.extend(reached.ways.iter().zip(best).map(|(way, (best, _))| way.unwrap_or(best)));
    Ok(choices)
}

#[derive(PartialEq)]
pub(super) enum Ending {
    /// No player can do better.
    Settled,
    /// The choices have gone round in a circle, through rounding or for want of more terms.
    Circled,
    /// A value has grown past what the numbers hold, or past the ceiling.
    Outgrown,
}

/// Improves the choices until no player can, or until a bias is above `ceiling`.
pub(super) fn improve<N: Real>(
    (part, sweeps): (&Part<N>, &Sweeps<'_>),
    play: &mut Play<N>,
    (depth, ceiling): (Depth, Option<&N>),
    gauge: &mut Gauge<'_>,
) -> Result<Ending, GaveUp> {
    play.keep_terms(depth.minimizer, gauge)?;
    let (mut seen, mut doubtful_rounds) = (BTreeSet::new(), 0);
    loop {
        gauge.budget().spend(1)?;
        let mix = |digest: u64, &choice: &usize| scrambled(digest ^ choice as u64);
        if !evaluate(part, play, gauge)?
            || ceiling.is_some_and(|most| play.terms[BIAS].values.iter().any(|it| it > most))
        {
            return Ok(Ending::Outgrown);
        } else if !seen.insert(play.choices.iter().fold(0, mix)) {
            return Ok(Ending::Circled);
        }
        let least = if doubtful_rounds < MOST_DOUBTFUL_ROUNDS { 1.0 } else { DOUBTFUL_MARGINS };
        let replies = switch(part, play, (true, depth.minimizer), least, gauge)?;
        let Some(most_margins) = (match replies {
            None => switch(part, play, (false, depth.maximizer), least, gauge)?,
            some => some,
        }) else {
            return Ok(Ending::Settled);
        };
        doubtful_rounds += usize::from(most_margins < DOUBTFUL_MARGINS);
        let Term { values, sizes } = &play.terms[BIAS];
        // Sweeps see only the bias, and could undo a choice that was made for another term.
        if depth == Depth::SHALLOW && !play.has_gains && most_margins >= DOUBTFUL_MARGINS {
            let gauge = &mut gauge.clone();
            let margin = |size: &N| size.to_f64() * f64::EPSILON * DOUBTFUL_MARGINS + 1e-300;
            let margins = gauge.collect(sizes.iter().map(margin))?;
            let mut values = gauge.collect(values.iter().map(N::to_f64))?;
            let may_switch = |state| replies.is_none() || part.graph.minimizes(state);
            sweeps.look_ahead((&mut values, &margins), &mut play.choices, may_switch, gauge)?;
        }
    }
}

/// Gives each state of one player its best action, if that is better in the first of some terms in
/// which it differs by `least` margins. Tells the most margins that any gained.
fn switch<N: Real>(
    part: &Part<N>,
    play: &mut Play<N>,
    (minimizes, terms): (bool, usize),
    least: f64,
    gauge: &mut Gauge<'_>,
) -> Result<Option<f64>, GaveUp> {
    let (graph, least, mut most_margins) = (&part.graph, part.precision.number(least), None);
    for state in (0..graph.len()).filter(|&state| graph.minimizes(state) == minimizes) {
        let mut best: Option<(usize, N, usize)> = None;
        for action in graph.actions(state).filter(|&action| action != play.choices[state]) {
            let differs = |term| {
                let advantage = play.advantage(part, term, (state, action));
                let margin = play.margin(part, term, &advantage);
                (advantage.value.abs() > margin.times(&least)).then_some((term, advantage, margin))
            };
            if let Some((term, advantage, margin)) = (play.first_term()..terms).find_map(differs)
                && advantage.value > N::ZERO
            {
                let margins = advantage.value.over(&margin).to_f64();
                most_margins = Some(margins.max(most_margins.unwrap_or(0.0)));
                let beats = |(other, most, _): &(usize, N, usize)| {
                    term < *other || term == *other && advantage.value > *most
                };
                if best.as_ref().is_none_or(beats) {
                    best = Some((term, advantage.value, action));
                }
            }
        }
        play.choices[state] = best.map_or(play.choices[state], |(.., action)| action);
        gauge.tick()?;
    }
    Ok(most_margins)
}
