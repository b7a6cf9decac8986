//! What a [`Tally`](crate::Tally) keeps for each state.
//!
//! | Weight | Tells |
//! |---|---|
//! | [`BigUint`], [`BigInt`] | the exact number of paths, or a signed sum |
//! | [`Checked<u64>`](Checked), `Checked<u128>`, … | the same, faster; an overflow is reported when you read it |
//! | [`Mod<M>`](Mod) | the number of paths modulo a constant |
//! | [`Residue`] | the same, with a [`Modulus`] chosen at run time |
//! | `f64` | a probability, while it stays above 10⁻³⁰⁸ |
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

mod chance;
mod checked;
mod conversions;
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
mod scaled;
mod tropical;
mod tropical_order;

pub use chance::Chance;
pub(crate) use chance::Number;
pub use checked::{Checked, Overflow, Unsigned};
pub use counted::Counted;
pub use fraction::{Fraction, ZeroDenominator};
pub use modular::{Mod, Modulus, Residue, ZeroModulus};
pub use polynomial::Polynomial;
pub use prob::{InvalidProb, Prob};
pub use proportional::Proportional;
pub use ranked::Ranked;
pub(crate) use scaled::Scaled;
pub(crate) use tropical::sealed::Sealed as Arithmetic;
pub use tropical::{Cost, MaxPlus, MinPlus, Tropical};

use crate::budget::GaveUp;
use num_bigint::{BigInt, BigUint};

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
    note = "a plain integer would wrap: count in `Checked<u64>`, `BigUint` or `Mod<M>`"
)]
pub trait Weight: Clone {
    /// What the arithmetic must know at run time, such as a modulus. For most weights it is `()`.
    type Context: Clone;

    /// Lets a large stage keep exact counts side by side. Only this crate can name the type.
    #[doc(hidden)]
    const AS_BIG_UINT: Option<AsBigUint<Self>> = None;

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
    fn heap_bytes(&self) -> usize {
        0
    }

    /// Lets a call fail if its result has lost its value. Only this crate can name the argument.
    #[doc(hidden)]
    fn check_value(&self, _: Private) -> Result<(), GaveUp> {
        Ok(())
    }

    /// Lets a jump keep probabilities from drifting. Only this crate can name the argument.
    #[doc(hidden)]
    fn as_float(&mut self, _: Private) -> Option<&mut f64> {
        None
    }

    /// Lets the engine treat these weights as wide floats. Only this crate can name the result.
    #[doc(hidden)]
    #[inline]
    fn as_wide_floats() -> Option<WideFloats<Self>> {
        None
    }

    /// Lets a jump treat these weights as integers. Only this crate can name the result.
    #[doc(hidden)]
    fn as_integers(_context: &Self::Context) -> Option<Integers<Self>> {
        None
    }
}

/// A weight whose `plus` keeps the better of its two sides, so that one path is the best.
///
/// [`Tally::best_path`](crate::Tally::best_path) needs it.
pub trait Selective: Weight + PartialEq {
    /// Whether a cycle that improves a weight once improves it on every lap.
    ///
    /// That holds for sums of costs, and lets
    /// [`Tally::best_path_up_to`](crate::Tally::best_path_up_to) report a negative cycle instead
    /// of going round it. Leave it `false` if gains can level off, as a capped score does.
    const GAINS_REPEAT: bool = false;

    /// Whether an overflow has lost the true value, so that no path can be called the best.
    fn has_overflowed(&self) -> bool {
        false
    }

    /// Lets a search tell a NaN from an overflow. Only this crate can name the argument.
    #[doc(hidden)]
    fn is_nan(&self, _: Private) -> bool {
        false
    }

    /// Lets a search queue these weights in buckets: the better, the smaller. Either every weight
    /// of a type has a key, or none has.
    #[doc(hidden)]
    #[inline]
    fn sort_key(&self, _: Private) -> Option<u64> {
        None
    }
}

/// A count in integers, exact or modular: [`BigUint`], [`BigInt`], [`Mod`] or [`Residue`].
///
/// [`Tally::recurrence`](crate::Tally::recurrence) needs it. The trait is sealed.
pub trait Integral: Weight + hooks::HasIntegers {}

impl Integral for BigUint {}
impl Integral for BigInt {}
impl<const M: u64> Integral for Mod<M> {}
impl Integral for Residue {}

pub(crate) use hooks::{AsBigUint, Integers, Private, WideFloats};

mod hooks {
    use super::{BigInt, BigUint, Mod, Modulus, Residue, Scaled};

    #[derive(Debug)]
    pub struct Private;

    /// The identity, for the weight that is a `BigUint`.
    #[derive(Debug)]
    pub struct AsBigUint<W> {
        pub(crate) view: fn(&W) -> &super::BigUint,
        pub(crate) make: fn(super::BigUint) -> W,
    }

    /// Conversions to and from the integers, or the integers modulo `modulus`.
    #[derive(Debug)]
    pub struct Integers<W> {
        pub(crate) modulus: Option<Modulus>,
        pub(crate) to_integer: fn(&W) -> BigInt,
        /// Takes only values that a `W` can hold.
        pub(crate) from_integer: fn(BigInt) -> W,
    }

    /// The weights whose `as_integers` gives them.
    pub trait HasIntegers {}

    impl HasIntegers for BigUint {}
    impl HasIntegers for BigInt {}
    impl<const M: u64> HasIntegers for Mod<M> {}
    impl HasIntegers for Residue {}

    /// Conversions that lose nothing, for a weight that is not negative and multiplies as a number.
    #[derive(Debug)]
    pub struct WideFloats<W> {
        pub(crate) to_scaled: fn(&W) -> Scaled,
        pub(crate) from_scaled: fn(Scaled) -> W,
        /// The weight's `plus`, for two mantissas at one scale. It keeps a NaN.
        pub(crate) plus: fn(f64, f64) -> f64,
    }
}

pub(crate) fn sum<'a, W: Weight + 'a>(
    weights: impl Iterator<Item = &'a W>,
    context: &W::Context,
) -> W {
    let mut total: W = W::zero(context);
    weights.for_each(|weight| total.plus(weight, context));
    total
}

/// A weight from a type's own `+=`, and a product.
macro_rules! arithmetic_weight {
    ($number:ty, $zero:expr, $one:expr, $product:path, $($more:item)*) => {
        impl Weight for $number {
            type Context = ();

            #[inline]
            fn zero((): &()) -> Self {
                $zero
            }

            #[inline]
            fn one((): &()) -> Self {
                $one
            }

            #[inline]
            fn is_zero(&self) -> bool {
                num_traits::Zero::is_zero(self)
            }

            #[inline]
            fn plus(&mut self, other: &Self, (): &()) {
                *self += other;
            }

            #[inline]
            fn times(&self, other: &Self, (): &()) -> Self {
                $product(self, other)
            }

            $($more)*
        }
    };
}

/// A probability, or any real weight.
///
/// Below 10⁻³⁰⁸ a weight loses digits and then becomes zero, with no error: 600 moves of 0.25 leave
/// an empty tally. Move to [`Prob`] when a state that matters can get so unlikely, which for a
/// hidden Markov model takes a few hundred observations. Chances that add up to 1 at each step are
/// safe in `f64`, unless you ask about their far tails.
impl Weight for f64 {
    type Context = ();

    #[inline]
    fn zero((): &()) -> Self {
        0.0
    }

    #[inline]
    fn one((): &()) -> Self {
        1.0
    }

    #[inline]
    fn is_zero(&self) -> bool {
        *self == 0.0
    }

    #[inline]
    fn plus(&mut self, other: &Self, (): &()) {
        *self += other;
    }

    #[inline]
    fn times(&self, other: &Self, (): &()) -> Self {
        let product = self * other;
        // No way, followed by an infinite weight, is still no way.
        if product.is_nan() && (*self == 0.0 || *other == 0.0) { 0.0 } else { product }
    }

    fn check_value(&self, _: Private) -> Result<(), GaveUp> {
        Prob::new(self.abs()).check_value(Private)
    }

    fn as_float(&mut self, _: Private) -> Option<&mut f64> {
        Some(self)
    }
}

arithmetic_weight! {
    BigInt, BigInt::ZERO, BigInt::ONE, crate::big::signed_product,
    fn heap_bytes(&self) -> usize {
        self.magnitude().heap_bytes()
    }
    fn as_integers((): &()) -> Option<Integers<Self>> {
        Some(Integers { modulus: None, to_integer: BigInt::clone, from_integer: |n| n })
    }
}

arithmetic_weight! {
    BigUint, BigUint::ZERO, BigUint::ONE, crate::big::product,
    const AS_BIG_UINT: Option<AsBigUint<Self>> = Some(AsBigUint { view: |n| n, make: |n| n });
    fn heap_bytes(&self) -> usize {
        self.iter_u32_digits().len() * size_of::<u32>()
    }
    fn as_integers((): &()) -> Option<Integers<Self>> {
        let from_integer = |n: BigInt| n.into_parts().1;
        Some(Integers { modulus: None, to_integer: |n| n.clone().into(), from_integer })
    }
}

impl Weight for bool {
    type Context = ();

    #[inline]
    fn zero((): &()) -> Self {
        false
    }

    #[inline]
    fn one((): &()) -> Self {
        true
    }

    #[inline]
    fn is_zero(&self) -> bool {
        !self
    }

    #[inline]
    fn plus(&mut self, other: &Self, (): &()) {
        *self |= other;
    }

    #[inline]
    fn times(&self, other: &Self, (): &()) -> Self {
        self & other
    }
}

impl Selective for bool {}
