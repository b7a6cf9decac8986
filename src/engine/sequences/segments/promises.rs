//! Checks a promise about the cost: on a fixed sample of pieces, and on those around an answer.

use super::cost::Sum;
use super::pass::Promise;
use super::problem::{Fault, Problem};
use crate::budget::GaveUp;
use crate::engine::error::ModelError;
use alloc::format;
use core::ops::Range;

/// The most cases in the sample, and the most pieces of an answer that are looked at.
const CASES: usize = 256;

/// Four places `a < b < c < d`. A Monge cost compares `a..c` and `b..d` with `a..d` and `b..c`. PELT
/// compares `a..b` and `b..d` with `a..d`, and likewise for a cut at `c`.
type Case = [usize; 4];

pub(super) struct Checker<'a, S> {
    pub(super) problem: &'a Problem<&'a dyn Fn(usize, usize) -> S>,
    pub(super) promise: Promise,
    /// The relative error of one operation on costs.
    pub(super) epsilon: f64,
    pub(super) penalty: S,
}

impl<S: Sum> Checker<'_, S> {
    /// Tries pieces of every order of length, in places that are spread evenly and never change.
    pub(super) fn check_sample(&self) -> Result<(), Fault> {
        let Problem { len, shortest, longest, .. } = *self.problem;
        let Some(spare) = longest.checked_sub(shortest.saturating_add(1)) else { return Ok(()) };
        let case = |index: usize| {
            // Multiples of an irrational number fill a range evenly. These are roots of primes.
            let share = |root: u32, of: usize| {
                ((u64::from(root.wrapping_mul(index as u32)) * (of as u64 + 1)) >> 32) as usize
            };
            let extra: usize =
                share(0x6a09_e667, spare >> (index as u32 % (spare.max(1).ilog2() + 1)));
            let span: usize =
                longest.min((shortest + 2 + extra).saturating_add(index % 2 * shortest));
            let a: usize = share(0xbb67_ae85, len - span);
            let b: usize = a + 1 + share(0x3c6e_f373, (span - shortest).saturating_sub(2));
            let c: usize =
                b + shortest + share(0xa54f_f53b, (a + span - b).saturating_sub(shortest + 1));
            [a, b, c, a + span]
        };
        self.check((0..CASES.min(len.saturating_mul(8))).map(case))
    }

    /// Tries the pieces of an answer against those that moving or dropping a cut would make.
    pub(super) fn check_answer(&self, cuts: &[usize]) -> Result<(), Fault> {
        let around = |piece: usize| {
            let (start, end) = (cuts[piece], cuts[piece + 1]);
            let (earlier, later) =
                (cuts[piece.saturating_sub(1)], *cuts.get(piece + 2).unwrap_or(&end));
            let middle: usize = start.midpoint(end);
            [
                [earlier, start, end, later],
                [start.saturating_sub(1), start, end, end + 1],
                [start, start + 1, end - 1, end],
                [start, middle, end, later],
                [earlier, start, middle, end],
            ]
        };
        self.check((0..cuts.len() - 1).step_by(cuts.len().div_ceil(CASES)).flat_map(around))
    }

    fn check(&self, cases: impl Iterator<Item = Case> + Clone) -> Result<(), Fault> {
        if self.promise == Promise::Nothing {
            return Ok(());
        }
        let Problem { len, longest, .. } = *self.problem;
        let mut cases =
            cases.filter(|&[a, b, c, d]| a < b && b <= c && c <= d && d <= len && d - a <= longest);
        let slack: S = self.slack(cases.clone());
        let outcome = cases.try_for_each(|[a, b, c, d]| match self.promise {
            Promise::Monge => self.compare(GaveUp::NotMonge, &[a..c, b..d, a..d, b..c], slack),
            _ => [b, c].into_iter().try_for_each(|cut| {
                self.compare(GaveUp::CostlyCut, &[a..cut, cut..d, a..d], slack)
            }),
        });
        self.problem.check().and(outcome)
    }

    /// What is put down to rounding. A cost that is a difference of running sums errs in proportion to
    /// those sums, which cannot be seen, so half the digits of the largest cost are allowed for. The
    /// floor of 1 is for flat data, whose costs are nothing but rounding.
    fn slack(&self, cases: impl Iterator<Item = Case>) -> S {
        let Problem { shortest, longest, .. } = *self.problem;
        let spans = cases.map(|[a, .., d]| (a, d)).chain([(0, longest)]);
        let costs = spans.filter(|(a, d)| d - a >= shortest).map(|(a, d)| self.problem.cost(a, d));
        let sizes = costs.chain([self.penalty]).map(|cost| cost.to_f64().abs());
        let scale: f64 = sizes.filter(|size| size.is_finite()).fold(1.0, f64::max);
        S::from_f64(scale * libm::sqrt(self.epsilon))
    }

    /// Fails if the first two pieces cost more than the rest.
    fn compare(&self, cause: GaveUp, pieces: &[Range<usize>], slack: S) -> Result<(), Fault> {
        if pieces.iter().any(|piece| piece.len() < self.problem.shortest) {
            return Ok(());
        }
        let cost = |piece: &Range<usize>| self.problem.cost(piece.start, piece.end);
        let total = |pieces: &[Range<usize>]| pieces.iter().map(cost).fold(S::default(), S::add);
        let (first, rest): (S, S) = (total(&pieces[..2]), total(&pieces[2..]));
        let is_inner_forbidden: bool =
            pieces.get(3).is_some_and(|inner| cost(inner) == S::INFINITY);
        let detail = if is_inner_forbidden && cost(&pieces[2]) < S::INFINITY {
            "the last piece is forbidden, and the third, which holds it, is not".into()
        } else if first > rest + slack {
            let others: &str = if pieces.len() == 3 { "the whole" } else { "the other two" };
            format!("the first two pieces cost {first} together, and {others} only {rest}")
        } else {
            return Ok(());
        };
        Err(ModelError::new(cause, pieces.iter().cloned()).with_detail(detail))
    }
}
