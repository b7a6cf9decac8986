//! The forward pass, which finds the levels as it goes.
//!
//! Most models have the same states and moves at every step, and only the weights change. So once a
//! level has repeated, each move is checked against that of the step before and not looked up.

use super::levels::{Completeness, Shape};
use crate::budget::{Gauge, GaveUp};
use crate::engine::moves::{AnyRule, Origin, Step, extended};
use crate::engine::paths::complete;
use crate::engine::paths::flat::Flat;
use crate::engine::paths::unrolled::Unrolled;
use crate::engine::table::Edges;
use crate::weight::Weight;
use alloc::vec::Vec;

/// The levels up to `moves` moves on, or up to the first that is empty, and each node's weight.
pub(super) fn forward<M: AnyRule<W>, W: Weight>(
    origin: &Origin<M, W>,
    moves: u64,
    gauge: &mut Gauge<'_>,
) -> Result<(Shape<M::State>, Vec<W>), GaveUp> {
    let (levels, _) = Unrolled::new(origin.states(), gauge)?;
    let shape = Shape { levels, rows: Edges::new(), first_rows: Vec::new() };
    let (weights, (flat, sums, completeness)) =
        (gauge.collect(origin.weights())?, Default::default());
    let mut pass = Forward { origin, shape, weights, flat, sums, completeness };
    let mut meter = gauge.budget().meter();
    for done in 0..moves {
        if pass.shape.levels.newest().is_empty() {
            break;
        }
        // The backward pass is the other half of the work.
        if pass.shape.is_worth_a_report(done as usize) {
            gauge.budget().report(done / 2, moves);
        }
        meter.step()?;
        if !(pass.shape.levels.has_repeated() && pass.repeat(gauge)?) {
            pass.discover(gauge)?;
        }
    }
    Ok((pass.shape, pass.weights))
}

struct Forward<'o, M: AnyRule<W>, W: Weight> {
    origin: &'o Origin<M, W>,
    shape: Shape<M::State>,
    weights: Vec<W>,
    flat: Flat,
    sums: Vec<f64>,
    completeness: Completeness,
}

impl<M: AnyRule<W>, W: Weight> Forward<'_, M, W> {
    /// Adds a level by looking up each move's target.
    fn discover(&mut self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        let (Shape { levels, rows, first_rows }, context) = (&mut self.shape, &self.origin.context);
        let (weights, level) = (&mut self.weights, levels.depth());
        let step = self.origin.step(level as u64);
        let nodes = levels.nodes(level);
        let first_row =
            first_rows.last().map_or(0, |&row| row as usize + levels.nodes(level - 1).len());
        gauge.push(first_rows, first_row as u32)?;
        levels.expand(
            step,
            |_| true,
            gauge,
            |source, hop, gauge| {
                rows.put(first_row + source, hop.choice, hop.to, gauge)?;
                let (known, coming) = weights.split_at_mut(nodes.end);
                let weight = extended(&known[nodes.start + source], hop.weight.as_ref(), context);
                if let Some(sum) = coming.get_mut(hop.to) {
                    gauge.plus(sum, &weight, context)
                } else {
                    let first = gauge.keep(weight.into_owned())?;
                    gauge.push(weights, first)
                }
            },
        )?;
        let Some(places) = levels.match_coming(gauge)? else { return levels.close_level(gauge) };
        levels.repeat_coming(gauge)?;
        rows.renumber(first_row, &places);
        let arrived = gauge.clone().collect(weights.drain(nodes.end..))?;
        weights.resize(nodes.end + places.len(), W::zero(context));
        places.iter().zip(arrived).for_each(|(place, weight)| weights[nodes.end + place] = weight);
        Ok(())
    }

    /// Adds a level if the moves lead just where those of the step before did, and tells whether.
    #[inline]
    fn repeat(&mut self, gauge: &mut Gauge<'_>) -> Result<bool, GaveUp> {
        let is_same = match self.repeat_flat(gauge)? {
            Some(is_same) => is_same,
            None => self.repeat_in_full(gauge)?,
        };
        if is_same {
            let Shape { levels, first_rows, .. } = &mut self.shape;
            let shared = first_rows[levels.depth() - 1];
            gauge.push(first_rows, shared)?;
            levels.repeat_level(gauge)?;
        }
        Ok(is_same)
    }

    /// `None` if plain floats cannot do it.
    #[inline]
    fn repeat_flat(&mut self, gauge: &mut Gauge<'_>) -> Result<Option<bool>, GaveUp> {
        let Self { origin, shape, weights, flat, sums, completeness } = self;
        let level = shape.levels.depth();
        let nodes = shape.levels.nodes(level);
        if !flat.load(&weights[nodes.clone()], gauge)? {
            return Ok(None);
        }
        sums.clear();
        gauge.resize(sums, nodes.len(), 0.0)?;
        let add = |so_far: f64| {
            move |weight, sum: &mut f64, _: &mut Gauge<'_>| {
                *sum += so_far * Flat::factor(weight);
                Ok(())
            }
        };
        let (step, states) = (origin.step(level as u64), shape.levels.newest());
        let mut is_same = false;
        if completeness.of(shape, level - 1) {
            is_same = complete::forward(step, states, &flat.floats, sums, gauge)?;
        }
        if !is_same {
            sums.fill(0.0);
            is_same = retrace(shape, step, flat.floats.iter().copied().map(add), sums, gauge)?;
        }
        if !is_same {
            return Ok(Some(false));
        }
        gauge.reserve(weights, nodes.len())?;
        weights.extend(sums.iter().map_while(|&sum| flat.weight(sum)));
        if weights.len() < nodes.end + nodes.len() {
            weights.truncate(nodes.end);
            return Ok(None);
        }
        Ok(Some(true))
    }

    fn repeat_in_full(&mut self, gauge: &mut Gauge<'_>) -> Result<bool, GaveUp> {
        let Self { origin, shape, weights, .. } = self;
        let (nodes, context) = (shape.levels.nodes(shape.levels.depth()), &origin.context);
        gauge.resize(weights, nodes.end + nodes.len(), W::zero(context))?;
        let (known, coming) = weights.split_at_mut(nodes.end);
        let adders = known[nodes.start..].iter().map(|so_far| {
            move |weight: Option<W>, sum: &mut W, gauge: &mut Gauge<'_>| {
                gauge.plus(sum, &extended(so_far, weight.as_ref(), context), context)
            }
        });
        let is_same =
            retrace(shape, origin.step(shape.levels.depth() as u64), adders, coming, gauge)?;
        if !is_same {
            weights.drain(nodes.end..).for_each(|weight| gauge.forget(&weight));
        }
        Ok(is_same)
    }
}

/// Follows the moves out of the last level for as long as they lead where those into it did, and
/// tells whether they all do. Each node has one of the `adders`, which adds a move to its target's
/// sum.
#[inline(never)]
fn retrace<M: AnyRule<W>, W: Weight, V>(
    shape: &Shape<M::State>,
    step: Step<'_, M, W>,
    adders: impl Iterator<Item = impl Fn(Option<W>, &mut V, &mut Gauge<'_>) -> Result<(), GaveUp>>,
    sums: &mut [V],
    gauge: &mut Gauge<'_>,
) -> Result<bool, GaveUp> {
    let level = shape.levels.depth();
    let states = shape.levels.newest();
    let (first_row, sums) = (shape.first_rows[level - 1] as usize, &mut sums[..states.len()]);
    for ((state, add), row) in states.iter().zip(adders).zip(first_row..) {
        let row = shape.rows.targets(row);
        let (mut is_same, mut choices) = (true, 0);
        step.expand(state, gauge, |next, gauge| {
            choices = next.choice + 1;
            match row.get(next.choice).map(|&to| to as usize).filter(|&to| to < states.len()) {
                Some(to) if next.is_possible() && states[to] == next.to => {
                    add(next.weight, &mut sums[to], gauge)?;
                }
                Some(_) => is_same = false,
                None => is_same &= !next.is_possible(),
            }
            Ok(())
        })?;
        if !is_same || choices < row.len() {
            return Ok(false);
        }
    }
    Ok(true)
}
