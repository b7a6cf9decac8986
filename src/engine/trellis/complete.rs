//! Steps at which every state moves to every state in order, as in most hidden Markov models.
//!
//! A move's choice is then the place of its target, so the passes need no table of targets.

use super::flat::Flat;
use super::lattice::Lattice;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::watch::Watch;
use crate::weight::Weight;

/// Tells whether the moves out of a level are complete. Levels that share rows are checked once.
#[derive(Default)]
pub(super) struct Completeness(Option<(u32, bool)>);

impl Completeness {
    #[inline]
    pub(super) fn of<M: AnyRule<W>, W: Weight>(
        &mut self,
        lattice: &Lattice<M, W>,
        level: usize,
    ) -> bool {
        let first_row = lattice.first_rows[level];
        if let Some((_, is_complete)) = self.0.filter(|&(row, _)| row == first_row) {
            return is_complete;
        }
        let width = |level: usize| lattice.levels.nodes(level).len();
        let mut rows = (0..width(level)).map(|row| lattice.rows.targets(first_row as usize + row));
        let is_complete = rows.all(|row| row.iter().copied().eq(0..width(level + 1) as u32));
        self.0 = Some((first_row, is_complete));
        is_complete
    }
}

/// Adds the moves out of `states` to `sums`, and tells whether they are complete among those states.
///
/// A move of weight zero may stay. If a state has no other way in, the caller finds its sum too small.
#[inline(never)]
pub(super) fn forward<M: AnyRule<W>, W: Weight, G: Watch>(
    (rule, step): (&M, u64),
    states: &[M::State],
    so_far: &[f64],
    sums: &mut [f64],
    watch: &mut G,
) -> Result<bool, G::Stop> {
    for (state, &so_far) in states.iter().zip(so_far) {
        let (targets, mut is_same) = (states.iter().zip(&mut *sums), true);
        let are_as_many = rule.spread_beside(step, state, targets, |to, weight, (target, sum)| {
            is_same &= to == *target;
            *sum += so_far * Flat::factor(weight);
        });
        watch.tick()?;
        if !(is_same && are_as_many) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Sets the sum of each of `states` to that of its moves times the `rest` of their targets.
#[inline(never)]
pub(super) fn backward<M: AnyRule<W>, W: Weight, V: Weight, G: Watch>(
    (rule, step): (&M, u64),
    states: &[M::State],
    rest: &[f64],
    sums: &mut [f64],
    weigh: impl Fn(W) -> V + Copy,
    watch: &mut G,
) -> Result<(), G::Stop> {
    for (state, total) in states.iter().zip(sums) {
        let mut sum = 0.0;
        let are_as_many = rule.spread_beside(step, state, rest.iter(), |_, weight, rest| {
            sum = Flat::plus::<V>(sum, Flat::factor(weight.map(weigh)) * rest);
        });
        // Moves of weight zero may follow the others. NaN has the sum worked out in full.
        *total = if are_as_many { sum } else { f64::NAN };
        watch.tick()?;
    }
    Ok(())
}
