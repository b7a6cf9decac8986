//! The order of selective weights, and the checks that every search by cost makes on a move.

use crate::budget::GaveUp;
use crate::engine::moves::{Found, extended};
use crate::engine::table::Path;
use crate::weight::rounding::{slack_of, ties};
use crate::weight::{Ranked, Selective, check_known};
use core::cmp::Ordering;

/// The cost of a path that goes on by one possible move.
///
/// No move may improve a way, so a sum that has overflowed is worse than any that has not.
#[inline]
pub(super) fn after_move<W: Selective>(
    so_far: &W,
    weight: Option<&W>,
    context: &W::Context,
) -> Result<W, GaveUp> {
    if let Some(weight) = weight {
        check_known(weight)?;
        if weight.is_better(&W::one(context), context) {
            return Err(GaveUp::NegativeMove);
        }
    }
    Ok(extended(so_far, weight, context).into_owned())
}

/// The best that a path can end with, if the rest of it is no better than `rest`.
#[inline]
pub(super) fn estimate<W: Selective>(
    so_far: &W,
    rest: Option<W>,
    context: &W::Context,
) -> Result<W, GaveUp> {
    let Some(rest) = rest else { return Ok(so_far.clone()) };
    check_known(&rest)?;
    // A negative estimate is true but of no use, and at a goal it would end the search too soon.
    let is_negative = !rest.is_zero() && rest.is_better(&W::one(context), context);
    Ok(if is_negative { so_far.clone() } else { so_far.times(&rest, context) })
}

/// The estimate of a state, which must not call a goal a dead end.
#[inline]
pub(super) fn guess<S, W: Selective>(
    state: &S,
    rest: W,
    accept: impl FnOnce(&S) -> bool,
) -> Result<Option<W>, GaveUp> {
    if rest.is_zero() && accept(state) { Err(GaveUp::WrongBound) } else { Ok(Some(rest)) }
}

/// Fails if some estimate along a path, from its end backwards, is worse than that of the end.
pub(super) fn check_estimates<W: Selective>(
    mut estimates: impl Iterator<Item = Result<W, GaveUp>>,
    context: &W::Context,
) -> Result<(), GaveUp> {
    let Some(whole) = estimates.next().transpose()? else { return Ok(()) };
    // Each move may have rounded the sum, and the heuristic has rounded its own.
    let mut slack = 64.0 * slack_of(&whole);
    estimates.try_for_each(|estimate| {
        let estimate = estimate?;
        slack += 2.0 * slack_of(&whole);
        let is_wrong = whole.is_better(&estimate, context) && !ties(&whole, &estimate, slack);
        if is_wrong { Err(GaveUp::WrongBound) } else { Ok(()) }
    })
}

/// The first of the best nodes at which a path may end.
pub(crate) struct BestEnd<W> {
    weight: W,
    node: Option<usize>,
}

impl<W: Selective> BestEnd<W> {
    pub(crate) fn new(context: &W::Context) -> Self {
        Self { weight: W::zero(context), node: None }
    }

    #[inline]
    pub(crate) fn offer(&mut self, node: usize, weight: &W, context: &W::Context) {
        if weight.is_better(&self.weight, context) {
            (self.weight, self.node) = (weight.clone(), Some(node));
        }
    }

    pub(crate) fn checked(self) -> Result<Option<(usize, W)>, GaveUp> {
        check_known(&self.weight)?;
        Ok(self.node.map(|node| (node, self.weight)))
    }
}

/// Turns the score of a best path back into its weight.
pub(crate) fn unscored<S, W: Ranked>(found: Option<(Path<S>, W::Score)>) -> Found<S, W> {
    let Some((path, score)) = found else { return Ok(None) };
    let weight = W::from_score(score);
    weight.check()?;
    if weight.is_zero() { Err(GaveUp::Underflow) } else { Ok(Some((path, weight))) }
}

/// A weight as the key of a sorted collection: the best first, and equals by their `turn`.
pub(super) struct Priority<'c, W: Selective> {
    pub(super) weight: W,
    pub(super) turn: u64,
    pub(super) context: &'c W::Context,
}

impl<W: Selective> Ord for Priority<'_, W> {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.weight == other.weight {
            self.turn.cmp(&other.turn)
        } else if self.weight.is_better(&other.weight, self.context) {
            Ordering::Less
        } else {
            Ordering::Greater
        }
    }
}

impl<W: Selective> PartialOrd for Priority<'_, W> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<W: Selective> PartialEq for Priority<'_, W> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<W: Selective> Eq for Priority<'_, W> {}
