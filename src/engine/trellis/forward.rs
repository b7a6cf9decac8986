//! The forward pass, which finds the levels as it goes.
//!
//! Most models have the same states and moves at every step, and only the weights change. So once a
//! level has repeated, each move is checked against that of the step before and not looked up.

use super::complete::{self, Completeness};
use super::flat::Flat;
use super::lattice::Lattice;
use super::unrolled::Unrolled;
use crate::budget::{Gauge, GaveUp};
use crate::engine::edges::Edges;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::step::{Step, extended};
use crate::engine::tally::Tally;
use crate::engine::watch::{Unwatched, Watch, listed_bytes};
use crate::weight::Weight;
use alloc::sync::Arc;
use alloc::vec::Vec;

/// The levels up to `moves` moves on, or up to the first that is empty, and each node's weight.
pub(super) fn forward<M: AnyRule<W>, W: Weight>(
    tally: &Tally<M, W>,
    moves: u64,
    gauge: &mut Gauge<'_>,
) -> Result<(Lattice<M, W>, Vec<W>), GaveUp> {
    let lattice = Lattice {
        rule: Arc::clone(&tally.moves),
        context: tally.context.clone(),
        first_step: tally.steps,
        levels: Unrolled::new(tally.starts(), gauge).0,
        rows: Edges::new(),
        first_rows: Vec::new(),
    };
    let weights: Vec<W> = tally.iter().map(|(_, weight)| gauge.keep(weight.clone())).collect();
    gauge.charge(0, weights.len() * listed_bytes::<W>());
    let (flat, sums, completeness) = Default::default();
    let mut pass = Forward { lattice, weights, flat, sums, completeness };
    let mut meter = gauge.budget().meter();
    for done in 0..moves {
        if pass.lattice.levels.newest().is_empty() {
            break;
        }
        // The backward pass is the other half of the work.
        if pass.lattice.is_worth_a_report(done as usize) {
            gauge.budget().report(done / 2, moves);
        }
        meter.step()?;
        gauge.charge(0, listed_bytes::<u32>());
        if !(pass.lattice.levels.has_repeated() && pass.repeat(gauge)?) {
            pass.discover(gauge)?;
        }
    }
    Ok((pass.lattice, pass.weights))
}

struct Forward<M: AnyRule<W>, W: Weight> {
    lattice: Lattice<M, W>,
    weights: Vec<W>,
    flat: Flat,
    sums: Vec<f64>,
    completeness: Completeness,
}

impl<M: AnyRule<W>, W: Weight> Forward<M, W> {
    /// Adds a level by looking up each move's target.
    fn discover(&mut self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        let Lattice { rule, context, first_step, levels, rows, first_rows } = &mut self.lattice;
        let (weights, level) = (&mut self.weights, levels.depth());
        let step = Step::new(&**rule, *first_step).later(level as u64);
        let nodes = levels.nodes(level);
        let first_row =
            first_rows.last().map_or(0, |&row| row as usize + levels.nodes(level - 1).len());
        first_rows.push(first_row as u32);
        levels.expand(
            step,
            |_| true,
            gauge,
            |source, hop, gauge| {
                rows.put(first_row + source, hop.choice, hop.to, gauge);
                let (known, coming) = weights.split_at_mut(nodes.end);
                let weight = extended(&known[nodes.start + source], hop.weight.as_ref(), context);
                if let Some(sum) = coming.get_mut(hop.to) {
                    gauge.plus(sum, &weight, context);
                } else {
                    let first = gauge.keep(weight.into_owned());
                    gauge.charge(0, listed_bytes::<W>());
                    weights.push(first);
                }
            },
        )?;
        let Some(places) = levels.match_coming(gauge) else {
            levels.close_level(gauge);
            return Ok(());
        };
        levels.repeat_level(gauge);
        rows.renumber(first_row, &places);
        let arrived = weights.split_off(nodes.end);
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
            let Lattice { levels, first_rows, .. } = &mut self.lattice;
            first_rows.push(first_rows[levels.depth() - 1]);
            levels.repeat_level(gauge);
            gauge.charge(0, levels.newest().len() * listed_bytes::<W>());
        }
        Ok(is_same)
    }

    /// `None` if plain floats cannot do it.
    #[inline]
    fn repeat_flat(&mut self, gauge: &mut Gauge<'_>) -> Result<Option<bool>, GaveUp> {
        let Self { lattice, weights, flat, sums, completeness } = self;
        let level = lattice.levels.depth();
        let nodes = lattice.levels.nodes(level);
        if !flat.load(&weights[nodes.clone()]) {
            return Ok(None);
        }
        sums.clear();
        sums.resize(nodes.len(), 0.0);
        let add = |so_far: f64| {
            move |weight, sum: &mut f64, _: &mut Gauge<'_>| *sum += so_far * Flat::factor(weight)
        };
        let (rule, states) = (lattice.rule_at(level), lattice.levels.newest());
        let mut is_same = false;
        if completeness.of(lattice, level - 1) {
            is_same = complete::forward(rule, states, &flat.floats, sums, gauge)?;
        }
        if !is_same {
            sums.fill(0.0);
            is_same = retrace(lattice, flat.floats.iter().copied().map(add), sums, gauge)?;
        }
        if !is_same {
            return Ok(Some(false));
        }
        weights.extend(sums.iter().map_while(|&sum| flat.weight(sum)));
        if weights.len() < nodes.end + nodes.len() {
            weights.truncate(nodes.end);
            return Ok(None);
        }
        Ok(Some(true))
    }

    fn repeat_in_full(&mut self, gauge: &mut Gauge<'_>) -> Result<bool, GaveUp> {
        let Self { lattice, weights, .. } = self;
        let (nodes, context) = (lattice.levels.nodes(lattice.levels.depth()), &lattice.context);
        weights.resize(nodes.end + nodes.len(), W::zero(context));
        let (known, coming) = weights.split_at_mut(nodes.end);
        let adders = known[nodes.start..].iter().map(|so_far| {
            move |weight: Option<W>, sum: &mut W, gauge: &mut Gauge<'_>| {
                if !gauge.is_over() {
                    gauge.plus(sum, &extended(so_far, weight.as_ref(), context), context);
                }
            }
        });
        let is_same = retrace(lattice, adders, coming, gauge)?;
        if !is_same {
            weights.drain(nodes.end..).for_each(|weight| gauge.release(0, weight.heap_bytes()));
        }
        Ok(is_same)
    }
}

/// Follows the moves out of the last level for as long as they lead where those into it did, and
/// tells whether they all do. Each node has one of the `adders`, which adds a move to its target's
/// sum.
#[inline(never)]
fn retrace<M: AnyRule<W>, W: Weight, V>(
    lattice: &Lattice<M, W>,
    adders: impl Iterator<Item = impl Fn(Option<W>, &mut V, &mut Gauge<'_>)>,
    sums: &mut [V],
    gauge: &mut Gauge<'_>,
) -> Result<bool, GaveUp> {
    let level = lattice.levels.depth();
    let (step, states) = (lattice.step(level), lattice.levels.newest());
    let (first_row, sums) = (lattice.first_rows[level - 1] as usize, &mut sums[..states.len()]);
    for ((state, add), row) in states.iter().zip(adders).zip(first_row..) {
        let row = lattice.rows.targets(row);
        let (mut is_same, mut choices) = (true, 0);
        let Ok(()) = step.expand(state, &mut Unwatched, |next, _| {
            choices = next.choice + 1;
            match row.get(next.choice).map(|&to| to as usize).filter(|&to| to < states.len()) {
                Some(to) if next.is_possible() && states[to] == next.to => {
                    add(next.weight, &mut sums[to], gauge);
                }
                Some(_) => is_same = false,
                None => is_same &= !next.is_possible(),
            }
        });
        gauge.tick()?;
        if !is_same || choices < row.len() {
            return Ok(false);
        }
    }
    Ok(true)
}
