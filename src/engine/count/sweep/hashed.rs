//! A sweep that finds the order of the states for itself.

use super::Order;
use crate::budget::{Gauge, GaveUp};
use crate::engine::error::ModelError;
use crate::engine::moves::{AnyRule, Explored, Origin, extended};
use crate::engine::table::{Batch, StateSet};
use crate::weight::Weight;
use alloc::vec::Vec;
use core::mem;

/// If this many moves all lead to states that arrived later, the rest are taken to do so too, and
/// are not kept. Storing a move costs more time than making it, and more memory than a state.
const MOVES_ON_TRIAL: usize = 1 << 16;

#[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
pub(super) fn sweep<M: AnyRule<W>, W: Weight>(
    origin: &Origin<M, W>,
    gauge: Gauge<'_>,
) -> Result<(StateSet<M::State>, Vec<W>, Order), ModelError<M::State>> {
    let mut graph = Explored::new(origin.states(), gauge.clone())?;
    explore(origin, &mut graph, MOVES_ON_TRIAL)?;
    if graph.edges.lead_forwards() {
        let mut weights = weigh(origin, &mut graph, &Order::Ascending)?;
        let Explored { mut states, edges, gauge: mut held, .. } = graph;
        if weigh_on_arrival(origin, edges.sources(), &mut states, &mut weights, &mut held)? {
            return Ok((states, weights, Order::Ascending));
        }
        graph = Explored::new(origin.states(), gauge)?;
    }
    explore(origin, &mut graph, usize::MAX)?;
    let order = Order::Listed(graph.sorted()?);
    let weights = weigh(origin, &mut graph, &order)?;
    Ok((graph.states, weights, order))
}

/// Adds layers until the graph is whole or has more than `most` moves.
fn explore<M: AnyRule<W>, W: Weight>(
    origin: &Origin<M, W>,
    graph: &mut Explored<'_, M::State, W>,
    most: usize,
) -> Result<(), GaveUp> {
    let mut meter = graph.gauge.budget().meter();
    while !graph.is_whole() && graph.edges.len() <= most {
        graph.newest().try_for_each(|_| meter.step())?;
        graph.add_layer(origin.step(0), &origin.context)?;
    }
    Ok(())
}

/// Carries the starts' weights along the moves that the graph has.
fn weigh<M: AnyRule<W>, W: Weight>(
    origin: &Origin<M, W>,
    graph: &mut Explored<'_, M::State, W>,
    order: &Order,
) -> Result<Vec<W>, GaveUp> {
    let (Explored { states, edges, gauge, .. }, context) = (graph, &origin.context);
    let mut weights = gauge.filled(W::zero(context), states.len())?;
    weights.iter_mut().zip(origin.weights()).for_each(|(weight, start)| *weight = start);
    for node in (0..edges.sources()).map(|turn| order.place(turn, states.len())) {
        let weight = mem::replace(&mut weights[node], W::zero(context));
        for edge in edges.from(node) {
            gauge.plus(
                &mut weights[edge.target],
                &extended(&weight, edge.weight, context),
                context,
            )?;
        }
        weights[node] = weight;
        gauge.tick()?;
    }
    Ok(weights)
}

/// Expands the states from `first` on as they arrive, and tells whether that order held.
fn weigh_on_arrival<M: AnyRule<W>, W: Weight>(
    origin: &Origin<M, W>,
    first: usize,
    states: &mut StateSet<M::State>,
    weights: &mut Vec<W>,
    gauge: &mut Gauge<'_>,
) -> Result<bool, GaveUp> {
    let (context, mut meter, mut batch) = (&origin.context, gauge.budget().meter(), Batch::new());
    let mut node = first;
    while node < states.len() {
        meter.step()?;
        origin.step(0).expand(states.state(node), gauge, |next, gauge| {
            if !next.is_possible() {
                return Ok(());
            }
            let factor = next.weight.map(|factor| gauge.keep(factor)).transpose()?;
            batch.push(next.to, (node, factor), states, gauge)
        })?;
        node += 1;
        // A move is weighed only after every earlier one, so its source's weight is final by then.
        if batch.is_full() || node == states.len() {
            for (to, hash, (source, factor)) in batch.drain(states, gauge) {
                let (target, is_new) = states.meet_hashed(to, hash, gauge)?;
                if target <= source {
                    return Ok(false);
                }
                if is_new {
                    gauge.push(weights, W::zero(context))?;
                }
                let (earlier, later) = weights.split_at_mut(target);
                factor.iter().for_each(|factor| gauge.forget(factor));
                gauge.plus(
                    &mut later[0],
                    &extended(&earlier[source], factor.as_ref(), context),
                    context,
                )?;
            }
        }
    }
    Ok(true)
}
