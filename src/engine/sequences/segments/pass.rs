//! One pass along the sequence, which finds the best last piece for each end.

use super::cost::Sum;
use super::problem::{Fault, Problem};
use crate::budget::{Budget, GaveUp, Meter};
use alloc::vec::Vec;
use core::cell::Cell;
use core::ops::Range;

/// What the user has promised about the cost, which decides how a pass skips pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Promise {
    Nothing,
    Monge,
    Pelt,
}

/// For each end, `after[end]` is to be the least `before[start] + cost(start, end) + penalty`.
///
/// For any number of pieces `before` and `after` are one list. For a fixed number they are two layers.
pub(super) struct Pass<'a, S, F> {
    pub(super) problem: &'a Problem<F>,
    pub(super) before: &'a [Cell<S>],
    pub(super) after: &'a [Cell<S>],
    /// Takes the best start of each end. Of equal starts, [`Promise::Monge`] takes the last.
    pub(super) starts: &'a mut [u32],
    pub(super) penalty: S,
    /// The ends that are wanted.
    pub(super) ends: Range<usize>,
}

/// A start that may yet be the best, with the cost of reaching it.
#[derive(Clone, Copy)]
pub(super) struct Candidate<S> {
    before: S,
    start: u32,
    /// With a Monge cost, the first end for which it is the best. With PELT, the last that can want it.
    end: u32,
}

impl<S: Sum, F: Fn(usize, usize) -> S> Pass<'_, S, F> {
    /// `candidates` is room for one at each start.
    pub(super) fn run(
        mut self,
        promise: Promise,
        candidates: &mut Vec<Candidate<S>>,
        budget: &Budget,
    ) -> Result<(), Fault> {
        candidates.clear();
        let outcome: Result<(), GaveUp> = match promise {
            Promise::Monge => self.by_queue(candidates, &mut budget.meter()),
            _ => self.by_scanning(promise == Promise::Pelt, candidates, budget),
        };
        self.problem.check()?;
        Ok(outcome?)
    }

    #[inline(always)]
    fn candidate(&self, start: usize, end: usize) -> Option<Candidate<S>> {
        let before: S = self.before[start].get();
        (before < S::INFINITY).then_some(Candidate { before, start: start as u32, end: end as u32 })
    }

    #[inline(always)]
    fn value(&self, candidate: &Candidate<S>, end: usize) -> S {
        candidate.before + self.problem.cost(candidate.start as usize, end)
    }

    #[inline(always)]
    fn settle(&mut self, end: usize, start: u32, value: S) {
        self.after[end].set(if value < S::INFINITY { value + self.penalty } else { S::INFINITY });
        self.starts[end] = start;
    }

    /// Tries every candidate for every end. Pruning drops those that a later start has caught up with,
    /// as in the PELT of Killick, Fearnhead and Eckley.
    fn by_scanning(
        &mut self,
        prunes: bool,
        candidates: &mut Vec<Candidate<S>>,
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        /// The budget hears of this many pieces at a time.
        const BATCH: usize = 1 << 12;
        let Problem { len, shortest, longest, .. } = *self.problem;
        let (mut oldest, mut unpaid, mut next_pruning): (usize, usize, usize) = (0, 0, 0);
        for end in shortest..self.ends.end {
            let start: usize = end - shortest;
            candidates.extend(self.candidate(start, len.min(start + longest)));
            if end < self.ends.start {
                continue;
            }
            let is_too_far = |candidate: &Candidate<S>| end - candidate.start as usize > longest;
            oldest += candidates[oldest..].iter().take_while(|&old| is_too_far(old)).count();
            unpaid += candidates.len() - oldest + 1;
            if unpaid >= BATCH {
                budget.spend(core::mem::take(&mut unpaid) as u64)?;
            }
            let (start, value) = self.best_of(&candidates[oldest..], end);
            self.settle(end, start, value);
            if prunes && end >= next_pruning {
                self.prune(candidates, core::mem::take(&mut oldest), end);
                // This balances a second look at every candidate against keeping some too long.
                next_pruning = end + (2 * candidates.len()).isqrt() + 1;
            }
        }
        budget.spend(unpaid as u64)
    }

    #[inline(never)]
    fn best_of(&self, candidates: &[Candidate<S>], end: usize) -> (u32, S) {
        let (mut start, mut least): (u32, S) = (0, S::INFINITY);
        for candidate in candidates {
            let Some(cost) = self.problem.try_cost(candidate.start as usize, end) else { break };
            let value: S = candidate.before + cost;
            start = if value < least { candidate.start } else { start };
            least = if value < least { value } else { least };
        }
        (start, least)
    }

    /// A start that is no better than a fresh start at `end` never will be. It is still needed until a
    /// piece from `end` is long enough.
    fn prune(&self, candidates: &mut Vec<Candidate<S>>, oldest: usize, end: usize) {
        let (fresh, last_use) = (self.before[end].get(), (end + self.problem.shortest - 1) as u32);
        candidates.drain(..oldest);
        candidates.retain_mut(|candidate| {
            if fresh < S::INFINITY && self.value(candidate, end) >= fresh {
                candidate.end = candidate.end.min(last_use);
            }
            candidate.end as usize > end
        });
    }

    /// With a Monge cost, a start that has caught up with an earlier one stays ahead. So each
    /// candidate is the best for one run of ends, and a queue holds those runs in order, as in the
    /// method of Hirschberg and Larmore.
    fn by_queue(
        &mut self,
        queue: &mut Vec<Candidate<S>>,
        meter: &mut Meter<'_>,
    ) -> Result<(), GaveUp> {
        let Problem { shortest, longest, .. } = *self.problem;
        let mut front: usize = 0;
        for end in shortest..self.ends.end {
            meter.step()?;
            if let Some(mut new) = self.candidate(end - shortest, end) {
                while let Some(old) = queue[front..].last() {
                    let from: usize = end.max(old.end as usize);
                    if !self.catches_up(&new, old, from) {
                        new.end = self.first_end_won(&new, old, from) as u32;
                        break;
                    }
                    new.end = from as u32;
                    queue.pop();
                }
                if (new.end as usize) < self.ends.end {
                    queue.push(new);
                }
            }
            while queue.get(front + 1).is_some_and(|next| next.end as usize <= end) {
                front += 1;
            }
            match queue.get(front) {
                Some(best) if end - best.start as usize <= longest => {
                    self.settle(end, best.start, self.value(best, end));
                }
                _ => self.settle(end, 0, S::INFINITY),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn catches_up(&self, new: &Candidate<S>, old: &Candidate<S>, end: usize) -> bool {
        end - old.start as usize > self.problem.longest
            || self.value(new, end) <= self.value(old, end)
    }

    /// The first end after `lost` at which `new` catches up, or the end of the pass. It is usually
    /// near, so the search gallops.
    #[inline(always)]
    fn first_end_won(&self, new: &Candidate<S>, old: &Candidate<S>, mut lost: usize) -> usize {
        let (mut won, mut stride): (usize, usize) = (self.ends.end, 1);
        while stride < won - lost {
            if self.catches_up(new, old, lost + stride) {
                won = lost + stride;
            } else {
                (lost, stride) = (lost + stride, stride.saturating_mul(4));
            }
        }
        while won - lost > 1 {
            let middle: usize = lost.midpoint(won);
            if self.catches_up(new, old, middle) { won = middle } else { lost = middle }
        }
        won
    }
}
