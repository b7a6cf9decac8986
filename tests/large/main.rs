//! Large stages: batched, packed, in parts, saved, and shared among processes.

#[path = "../../docs/examples/grid_paths/rule.rs"]
#[expect(dead_code, reason = "the example uses the rest")]
mod grid_paths;

#[cfg(feature = "checkpoint")]
mod checkpoint;
#[cfg(feature = "timely")]
mod cluster;
#[cfg(feature = "rayon")]
mod parallel;
mod tally;

use stagewise::weight::Weight;
use stagewise::{Rule, WeightedMoves, rule, weighted_rule};

const STATES: u64 = 70_001;

/// Moves that mix the states well, and merge unevenly.
fn targets(state: u64) -> impl Iterator<Item = u64> {
    let all = [state * 7 + 1, state * state + 3, state / 3, state * 1_000 + 9];
    all.into_iter().take(2 + state as usize % 3).map(|to| to % STATES)
}

fn mix() -> impl Rule<State = u64> + Copy + Send + Sync {
    rule(targets)
}

fn chance(to: u64) -> f64 {
    1.0 / (2 + to % 7) as f64
}

fn chances() -> impl WeightedMoves<State = u64, Weight = f64> + Copy + Send + Sync {
    weighted_rule(|state| targets(state).map(|to| (to, chance(to))))
}

/// Each step changes two neighbouring bits, as a frontier method does.
#[cfg(feature = "rayon")]
fn flips() -> impl stagewise::WeightedStepMoves<State = u64, Weight = f64> + Copy + Send + Sync {
    stagewise::weighted_step_rule(|state: u64, step| {
        (0..3).map(move |bits| state ^ bits << (3 * step)).map(|to| (to, chance(to)))
    })
}

/// The plain loop, which lists the states in the order in which they were first reached.
fn by_hand<W: Weight<Context = ()>>(
    mut stage: Vec<(u64, W)>,
    steps: u64,
    weigh: impl Fn(u64) -> W,
) -> Vec<(u64, W)> {
    for _ in 0..steps {
        let (mut next, mut places) = (Vec::new(), vec![None; STATES as usize]);
        for (state, weight) in stage.iter().filter(|(_, weight)| !weight.is_zero()) {
            for to in targets(*state) {
                let place = *places[to as usize].get_or_insert_with(|| {
                    next.push((to, W::zero(&())));
                    next.len() - 1
                });
                next[place].1.plus(&weight.times(&weigh(to), &()), &());
            }
        }
        stage = next;
    }
    stage.into_iter().filter(|(_, weight)| !weight.is_zero()).collect()
}

/// The weight of each state, for stages that list their states in different orders.
#[cfg(feature = "rayon")]
fn by_state<W: Clone>(stage: impl IntoIterator<Item = (u64, W)>) -> Vec<Option<W>> {
    let mut weights = vec![None; STATES as usize];
    for (state, weight) in stage {
        assert!(weights[state as usize].replace(weight).is_none(), "{state} comes twice");
    }
    weights
}

/// Counts that are about to need another limb, after these many.
fn nearly_full(limbs: u32) -> Vec<(u64, stagewise::BigUint)> {
    let full = (stagewise::BigUint::ONE << (64 * limbs)) - 1_u32;
    (0..900)
        .map(|state| (state, if state % 2 == 0 { &full / 5_u32 } else { (state + 1).into() }))
        .collect()
}
