//! The numbers that a piece may cost, and the wider ones in which they are added up.

use core::fmt::Display;
use core::ops::{Add, Sub};

/// What a piece of [`segments`](fn@super::segments) may cost: any machine integer or float. It is sealed.
#[diagnostic::on_unimplemented(
    note = "a piece costs a plain integer or float; to forbid one, return `f64::INFINITY`"
)]
pub trait PieceCost: Widen {}

pub trait Widen: Copy + Default {
    type Sum: Sum;
    /// The relative error of one operation.
    const EPSILON: f64;

    fn widen(self) -> Self::Sum;

    fn narrow(sum: Self::Sum) -> Option<Self>;
}

/// A type in which a few billion costs that are [in range](Self::is_in_range) add up without overflow.
pub trait Sum:
    Copy + Default + PartialOrd + Add<Output = Self> + Sub<Output = Self> + Display
{
    /// The cost of what is forbidden or cannot be reached.
    const INFINITY: Self;
    /// Whether sums are exact.
    const IS_EXACT: bool;

    fn is_in_range(self) -> bool;

    fn to_f64(self) -> f64;

    fn from_f64(value: f64) -> Self;

    /// The quotient, rounded up if it must be whole.
    fn shared_by(self, parts: usize) -> Self;
}

impl Sum for i128 {
    const INFINITY: Self = 1 << 125;
    const IS_EXACT: bool = true;

    #[inline(always)]
    fn is_in_range(self) -> bool {
        self.unsigned_abs() <= 1 << 90
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self as f64
    }

    #[inline]
    fn from_f64(value: f64) -> Self {
        value as Self
    }

    #[inline]
    fn shared_by(self, parts: usize) -> Self {
        -(-self).div_euclid(parts as Self)
    }
}

impl Sum for f64 {
    const INFINITY: Self = Self::INFINITY;
    const IS_EXACT: bool = false;

    #[inline(always)]
    fn is_in_range(self) -> bool {
        self.abs() <= 1e290
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self
    }

    #[inline]
    fn from_f64(value: f64) -> Self {
        value
    }

    #[inline]
    fn shared_by(self, parts: usize) -> Self {
        self / parts as Self
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl PieceCost for $integer {}

        impl Widen for $integer {
            type Sum = i128;
            const EPSILON: f64 = 0.0;

            #[inline(always)]
            fn widen(self) -> i128 {
                i128::try_from(self).unwrap_or(i128::MAX)
            }

            #[inline]
            fn narrow(sum: i128) -> Option<Self> {
                Self::try_from(sum).ok()
            }
        }
    )*};
}

macro_rules! floats {
    ($($float:ty),*) => {$(
        impl PieceCost for $float {}

        impl Widen for $float {
            type Sum = f64;
            const EPSILON: f64 = Self::EPSILON as f64;

            #[inline(always)]
            fn widen(self) -> f64 {
                self.into()
            }

            #[inline]
            fn narrow(sum: f64) -> Option<Self> {
                Some(sum as Self).filter(|cost| cost.is_finite())
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
floats!(f32, f64);
