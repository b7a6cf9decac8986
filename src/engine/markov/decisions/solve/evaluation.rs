//! The terms of each state's value under a policy.

use super::equations::{Chain, Equations};
use super::part::{Amount, BIAS, GAIN, Part};
use super::play::{Play, Term};
use super::real::Real;
use crate::budget::{Gauge, GaveUp};
use crate::engine::markov::decisions::model::CANCELLED;
use crate::engine::moves::Components;
use alloc::vec;
use alloc::vec::Vec;

/// Works out all the terms that `play` keeps, and tells whether its numbers can hold them.
pub(super) fn evaluate<N: Real>(
    part: &Part<N>,
    play: &mut Play<N>,
    gauge: &Gauge<'_>,
) -> Result<bool, GaveUp> {
    let gauge = &mut gauge.clone();
    let choices = gauge.collect(play.choices.iter().copied())?;
    let successors = |state: usize| part.graph.targets(choices[state]);
    let components = Components::new(choices.len(), successors, gauge)?;
    let chain = Chain { part, choices: &choices, places: components.places(gauge)?, components };
    play.has_gains = true;
    for members in chain.components.iter() {
        match *members {
            [state] => evaluate_alone(&chain, play, state as usize),
            _ if chain.is_closed(members) => evaluate_closed(&chain, play, members, gauge)?,
            _ => evaluate_open(&chain, play, members, gauge)?,
        }
        gauge.tick()?;
    }
    play.has_gains =
        !part.payoffs[GAIN].is_empty() || !play.terms[GAIN].sizes.iter().all(N::is_zero);
    Ok(play.terms.iter().all(|term| term.sizes.iter().all(N::is_finite)))
}

/// What a state earns in one term, with all that comes after leaving its component.
#[inline]
fn known<N: Real>(chain: &Chain<'_, N>, play: &Play<N>, term: usize, state: usize) -> Amount<N> {
    let (action, Term { values, sizes }) = (chain.choices[state], &play.terms[term]);
    let mut known = play.earning(chain.part, term, (state, action));
    for (target, chance) in chain.part.moves(action) {
        if !chain.components.are_together(state, target) {
            known.value.add(&chance.times(&values[target]));
            known.size.add(&chance.times(&sizes[target]));
        }
    }
    known
}

#[inline]
fn store<N: Real>(part: &Part<N>, play: &mut Play<N>, at: (usize, usize), (value, size): (N, N)) {
    let (term, state) = at;
    let number = |value| part.precision.number(value);
    let cancels = term == GAIN
        && part.may_cancel
        && !size.is_zero()
        && value.abs() <= size.times(&number(CANCELLED));
    if cancels {
        // What is cut off here shows in every later term.
        play.tie.raise_to(&number(CANCELLED));
    }
    play.terms[term].values[state] = if cancels { N::ZERO } else { value };
    play.terms[term].sizes[state] = size;
}

fn evaluate_alone<N: Real>(chain: &Chain<'_, N>, play: &mut Play<N>, state: usize) {
    let (part, action) = (chain.part, chain.choices[state]);
    let moving_on = &part.moving_on[action];
    for term in 0..play.terms.len() {
        let amount = if !moving_on.is_zero() {
            let known = known(chain, play, term, state);
            (known.value.over(moving_on), known.size.over(moving_on))
        } else {
            let next = part.payoff(term + 1, action);
            (next.value, next.size)
        };
        store(part, play, (term, state), amount);
    }
}

fn evaluate_open<N: Real>(
    chain: &Chain<'_, N>,
    play: &mut Play<N>,
    members: &[u32],
    gauge: &Gauge<'_>,
) -> Result<(), GaveUp> {
    let gauge = &mut gauge.clone();
    let states = || members.iter().map(|&state| state as usize);
    let mut equations = Equations::new(chain, members, None, gauge)?;
    for term in 0..play.terms.len() {
        let known = states().map(|state| known(chain, play, term, state));
        let Term { values, sizes } = &play.terms[term];
        let before = states().map(|state| (values[state].clone(), sizes[state].clone())).collect();
        let known = known.map(|known| (known.value, known.size)).collect();
        let sums = sum_up(chain.part, &mut equations, known, (Some(before), term), gauge)?;
        states().zip(sums).for_each(|(state, sum)| store(chain.part, play, (term, state), sum));
    }
    Ok(())
}

/// Where play goes on for ever, a term is the sum until it comes home, less its mean over time. The
/// gain is the mean of the rewards.
fn evaluate_closed<N: Real>(
    chain: &Chain<'_, N>,
    play: &mut Play<N>,
    members: &[u32],
    gauge: &Gauge<'_>,
) -> Result<(), GaveUp> {
    let (part, gauge) = (chain.part, &mut gauge.clone());
    let states = || members.iter().map(|&state| state as usize);
    let rewards = states().map(|state| part.payoff(BIAS, chain.choices[state]));
    let mut earnings: Vec<(N, N)> = rewards.map(|reward| (reward.value, reward.size)).collect();
    if earnings.iter().all(|(_, size)| size.is_zero()) {
        for term in 0..play.terms.len() {
            states().for_each(|state| store(part, play, (term, state), (N::ZERO, N::ZERO)));
        }
        return Ok(());
    }
    let home = chain.busiest(members, gauge)?;
    let mut equations = Equations::new(chain, members, Some(home), gauge)?;
    let times =
        equations.solve(vec![part.precision.number(1.0); members.len()], (None, BIAS), gauge)?;
    let mut unshifted = vec![(N::ZERO, N::ZERO); members.len()];
    for term in 0..play.terms.len() {
        let sums = sum_up(part, &mut equations, earnings, (None, term + 1), gauge)?;
        let (mean, mean_size) = (sums[home].0.over(&times[home]), sums[home].1.over(&times[home]));
        for (state, (value, size)) in states().zip(&unshifted) {
            store(part, play, (term, state), (value.plus(&mean), size.plus(&mean_size)));
        }
        let centred = |((value, size), time): ((N, N), &N)| {
            (value.minus(&mean.times(time)), size.plus(&mean_size.times(time)))
        };
        unshifted = sums.into_iter().zip(&times).map(centred).collect();
        earnings = unshifted.iter().map(|(value, size)| (value.negated(), size.clone())).collect();
    }
    Ok(())
}

/// Solves for values and their sizes together, as the gains and the losses that they are made of.
fn sum_up<N: Real>(
    part: &Part<N>,
    equations: &mut Equations<'_, N>,
    known: Vec<(N, N)>,
    (guess, term): (Option<Vec<(N, N)>>, usize),
    gauge: &mut Gauge<'_>,
) -> Result<Vec<(N, N)>, GaveUp> {
    let half = part.precision.number(0.5);
    let mut solve = |sign: f64| {
        let half_signed = part.precision.number(0.5 * sign);
        let side =
            |(value, size): &(N, N)| size.times(&half).plus(&value.times(&half_signed)).abs();
        let guess = guess.as_ref().map(|guess| guess.iter().map(side).collect());
        equations.solve(known.iter().map(side).collect(), (guess, term), gauge)
    };
    let (gains, losses) = (solve(1.0)?, solve(-1.0)?);
    let mut noise = N::ZERO;
    gains.iter().chain(&losses).for_each(|sum| noise.raise_to(sum));
    let noise = noise.times(&part.precision.number(equations.noise(term)));
    let both = |(gain, loss): (&N, &N)| {
        let mut size = gain.plus(loss);
        size.raise_to(&noise);
        (gain.minus(loss), size)
    };
    Ok(gains.iter().zip(&losses).map(both).collect())
}
