//! Weights that keep the best sum.

use super::{Overflow, Private, Selective, Weight};
use crate::budget::GaveUp;
use core::cmp::Ordering;
use core::fmt::{self, Formatter};
use core::hint::select_unpredictable;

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

    /// `None` if there is no path, or the sum is lost.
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

/// A sum, or the reason why there is none. Then `sum` is the worst that `T` has, so that a path
/// replaces no path just as it replaces a worse one, without a branch.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Best<T> {
    sum: T,
    /// A plain byte: an enum's spare values would hold the tags of a rule's `Option`s, which the
    /// compiler then fails to take apart.
    kind: u8,
}

const SUM: u8 = 0;
const NO_WAY: u8 = 1;
const OVERFLOWED: u8 = 2;
const NOT_A_NUMBER: u8 = 3;

/// Marks a branch as rare. A real call there would make a loop reload all that it holds.
#[cold]
#[inline]
fn is_rare() {}

impl<T: Cost> Best<T> {
    #[inline]
    fn new(value: T, better: Ordering) -> Self {
        match value.checked_sum(T::ZERO) {
            Some(sum) => Self { sum, kind: SUM },
            None => match value.infinite_towards() {
                Some(towards) if towards == better => Self::without_sum(OVERFLOWED, better),
                Some(_) => Self::without_sum(NO_WAY, better),
                None => Self::without_sum(NOT_A_NUMBER, better),
            },
        }
    }

    #[inline]
    fn without_sum(kind: u8, better: Ordering) -> Self {
        Self { sum: if better == Ordering::Less { T::MOST } else { T::LEAST }, kind }
    }

    #[inline(always)]
    fn keep(&mut self, other: Self, better: Ordering) {
        let is_least = better == Ordering::Less;
        if other.kind == SUM && self.kind <= NO_WAY {
            let wins = if is_least { other.sum < self.sum } else { other.sum > self.sum };
            *self = Self { sum: select_unpredictable(wins, other.sum, self.sum), kind: SUM };
            return;
        }
        is_rare();
        // An unsigned cost that has overflowed is known to be worse than any that has not.
        let is_beaten = |lost: &Self, rival: &Self| {
            lost.kind == NO_WAY || T::IS_UNSIGNED && is_least && rival.kind == SUM
        };
        if is_beaten(self, &other) || !is_beaten(&other, self) && other.kind > self.kind {
            *self = other;
        }
    }

    #[inline(always)]
    fn then(self, other: Self, better: Ordering) -> Self {
        if self.kind | other.kind == SUM
            && let Some(sum) = self.sum.checked_sum(other.sum)
        {
            return Self { sum, kind: SUM };
        }
        is_rare();
        let is_cut = self.kind == NO_WAY || other.kind == NO_WAY;
        let kind = if is_cut { NO_WAY } else { self.kind.max(other.kind).max(OVERFLOWED) };
        Self::without_sum(kind, better)
    }
}

impl<T> Best<T> {
    fn describe(
        &self,
        f: &mut Formatter<'_>,
        sum: fn(&T, &mut Formatter<'_>) -> fmt::Result,
    ) -> fmt::Result {
        match self.kind {
            SUM => sum(&self.sum, f),
            NO_WAY => f.pad("none"),
            OVERFLOWED => f.pad("overflow"),
            _ => f.pad("NaN"),
        }
    }
}

impl<T: fmt::Debug> fmt::Debug for Best<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.describe(f, T::fmt)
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

            /// The best sum, or `None` if there is no path.
            ///
            /// ```
            /// use stagewise::weight::MinPlus;
            ///
            /// assert_eq!(MinPlus::new(7_u8).get(), Ok(Some(7)));
            /// assert_eq!(MinPlus::new(f64::INFINITY).get(), Ok(None));
            /// assert!((MinPlus::new(200_u8) * MinPlus::new(100)).get().is_err());
            /// ```
            ///
            /// # Errors
            ///
            /// The sum along a path that might be the best does not fit in `T`, or is NaN.
            pub fn get(self) -> Result<Option<T>, Overflow> {
                match self.0.kind {
                    SUM => Ok(Some(self.0.sum)),
                    NO_WAY => Ok(None),
                    OVERFLOWED => Err(Overflow::of::<T>()),
                    _ => Err(Overflow::nan()),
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
                self.0.kind >= OVERFLOWED
            }

            fn is_nan(&self, _: Private) -> bool {
                self.0.kind == NOT_A_NUMBER
            }

            #[inline]
            fn sort_key(&self, _: Private) -> Option<u64> {
                match self.0 {
                    Best { sum, kind: SUM } if $better == Ordering::Less => sum.sort_key(),
                    Best { sum, kind: SUM } => sum.sort_key().map(|key| !key),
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
                (self.0.kind == SUM).then_some(self.0.sum)
            }
        }

        impl<T: Cost> Weight for $name<T> {
            type Context = ();

            #[inline]
            fn zero((): &()) -> Self {
                Self(Best::without_sum(NO_WAY, $better))
            }

            #[inline]
            fn one((): &()) -> Self {
                Self(Best { sum: T::ZERO, kind: SUM })
            }

            #[inline]
            fn is_zero(&self) -> bool {
                self.0.kind == NO_WAY
            }

            #[inline]
            fn plus(&mut self, other: &Self, (): &()) {
                self.0.keep(other.0, $better);
            }

            #[inline]
            fn times(&self, other: &Self, (): &()) -> Self {
                Self(self.0.then(other.0, $better))
            }

            fn check_value(&self, _: Private) -> Result<(), GaveUp> {
                Ok(self.get().map(drop)?)
            }
        }

        /// Prints the sum, `none`, `overflow` or `NaN`.
        impl<T: fmt::Display> fmt::Display for $name<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.describe(f, T::fmt)
            }
        }
    };
}

tropical_weight! {
    /// The least sum of costs over all the paths to a state.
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
    /// The greatest sum of gains over all the paths to a state.
    ///
    /// With the logarithms of probabilities, it finds the likeliest path.
    ///
    /// ```
    /// use stagewise::{Stage, weight::MaxPlus, weighted_rule};
    ///
    /// let work = weighted_rule(|tired: bool| [(false, MaxPlus::new(0)), (true, MaxPlus::new(if tired { 1 } else { 5 }))]);
    /// assert_eq!(work.tally([false]).after(5).total().get(), Ok(Some(15)));
    /// ```
    MaxPlus, Ordering::Greater
}
