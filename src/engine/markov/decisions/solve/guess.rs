//! Values from which sweeps over a large part settle soon. They need not be right, nor even bounds.

use super::part::{Amount, BIAS, Part};
use super::real::Real;
use crate::budget::{Gauge, GaveUp};
use crate::engine::markov::decisions::graph::{Attractor, surely_paid};
use crate::engine::markov::decisions::model::TIED;
use crate::engine::markov::linear::FEW_STATES;
use alloc::vec::Vec;

pub(super) fn first_values<N: Real>(
    part: &Part<N>,
    gauge: &mut Gauge<'_>,
) -> Result<Vec<f64>, GaveUp> {
    let graph = &part.graph;
    let mut values = gauge.filled(0.0, graph.len())?;
    if graph.len() <= FEW_STATES {
        return Ok(values);
    }
    let reward = |action: usize| part.payoffs[BIAS][action].value.to_f64();
    let staying = || graph.every_action().filter(|&(_, action)| part.leaks[action].is_zero());
    let is_loss = |(state, action)| {
        if graph.minimizes(state) { reward(action) > 0.0 } else { reward(action) < 0.0 }
    };
    if staying().next().is_none() {
        return Ok(values);
    } else if staying().all(|(_, action)| reward(action) == 0.0) {
        for minimizes in [false, true] {
            set_sure_values(part, minimizes, &mut values, &mut gauge.clone())?;
        }
    } else if (1..graph.len()).all(|state| graph.minimizes(state) == graph.minimizes(0))
        && staying().all(is_loss)
    {
        // From hopeful values the player would try every loop, and learn of its cost one lap a sweep.
        values.fill(staying().map(|(_, action)| reward(action)).sum());
    }
    Ok(values)
}

/// Where one player can make sure of leaving by the best of all ways out, that is the value. Sweeps
/// would only creep up to it.
fn set_sure_values<N: Real>(
    part: &Part<N>,
    minimizes: bool,
    values: &mut [f64],
    gauge: &mut Gauge<'_>,
) -> Result<(), GaveUp> {
    let (graph, sign) = (&part.graph, if minimizes { -1.0 } else { 1.0 });
    let way_out = |(payoff, leak): (&Amount<N>, &N)| {
        (!leak.is_zero()).then(|| sign * payoff.value.over(leak).to_f64())
    };
    let ways_out = || part.payoffs[BIAS].iter().zip(&part.leaks).map(way_out);
    let best = ways_out().flatten().fold(0.0, f64::max);
    if best == 0.0 {
        return Ok(());
    }
    let is_best =
        gauge.collect(ways_out().map(|way| way.is_some_and(|it| it >= best * (1.0 - TIED))))?;
    let mut allowed =
        gauge.collect(ways_out().zip(&is_best).map(|(way, &is_best)| way.is_none() || is_best))?;
    let is_paid = |state| graph.minimizes(state) == minimizes;
    for state in (0..graph.len()).filter(|&state| !is_paid(state)) {
        let own = &mut allowed[graph.actions(state)];
        let is_harmless = !own.contains(&false);
        own.fill(is_harmless);
    }
    let attractor = Attractor::new(graph, &allowed, gauge)?;
    let ways = surely_paid(graph, &attractor, (&is_best, is_paid), &allowed, gauge)?;
    values
        .iter_mut()
        .zip(ways)
        .filter(|(_, way)| way.is_some())
        .for_each(|(value, _)| *value = sign * best);
    Ok(())
}
