//! A sweep that finds the order of the states for itself.

use super::error::SweepError;
use super::{Numbering, Order, Sweep};
use crate::budget::{Budget, Gauge, GaveUp};
use crate::engine::graph::explored::Explored;
use crate::engine::rule::any_rule::{AnyRule, Steady};
use crate::engine::state_map::StateSet;
use crate::engine::step::extended;
use crate::engine::tally::Tally;
use crate::engine::watch::{Watch, listed_bytes};
use crate::weight::Weight;
use alloc::vec::Vec;
use core::mem;

/// If this many moves all lead to states that arrived later, the rest are taken to do so too, and
/// are not kept. Storing a move costs more time than making it, and more memory than a state.
const MOVES_ON_TRIAL: usize = 1 << 16;

impl<M: AnyRule<W>, W: Weight> Tally<M, W> {
    /// The weight of all the paths from here to each state, of every length, for moves that never
    /// lead in a circle. This is the usual table of a dynamic program.
    ///
    /// Each state is expanded once, however many lengths reach it, so the time is in proportion
    /// to the states and their moves. The starts count as paths of no moves.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// // A frog hops one or two stones on, and pays the difference of their heights.
    /// let height = [30_u32, 10, 60, 10, 60, 50];
    /// let hop = weighted_rule(|i: usize| {
    ///     (i + 1..height.len().min(i + 3)).map(move |j| (j, MinPlus::new(height[i].abs_diff(height[j]))))
    /// });
    /// assert_eq!(hop.tally([0]).sweep(&Budget::new())?.get(&5), MinPlus::new(40));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// It holds every state, and also the moves, by which it sorts the states. Often the states
    /// arrive in a good order as they are. If the first 65,000 moves show that, no more are kept;
    /// should a later one go back after all, the sweep starts again, and so asks the rule about
    /// some states twice. [`DenseTally::sweep`](crate::engine::DenseTally::sweep) is several times
    /// as fast, and [`sweep_by`](Self::sweep_by) holds far less.
    ///
    /// # Errors
    ///
    /// The moves have a cycle, or the budget ran out, as it will if there is no end to the states.
    /// Each state costs one step.
    #[doc(alias(
        "dag",
        "bottom_up",
        "tabulation",
        "count_paths",
        "longest_path",
        "knapsack",
        "edit distance"
    ))]
    pub fn sweep(&self, budget: &Budget) -> Result<Sweep<M, W>, SweepError<M::State>>
    where
        M: Steady,
    {
        self.hashed_sweep(budget)
    }

    pub(super) fn hashed_sweep<X>(
        &self,
        budget: &Budget,
    ) -> Result<Sweep<M, W, X>, SweepError<M::State>> {
        let done = |states, weights, order| {
            let (origin, context) = (self.clone(), self.context.clone());
            Ok(Sweep { origin, context, weights, numbering: Numbering::ByArrival(states), order })
        };
        let mut graph = Explored::new(self.starts(), budget.gauge());
        self.explore_moves(&mut graph, MOVES_ON_TRIAL)?;
        if graph.edges.lead_forwards() {
            let mut weights = self.weigh(&mut graph, &Order::Ascending)?;
            let Explored { mut states, edges, mut gauge, .. } = graph;
            if self.weigh_on_arrival(edges.sources(), &mut states, &mut weights, &mut gauge)? {
                return done(states, weights, Order::Ascending);
            }
            graph = Explored::new(self.starts(), budget.gauge());
        }
        self.explore_moves(&mut graph, usize::MAX)?;
        let len = graph.states.len();
        graph.gauge.charge(0, len * (size_of::<usize>() + size_of::<u32>()));
        graph.gauge.check()?;
        let sorted = graph.edges.topological_order(len);
        if sorted.len() < len {
            let state = graph.states.state(graph.edges.node_on_cycle(&sorted)).clone();
            return Err(SweepError::Cycle { state });
        }
        let order = Order::Listed(sorted);
        let weights = self.weigh(&mut graph, &order)?;
        done(graph.states, weights, order)
    }

    /// Adds layers until the graph is whole or has more than `most` moves.
    fn explore_moves(
        &self,
        graph: &mut Explored<'_, M::State, W>,
        most: usize,
    ) -> Result<(), GaveUp> {
        let mut meter = graph.gauge.budget().meter();
        while !graph.is_whole() && graph.edges.len() <= most {
            graph.newest().try_for_each(|_| meter.step())?;
            graph.add_layer(self.coming_step(), &self.context)?;
        }
        Ok(())
    }

    /// Carries the starts' weights along the moves that the graph has.
    fn weigh(
        &self,
        graph: &mut Explored<'_, M::State, W>,
        order: &Order,
    ) -> Result<Vec<W>, GaveUp> {
        let (Explored { states, edges, gauge, .. }, context) = (graph, &self.context);
        gauge.charge(0, states.len() * size_of::<W>());
        gauge.check()?;
        let mut weights: Vec<W> = self.iter().map(|(_, start)| gauge.keep(start.clone())).collect();
        weights.resize(states.len(), W::zero(context));
        for node in (0..edges.sources()).map(|turn| order.place(turn, states.len())) {
            let weight = mem::replace(&mut weights[node], W::zero(context));
            for edge in edges.from(node) {
                let product = extended(&weight, edge.weight, context);
                gauge.plus(&mut weights[edge.target], &product, context);
                gauge.check()?;
            }
            weights[node] = weight;
            gauge.tick()?;
        }
        Ok(weights)
    }

    /// Expands the states from `first` on as they arrive, and tells whether that order held.
    fn weigh_on_arrival(
        &self,
        first: usize,
        states: &mut StateSet<M::State>,
        weights: &mut Vec<W>,
        gauge: &mut Gauge<'_>,
    ) -> Result<bool, GaveUp> {
        let (context, mut meter) = (&self.context, gauge.budget().meter());
        let (mut node, mut is_in_order) = (first, true);
        while is_in_order && node < states.len() {
            meter.step()?;
            let weight = mem::replace(&mut weights[node], W::zero(context));
            self.coming_step().expand(&states.state(node).clone(), gauge, |next, gauge| {
                if !next.is_possible() {
                    return;
                }
                let product = extended(&weight, next.weight.as_ref(), context);
                let (target, is_new) = states.meet(next.to, gauge);
                is_in_order &= target > node;
                if is_new {
                    gauge.charge(0, listed_bytes::<W>());
                    weights.push(gauge.keep(product.into_owned()));
                } else {
                    gauge.plus(&mut weights[target], &product, context);
                }
            })?;
            weights[node] = weight;
            node += 1;
        }
        Ok(is_in_order)
    }
}
