//! The states whose value has no bound, when all the rewards that can recur favour one player.
//!
//! That player wants some chance, however small, of being paid for ever. So this is a Büchi game,
//! and it is solved by nested attractors, as de Alfaro, Henzinger and Kupferman showed.

use super::attractor::{Attractor, Reached};
use super::moves::Graph;
use crate::budget::{Gauge, GaveUp};
use alloc::vec::Vec;

pub(crate) struct Endless {
    /// For each state whose value has no bound, an action that keeps it so.
    pub(crate) ways: Vec<Option<usize>>,
    /// For each action, whether it keeps clear of those states.
    pub(crate) is_bounded: Vec<bool>,
}

impl Endless {
    /// The actions that `pay` are to the good of the minimising player, or else of the other.
    #[inline]
    pub(crate) fn find(
        graph: &Graph,
        pay: &[bool],
        minimizer_is_paid: bool,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let mut ways = gauge.filled(None, graph.len())?;
        let mut is_bounded = gauge.filled(true, graph.action_count())?;
        let gauge = &mut gauge.clone();
        let attractor = Attractor::new(graph, &is_bounded, gauge)?;
        let is_paid = |state| graph.minimizes(state) == minimizer_is_paid;
        loop {
            let gauge = &mut gauge.clone();
            let sure = surely_paid(graph, &attractor, (pay, is_paid), &is_bounded, gauge)?;
            if sure.iter().all(Option::is_none) {
                return Ok(Self { ways, is_bounded });
            }
            let enters = |state: usize, action| {
                sure[state].is_some() || graph.targets(action).any(|target| sure[target].is_some())
            };
            let risky = attractor.reach(&is_bounded, enters, |state| !is_paid(state), gauge)?;
            for (state, way) in ways.iter_mut().enumerate() {
                *way = way.or(sure[state]).or(risky.ways[state]);
            }
            forbid(graph, &risky, &mut is_bounded);
        }
    }
}

/// The states from which one player can make sure of being paid for ever, with the way to do it.
pub(crate) fn surely_paid(
    graph: &Graph,
    attractor: &Attractor<'_>,
    (pay, is_paid): (&[bool], impl Fn(usize) -> bool),
    allowed: &[bool],
    gauge: &mut Gauge<'_>,
) -> Result<Vec<Option<usize>>, GaveUp> {
    let mut allowed = gauge.collect(allowed.iter().copied())?;
    loop {
        let round = &mut gauge.clone();
        let paid = attractor.reach(&allowed, |_, it| pay[it], |state| !is_paid(state), round)?;
        let is_unpaid = |state: usize| paid.ways[state].is_none();
        let escapes = |state, action| is_unpaid(state) || graph.targets(action).any(is_unpaid);
        let escaping = attractor.reach(&allowed, escapes, &is_paid, round)?;
        if !escaping.hits.contains(&true) {
            return gauge.hold(&paid.ways).map(|()| paid.ways);
        }
        forbid(graph, &escaping, &mut allowed);
    }
}

/// Forbids the actions that hit, and all those of the states that are reached.
#[inline]
fn forbid(graph: &Graph, reached: &Reached, allowed: &mut [bool]) {
    for (state, action) in graph.every_action() {
        allowed[action] &= !reached.hits[action] && reached.ways[state].is_none();
    }
}
