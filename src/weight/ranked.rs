//! Weights by which paths can be put in order.

use super::checked::{Checked, Unsigned};
use super::fraction::Fraction;
use super::prob::Prob;
use super::{Scaled, Selective, Weight, WideFloats};
use num_bigint::BigUint;

/// A weight by which paths can be sorted from the best to the worst, as
/// [`Trellis::best_paths`](crate::engine::Trellis::best_paths) needs.
///
/// Among probabilities and counts, the larger is the better. Every [`Selective`] weight, such as a
/// cost or one of your own, is also ranked: the better of two is the one that `plus` keeps. You
/// cannot implement the trait in any other way.
#[diagnostic::on_unimplemented(
    note = "paths are ranked by a chance, a count or a `Selective` weight such as `MinPlus`"
)]
pub trait Ranked: Scored {}

pub trait Scored: Weight {
    /// Multiplies as the weight does, but its sum is the better of two.
    type Score: Selective<Context = Self::Context>;

    fn into_score(self) -> Self::Score;

    fn from_score(score: Self::Score) -> Self;
}

impl<W: Selective> Ranked for W {}

impl<W: Selective> Scored for W {
    type Score = Self;

    #[inline]
    fn into_score(self) -> Self {
        self
    }

    fn from_score(score: Self) -> Self {
        score
    }
}

macro_rules! ranked_by_size {
    ([$($generics:tt)*] $weight:ty as $size:ty, $to_size:expr, $from_size:expr) => {
        impl<$($generics)*> Ranked for $weight {}

        impl<$($generics)*> Scored for $weight {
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
    |chance: f64| Prob::new(chance.max(0.0)),
    |chance: Prob| chance.get().unwrap_or(f64::INFINITY)
);

/// The largest product, of weights that are not negative.
#[derive(Clone, Debug, PartialEq)]
pub struct Largest<W>(W);

impl<W: Weight> Largest<W> {
    #[inline]
    fn inner() -> WideFloats<W> {
        W::as_wide_floats().expect("only a wide float is converted")
    }

    #[inline]
    fn to_scaled(&self) -> Scaled {
        (Self::inner().to_scaled)(&self.0)
    }

    #[inline]
    fn from_scaled(size: Scaled) -> Self {
        Self((Self::inner().from_scaled)(size))
    }
}

impl<W: Weight + Ord> Selective for Largest<W> {}

impl<W: Weight + Ord> Weight for Largest<W> {
    type Context = W::Context;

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

    #[inline]
    fn as_wide_floats() -> Option<WideFloats<Self>> {
        W::as_wide_floats().map(|_| WideFloats {
            to_scaled: Self::to_scaled,
            from_scaled: Self::from_scaled,
            plus: larger,
        })
    }
}

/// Floats that are not negative sort as their bits do, and NaN comes after them.
#[inline]
fn larger(a: f64, b: f64) -> f64 {
    f64::from_bits(a.to_bits().max(b.to_bits()))
}
