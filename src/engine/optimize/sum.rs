//! A bare cost or gain, ordered so that the better is the less.

use crate::budget::GaveUp;
use crate::weight::rounding::{StoredSlack, lost_in_sum, slack_of};
use crate::weight::{Stored, Tropical, check_known};
use core::cmp::Ordering;

/// It is never "no path", an overflow or NaN. A float also has a bound on its rounding error, which
/// its order ignores.
#[derive(Clone, Copy)]
pub(super) struct Sum<W: Tropical>(W::Cost, <W::Cost as Stored>::Slack);

impl<W: Tropical> Sum<W> {
    pub(super) const ZERO: Self = Self::exact(W::Cost::ZERO);
    const BEST: Self = Self::exact(if W::MINIMIZES { W::Cost::LEAST } else { W::Cost::MOST });
    const WORST: Self = Self::exact(if W::MINIMIZES { W::Cost::MOST } else { W::Cost::LEAST });
    /// Whether a sum that has overflowed is sure to stay worse than any that has not.
    pub(super) const OVERFLOW_LOSES: bool = W::MINIMIZES && W::Cost::IS_UNSIGNED;

    const fn exact(sum: W::Cost) -> Self {
        Self(sum, StoredSlack::NONE)
    }

    /// `None` stands for no path.
    #[inline]
    pub(super) fn of(weight: W) -> Result<Option<Self>, GaveUp> {
        match weight.sum() {
            Some(sum) => Ok(Some(Self(sum, StoredSlack::new(slack_of(&weight))))),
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
        W::from_sum(self.0)
    }

    #[inline]
    pub(super) fn checked_add(self, other: Self) -> Option<Self> {
        let sum = self.0.checked_sum(other.0).filter(|&sum| !W::from_sum(sum).has_overflowed())?;
        let lost = lost_in_sum(&self.weight(), &other.weight(), &W::from_sum(sum));
        Some(Self(sum, StoredSlack::new(self.1.get() + other.1.get() + lost)))
    }

    /// Whether this is better than `other` by more than its own rounding error.
    #[inline]
    pub(super) fn beats(self, other: Self) -> bool {
        self < other && (W::EPSILON == 0.0 || self.0.distance(other.0).nearest_f64() > self.1.get())
    }

    /// How much of this estimate is a guess, if `cost` is known.
    #[inline]
    pub(super) fn guesswork(self, cost: Self) -> Guesswork<W> {
        Guesswork(self.0.distance(cost.0))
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
        let slack = W::EPSILON * magnitude * additions as f64;
        self > other && (slack == 0.0 || (self.to_f64() - other.to_f64()).abs() > slack)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Guesswork<W: Tropical>(W::Cost);

/// The better of two sums, where `None` is no way at all.
pub(super) fn better<W: Tropical>(a: Option<Sum<W>>, b: Option<Sum<W>>) -> Option<Sum<W>> {
    a.into_iter().chain(b).min()
}

/// An order for a wrapper of a cost, which is never NaN.
macro_rules! ordered {
    ($name:ident, $is_ascending:expr) => {
        impl<W: Tropical> Ord for $name<W> {
            #[inline]
            fn cmp(&self, other: &Self) -> Ordering {
                let order = self.0.partial_cmp(&other.0).unwrap_or(Ordering::Equal);
                if $is_ascending { order } else { order.reverse() }
            }
        }

        impl<W: Tropical> PartialOrd for $name<W> {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl<W: Tropical> PartialEq for $name<W> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl<W: Tropical> Eq for $name<W> {}
    };
}

ordered!(Sum, W::MINIMIZES);
ordered!(Guesswork, true);
