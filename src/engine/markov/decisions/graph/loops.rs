//! Sets of states in which play can stay for ever, which the literature calls end components.

use super::attractor::Attractor;
use super::moves::Graph;
use crate::budget::{Gauge, GaveUp};
use crate::engine::moves::Components;
use alloc::vec::Vec;

pub(crate) struct Loops {
    /// For each action, whether play can take it again and again for ever.
    pub(crate) is_looping: Vec<bool>,
    components: Components,
}

impl Loops {
    /// The largest loops that use only the actions that are `allowed`. An action without moves
    /// stays in its state.
    #[inline]
    pub(crate) fn find(
        graph: &Graph,
        allowed: Vec<bool>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let mut is_looping = allowed;
        let attractor = Attractor::new(graph, &is_looping, gauge)?;
        loop {
            // Without this, a long corridor would lose only one state to each search for components.
            let round = &mut gauge.clone();
            let leads_on = |action| is_looping[action] && !graph.moves(action).is_empty();
            let leading_on = round.collect((0..graph.action_count()).map(leads_on))?;
            let has_no_way_on = |state| !graph.actions(state).any(leads_on);
            let is_dead_end = round.collect((0..graph.len()).map(has_no_way_on))?;
            let is_lost = |_, action| graph.targets(action).any(|target| is_dead_end[target]);
            let lost = attractor.reach(&leading_on, is_lost, |_| true, round)?;
            is_looping.iter_mut().zip(lost.hits).for_each(|(loops, is_lost)| *loops &= !is_lost);

            let components = graph.components(&is_looping, round)?;
            let mut has_changed = false;
            for (state, action) in graph.every_action() {
                let stays = |target| components.are_together(state, target);
                if is_looping[action] && !graph.targets(action).all(stays) {
                    (is_looping[action], has_changed) = (false, true);
                }
            }
            if !has_changed {
                *gauge = round.clone();
                return Ok(Self { is_looping, components });
            }
        }
    }

    /// The states of each loop.
    #[inline]
    pub(crate) fn members(&self, graph: &Graph) -> impl Iterator<Item = &[u32]> {
        let loops = |members: &&[u32]| {
            graph.actions(members[0] as usize).any(|action| self.is_looping[action])
        };
        self.components.iter().filter(loops)
    }
}
