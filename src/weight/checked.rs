//! Machine integers that remember an overflow.

use super::Weight;
use crate::budget::GaveUp;
use core::fmt;

mod sealed {
    pub trait Sealed: Copy + Eq {
        const ZERO: Self;
        const ONE: Self;
        const MAX: Self;

        fn checked_sum(self, other: Self) -> Option<Self>;

        fn checked_product(self, other: Self) -> Option<Self>;
    }
}

/// The unsigned machine integers, which [`Checked`] can hold. The trait is sealed.
pub trait Unsigned: sealed::Sealed {}

macro_rules! unsigned {
    ($($integer:ty),*) => {$(
        impl Unsigned for $integer {}

        impl TryFrom<Checked<$integer>> for $integer {
            type Error = Overflow;

            fn try_from(count: Checked<$integer>) -> Result<Self, Overflow> {
                count.get()
            }
        }

        impl sealed::Sealed for $integer {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const MAX: Self = <$integer>::MAX;

            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline]
            fn checked_product(self, other: Self) -> Option<Self> {
                self.checked_mul(other)
            }
        }
    )*};
}

unsigned!(u8, u16, u32, u64, u128, usize);

/// A count in a machine integer that remembers an overflow, and reports it when you read the count.
///
/// It is much faster than a `BigUint`. Only the counts that depend on an overflow are lost, and the
/// others in the same tally stay exact. `+` and `*` work on it, and an overflow sorts after every
/// count.
///
/// ```
/// use stagewise::{Rule, Stage, rule, weight::Checked};
///
/// let tosses = rule(|heads: u32| [heads, heads + 1]).tally::<Checked<u64>>([0]).after(100);
/// assert_eq!(tosses.get(&2).get(), Ok(4_950));
/// assert!(tosses.get(&50).get().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
// Packed, since alignment would double the size of every count in a tally.
#[repr(Rust, packed(4))]
pub struct Checked<T: Unsigned> {
    /// `T::MAX` after an overflow, so that sums below it need not look at the flag.
    count: T,
    overflowed: bool,
}

impl<T: Unsigned> Checked<T> {
    pub(super) const OVERFLOWED: Self = Self { count: T::MAX, overflowed: true };

    /// Returns the weight that stands for `count` paths.
    ///
    /// ```
    /// use stagewise::weight::Checked;
    ///
    /// assert_eq!(Checked::new(6_u64) * Checked::new(7), Checked::new(42));
    /// ```
    pub const fn new(count: T) -> Self {
        Self { count, overflowed: false }
    }

    /// Returns the count.
    ///
    /// ```
    /// use stagewise::weight::Checked;
    ///
    /// assert_eq!((Checked::new(200_u8) + Checked::new(55)).get(), Ok(255));
    /// assert!((Checked::new(200_u8) + Checked::new(56)).get().is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the count does not fit in `T`.
    pub fn get(self) -> Result<T, Overflow> {
        if self.overflowed { Err(Overflow::of::<T>()) } else { Ok(self.count) }
    }

    /// The result of an operation on `self` and `other`, given that of their counts.
    #[inline]
    fn combined(self, other: Self, count: Option<T>) -> Self {
        match count {
            Some(count) if count == T::ZERO || !(self.overflowed || other.overflowed) => {
                Self::new(count)
            }
            _ => Self::OVERFLOWED,
        }
    }
}

impl<T: Unsigned> From<T> for Checked<T> {
    fn from(count: T) -> Self {
        Self::new(count)
    }
}

impl<T: Unsigned> Weight for Checked<T> {
    type Context = ();

    #[inline]
    fn zero((): &()) -> Self {
        Self::new(T::ZERO)
    }

    #[inline]
    fn one((): &()) -> Self {
        Self::new(T::ONE)
    }

    #[inline]
    fn is_zero(&self) -> bool {
        T::ZERO == { self.count }
    }

    #[inline]
    fn plus(&mut self, other: &Self, (): &()) {
        match T::checked_sum(self.count, other.count) {
            Some(sum) if sum != T::MAX => self.count = sum,
            sum => *self = self.combined(*other, sum),
        }
    }

    #[inline]
    fn times(&self, other: &Self, (): &()) -> Self {
        self.combined(*other, T::checked_product(self.count, other.count))
    }

    fn check(&self) -> Result<(), GaveUp> {
        Ok(self.get().map(drop)?)
    }
}

/// Prints the count, or `overflow`.
impl<T: Unsigned + fmt::Display> fmt::Display for Checked<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.get() {
            Ok(count) => count.fmt(f),
            Err(_) => f.pad("overflow"),
        }
    }
}

/// A weight that has lost its value, because it left the range of its machine type, is NaN, or is
/// a count of ties that cannot be known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error(transparent)]
pub struct Overflow(Cause);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
enum Cause {
    #[error("the weight does not fit in {number_type}; use a wider type")]
    Range { number_type: &'static str },
    #[error("a weight is NaN, so the answer is unknown; check the weights that the rule gives")]
    NotANumber,
    #[error("a worse path has caught up with the best ones, so their number is unknown")]
    LostTies,
}

impl Overflow {
    pub(super) fn of<T>() -> Self {
        Self(Cause::Range { number_type: core::any::type_name::<T>() })
    }

    pub(super) fn nan() -> Self {
        Self(Cause::NotANumber)
    }

    pub(super) fn lost_ties() -> Self {
        Self(Cause::LostTies)
    }

    pub(crate) fn is_nan(self) -> bool {
        self.0 == Cause::NotANumber
    }
}

impl From<Overflow> for GaveUp {
    fn from(overflow: Overflow) -> Self {
        match overflow.0 {
            Cause::Range { .. } => Self::Overflow,
            Cause::NotANumber => Self::NotANumber,
            Cause::LostTies => Self::LostTies,
        }
    }
}
