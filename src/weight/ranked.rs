//! Weights by which paths can be put in order.

use super::arithmetic::{WideFloat, scaled_of};
use super::checked::{Checked, Unsigned};
use super::fraction::Fraction;
use super::prob::Prob;
use super::scaled::{Scaled, flushed};
use super::wide::is_float;
use super::{Arithmetic, Selective, Weight, Wide};
use crate::budget::GaveUp;
use num_bigint::BigUint;

/// A weight by which paths can be sorted from the best to the worst, as
/// [`Tally::best_path`](crate::Tally::best_path) needs.
///
/// Among probabilities and counts, the larger is the better. Every [`Selective`] weight, such as a
/// cost, is ranked too: the better of two is the one that `plus` keeps.
#[diagnostic::on_unimplemented(
    note = "paths are ranked by a chance, a count or a `Selective` weight such as `MinPlus`"
)]
pub trait Ranked: Weight {
    /// A weight that multiplies as this one does, but whose sum is the better of two.
    type Score: Selective<Context = Self::Context>;

    /// Whether a weight is its own score, so that a sum of weights is already the best of them.
    const IS_SELECTIVE: bool = false;

    /// Returns the score of a move.
    fn into_score(self) -> Self::Score;

    /// Returns the weight of a path that has this score.
    fn from_score(score: Self::Score) -> Self;
}

impl<W: Selective> Ranked for W {
    type Score = Self;
    const IS_SELECTIVE: bool = true;

    #[inline]
    fn into_score(self) -> Self {
        self
    }

    #[inline]
    fn from_score(score: Self) -> Self {
        score
    }
}

macro_rules! ranked_by_size {
    ([$($generics:tt)*] $weight:ty as $size:ty, $to_size:expr, $from_size:expr) => {
        impl<$($generics)*> Ranked for $weight {
            type Score = Largest<$size>;

            #[inline]
            fn into_score(self) -> Largest<$size> {
                Largest($to_size(self))
            }

            fn from_score(score: Largest<$size>) -> Self {
                $from_size(score.0)
            }
        }
    };
    ([$($generics:tt)*] $weight:ty) => {
        ranked_by_size!([$($generics)*] $weight as $weight, Self::from, Self::from);
    };
}

ranked_by_size!([] Prob);
ranked_by_size!([] BigUint);
ranked_by_size!([T: Unsigned + Ord] Checked<T>);
ranked_by_size!([] Fraction as Fraction, |chance: Self| chance.max(Self::ZERO), Self::from);
// The chance of one path can underflow although that of all the paths does not.
ranked_by_size!(
    [] f64 as Prob,
    |chance: f64| Prob::new(if chance < 0.0 { 0.0 } else { chance }),
    |chance: Prob| chance.get().map_or(f64::INFINITY, flushed)
);

impl<W: Ranked> Wide<W> {
    /// The score of the true weight, which may be too small for a plain float.
    #[inline]
    pub(crate) fn score(&self) -> W::Score {
        match W::Score::ARITHMETIC.wide_float {
            Some(wide) if is_float::<W>() && self.to_scaled().is_positive() => {
                (wide.from_scaled)(self.to_scaled())
            }
            _ => self.narrow().into_score(),
        }
    }
}

/// The largest product, of weights that are not negative.
#[derive(Clone, Debug, PartialEq)]
pub struct Largest<W>(W);

impl<W: Weight> Largest<W> {
    #[inline]
    fn inner() -> WideFloat<W> {
        W::ARITHMETIC.wide_float.expect("only a wide float is converted")
    }

    #[inline(always)]
    fn to_scaled(&self) -> Scaled {
        scaled_of(&self.0)
    }

    #[inline]
    fn from_scaled(size: Scaled) -> Self {
        Self((Self::inner().from_scaled)(size))
    }
}

impl<W: Weight + Ord> Selective for Largest<W> {
    #[inline]
    fn is_better(&self, other: &Self, _: &W::Context) -> bool {
        self.0 > other.0
    }
}

impl<W: Weight + Ord> Weight for Largest<W> {
    type Context = W::Context;
    const ARITHMETIC: Arithmetic<Self> = match W::ARITHMETIC.wide_float {
        Some(_) => Arithmetic::wide_float(WideFloat {
            to_scaled: Self::to_scaled,
            from_scaled: Self::from_scaled,
            plus: larger,
        }),
        None => Arithmetic::OTHER,
    };

    #[inline]
    fn zero(context: &W::Context) -> Self {
        Self(W::zero(context))
    }

    #[inline]
    fn one(context: &W::Context) -> Self {
        Self(W::one(context))
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    #[inline]
    fn plus(&mut self, other: &Self, _: &W::Context) {
        if other.0 > self.0 {
            self.0.clone_from(&other.0);
        }
    }

    #[inline]
    fn times(&self, other: &Self, context: &W::Context) -> Self {
        Self(self.0.times(&other.0, context))
    }

    fn check(&self) -> Result<(), GaveUp> {
        self.0.check()
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}

/// Floats that are not negative sort as their bits do, and NaN comes after them.
#[inline]
fn larger(a: f64, b: f64) -> f64 {
    f64::from_bits(a.to_bits().max(b.to_bits()))
}
