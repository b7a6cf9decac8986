//! Sets of states in which play can stay for ever, which the literature calls end components.
//!
//! In a *free* loop one player moves at no cost. All its states are worth the same, and every move
//! within it looks as good as the best way out. So it is merged into one state before the values
//! are found, and the policy then steers to that way out (de Alfaro's reduction).

use super::model::Model;
use crate::budget::{Gauge, GaveUp};
use crate::engine::moves::Components;
use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

pub(super) struct Loops {
    /// For each action, whether play can take it again and again for ever.
    pub(super) is_looping: Vec<bool>,
    components: Components,
}

/// For each state, some actions that may lead to it, with the states in which they are taken.
type Entrances = Vec<Vec<(u32, usize)>>;

impl Loops {
    /// The largest loops that use only the actions that are `allowed`.
    pub(super) fn find(
        model: &Model,
        allowed: Vec<bool>,
        gauge: &Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let mut is_looping = allowed;
        loop {
            let gauge = &mut gauge.clone();
            let components = model.components(|action| is_looping[action], gauge)?;
            let mut has_changed = false;
            for state in 0..model.len() {
                for action in model.actions(state) {
                    let stays = |target| components.are_together(state, target);
                    if is_looping[action]
                        && (model.outcomes(action).len() == 0 || !model.targets(action).all(stays))
                    {
                        (is_looping[action], has_changed) = (false, true);
                    }
                }
                gauge.tick()?;
            }
            if !has_changed {
                return Ok(Self { is_looping, components });
            }
            drop_dead_ends(model, &mut is_looping, gauge)?;
        }
    }

    /// The free loops among these.
    pub(super) fn free(&self, model: &Model, gauge: &Gauge<'_>) -> Result<Self, GaveUp> {
        let is_free = |(state, action): (usize, usize)| {
            self.is_looping[action]
                && model.rewards[action] == 0.0
                && keeps_the_turn(model, state, action)
        };
        Self::find(model, every_action(model).map(is_free).collect(), gauge)
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.is_looping.contains(&true)
    }

    /// A state of a loop.
    pub(super) fn any_state(&self, model: &Model) -> Option<usize> {
        every_action(model).find(|&(_, action)| self.is_looping[action]).map(|(state, _)| state)
    }

    /// Whether each loop belongs to one player, who gains nothing in it and can leave it. If none
    /// is free, the values are then finite and iteration finds them.
    pub(super) fn are_sure_to_be_left(&self, model: &Model) -> bool {
        let is_a_loss = |(state, action): (usize, usize)| {
            let gain = if model.minimizes(state) { -1.0 } else { 1.0 } * model.rewards[action];
            gain <= 0.0 && keeps_the_turn(model, state, action)
        };
        every_action(model).filter(|&(_, action)| self.is_looping[action]).all(is_a_loss)
            && self
                .members(model)
                .all(|members| actions_of(model, members).any(|action| !self.is_looping[action]))
    }

    /// The states of each loop.
    fn members(&self, model: &Model) -> impl Iterator<Item = &[u32]> {
        let loops = |members: &&[u32]| {
            model.actions(members[0] as usize).any(|action| self.is_looping[action])
        };
        self.components.iter().filter(loops)
    }

    /// The model with each loop as one state, its leader. The leader has the ways out of all the
    /// members and an action that stops, and the others only lead to it.
    pub(super) fn merge(&self, model: &Model, gauge: &mut Gauge<'_>) -> Result<Merged, GaveUp> {
        gauge.make_room(
            model.len() * size_of::<&[u32]>()
                + model.rewards.len() * 2 * size_of::<Option<usize>>(),
        )?;
        let mut loop_of: Vec<&[u32]> = vec![&[]; model.len()];
        for members in self.members(model) {
            members.iter().for_each(|&state| loop_of[state as usize] = members);
        }
        let (mut merged, mut origins) = (Model::new(), Vec::new());
        for (members, state) in loop_of.into_iter().zip(0..) {
            let (own, leader) = ([state], members.first().copied().unwrap_or(state));
            if leader == state {
                let owners = if members.is_empty() { &own } else { members };
                for action in actions_of(model, owners).filter(|&action| !self.is_looping[action]) {
                    for (target, chance) in model.outcomes(action) {
                        merged.push_outcome(target as u32, chance, gauge)?;
                    }
                    merged.end_action(model.rewards[action], gauge)?;
                    origins.push(Some(action));
                }
            } else {
                merged.push_outcome(leader, 1.0, gauge)?;
            }
            if !members.is_empty() {
                merged.end_action(0.0, gauge)?;
                origins.push(None);
            }
            merged.end_state(model.minimizes(state as usize), gauge)?;
            gauge.tick()?;
        }
        Ok(Merged { model: merged, origins })
    }

    /// Turns the choices for the merged model into choices for `model`.
    pub(super) fn unmerge(
        &self,
        model: &Model,
        merged: &Merged,
        choices: &mut [Option<usize>],
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        choices
            .iter_mut()
            .for_each(|choice| *choice = choice.and_then(|action| merged.origins[action]));
        let entrances = entrances(model, &self.is_looping, gauge)?;
        for members in self.members(model) {
            let way_out = choices[members[0] as usize].take();
            let mut steered = VecDeque::new();
            for state in members.iter().map(|&state| state as usize) {
                choices[state] = match way_out {
                    Some(way_out) => model.actions(state).contains(&way_out).then_some(way_out),
                    None => model.actions(state).find(|&action| self.is_looping[action]),
                };
                steered.extend(choices[state].map(|_| state));
            }
            while let Some(nearer) = steered.pop_front() {
                for &(state, action) in &entrances[nearer] {
                    if choices[state as usize].is_none() {
                        choices[state as usize] = Some(action);
                        steered.push_back(state as usize);
                    }
                }
                gauge.tick()?;
            }
        }
        Ok(())
    }
}

pub(super) struct Merged {
    pub(super) model: Model,
    /// For each action, the one of the first model that it is, if any.
    origins: Vec<Option<usize>>,
}

/// Each action, with the state in which it is taken.
pub(super) fn every_action(model: &Model) -> impl Iterator<Item = (usize, usize)> {
    (0..model.len()).flat_map(|state| model.actions(state).map(move |action| (state, action)))
}

fn actions_of(model: &Model, states: &[u32]) -> impl Iterator<Item = usize> {
    states.iter().flat_map(|&state| model.actions(state as usize))
}

fn keeps_the_turn(model: &Model, state: usize, action: usize) -> bool {
    model.targets(action).all(|target| model.minimizes(target) == model.minimizes(state))
}

/// Leaves out the ways from a state to itself.
fn entrances(model: &Model, allowed: &[bool], gauge: &mut Gauge<'_>) -> Result<Entrances, GaveUp> {
    gauge.make_room(model.len() * size_of::<Vec<()>>())?;
    let mut entrances: Entrances = vec![Vec::new(); model.len()];
    for (state, action) in every_action(model).filter(|&(_, action)| allowed[action]) {
        for target in model.targets(action).filter(|&target| target != state) {
            gauge.make_room(2 * size_of::<(u32, usize)>())?;
            entrances[target].push((state as u32, action));
        }
        gauge.tick()?;
    }
    Ok(entrances)
}

/// Forbids each action that may lead to a state from which no allowed action leads on. Without
/// this, a long corridor would lose only one state to each search for components.
fn drop_dead_ends(
    model: &Model,
    allowed: &mut [bool],
    gauge: &mut Gauge<'_>,
) -> Result<(), GaveUp> {
    let entrances = entrances(model, allowed, gauge)?;
    let leads_on =
        |state: usize, action: usize| model.targets(action).any(|target| target != state);
    let ways_on = |state| {
        model.actions(state).filter(|&action| allowed[action] && leads_on(state, action)).count()
    };
    let mut ways_on: Vec<usize> = (0..model.len()).map(ways_on).collect();
    let mut dead: Vec<usize> = (0..model.len()).filter(|&state| ways_on[state] == 0).collect();
    while let Some(target) = dead.pop() {
        for &(state, action) in &entrances[target] {
            if core::mem::take(&mut allowed[action]) {
                ways_on[state as usize] -= 1;
                dead.extend((ways_on[state as usize] == 0).then_some(state as usize));
            }
        }
        gauge.tick()?;
    }
    Ok(())
}
