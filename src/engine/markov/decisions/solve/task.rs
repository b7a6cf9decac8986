//! A question about a model, with all that its graph tells.

use crate::budget::{Gauge, GaveUp};
use crate::engine::markov::decisions::graph::Endless;
use crate::engine::markov::decisions::model::Model;
use crate::engine::markov::linear::FEW_STATES;
use crate::engine::moves::Components;
use alloc::vec::Vec;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Goal {
    Total { discount: f64 },
    Average,
}

pub(super) struct Task<'m> {
    pub(super) model: &'m Model,
    pub(super) goal: Goal,
    pub(super) discount: f64,
    pub(super) tolerance: f64,
    /// The starts are the first states.
    pub(super) starts: usize,
    /// The states whose total is infinite by the graph alone, and that total.
    pub(super) endless: Option<(Vec<Option<usize>>, f64)>,
    /// For each action, whether it keeps clear of those states.
    pub(super) allowed: Vec<bool>,
    /// Whether a total can meet both gains and losses for ever. Only numbers then tell if it has a bound.
    pub(super) may_cancel: bool,
    pub(super) components: Components,
    /// The place of each state among the members of its component.
    pub(super) places: Vec<u32>,
}

impl<'m> Task<'m> {
    #[inline]
    pub(super) fn new(
        (model, starts): (&'m Model, usize),
        goal: Goal,
        tolerance: f64,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let graph = &model.graph;
        let mut allowed = gauge.filled(true, graph.action_count())?;
        let mut components = graph.components(&allowed, gauge)?;
        let (mut endless, mut may_cancel) = (None, false);
        if goal == (Goal::Total { discount: 1.0 }) {
            let may_recur = |(state, action)| {
                !model.is_fair(action)
                    && graph.targets(action).all(|target| components.are_together(state, target))
            };
            let pay = gauge.collect(graph.every_action().map(may_recur))?;
            let rewards = || model.rewards.iter().zip(&pay).filter(|&(_, &pays)| pays);
            let has_gains = rewards().any(|(&reward, _)| reward > 0.0);
            let has_losses = rewards().any(|(&reward, _)| reward < 0.0);
            may_cancel = has_gains && has_losses;
            if has_gains != has_losses {
                let Endless { ways, is_bounded } = Endless::find(graph, &pay, has_losses, gauge)?;
                if is_bounded != allowed {
                    (components, allowed) = (graph.components(&is_bounded, gauge)?, is_bounded);
                    endless =
                        Some((ways, if has_gains { f64::INFINITY } else { f64::NEG_INFINITY }));
                }
            }
        }
        // Neighbours are then near each other in memory, and sweeps run with the flow or against it.
        components.sort_larger_than(FEW_STATES);
        let places = components.places(gauge)?;
        let discount = if let Goal::Total { discount } = goal { discount } else { 1.0 };
        Ok(Self {
            model,
            goal,
            discount,
            tolerance,
            starts,
            endless,
            allowed,
            may_cancel,
            components,
            places,
        })
    }

    #[inline]
    pub(super) fn actions(&self, state: usize) -> impl Iterator<Item = usize> + Clone {
        self.model.graph.actions(state).filter(|&action| self.allowed[action])
    }
}
