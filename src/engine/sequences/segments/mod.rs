//! The best way to cut a sequence into pieces.

mod cost;
mod lagrange;
mod pass;
mod problem;
mod promises;
mod tables;

pub use cost::PieceCost;

use crate::budget::{Budget, GaveUp};
use crate::engine::error::ModelError;
use alloc::vec::Vec;
use core::fmt;
use core::ops::{Bound, Range, RangeBounds};
use cost::Sum;
use pass::Promise;
use problem::{Cuts, Fault, Problem};
use promises::Checker;
use tables::{Tables, layered};

/// States the problem of cutting `0..len` into pieces, where `start..end` costs `cost(start, end)`.
///
/// The best pieces have the least total. None is empty, and there may be any number of them unless you
/// ask for [`exactly`](Segmenter::exactly) so many. A cost is any integer or float. To forbid a piece,
/// work in floats and give it the cost `INFINITY`.
///
/// ```
/// use stagewise::{Budget, segments};
///
/// // Share chapters between three volumes, as evenly as can be.
/// let pages = [30_u32, 10, 20, 50, 10, 25, 25, 10];
/// let squared = |start: usize, end: usize| pages[start..end].iter().sum::<u32>().pow(2);
/// let best = segments(pages.len(), squared).exactly(3).monge().best(&Budget::new())?;
/// assert_eq!(best, Some((vec![0..3, 3..5, 5..8], 3 * 60 * 60)));
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
///
/// | You promise | Calls of `cost` for any number of pieces | For exactly k |
/// |---|---|---|
/// | nothing | n² / 2, or n times the longest piece | k times that |
/// | [`pelt`](Segmenter::pelt) | about n times the length of a best piece | at most k n² / 2 |
/// | [`monge`](Segmenter::monge) | n log n | a few times n log n, and at worst k times |
///
/// So `cost` should take constant time, as it can from running sums. The
/// [manual](crate::guide::sequences) has recipes.
///
/// The search holds k × n cuts for exactly k pieces, unless the cost is Monge. It then falls back
/// on that only if its search for a penalty fails, as when forbidden pieces leave no answer. PELT
/// takes quadratic time on a signal with few changes.
pub fn segments<C, F>(len: usize, cost: F) -> Segmenter<C, F>
where
    C: PieceCost,
    F: Fn(usize, usize) -> C,
{
    let (penalty, promise) = (C::default(), Promise::Nothing);
    Segmenter { len, cost, count: None, penalty, shortest: 1, longest: len, promise }
}

/// A sequence that is yet to be cut. [`segments`] makes one, and has an example.
///
/// [`monge`](Self::monge) and [`pelt`](Self::pelt) are promises about the cost, which speed the search up.
/// A promise is checked on a few hundred pieces and around the answer, so a cost that seldom breaks it
/// can pass, and give pieces that are not the best. With floats, a breach is put down to rounding if it
/// is within the square root of the type's epsilon, as a share of the largest cost or of 1.
#[derive(Clone)]
#[must_use = "nothing is cut until you ask for `best`"]
pub struct Segmenter<C, F> {
    len: usize,
    cost: F,
    count: Option<usize>,
    penalty: C,
    shortest: usize,
    longest: usize,
    promise: Promise,
}

impl<C: PieceCost, F: Fn(usize, usize) -> C> Segmenter<C, F> {
    /// Asks for exactly this many pieces.
    pub fn exactly(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }

    /// Adds a penalty to the cost of each piece, so that fewer are better. It counts in the total.
    pub fn with_penalty(self, penalty: C) -> Self {
        Self { penalty, ..self }
    }

    /// Allows only pieces of these lengths, such as `2..` or `..=80`. No other is passed to `cost`.
    pub fn with_lengths(self, lengths: impl RangeBounds<usize>) -> Self {
        let shortest: usize = match lengths.start_bound() {
            Bound::Included(&least) => least,
            Bound::Excluded(&less) => less.saturating_add(1),
            Bound::Unbounded => 1,
        };
        let longest: usize = match lengths.end_bound() {
            Bound::Included(&most) => most,
            Bound::Excluded(&more) => more.saturating_sub(1),
            Bound::Unbounded => self.len,
        };
        Self { shortest, longest, ..self }
    }

    /// Promises the quadrangle inequality, which makes the work near linear. For `a < b < c < d`:
    ///
    /// `cost(a, c) + cost(b, d) <= cost(a, d) + cost(b, c)`
    ///
    /// It holds for the squared error of sorted numbers, and for any convex function of the sum of
    /// numbers that are not negative. A piece that holds a forbidden one must be forbidden too. This
    /// replaces any earlier promise.
    ///
    /// In problem Z of AtCoder's Educational DP Contest, a frog crosses 200,000 stones of rising
    /// heights. A jump costs a toll and the square of its rise. Each jump is a piece, and the
    /// square makes it Monge.
    ///
    /// ```
    /// use stagewise::{Budget, segments};
    ///
    /// let heights: Vec<u64> = (1..=200_000).collect();
    /// let jump = |from: usize, to: usize| (heights[to] - heights[from]).pow(2);
    /// let frog = segments(heights.len() - 1, jump).with_penalty(10_000).monge();
    /// let (jumps, cost) = frog.best(&Budget::new())?.unwrap();
    /// // Every jump rises by 100, but for one of 99.
    /// assert_eq!((jumps.len(), cost), (2_000, 2_000 * 10_000 + 1_999 * 100 * 100 + 99 * 99));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    pub fn monge(self) -> Self {
        Self { promise: Promise::Monge, ..self }
    }

    /// Promises that a cut never raises the cost, before the penalty. For `a < b < c`:
    ///
    /// `cost(a, b) + cost(b, c) <= cost(a, c)`
    ///
    /// It holds for the least error, or the least negative log-likelihood, of a model that is fitted to
    /// each piece. Starts that can never win are then pruned, as in the PELT of Killick, Fearnhead and
    /// Eckley, and the answer is still exact. This replaces any earlier promise.
    pub fn pelt(self) -> Self {
        Self { promise: Promise::Pelt, ..self }
    }

    /// Returns the best pieces in order and their total, or `None` if no pieces fit the limits.
    ///
    /// A step of the budget is about one piece that is tried, or with [`monge`](Self::monge) one position
    /// of a pass. Of several best answers, the same one is found on every machine.
    ///
    /// # Errors
    ///
    /// The budget runs out, the total does not fit in `C`, a cost is NaN or too large to add up, or a
    /// promise is broken. The error shows the pieces at fault.
    #[expect(clippy::type_complexity, reason = "a pair is the easiest answer to take apart")]
    pub fn best(
        &self,
        budget: &Budget,
    ) -> Result<Option<(Vec<Range<usize>>, C)>, ModelError<Range<usize>>> {
        let penalty: C::Sum = self.penalty.widen();
        if !penalty.is_in_range() {
            let cause =
                if penalty.to_f64().is_nan() { GaveUp::NotANumber } else { GaveUp::Overflow };
            let detail = alloc::format!("the penalty is {:e}", penalty.to_f64());
            return Err(ModelError::from(cause).with_detail(detail));
        }
        budget.hold(self.len, 1)?;
        let narrow_cost: &F = &self.cost;
        let cost = move |start: usize, end: usize| narrow_cost(start, end).widen();
        let problem = Problem::new(self.len, self.shortest, self.longest, cost);
        if !problem.allows(self.count.unwrap_or(problem.len / problem.shortest)) {
            return Ok(None);
        }

        let any_cost: &dyn Fn(usize, usize) -> C::Sum = &cost;
        let checked = &Problem::new(self.len, self.shortest, self.longest, any_cost);
        let checker =
            Checker { problem: checked, promise: self.promise, epsilon: C::EPSILON, penalty };
        checker.check_sample()?;
        let Some(cuts) = self.cuts(&problem, penalty, budget)? else { return Ok(None) };
        checker.check_answer(&cuts)?;

        let total: C::Sum = problem.total(&cuts, |cost| cost + penalty);
        problem.check()?;
        let too_large = || {
            let detail = alloc::format!("the best total is {total}");
            ModelError::from(GaveUp::Overflow).with_detail(detail)
        };
        let total: C = C::narrow(total).ok_or_else(too_large)?;
        let mut pieces: Vec<Range<usize>> = budget.reserved(cuts.len() - 1)?;
        pieces.extend(cuts.windows(2).map(|piece| piece[0]..piece[1]));
        Ok(Some((pieces, total)))
    }

    fn cuts(
        &self,
        problem: &Problem<impl Fn(usize, usize) -> C::Sum>,
        penalty: C::Sum,
        budget: &Budget,
    ) -> Result<Option<Cuts>, Fault> {
        let Some(count) = self.count else {
            return Tables::new(self.len, 1, budget)?.penalised(
                problem,
                self.promise,
                penalty,
                budget,
            );
        };
        // With few pieces, a pass for each is the quicker.
        if self.promise == Promise::Monge
            && count > 2
            && let Some(cuts) = lagrange::search(problem, count, budget)?
        {
            return Ok(Some(cuts));
        }
        layered(problem, self.promise, count, budget)
    }
}

impl<C: fmt::Debug, F> fmt::Debug for Segmenter<C, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Segmenter")
            .field("len", &self.len)
            .field("count", &self.count)
            .field("penalty", &self.penalty)
            .field("lengths", &(self.shortest..=self.longest))
            .field("promise", &self.promise)
            .finish_non_exhaustive()
    }
}
