//! The backward pass: the weight of all the ways from each node to an end.

use super::flat::Flat;
use super::lattice::{Lattice, LevelMoves};
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::watch::Watch;
use crate::weight::Weight;

impl<M: AnyRule<W>, W: Weight> Lattice<M, W> {
    /// Fills in the weight of each node from those of the last level. The others must be zero.
    /// `weigh` turns the weight of a move into a `V`, and `on_level` hears of each level begun.
    pub(super) fn backward<V: Weight<Context = W::Context>, G: Watch>(
        &self,
        weights: &mut [V],
        weigh: impl Fn(W) -> V + Copy,
        watch: &mut G,
        on_level: impl Fn(usize),
    ) -> Result<(), G::Stop> {
        let mut flat = Flat::default();
        for level in (0..self.levels.depth()).rev() {
            on_level(level);
            let (nodes, moves) = (self.levels.nodes(level), self.moves_from(level));
            let (earlier, later) = weights.split_at_mut(nodes.end);
            let next_level = &later[..self.levels.nodes(level + 1).len()];
            let is_flat = flat.load(next_level);
            for (place, sum) in earlier[nodes].iter_mut().enumerate() {
                let quick = is_flat.then(|| flat_sum(&moves, place, &flat, weigh)).flatten();
                *sum = match quick {
                    Some(quick) => quick,
                    None => watch.keep(full_sum(&moves, place, next_level, weigh, &self.context)),
                };
                watch.tick()?;
            }
        }
        Ok(())
    }
}

#[inline]
fn flat_sum<M: AnyRule<W>, W: Weight, V: Weight>(
    moves: &LevelMoves<'_, M, W>,
    place: usize,
    next_level: &Flat,
    weigh: impl Fn(W) -> V,
) -> Option<V> {
    let (plus, mut sum) = (V::as_wide_floats()?.plus, 0.0);
    moves.for_each(place, &next_level.floats, |hop, rest| {
        sum = plus(sum, Flat::factor(hop.weight.map(&weigh)) * rest);
    });
    next_level.weight(sum)
}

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
