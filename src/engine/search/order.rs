//! The order of selective weights, and the checks that every search by cost makes on a move.

use crate::budget::GaveUp;
use crate::engine::step::extended;
use crate::engine::trellis::check_known;
use crate::weight::{Private, Selective};
use core::cmp::Ordering;

/// Whether `a` is strictly better than `b`. Neither may have overflowed.
#[inline]
pub(super) fn is_better<W: Selective>(a: &W, b: &W, context: &W::Context) -> bool {
    if let (Some(a), Some(b)) = (a.sort_key(Private), b.sort_key(Private)) {
        return a < b;
    }
    let mut best = b.clone();
    best.plus(a, context);
    best != *b
}

/// The cost of a way that goes on by one possible move.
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
        if is_better(weight, &W::one(context), context) {
            return Err(GaveUp::NegativeMove);
        }
    }
    Ok(extended(so_far, weight, context).into_owned())
}

/// The best that a way can end with, if the rest of it is no better than `rest`.
#[inline]
pub(super) fn estimate<W: Selective>(
    so_far: &W,
    rest: Option<W>,
    context: &W::Context,
) -> Result<W, GaveUp> {
    let Some(rest) = rest else { return Ok(so_far.clone()) };
    check_known(&rest)?;
    // A negative estimate is true but of no use, and at a goal it would end the search too soon.
    let is_negative = !rest.is_zero() && is_better(&rest, &W::one(context), context);
    Ok(if is_negative { so_far.clone() } else { so_far.times(&rest, context) })
}

/// A weight as the key of a sorted collection: the best first, and equals by their `turn`.
pub(super) struct Ranked<'c, W: Selective> {
    pub(super) weight: W,
    pub(super) turn: u64,
    pub(super) context: &'c W::Context,
}

impl<W: Selective> Ord for Ranked<'_, W> {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.weight == other.weight {
            self.turn.cmp(&other.turn)
        } else if is_better(&self.weight, &other.weight, self.context) {
            Ordering::Less
        } else {
            Ordering::Greater
        }
    }
}

impl<W: Selective> PartialOrd for Ranked<'_, W> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<W: Selective> PartialEq for Ranked<'_, W> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<W: Selective> Eq for Ranked<'_, W> {}
