//! A bare cost or gain, ordered so that the better is the less.

use crate::budget::GaveUp;
use crate::engine::trellis::check_known;
use crate::weight::{Arithmetic, Private, Tropical};
use core::cmp::Ordering;

/// It is half the size of a weight, since it is never "no way", an overflow or NaN.
#[derive(Clone, Copy)]
pub(super) struct Sum<W: Tropical>(W::Cost);

impl<W: Tropical> Sum<W> {
    pub(super) const ZERO: Self = Self(W::Cost::ZERO);
    const BEST: Self = Self(if W::MINIMIZES { W::Cost::LEAST } else { W::Cost::MOST });
    const WORST: Self = Self(if W::MINIMIZES { W::Cost::MOST } else { W::Cost::LEAST });
    /// Whether a sum that has overflowed is sure to stay worse than any that has not.
    pub(super) const OVERFLOW_LOSES: bool = W::MINIMIZES && W::Cost::IS_UNSIGNED;

    /// `None` stands for no way.
    #[inline]
    pub(super) fn of(weight: W) -> Result<Option<Self>, GaveUp> {
        match weight.sum(Private) {
            Some(sum) => Ok(Some(Self(sum))),
            None => check_known(&weight).map(|()| None),
        }
    }

    /// Like [`Self::of`], but an infinitely good bound is only one that says nothing.
    #[inline]
    pub(super) fn of_bound(bound: W) -> Result<Option<Self>, GaveUp> {
        match Self::of(bound) {
            Err(GaveUp::Overflow) => Ok(Some(Self::BEST)),
            other => other,
        }
    }

    pub(super) fn weight(self) -> W {
        W::from_sum(self.0, Private)
    }

    #[inline]
    pub(super) fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_sum(other.0).map(Self)
    }

    /// The best that a way can end with, if `self` is its cost and `rest` bounds what is to come.
    #[inline]
    pub(super) fn estimate(self, rest: Self) -> Self {
        if rest == Self::BEST && rest != Self::ZERO {
            return rest;
        }
        self.checked_add(rest).unwrap_or(if rest < Self::ZERO { Self::BEST } else { Self::WORST })
    }

    pub(super) fn to_f64(self) -> f64 {
        self.0.nearest_f64()
    }

    /// Whether this is worse than `other` by more than `additions` can have rounded sums of up to
    /// `magnitude`.
    pub(super) fn is_clearly_worse(self, other: Self, magnitude: f64, additions: usize) -> bool {
        let slack = W::Cost::ROUNDING * magnitude * additions as f64;
        self > other && (slack == 0.0 || (self.to_f64() - other.to_f64()).abs() > slack)
    }
}

/// The better of two sums, where `None` is no way at all.
pub(super) fn better<W: Tropical>(a: Option<Sum<W>>, b: Option<Sum<W>>) -> Option<Sum<W>> {
    a.into_iter().chain(b).min()
}

impl<W: Tropical> Ord for Sum<W> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let order = self.0.partial_cmp(&other.0).unwrap_or(Ordering::Equal);
        if W::MINIMIZES { order } else { order.reverse() }
    }
}

impl<W: Tropical> PartialOrd for Sum<W> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<W: Tropical> PartialEq for Sum<W> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<W: Tropical> Eq for Sum<W> {}
