//! The cost of a piece as the solvers see it, with the limits on its length.

use super::cost::Sum;
use crate::budget::GaveUp;
use crate::engine::error::ModelError;
use core::cell::Cell;
use core::ops::Range;

pub(super) type Fault = ModelError<Range<usize>>;

/// The cuts of a segmentation in order, from 0 to the length.
pub(super) type Cuts = alloc::vec::Vec<usize>;

pub(super) struct Problem<F> {
    pub(super) len: usize,
    /// The least length of a piece, which is at least 1.
    pub(super) shortest: usize,
    /// The greatest length of a piece, which is at most `len`.
    pub(super) longest: usize,
    cost: F,
    /// The first piece whose cost cannot be used, and whether that is NaN. A hot loop only notes it.
    bad_piece: Cell<Option<(usize, usize, bool)>>,
}

impl<S: Sum, F: Fn(usize, usize) -> S> Problem<F> {
    pub(super) fn new(len: usize, shortest: usize, longest: usize, cost: F) -> Self {
        let (shortest, longest) = (shortest.max(1), longest.min(len));
        Self { len, shortest, longest, cost, bad_piece: Cell::new(None) }
    }

    /// The cost of a piece of an allowed length. It is in range, or else infinite.
    #[inline(always)]
    pub(super) fn cost(&self, start: usize, end: usize) -> S {
        self.try_cost(start, end).unwrap_or(if S::IS_EXACT { S::default() } else { S::INFINITY })
    }

    /// The same, or `None` if it cannot be used. A loop that then stops stores nothing as it goes.
    #[inline(always)]
    pub(super) fn try_cost(&self, start: usize, end: usize) -> Option<S> {
        let cost: S = (self.cost)(start, end);
        if cost.is_in_range() || (!S::IS_EXACT && cost == S::INFINITY) {
            return Some(cost);
        }
        self.bad_piece.set(self.bad_piece.get().or(Some((start, end, cost.to_f64().is_nan()))));
        None
    }

    /// Fails if any cost so far could not be used.
    pub(super) fn check(&self) -> Result<(), Fault> {
        let Some((start, end, is_nan)) = self.bad_piece.get() else { return Ok(()) };
        let cause: GaveUp = if is_nan { GaveUp::NotANumber } else { GaveUp::Overflow };
        let detail = alloc::format!("a piece costs {:e}", (self.cost)(start, end).to_f64());
        Err(ModelError::new(cause, core::iter::once(start..end)).with_detail(detail))
    }

    /// Whether pieces of the allowed lengths can number `count`.
    pub(super) fn allows(&self, count: usize) -> bool {
        (count.saturating_mul(self.shortest)..=count.saturating_mul(self.longest))
            .contains(&self.len)
            && count.checked_mul(self.shortest).is_some()
    }

    /// The sum of `each` over the costs of the pieces between cuts.
    pub(super) fn total(&self, cuts: &[usize], each: impl Fn(S) -> S) -> S {
        cuts.windows(2).fold(S::default(), |sum, piece| sum + each(self.cost(piece[0], piece[1])))
    }
}
