//! Counts modulo a number.

use super::{Arithmetic, Integral, Weight};
use crate::budget::GaveUp;
use core::fmt;
use core::num::NonZeroU64;
use core::ops::{Neg, Sub, SubAssign};
use num_bigint::BigInt;

/// A modulus chosen at run time: any number from 1 to `u64::MAX`, prime or not.
///
/// It is the context of the weight [`Residue`]; [`Rule::tally_mod`](crate::Rule::tally_mod) makes
/// both for you.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Modulus(NonZeroU64);

/// A modulus of 0, which leaves no remainders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the modulus is 0, and it must be at least 1")]
#[non_exhaustive]
pub struct ZeroModulus;

impl From<ZeroModulus> for GaveUp {
    fn from(_: ZeroModulus) -> Self {
        Self::ZeroModulus
    }
}

impl Modulus {
    pub(super) const LARGEST: Self = Self(NonZeroU64::MAX);

    /// Makes a modulus of any number but 0.
    ///
    /// ```
    /// use stagewise::weight::Modulus;
    ///
    /// assert_eq!(Modulus::new(12).map(Modulus::get), Ok(12));
    /// assert!(Modulus::new(0).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if `modulus` is 0.
    pub const fn new(modulus: u64) -> Result<Self, ZeroModulus> {
        match NonZeroU64::new(modulus) {
            Some(modulus) => Ok(Self(modulus)),
            None => Err(ZeroModulus),
        }
    }

    /// The number.
    pub const fn get(self) -> u64 {
        self.0.get()
    }

    /// Returns the remainder of `value`, as a weight.
    ///
    /// ```
    /// use stagewise::weight::Modulus;
    ///
    /// assert_eq!(Modulus::new(12)?.residue(17).get(), 5);
    /// # Ok::<(), stagewise::weight::ZeroModulus>(())
    /// ```
    #[inline]
    pub const fn residue(self, value: u64) -> Residue {
        Residue(value % self.get())
    }

    pub(crate) fn reduce(self, value: &BigInt) -> Residue {
        let remainder: u64 = (value.magnitude() % self.get()).iter_u64_digits().sum();
        let negative: bool = value.sign() == num_bigint::Sign::Minus;
        if negative { self.sub(Residue(0), Residue(remainder)) } else { Residue(remainder) }
    }

    #[inline]
    pub(crate) fn add(self, a: Residue, b: Residue) -> Residue {
        // Compared with the room that is left, since the sum itself may not fit.
        let room: u64 = self.get().wrapping_sub(b.0);
        Residue(if a.0 >= room { a.0 - room } else { a.0.wrapping_add(b.0) })
    }

    #[inline]
    pub(crate) fn sub(self, a: Residue, b: Residue) -> Residue {
        Residue(if a.0 >= b.0 { a.0 - b.0 } else { self.get() - (b.0 - a.0) })
    }

    #[inline]
    pub(crate) fn mul(self, a: Residue, b: Residue) -> Residue {
        match a.0.checked_mul(b.0) {
            Some(product) => self.residue(product),
            None => Residue((u128::from(a.0) * u128::from(b.0) % u128::from(self.get())) as u64),
        }
    }

    pub(crate) fn pow(self, base: Residue, exponent: u64) -> Residue {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(self.residue(1), |power, bit| {
            let square: Residue = self.mul(power, power);
            if exponent >> bit & 1 == 1 { self.mul(square, base) } else { square }
        })
    }

    /// The residue that multiplies with `value` to 1, if there is one (extended Euclid).
    pub(crate) fn inverse(self, value: Residue) -> Option<Residue> {
        let (mut remainders, mut factors) = ((self.get(), value.0), (Residue(0), self.residue(1)));
        while remainders.1 != 0 {
            let quotient: Residue = self.residue(remainders.0 / remainders.1);
            remainders = (remainders.1, remainders.0 % remainders.1);
            factors = (factors.1, self.sub(factors.0, self.mul(quotient, factors.1)));
        }
        (remainders.0 == 1).then_some(factors.0)
    }

    /// The integer of least size that has this remainder.
    pub(crate) fn nearest_to_zero(self, residue: Residue) -> i128 {
        let wrap = if residue.0 > self.get() / 2 { self.get() } else { 0 };
        i128::from(residue.0) - i128::from(wrap)
    }
}

impl fmt::Display for Modulus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A count modulo a [`Modulus`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Residue(u64);

impl Residue {
    /// The remainder, below the modulus.
    ///
    /// ```
    /// use stagewise::{Rule, Stage, rule};
    ///
    /// let doubling = rule(|()| [(), ()]).tally_mod([()], 1_000)?;
    /// assert_eq!(doubling.after(10).total().get(), 24);
    /// # Ok::<(), stagewise::weight::ZeroModulus>(())
    /// ```
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl Weight for Residue {
    type Context = Modulus;
    const ARITHMETIC: Arithmetic<Self> = Arithmetic::integral();

    #[inline]
    fn zero(_: &Modulus) -> Self {
        Self(0)
    }

    #[inline]
    fn one(modulus: &Modulus) -> Self {
        modulus.residue(1)
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.0 == 0
    }

    #[inline]
    fn plus(&mut self, other: &Self, modulus: &Modulus) {
        *self = modulus.add(*self, *other);
    }

    #[inline]
    fn times(&self, other: &Self, modulus: &Modulus) -> Self {
        modulus.mul(*self, *other)
    }
}

impl Integral for Residue {
    fn modulus(&modulus: &Modulus) -> Option<Modulus> {
        Some(modulus)
    }

    fn to_integer(&self) -> BigInt {
        self.0.into()
    }

    fn from_integer(count: BigInt) -> Self {
        Self(count.iter_u64_digits().sum())
    }
}

impl fmt::Display for Residue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A count modulo the constant `M`. `+`, `-` and `*` work on it, and it sorts by its remainder.
///
/// ```
/// use stagewise::{Rule, Stage, rule, weight::Mod};
///
/// let doubling = rule(|()| [(), ()]).tally::<Mod<1_000_000_007>>([()]);
/// assert_eq!(doubling.after(100).total().get(), 976_371_285);
/// assert_eq!(Mod::<7>::new(3) * Mod::new(4) + Mod::new(1) - Mod::new(9), Mod::new(4));
/// ```
///
/// A modulus of 0 does not compile:
///
/// ```compile_fail
/// let _ = stagewise::weight::Mod::<0>::new(1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mod<const M: u64>(Residue);

impl<const M: u64> Mod<M> {
    const MODULUS: Modulus = Modulus(NonZeroU64::new(M).expect("the modulus must be at least 1"));

    /// Makes the weight that is the remainder of `value`.
    ///
    /// ```
    /// use stagewise::weight::Mod;
    ///
    /// assert_eq!(Mod::<7>::new(10), Mod::new(3));
    /// ```
    pub const fn new(value: u64) -> Self {
        Self(Self::MODULUS.residue(value))
    }

    /// The remainder, below `M`.
    ///
    /// ```
    /// use stagewise::weight::Mod;
    ///
    /// assert_eq!((Mod::<7>::new(2) - Mod::new(3)).get(), 6);
    /// ```
    pub const fn get(self) -> u64 {
        self.0.0
    }
}

impl<const M: u64> From<u64> for Mod<M> {
    fn from(value: u64) -> Self {
        Self::new(value)
    }
}

impl<const M: u64> Sub for Mod<M> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(Self::MODULUS.sub(self.0, other.0))
    }
}

impl<const M: u64> SubAssign for Mod<M> {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<const M: u64> Neg for Mod<M> {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(0) - self
    }
}

impl<const M: u64> Weight for Mod<M> {
    type Context = ();
    const ARITHMETIC: Arithmetic<Self> = Arithmetic::integral();

    #[inline]
    fn zero((): &()) -> Self {
        Self::new(0)
    }

    #[inline]
    fn one((): &()) -> Self {
        Self::new(1)
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    #[inline]
    fn plus(&mut self, other: &Self, (): &()) {
        self.0.plus(&other.0, &Self::MODULUS);
    }

    #[inline]
    fn times(&self, other: &Self, (): &()) -> Self {
        Self(self.0.times(&other.0, &Self::MODULUS))
    }
}

impl<const M: u64> Integral for Mod<M> {
    fn modulus((): &()) -> Option<Modulus> {
        Some(Self::MODULUS)
    }

    fn to_integer(&self) -> BigInt {
        self.get().into()
    }

    fn from_integer(count: BigInt) -> Self {
        Self(Self::MODULUS.reduce(&count))
    }
}

impl<const M: u64> fmt::Display for Mod<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
