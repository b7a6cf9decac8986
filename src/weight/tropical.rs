//! Weights that keep the best sum.

use super::{Overflow, Private, Selective, Weight};
use crate::budget::GaveUp;
use core::cmp::Ordering;
use core::fmt;

pub(super) mod sealed {
    pub trait IsTropical {}

    pub trait Sealed: Copy + PartialOrd + Send + Sync {
        const ZERO: Self;
        const LEAST: Self;
        const MOST: Self;
        /// The share of a sum that one addition can lose.
        const ROUNDING: f64 = 0.0;

        /// An integer in the same order, if the type is narrow enough to have one.
        fn sort_key(self) -> Option<u64>;

        fn nearest_f64(self) -> f64;

        /// The sum, unless it leaves the type's range.
        fn checked_sum(self, other: Self) -> Option<Self>;

        /// Whether no cost is negative, so that a sum that has overflowed can never come back.
        const IS_UNSIGNED: bool = false;

        /// Which way an infinity points. Every other value gives `None`.
        fn infinite_towards(self) -> Option<core::cmp::Ordering> {
            None
        }
    }
}

/// The numbers that [`MinPlus`] and [`MaxPlus`] add up: machine integers and floats. It is sealed.
pub trait Cost: sealed::Sealed {}

/// [`MinPlus`] or [`MaxPlus`] of any [`Cost`], for the calls that need a true sum. It is sealed.
pub trait Tropical: Selective<Context = ()> + Copy + Send + Sync + sealed::IsTropical {
    /// The number that is added up.
    type Cost: Cost;

    #[doc(hidden)]
    const MINIMIZES: bool;

    #[doc(hidden)]
    fn from_sum(sum: Self::Cost, _: Private) -> Self;

    /// `None` if there is no way, or the sum is lost.
    #[doc(hidden)]
    fn sum(self, _: Private) -> Option<Self::Cost>;
}

macro_rules! integer_costs {
    ($($integer:ty),*) => {$(
        impl Cost for $integer {}

        impl sealed::Sealed for $integer {
            const ZERO: Self = 0;
            const LEAST: Self = Self::MIN;
            const MOST: Self = Self::MAX;
            const IS_UNSIGNED: bool = <$integer>::MIN == 0;

            #[inline]
            fn sort_key(self) -> Option<u64> {
                (Self::BITS <= u64::BITS).then(|| self.abs_diff(Self::MIN) as u64)
            }

            fn nearest_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($float:ty),*) => {$(
        impl Cost for $float {}

        impl sealed::Sealed for $float {
            const ZERO: Self = 0.0;
            const LEAST: Self = Self::MIN;
            const MOST: Self = Self::MAX;
            const ROUNDING: f64 = Self::EPSILON as f64;

            #[inline]
            fn sort_key(self) -> Option<u64> {
                let bits = f64::from(self).to_bits();
                Some(if self.is_sign_negative() { !bits } else { bits | 1 << 63 })
            }

            fn nearest_f64(self) -> f64 {
                self.into()
            }

            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.is_finite())
            }

            fn infinite_towards(self) -> Option<Ordering> {
                self.partial_cmp(&0.0).filter(|_| self.is_infinite())
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
float_costs!(f32, f64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Best<T> {
    NoWay,
    Sum(T),
    Overflowed,
    NotANumber,
}

impl<T: Cost> Best<T> {
    #[inline]
    fn new(value: T, better: Ordering) -> Self {
        if value.infinite_towards() == Some(better.reverse()) {
            return Self::NoWay;
        }
        if value.partial_cmp(&value).is_none() {
            return Self::NotANumber;
        }
        value.checked_sum(T::ZERO).map_or(Self::Overflowed, Self::Sum)
    }

    #[inline]
    fn keep(&mut self, other: Self, better: Ordering) {
        match (&mut *self, other) {
            // A choice of values, and not of branches, since which side wins is hard to predict.
            (Self::Sum(ours), Self::Sum(theirs)) => {
                let wins = if better == Ordering::Less { theirs < *ours } else { theirs > *ours };
                *ours = core::hint::select_unpredictable(wins, theirs, *ours);
            }
            (Self::NoWay, _) => *self = other,
            _ => *self = self.better_of_odd(other, better == Ordering::Less),
        }
    }

    /// The better of a way and another, where one has lost its sum or the other is no way.
    #[cold]
    #[inline(never)]
    fn better_of_odd(self, other: Self, is_least: bool) -> Self {
        match (self, other) {
            (_, Self::NoWay) => self,
            (Self::NotANumber, _) | (_, Self::NotANumber) => Self::NotANumber,
            (sum @ Self::Sum(_), _) | (_, sum @ Self::Sum(_)) if T::IS_UNSIGNED && is_least => sum,
            _ => Self::Overflowed,
        }
    }

    #[inline]
    fn then(self, other: Self) -> Self {
        if let (Self::Sum(a), Self::Sum(b)) = (self, other)
            && let Some(sum) = a.checked_sum(b)
        {
            return Self::Sum(sum);
        }
        self.then_odd(other)
    }

    #[cold]
    #[inline(never)]
    fn then_odd(self, other: Self) -> Self {
        match (self, other) {
            (Self::NoWay, _) | (_, Self::NoWay) => Self::NoWay,
            (Self::NotANumber, _) | (_, Self::NotANumber) => Self::NotANumber,
            _ => Self::Overflowed,
        }
    }
}

macro_rules! tropical_weight {
    ($(#[$docs:meta])* $name:ident, $better:expr) => {
        $(#[$docs])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name<T>(Best<T>);

        impl<T: Cost> $name<T> {
            /// The weight of a move that adds `value`.
            ///
            /// The worst infinity means that the move cannot be made. The other infinity counts
            /// as an overflow. That and NaN are reported when a sum that includes them is read.
            #[inline]
            pub fn new(value: T) -> Self {
                Self(Best::new(value, $better))
            }

            /// The best sum, or `None` if there is no way.
            ///
            /// # Errors
            ///
            /// The sum along a way that might be the best does not fit in `T`, or is NaN.
            pub fn get(self) -> Result<Option<T>, Overflow> {
                match self.0 {
                    Best::NoWay => Ok(None),
                    Best::Sum(sum) => Ok(Some(sum)),
                    Best::Overflowed => Err(Overflow::of::<T>()),
                    Best::NotANumber => Err(Overflow::nan()),
                }
            }
        }

        impl<T: Cost> From<T> for $name<T> {
            fn from(value: T) -> Self {
                Self::new(value)
            }
        }

        impl<T: Cost> Selective for $name<T> {
            const GAINS_REPEAT: bool = true;

            #[inline]
            fn has_overflowed(&self) -> bool {
                matches!(self.0, Best::Overflowed | Best::NotANumber)
            }

            fn is_nan(&self, _: Private) -> bool {
                matches!(self.0, Best::NotANumber)
            }

            #[inline]
            fn sort_key(&self, _: Private) -> Option<u64> {
                match self.0 {
                    Best::Sum(sum) if $better == Ordering::Less => sum.sort_key(),
                    Best::Sum(sum) => sum.sort_key().map(|key| !key),
                    _ => T::ZERO.sort_key().map(|_| u64::MAX),
                }
            }
        }

        impl<T: Cost> sealed::IsTropical for $name<T> {}

        impl<T: Cost> Tropical for $name<T> {
            type Cost = T;
            const MINIMIZES: bool = matches!($better, Ordering::Less);

            #[inline]
            fn from_sum(sum: T, _: Private) -> Self {
                Self::new(sum)
            }

            #[inline]
            fn sum(self, _: Private) -> Option<T> {
                if let Best::Sum(sum) = self.0 { Some(sum) } else { None }
            }
        }

        impl<T: Cost> Weight for $name<T> {
            type Context = ();

            #[inline]
            fn zero((): &()) -> Self {
                Self(Best::NoWay)
            }

            #[inline]
            fn one((): &()) -> Self {
                Self(Best::Sum(T::ZERO))
            }

            #[inline]
            fn is_zero(&self) -> bool {
                matches!(self.0, Best::NoWay)
            }

            #[inline]
            fn plus(&mut self, other: &Self, (): &()) {
                self.0.keep(other.0, $better);
            }

            #[inline]
            fn times(&self, other: &Self, (): &()) -> Self {
                Self(self.0.then(other.0))
            }

            fn check_value(&self, _: Private) -> Result<(), GaveUp> {
                Ok(self.get().map(drop)?)
            }
        }

        /// Prints the sum, `none`, `overflow` or `NaN`.
        impl<T: fmt::Display> fmt::Display for $name<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match &self.0 {
                    Best::NoWay => f.pad("none"),
                    Best::Sum(sum) => sum.fmt(f),
                    Best::Overflowed => f.pad("overflow"),
                    Best::NotANumber => f.pad("NaN"),
                }
            }
        }
    };
}

tropical_weight! {
    /// The least sum of costs over all the ways to a state.
    ///
    /// ```
    /// use stagewise::{Stage, weight::MinPlus, weighted_rule};
    ///
    /// let hops = weighted_rule(|at: u32| [(at + 1, MinPlus::new(2)), (at + 3, MinPlus::new(7))]);
    /// let trips = hops.tally([0]).after(4);
    /// assert_eq!(trips.get(&6).get(), Ok(Some(13)));
    /// assert_eq!(trips.get(&7).get(), Ok(None));
    /// ```
    MinPlus, Ordering::Less
}

tropical_weight! {
    /// The greatest sum of gains over all the ways to a state.
    ///
    /// With the logarithms of probabilities, it finds the likeliest way.
    ///
    /// ```
    /// use stagewise::{Stage, weight::MaxPlus, weighted_rule};
    ///
    /// let work = weighted_rule(|tired: bool| [(false, MaxPlus::new(0)), (true, MaxPlus::new(if tired { 1 } else { 5 }))]);
    /// assert_eq!(work.tally([false]).after(5).total().get(), Ok(Some(15)));
    /// ```
    MaxPlus, Ordering::Greater
}
