//! Whole segmentations from passes: one pass for any number of pieces, or one for each piece.

use super::cost::Sum;
use super::pass::{Candidate, Pass, Promise};
use super::problem::{Cuts, Fault, Problem};
use crate::budget::{Budget, GaveUp};
use alloc::vec::Vec;
use core::cell::Cell;
use core::iter::successors;

/// The lists that passes work in.
pub(super) struct Tables<S> {
    /// The least cost of each prefix: one layer, or two that take turns.
    least: Vec<S>,
    /// The start of the last piece of each prefix, for each layer.
    starts: Vec<u32>,
    candidates: Vec<Candidate<S>>,
}

impl<S: Sum> Tables<S> {
    pub(super) fn new(len: usize, layers: usize, budget: &Budget) -> Result<Self, GaveUp> {
        let ends: usize = len.saturating_add(1);
        // The lists of cuts are counted here too: a search holds three, and then come the ranges.
        let each: usize = 2 * size_of::<S>() + size_of::<Candidate<S>>() + 3 * size_of::<usize>();
        budget.hold(ends, layers.saturating_mul(size_of::<u32>()).saturating_add(each))?;
        Ok(Self {
            least: budget.filled(S::INFINITY, ends.saturating_mul(layers.min(2)))?,
            starts: budget.filled(0, ends.saturating_mul(layers))?,
            candidates: budget.reserved(ends)?,
        })
    }

    /// The best cuts into any number of pieces, with a penalty for each.
    pub(super) fn penalised<F: Fn(usize, usize) -> S>(
        &mut self,
        problem: &Problem<F>,
        promise: Promise,
        penalty: S,
        budget: &Budget,
    ) -> Result<Option<Cuts>, Fault> {
        let len: usize = problem.len;
        self.least[0] = S::default();
        self.least[1..=len].fill(S::INFINITY);
        let least: &[Cell<S>] = Cell::from_mut(&mut self.least[..]).as_slice_of_cells();
        let (starts, ends) = (&mut self.starts[..], 1..len + 1);
        let pass = Pass { problem, before: least, after: least, starts, penalty, ends };
        pass.run(promise, &mut self.candidates, budget)?;
        if self.least[len] == S::INFINITY {
            return Ok(None);
        }
        let back = || successors(Some(len), |&end| (end > 0).then(|| self.starts[end] as usize));
        let mut cuts: Cuts = budget.reserved(back().count())?;
        cuts.extend(back());
        cuts.reverse();
        Ok(Some(cuts))
    }
}

/// The best cuts into a number of pieces that the lengths allow, by one pass for each.
pub(super) fn layered<S: Sum, F: Fn(usize, usize) -> S>(
    problem: &Problem<F>,
    promise: Promise,
    count: usize,
    budget: &Budget,
) -> Result<Option<Cuts>, Fault> {
    let Problem { len, shortest, longest, .. } = *problem;
    let Tables { mut least, mut starts, mut candidates } = Tables::new(len, count.max(2), budget)?;
    least[0] = S::default();
    let (mut before, mut after) =
        Cell::from_mut(&mut least[..]).as_slice_of_cells().split_at(len + 1);
    for (done, starts) in (1..=count).zip(starts.chunks_mut(len + 1)) {
        // An end must leave room for the pieces on each side of it.
        let first: usize =
            (done * shortest).max(len.saturating_sub((count - done).saturating_mul(longest)));
        let last: usize = done.saturating_mul(longest).min(len - (count - done) * shortest);
        after.iter().for_each(|least| least.set(S::INFINITY));
        let pass =
            Pass { problem, before, after, starts, penalty: S::default(), ends: first..last + 1 };
        pass.run(promise, &mut candidates, budget)?;
        (before, after) = (after, before);
        budget.report(done as u64, count as u64);
    }
    if before[len].get() == S::INFINITY {
        return Ok(None);
    }
    let mut cuts: Cuts = budget.filled(len, count + 1)?;
    for layer in (0..count).rev() {
        cuts[layer] = starts[layer * (len + 1) + cuts[layer + 1]] as usize;
    }
    Ok(Some(cuts))
}
