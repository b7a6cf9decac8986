//! The states from which play can be made to take certain actions, with a chance above zero.
//!
//! An action *hits* if it is one of those, or if it may lead to a state that has been reached. A state
//! is reached by one action that hits, unless its player resists, and then they all must.

use super::moves::Graph;
use crate::budget::{Gauge, GaveUp};
use crate::engine::table::Inverse;
use alloc::vec::Vec;

pub(crate) struct Attractor<'g> {
    graph: &'g Graph,
    owners: Vec<u32>,
    entrances: Inverse<usize>,
}

pub(crate) struct Reached {
    /// For each state that is reached, an action that may lead nearer.
    pub(crate) ways: Vec<Option<usize>>,
    pub(crate) hits: Vec<bool>,
}

impl<'g> Attractor<'g> {
    /// Only the moves of the actions that are `followed` are read backwards.
    #[inline]
    pub(crate) fn new(
        graph: &'g Graph,
        followed: &[bool],
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let mut owners = gauge.with_capacity(graph.action_count())?;
        owners.extend(graph.every_action().map(|(state, _)| state as u32));
        let actions = (0..graph.action_count()).filter(|&action| followed[action]);
        let entrances = Inverse::new(graph.len(), actions, |action| graph.targets(action), gauge)?;
        Ok(Self { graph, owners, entrances })
    }

    pub(crate) fn reach(
        &self,
        allowed: &[bool],
        is_goal: impl Fn(usize, usize) -> bool,
        resists: impl Fn(usize) -> bool,
        gauge: &mut Gauge<'_>,
    ) -> Result<Reached, GaveUp> {
        self.steer(allowed, is_goal, resists, (|_, _| true, |_, _| 0.0), gauge)
    }

    /// As `reach`, with a say in the ways. A state takes an action that `is_preferred` as soon as it
    /// hits. Only when no state can does the one that has waited longest take another: of those that
    /// hit, the first with the most `merit`, which is told the ways so far.
    pub(crate) fn steer(
        &self,
        allowed: &[bool],
        is_goal: impl Fn(usize, usize) -> bool,
        resists: impl Fn(usize) -> bool,
        (is_preferred, merit): (
            impl Fn(usize, usize) -> bool,
            impl Fn(usize, &[Option<usize>]) -> f64,
        ),
        gauge: &mut Gauge<'_>,
    ) -> Result<Reached, GaveUp> {
        let graph = self.graph;
        let mut ways = gauge.filled(None, graph.len())?;
        let mut hits = gauge.filled(false, graph.action_count())?;
        let gauge = &mut gauge.clone();
        let count = |state| graph.actions(state).filter(|&action| allowed[action]).count();
        let mut misses = gauge.collect((0..graph.len()).map(count))?;
        let goals = graph.every_action().filter(|&(state, action)| is_goal(state, action));
        let (mut hitting, mut waiting) = (gauge.collect(goals.map(|(_, goal)| goal))?, Vec::new());
        let (mut hit, mut waited) = (0, 0);
        loop {
            gauge.tick()?;
            let (state, way) = if let Some(&action) = hitting.get(hit) {
                hit += 1;
                let state = self.owners[action] as usize;
                if !allowed[action] || core::mem::replace(&mut hits[action], true) {
                    continue;
                }
                misses[state] -= 1;
                match resists(state) {
                    true if misses[state] > 0 => continue,
                    false if !is_preferred(state, action) => {
                        gauge.push(&mut waiting, state)?;
                        continue;
                    }
                    _ => (state, Some(action)),
                }
            } else if let Some(&state) = waiting.get(waited) {
                waited += 1;
                let open =
                    graph.actions(state).filter(|&action| ways[state].is_none() && hits[action]);
                let merits = open.map(|action| (action, merit(action, &ways)));
                let best = merits.reduce(|best, next| if next.1 > best.1 { next } else { best });
                (state, best.map(|(action, _)| action))
            } else {
                return Ok(Reached { ways, hits });
            };
            if ways[state].is_none() {
                ways[state] = way;
                for &action in self.entrances.of(state).iter().filter(|&&action| !hits[action]) {
                    gauge.push(&mut hitting, action)?;
                }
            }
        }
    }
}
