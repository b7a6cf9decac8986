//! What a [`Tally`](crate::Tally) keeps for each state.
//!
//! | Weight | Tells |
//! |---|---|
//! | [`BigUint`](crate::BigUint), [`BigInt`](num_bigint::BigInt) | the exact number of paths, or a signed sum |
//! | [`Checked<u64>`](Checked), `Checked<u128>`, … | the same, faster; an overflow is reported when you read it |
//! | [`Mod<M>`](Mod) | the number of paths modulo a constant |
//! | [`Residue`] | the same, with a [`Modulus`] chosen at run time |
//! | `f64` | a probability that is above 10⁻³⁰⁸ |
//! | [`Prob`] | a probability or any other non-negative real, however small or large |
//! | [`Fraction`] | an exact probability |
//! | `bool` | whether there is a path |
//! | [`MinPlus`], [`MaxPlus`] | the least cost, the greatest gain |
//! | [`Counted`] | the best cost, and how many paths have it |
//! | [`Polynomial`] | any of these for each score or size |
//! | `(A, B)` | two of these in one pass |
//! | your own [`Weight`] | anything else that adds and multiplies |
//!
//! The [manual](crate::guide::weights) helps to choose, and has a recipe for dice.
//!
//! # Operators, text and serde
//!
//! On counts and chances, `+` is `Weight::plus` and `*` is `Weight::times`. `Sum` and `Product`
//! follow them, and `Default` is zero. `Residue` has no operators, because it needs its modulus.
//!
//! `MinPlus`, `MaxPlus` and `Counted` have none either, because their `plus` keeps the better of
//! two and is no sum. Add costs as plain numbers, and make the weight last.
//!
//! Each weight that is a single number can be parsed from the text that it prints, and the feature
//! `serde` stores that text, as in `"13"`, `"3/4"`, `"none"` or `"overflow"`. A `Polynomial` is
//! stored as a list of powers with their coefficients, and a `Counted` as its `best` and its
//! `ways`. Loading refuses a value that its type cannot hold, such as a remainder that is not below
//! `M`.

pub(crate) mod arithmetic;
mod big_float;
mod chance;
mod checked;
mod conversions;
mod cost;
mod counted;
mod decimal;
mod fraction;
mod long_float;
mod modular;
mod operators;
mod pair;
mod polynomial;
mod prob;
mod proportional;
mod ranked;
pub(crate) mod rounding;
mod scaled;
mod standard;
mod tropical;
pub(crate) mod wide;

pub(crate) use arithmetic::Wide;
pub use arithmetic::{Arithmetic, Integral};
pub(crate) use big_float::BigFloat;
pub use chance::{Chance, Field};
pub use checked::{Checked, Overflow, Unsigned};
pub use cost::Cost;
pub(crate) use cost::Stored;
pub use counted::Counted;
pub use fraction::{Fraction, ZeroDenominator};
pub use modular::{Mod, Modulus, Residue, ZeroModulus};
pub use polynomial::Polynomial;
pub use prob::{InvalidProb, Prob};
pub use proportional::Proportional;
pub use ranked::Ranked;
pub(crate) use scaled::Scaled;
pub use tropical::{MaxPlus, MinPlus, Tropical};

use crate::budget::GaveUp;
use core::borrow::Borrow;

/// A semiring: weights multiply along a path, and add up over the paths to a state.
///
/// The usual laws must hold: both operations are associative, `plus` commutes, `times`
/// distributes over `plus`, and zero times anything is zero. `times` need not commute; the earlier
/// part of a path is `self`.
///
/// ```
/// use stagewise::{Stage, weight::Weight, weighted_rule};
///
/// /// The widest load that can get through.
/// #[derive(Clone, Debug, PartialEq)]
/// struct Widest(u32);
///
/// impl Weight for Widest {
///     type Context = ();
///     fn zero((): &()) -> Self { Widest(0) }
///     fn one((): &()) -> Self { Widest(u32::MAX) }
///     fn is_zero(&self) -> bool { self.0 == 0 }
///     fn plus(&mut self, other: &Self, (): &()) { self.0 = self.0.max(other.0) }
///     fn times(&self, other: &Self, (): &()) -> Self { Widest(self.0.min(other.0)) }
/// }
///
/// let roads = weighted_rule(|town: u32| [(town + 1, Widest(9)), (town + 2, Widest(town + 3))]);
/// assert_eq!(roads.tally([0]).after(2).get(&3), Widest(4));
/// ```
#[diagnostic::on_unimplemented(
    note = "for a cost, write `MinPlus::new(cost)`, and for a gain `MaxPlus::new(gain)`",
    note = "a plain integer would wrap: count in `Checked<u64>`, `BigUint` or `Mod<M>`"
)]
pub trait Weight: Clone {
    /// What the arithmetic must know at run time, such as a modulus. For most weights it is `()`.
    type Context: Clone;

    /// What kind of number this is, which opens quicker or more careful methods.
    const ARITHMETIC: Arithmetic<Self> = Arithmetic::OTHER;

    /// The relative precision of the floats in this weight, or 0 if it is exact. A weight that sets
    /// it also implements [`to_additive`](Self::to_additive).
    const EPSILON: f64 = 0.0;

    /// The weight of no path at all.
    fn zero(context: &Self::Context) -> Self;

    /// The weight of the path that makes no move.
    fn one(context: &Self::Context) -> Self;

    /// Whether this is the weight of no path at all.
    fn is_zero(&self) -> bool;

    /// Adds the weight of other paths to the same state.
    fn plus(&mut self, other: &Self, context: &Self::Context);

    /// The weight of this path followed by `other`.
    #[must_use]
    fn times(&self, other: &Self, context: &Self::Context) -> Self;

    /// The bytes that this weight owns on the heap, which count towards a budget's memory.
    ///
    /// Without it, a budget sees them only as growth of the whole process, which is coarser.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// Checks that this weight still has a value. A call that finds a total or a best path asks.
    ///
    /// # Errors
    ///
    /// The value was lost, for example to an overflow.
    fn check(&self) -> Result<(), GaveUp> {
        Ok(())
    }

    /// A weight made of floats, as one float that adds up along a path: a cost itself, or the
    /// logarithm of a chance. It lets weights be compared to within their rounding error.
    fn to_additive(&self) -> Option<f64> {
        None
    }
}

/// A weight whose `plus` keeps the better of its two sides, so that one path is the best.
///
/// [`Tally::dijkstra`](crate::Tally::dijkstra) and the other searches by cost need it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost",
    note = "wrap each cost in `MinPlus::new`, or each gain in `MaxPlus::new`, and in nothing more"
)]
pub trait Selective: Weight + PartialEq {
    /// Whether a path that is better than another stays better after any further move, so that a
    /// cycle which improves a weight once improves it on every lap.
    ///
    /// That holds for sums of costs, and lets
    /// [`Tally::best_path_up_to`](crate::Tally::best_path_up_to) report a negative cycle instead
    /// of going round it. Leave it `false` if gains can level off, as a capped score does.
    const GAINS_REPEAT: bool = false;

    /// Whether `plus` would replace `other` by this weight. Override it if you know a quicker test.
    #[inline]
    fn is_better(&self, other: &Self, context: &Self::Context) -> bool {
        let mut best = other.clone();
        best.plus(self, context);
        best != *other
    }

    /// Whether an overflow has lost the true value, so that no path can be called the best.
    #[inline]
    fn has_overflowed(&self) -> bool {
        self.check().is_err()
    }

    /// A number that is the smaller, the better the weight is. It lets a search use a radix heap.
    /// Either every weight of a type has a key, or none has.
    #[inline]
    fn sort_key(&self) -> Option<u64> {
        None
    }
}

/// Fails if a weight has lost its value, so that no path of that weight can be called the best.
#[inline]
pub(crate) fn check_known<W: Selective>(weight: &W) -> Result<(), GaveUp> {
    if weight.has_overflowed() { weight.check().and(Err(GaveUp::Overflow)) } else { Ok(()) }
}

pub(crate) fn sum<W: Weight>(
    weights: impl Iterator<Item = impl Borrow<W>>,
    context: &W::Context,
) -> W {
    let mut total: W = W::zero(context);
    weights.for_each(|weight| total.plus(weight.borrow(), context));
    total
}
