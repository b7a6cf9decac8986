//! Weights that keep the best sum.

use super::checked::Overflow;
use super::cost::Cost;
use super::{Arithmetic, Selective, Weight};
use crate::budget::GaveUp;
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::hint::select_unpredictable;

/// [`MinPlus`] or [`MaxPlus`] of any [`Cost`]. [`optimize`](crate::Tally::optimize) needs one
/// of these, because it does arithmetic on the cost. The trait is sealed.
#[diagnostic::on_unimplemented(
    note = "wrap each cost in `MinPlus::new`, or each gain in `MaxPlus::new`"
)]
pub trait Tropical: Selective<Context = ()> + Copy + Send + Sync + BestSum {}

pub trait BestSum: Sized {
    type Cost: Cost;
    const MINIMIZES: bool;
    fn from_sum(sum: Self::Cost) -> Self;
    /// `None` if there is no path, or the sum is lost.
    fn sum(self) -> Option<Self::Cost>;
}

macro_rules! tropical_weight {
    ($(#[$docs:meta])* $name:ident, $least:literal) => {
        $(#[$docs])*
        ///
        /// It is the size of a `T`. To make room for "no path" and "overflow", the two largest
        /// values of an unsigned type count as an overflow, as do both ends of a signed one.
        ///
        /// It has no `+`, `*`, `Sum`, `Default` or `Ord`, because in this semiring those would not mean
        /// what they seem to. Add up and compare plain numbers, and wrap the result.
        #[derive(Clone, Copy)]
        pub struct $name<T>(T);

        impl<T: Cost> $name<T> {
            /// Returns the weight of a move that adds `value`.
            ///
            /// The worst infinity means that the move cannot be made. The other infinity counts
            /// as an overflow. That and NaN are reported when a sum that includes them is read.
            #[inline]
            pub fn new(value: T) -> Self {
                Self(value.store::<$least>())
            }

            /// Returns the weight of no path at all. As an estimate or a bound, it marks a dead end.
            #[inline]
            pub fn no_path() -> Self {
                Self(T::no_path::<$least>())
            }

            /// Returns the best sum, or `None` if there is no path.
            ///
            /// # Errors
            ///
            /// The sum along a path that might be the best does not fit in `T`, or is NaN.
            #[inline]
            pub fn get(self) -> Result<Option<T>, Overflow> {
                if self.0.is_nan() {
                    Err(Overflow::nan())
                } else if self.has_overflowed() {
                    Err(Overflow::of::<T>())
                } else {
                    Ok((!self.is_zero()).then(|| self.0.load::<$least>()))
                }
            }

            /// Returns the best sum, where you know that there is a path.
            ///
            /// # Errors
            ///
            /// Fails as [`get`](Self::get) does, or with [`GaveUp::NoPath`] if there is no path.
            #[inline]
            pub fn value(self) -> Result<T, GaveUp> {
                self.get()?.ok_or(GaveUp::NoPath)
            }

            pub(super) fn overflowed() -> Self {
                Self(T::overflow::<$least>())
            }

            fn describe(
                self,
                f: &mut fmt::Formatter<'_>,
                sum: fn(&T, &mut fmt::Formatter<'_>) -> fmt::Result,
            ) -> fmt::Result {
                match self.get() {
                    Ok(Some(value)) => sum(&value, f),
                    Ok(None) => f.pad("none"),
                    Err(lost) => f.pad(if lost.is_nan() { "NaN" } else { "overflow" }),
                }
            }
        }

        impl<T: Cost> $name<T> {
            #[inline(always)]
            fn quick_product(first: &Self, second: &Self, more: [Option<&Self>; 2]) -> Option<Self> {
                let [third, fourth] = more.map(|cost| cost.map_or(Self::one(&()).0, |cost| cost.0));
                T::sum_if_small::<$least>([first.0, second.0, third, fourth]).map(Self)
            }
        }

        impl<T: Cost> From<T> for $name<T> {
            #[inline]
            fn from(value: T) -> Self {
                Self::new(value)
            }
        }

        impl<T: Cost> Weight for $name<T> {
            type Context = ();
            const ARITHMETIC: Arithmetic<Self> =
                Arithmetic { quick_product: Some(Self::quick_product), ..Arithmetic::OTHER };
            const EPSILON: f64 = T::EPSILON;

            #[inline]
            fn zero((): &()) -> Self {
                Self::no_path()
            }

            #[inline]
            fn one((): &()) -> Self {
                Self::new(T::ZERO)
            }

            #[inline]
            fn is_zero(&self) -> bool {
                self.0 == T::no_path::<$least>()
            }

            #[inline(always)]
            fn plus(&mut self, other: &Self, (): &()) {
                self.0 = select_unpredictable(other.is_better(self, &()), other.0, self.0);
            }

            #[inline(always)]
            fn times(&self, other: &Self, (): &()) -> Self {
                Self(self.0.then::<$least>(other.0))
            }

            fn check(&self) -> Result<(), GaveUp> {
                Ok(self.get().map(drop)?)
            }

            #[inline]
            fn to_additive(&self) -> Option<f64> {
                (T::EPSILON > 0.0).then(|| self.0.nearest_f64())
            }
        }

        impl<T: Cost> Selective for $name<T> {
            const GAINS_REPEAT: bool = true;

            /// NaN beats every sum, so that taking the best does not hide it.
            #[inline(always)]
            fn is_better(&self, other: &Self, (): &()) -> bool {
                let is_no_better = if $least { self.0 >= other.0 } else { self.0 <= other.0 };
                !is_no_better & !other.0.is_nan()
            }

            #[inline]
            fn has_overflowed(&self) -> bool {
                self.0 == T::overflow::<$least>() || self.0.is_nan()
            }

            #[inline]
            fn sort_key(&self) -> Option<u64> {
                self.0.sort_key().map(|key| if $least { key } else { !key })
            }
        }

        impl<T: Cost> Tropical for $name<T> {}

        impl<T: Cost> BestSum for $name<T> {
            type Cost = T;
            const MINIMIZES: bool = $least;

            #[inline]
            fn from_sum(sum: T) -> Self {
                Self::new(sum)
            }

            #[inline]
            fn sum(self) -> Option<T> {
                self.get().ok().flatten()
            }
        }

        impl<T: Cost> PartialEq for $name<T> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0 || self.0.is_nan() && other.0.is_nan()
            }
        }

        impl<T: Cost + Eq> Eq for $name<T> {}

        impl<T: Cost + Hash> Hash for $name<T> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.0.hash(state);
            }
        }

        /// Compares the sums. No path is worse than every sum, and an overflow is neither less nor
        /// greater than anything.
        impl<T: Cost> PartialOrd for $name<T> {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                if self.has_overflowed() || other.has_overflowed() {
                    return (self == other).then_some(Ordering::Equal);
                }
                self.0.partial_cmp(&other.0)
            }
        }

        /// Prints the sum, `none`, `overflow` or `NaN`.
        impl<T: Cost + fmt::Display> fmt::Display for $name<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.describe(f, T::fmt)
            }
        }

        impl<T: Cost + fmt::Debug> fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(concat!(stringify!($name), "("))?;
                self.describe(f, T::fmt)?;
                f.write_str(")")
            }
        }
    };
}

tropical_weight! {
    /// The least sum of costs over all the paths to a state.
    ///
    /// ```
    /// use stagewise::{GaveUp, Stage, weight::MinPlus, weighted_rule};
    ///
    /// let hops = weighted_rule(|at: u8| [(at + 1, MinPlus::new(90_u8)), (at + 2, MinPlus::new(150))]);
    /// let two = hops.tally([0]).after(2);
    /// assert_eq!(two.get(&3).value(), Ok(240));
    /// assert_eq!(two.get(&4).value(), Err(GaveUp::Overflow));
    /// assert_eq!(two.get(&5).get(), Ok(None));
    /// ```
    ///
    /// The semiring's sum of two costs is the lesser, so this would mislead, and does not compile:
    ///
    /// ```compile_fail
    /// use stagewise::weight::MinPlus;
    ///
    /// let estimate: MinPlus<u32> = [3, 4].into_iter().map(MinPlus::new).sum();
    /// ```
    MinPlus, true
}

tropical_weight! {
    /// The greatest sum of gains over all the paths to a state.
    ///
    /// With the logarithms of probabilities, it finds the likeliest path.
    ///
    /// ```
    /// use stagewise::{Stage, weight::MaxPlus, weighted_rule};
    ///
    /// let hops = weighted_rule(|at: u8| [(at + 1, MaxPlus::new(2)), (at + 2, MaxPlus::new(-1))]);
    /// assert_eq!(hops.tally([0]).after(3).get(&4).value(), Ok(3));
    /// ```
    MaxPlus, false
}
