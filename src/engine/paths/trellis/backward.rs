//! The backward pass: the weight of all the paths from each node to an end.

use super::levels::{Completeness, LevelMoves, Shape};
use crate::budget::{Gauge, GaveUp};
use crate::engine::moves::{AnyRule, Origin};
use crate::engine::paths::complete;
use crate::engine::paths::flat::Flat;
use crate::weight::Weight;
use alloc::vec::Vec;

/// The weight of each node. `is_end` tells at which places of the last level a path may end.
pub(super) fn backward<M: AnyRule<W>, W: Weight>(
    origin: &Origin<M, W>,
    shape: &Shape<M::State>,
    is_end: &[bool],
    gauge: &mut Gauge<'_>,
) -> Result<Vec<W>, GaveUp> {
    let (Shape { levels, .. }, context) = (shape, &origin.context);
    let (depth, last) = (levels.depth(), levels.nodes(levels.depth()));
    let mut weights = gauge.filled(W::zero(context), last.end)?;
    last.zip(is_end)
        .filter(|&(_, &is_end)| is_end)
        .for_each(|(node, _)| weights[node] = W::one(context));
    let (mut flat, mut completeness, mut sums) =
        (Flat::default(), Completeness::default(), Vec::new());
    for level in (0..depth).rev() {
        if shape.is_worth_a_report(level) {
            gauge.budget().report((depth - level / 2) as u64, depth as u64);
        }
        let (nodes, step) = (levels.nodes(level), origin.step(level as u64));
        let (moves, (earlier, later)) =
            (shape.moves_from(level, step), weights.split_at_mut(nodes.end));
        let next_level = &later[..levels.nodes(level + 1).len()];
        let is_flat = flat.load(next_level, gauge)?;
        if is_flat {
            gauge.resize(&mut sums, nodes.len(), 0.0)?;
            if completeness.of(shape, level) {
                complete::backward(step, levels.states(level), &flat.floats, &mut sums, gauge)?;
            } else {
                flat_sums(&moves, &flat.floats, &mut sums, gauge)?;
            }
        }
        for (place, sum) in earlier[nodes].iter_mut().enumerate() {
            let quick = if is_flat { flat.weight(sums[place]) } else { None };
            if let Some(quick) = quick {
                *sum = quick;
            } else {
                *sum = gauge.keep(full_sum(&moves, place, next_level, context))?;
                gauge.tick()?;
            }
        }
    }
    Ok(weights)
}

#[inline(never)]
fn flat_sums<M: AnyRule<W>, W: Weight>(
    moves: &LevelMoves<'_, M, W>,
    next_level: &[f64],
    sums: &mut [f64],
    gauge: &mut Gauge<'_>,
) -> Result<(), GaveUp> {
    for (place, total) in sums.iter_mut().enumerate() {
        let mut sum = 0.0;
        moves.for_each(place, next_level.len(), |hop| {
            sum = Flat::plus::<W>(sum, Flat::factor(hop.weight) * next_level[hop.to])
        });
        *total = sum;
        gauge.tick()?;
    }
    Ok(())
}

#[inline(never)]
fn full_sum<M: AnyRule<W>, W: Weight>(
    moves: &LevelMoves<'_, M, W>,
    place: usize,
    next_level: &[W],
    context: &W::Context,
) -> W {
    let mut sum = W::zero(context);
    moves.for_each(place, next_level.len(), |hop| match hop.weight {
        Some(weight) => sum.plus(&weight.times(&next_level[hop.to], context), context),
        None => sum.plus(&next_level[hop.to], context),
    });
    sum
}
