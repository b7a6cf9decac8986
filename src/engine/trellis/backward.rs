//! The backward pass: the weight of all the ways from each node to an end.

use super::complete::{self, Completeness};
use super::flat::Flat;
use super::lattice::{Lattice, LevelMoves};
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::watch::Watch;
use crate::weight::Weight;
use alloc::vec::Vec;

impl<M: AnyRule<W>, W: Weight> Lattice<M, W> {
    /// Fills in the weight of each node from those of the last level. The others must be zero.
    /// `weigh` turns the weight of a move into a `V`, and `on_level` hears of the progress.
    pub(super) fn backward<V: Weight<Context = W::Context>, G: Watch>(
        &self,
        weights: &mut [V],
        weigh: impl Fn(W) -> V + Copy,
        watch: &mut G,
        on_level: impl Fn(usize),
    ) -> Result<(), G::Stop> {
        let (mut flat, mut completeness) = (Flat::default(), Completeness::default());
        let mut sums = Vec::new();
        for level in (0..self.levels.depth()).rev() {
            if self.is_worth_a_report(level) {
                on_level(level);
            }
            let (nodes, moves) = (self.levels.nodes(level), self.moves_from(level));
            let (earlier, later) = weights.split_at_mut(nodes.end);
            let next_level = &later[..self.levels.nodes(level + 1).len()];
            let is_flat = flat.load(next_level);
            if is_flat {
                sums.resize(nodes.len(), 0.0);
                if completeness.of(self, level) {
                    let (rule, states) = (self.rule_at(level), self.levels.states(level));
                    complete::backward(rule, states, &flat.floats, &mut sums, weigh, watch)?;
                } else {
                    flat_sums(&moves, &flat.floats, &mut sums, weigh, watch)?;
                }
            }
            for (place, sum) in earlier[nodes].iter_mut().enumerate() {
                let quick = if is_flat { flat.weight(sums[place]) } else { None };
                if let Some(quick) = quick {
                    *sum = quick;
                } else {
                    *sum = watch.keep(full_sum(&moves, place, next_level, weigh, &self.context));
                    watch.tick()?;
                }
            }
        }
        Ok(())
    }
}

#[inline(never)]
fn flat_sums<M: AnyRule<W>, W: Weight, V: Weight, G: Watch>(
    moves: &LevelMoves<'_, M, W>,
    next_level: &[f64],
    sums: &mut [f64],
    weigh: impl Fn(W) -> V + Copy,
    watch: &mut G,
) -> Result<(), G::Stop> {
    for (place, total) in sums.iter_mut().enumerate() {
        let mut sum = 0.0;
        moves.for_each(place, next_level, |hop, rest| {
            sum = Flat::plus::<V>(sum, Flat::factor(hop.weight.map(weigh)) * rest);
        });
        *total = sum;
        watch.tick()?;
    }
    Ok(())
}

#[inline(never)]
fn full_sum<M: AnyRule<W>, W: Weight, V: Weight>(
    moves: &LevelMoves<'_, M, W>,
    place: usize,
    next_level: &[V],
    weigh: impl Fn(W) -> V,
    context: &V::Context,
) -> V {
    let mut sum = V::zero(context);
    moves.for_each(place, next_level, |hop, rest| match hop.weight {
        Some(weight) => sum.plus(&weigh(weight).times(rest, context), context),
        None => sum.plus(rest, context),
    });
    sum
}
