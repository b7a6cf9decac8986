//! A chain that has been explored, checked and cut into components.

use crate::budget::{Budget, Gauge, GaveUp};
use crate::engine::count::Tally;
use crate::engine::error::ModelError;
use crate::engine::markov::linear::{Block, Solver, Unknown, Wish};
use crate::engine::moves::Components;
use crate::engine::moves::Explored;
use crate::engine::moves::{AnyRule, Steady};
use crate::engine::table::Edges;
use crate::engine::table::StateSet;
use crate::engine::table::Store;
use crate::weight::{Chance, Field, Weight, sum};
use alloc::format;
use alloc::vec::Vec;
use core::hash::Hash;

pub(super) struct Chain<'b, S, W: Chance> {
    pub(super) states: StateSet<S>,
    /// The chance to start in each of the first states.
    pub(super) starts: Vec<W::Number>,
    /// Every move has its chance stored.
    edges: Edges<W::Number>,
    pub(super) components: Components,
    /// The place of each state among the members of its component.
    places: Vec<u32>,
    pub(super) gauge: Gauge<'b>,
}

impl<M: AnyRule<W> + Steady, W: Chance, K: Store<M::State>> Tally<M, W, K> {
    pub(super) fn chain<'b>(
        &self,
        budget: &'b Budget,
    ) -> Result<Chain<'b, M::State, W>, ModelError<M::State>> {
        let (origin, gauge) = self.origin(budget)?;
        Chain::new(Explored::whole(&origin, gauge)?, origin.weights().collect())
    }
}

impl<'b, S: Clone + Eq + Hash, W: Chance> Chain<'b, S, W> {
    fn new(graph: Explored<'b, S, W>, starts: Vec<W>) -> Result<Self, ModelError<S>> {
        let Explored { states, mut edges, mut gauge, .. } = graph;
        if starts.is_empty() {
            return Err(ModelError::from(GaveUp::BadArgument)
                .with_detail("the chain has no state to start from".into()));
        }
        edges.fill(W::one(&()), &mut gauge)?;
        for (node, state) in states.states().enumerate() {
            let chances = || edges.from(node).filter_map(|edge| edge.weight);
            if let Some(chance) =
                starts.get(node).into_iter().chain(chances()).find_map(W::bad_chance)
            {
                return Err(ModelError::new(GaveUp::BadChance, [state.clone()])
                    .with_detail(format!("it is {chance:?}")));
            }
            let total = sum::<W>(chances(), &()).to_number();
            if !edges.targets(node).is_empty() && !total.is_whole() {
                let total = total.nearest_float();
                return Err(ModelError::new(GaveUp::WrongTotal, [state.clone()])
                    .with_detail(format!("they add up to {total:?}")));
            }
            gauge.tick()?;
        }
        // Every question about the chain will need two lists of results.
        gauge.make_room(2 * states.len() * size_of::<W::Number>())?;
        let edges = edges.map(W::to_number, &mut gauge)?;
        let successors = |node| edges.from(node).map(|edge| edge.target);
        let components = Components::new(states.len(), successors, &mut gauge)?;
        let places = components.places(&mut gauge)?;
        let starts: Vec<W::Number> = starts.iter().map(W::to_number).collect();
        let total = sum::<W::Number>(starts.iter(), &());
        let starts = starts.iter().map(|start| start.over(&total)).collect();
        Ok(Self { states, starts, edges, components, places, gauge })
    }

    pub(super) fn moves(&self, node: usize) -> impl Iterator<Item = (usize, &W::Number)> {
        self.edges.from(node).filter_map(|edge| Some((edge.target, edge.weight?)))
    }

    /// The moves that leave the component of `node`.
    pub(super) fn exits(&self, node: usize) -> impl Iterator<Item = (usize, &W::Number)> {
        self.moves(node).filter(move |&(target, _)| !self.components.are_together(node, target))
    }

    /// Whether the chain never leaves this component. If it has one member, that is an end.
    pub(super) fn is_closed(&self, members: &[u32]) -> bool {
        members.iter().all(|&node| self.exits(node as usize).next().is_none())
    }

    pub(super) fn zeros(&self, len: usize) -> Vec<W::Number> {
        alloc::vec![W::Number::zero(&()); len]
    }

    /// For a state of a closed component, the chance that the chain enters the component there. For
    /// any other, the expected number of visits.
    pub(super) fn flow(&self, gauge: &mut Gauge<'_>) -> Result<Vec<W::Number>, GaveUp> {
        let mut flow = self.starts.clone();
        flow.resize(self.states.len(), W::Number::zero(&()));
        for members in self.components.iter().rev().filter(|members| !self.is_closed(members)) {
            let inflow = members.iter().map(|&node| flow[node as usize].clone()).collect();
            let solved = self.solve(members, Unknown::Visits, inflow, gauge)?;
            for (&node, visits) in members.iter().zip(solved) {
                for (target, chance) in self.exits(node as usize) {
                    gauge.plus(&mut flow[target], &visits.times(chance, &()), &())?;
                }
                flow[node as usize] = gauge.keep(visits)?;
                gauge.tick()?;
            }
        }
        Ok(flow)
    }

    /// Solves the equations of a component that the chain is sure to leave.
    pub(super) fn solve(
        &self,
        members: &[u32],
        unknown: Unknown,
        known: Vec<W::Number>,
        gauge: &Gauge<'_>,
    ) -> Result<Vec<W::Number>, GaveUp> {
        let gauge = &mut gauge.clone();
        let block = self.block(members, gauge)?;
        if let [known] = &known[..] {
            return Ok(alloc::vec![known.over(block.moves(0).1)]);
        }
        Solver::new(block, unknown, W::FROM_FLOAT, gauge)?.solve(known, &Wish::PROVED, gauge)
    }

    pub(super) fn block(
        &self,
        members: &[u32],
        gauge: &mut Gauge<'_>,
    ) -> Result<Block<W::Number>, GaveUp> {
        let mut block = Block::new();
        for node in members.iter().map(|&node| node as usize) {
            let moves =
                self.moves(node).filter(|&(target, _)| target != node).map(|(target, chance)| {
                    let stays = self.components.are_together(node, target);
                    (stays.then(|| self.places[target]), chance.clone())
                });
            block.push(moves, gauge)?;
        }
        Ok(block)
    }
}
