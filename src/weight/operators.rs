//! `+`, `*` and their kin, for the weights whose [`Weight::plus`] is a true sum.

use super::Weight;
use super::checked::{Checked, Unsigned};
use super::fraction::Fraction;
use super::modular::Mod;
use super::polynomial::Polynomial;
use super::prob::Prob;
use core::borrow::Borrow;
use core::iter::{Product, Sum};
use core::ops::{Add, AddAssign, Mul, MulAssign};

/// The operators whose left side is `$weight` and whose right side is `$other`.
macro_rules! operators {
    ([$($generics:tt)*] $weight:ty, $other:ty) => {
        /// The weight of either way: [`Weight::plus`].
        impl<$($generics)*> Add<$other> for $weight {
            type Output = Self;

            #[inline]
            fn add(mut self, other: $other) -> Self {
                self += other;
                self
            }
        }

        impl<$($generics)*> AddAssign<$other> for $weight {
            #[inline]
            fn add_assign(&mut self, other: $other) {
                self.plus(other.borrow(), &());
            }
        }

        /// The weight of one way followed by another: [`Weight::times`].
        impl<$($generics)*> Mul<$other> for $weight {
            type Output = Self;

            #[inline]
            fn mul(self, other: $other) -> Self {
                self.times(other.borrow(), &())
            }
        }

        impl<$($generics)*> MulAssign<$other> for $weight {
            #[inline]
            fn mul_assign(&mut self, other: $other) {
                *self = self.times(other.borrow(), &());
            }
        }
    };
}

/// `Sum` and `Product` of an iterator over `$item`.
macro_rules! folds {
    ([$($generics:tt)*] $weight:ty, $item:ty) => {
        impl<$($generics)*> Sum<$item> for $weight {
            fn sum<I: Iterator<Item = $item>>(weights: I) -> Self {
                let mut sum = Self::zero(&());
                weights.for_each(|weight| sum.plus(weight.borrow(), &()));
                sum
            }
        }

        impl<$($generics)*> Product<$item> for $weight {
            fn product<I: Iterator<Item = $item>>(weights: I) -> Self {
                weights.fold(Self::one(&()), |product, weight| product.times(weight.borrow(), &()))
            }
        }
    };
}

/// Each operator takes one type on its right, so that `weight + 5.into()` knows what to convert to.
macro_rules! by_value {
    ([$($generics:tt)*] $weight:ty) => {
        operators!([$($generics)*] $weight, $weight);
        folds!([$($generics)*] $weight, $weight);
        folds!(['a, $($generics)*] $weight, &'a $weight);

        /// The weight of no way at all: [`Weight::zero`].
        impl<$($generics)*> Default for $weight {
            fn default() -> Self {
                Self::zero(&())
            }
        }
    };
}

/// For a weight that is costly to clone, either side of an operator may also be a reference.
macro_rules! by_value_or_reference {
    ([$($generics:tt)*] $weight:ty) => {
        by_value!([$($generics)*] $weight);
        operators!([$($generics)*] $weight, &$weight);
        by_value_or_reference!([$($generics)*] $weight, $weight);
        by_value_or_reference!([$($generics)*] $weight, &$weight);
    };
    ([$($generics:tt)*] $weight:ty, $other:ty) => {
        impl<$($generics)*> Add<$other> for &$weight {
            type Output = $weight;

            fn add(self, other: $other) -> $weight {
                self.clone() + other
            }
        }

        impl<$($generics)*> Mul<$other> for &$weight {
            type Output = $weight;

            fn mul(self, other: $other) -> $weight {
                self.times(other.borrow(), &())
            }
        }
    };
}

by_value!([T: Unsigned] Checked<T>);
by_value!([const M: u64] Mod<M>);
by_value!([] Prob);
by_value_or_reference!([] Fraction);
by_value_or_reference!([W: Weight<Context = ()> + Add<Output = W>] Polynomial<W>);
