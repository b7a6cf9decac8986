//! The numbers that costs are made of, and how one number also says "no path" or "overflow".
//!
//! A best sum is stored in one bare number, so that a table of them is as small and as quick as one
//! written by hand. The stored numbers are ordered so that keeping the better of two is a minimum
//! or a maximum. `LEAST` says which: it is true for `MinPlus`.
//!
//! | | No path | Overflow | A sum |
//! |---|---|---|---|
//! | least, unsigned | `MAX` | `MAX - 1`, which loses to every sum | itself |
//! | least, signed | `MAX` | `MIN`, which beats every sum, as it may have | itself |
//! | greatest, unsigned | 0 | `MAX` | one more than itself |
//! | greatest, signed | `MIN` | `MAX` | itself |
//! | floats | the worst infinity | the best infinity | itself |

/// The numbers that [`MinPlus`](super::MinPlus) and [`MaxPlus`](super::MaxPlus) add up: machine
/// integers and floats. The trait is sealed.
pub trait Cost: Stored {}

pub trait Stored: Copy + PartialOrd + Send + Sync {
    const ZERO: Self;
    const LEAST: Self;
    const MOST: Self;
    /// The distance from 1 to the next float, or 0 for an integer.
    const EPSILON: f64 = 0.0;
    /// Whether no cost is negative, so that a sum that has overflowed can never come back.
    const IS_UNSIGNED: bool = false;
    /// Holds a bound on the rounding error of a sum. An integer's takes no room.
    type Slack: super::rounding::StoredSlack;

    fn no_path<const LEAST: bool>() -> Self;
    fn overflow<const LEAST: bool>() -> Self;
    fn store<const LEAST: bool>(self) -> Self;
    /// Takes only a stored number that stands for a sum.
    fn load<const LEAST: bool>(self) -> Self;
    /// The stored sum of two stored numbers.
    fn then<const LEAST: bool>(self, other: Self) -> Self;

    /// The same for four at once, if they are sums so small that it needs no other test.
    fn sum_if_small<const LEAST: bool>(stored: [Self; 4]) -> Option<Self>;

    /// An integer in the same order, if the type is narrow enough to have one.
    fn sort_key(self) -> Option<u64>;
    fn nearest_f64(self) -> f64;
    /// The sum, unless it leaves the type's range.
    fn checked_sum(self, other: Self) -> Option<Self>;
    /// The size of the difference, or the largest number if that is less.
    fn distance(self, other: Self) -> Self;

    #[inline(always)]
    fn is_nan(self) -> bool {
        self.partial_cmp(&self).is_none()
    }
}

macro_rules! integer_costs {
    ($($integer:ty),*) => {$(
        impl Cost for $integer {}

        impl Stored for $integer {
            const ZERO: Self = 0;
            const LEAST: Self = Self::MIN;
            const MOST: Self = Self::MAX;
            const IS_UNSIGNED: bool = Self::MIN == 0;
            type Slack = ();

            #[inline(always)]
            fn no_path<const LEAST: bool>() -> Self {
                if LEAST { Self::MAX } else { Self::MIN }
            }

            #[inline(always)]
            fn overflow<const LEAST: bool>() -> Self {
                match (LEAST, Self::IS_UNSIGNED) {
                    (true, true) => Self::MAX - 1,
                    (true, false) => Self::MIN,
                    (false, _) => Self::MAX,
                }
            }

            #[inline(always)]
            fn store<const LEAST: bool>(self) -> Self {
                match (LEAST, Self::IS_UNSIGNED) {
                    (true, true) => self.min(Self::MAX - 1),
                    (false, true) => self.saturating_add(1),
                    _ if self == Self::no_path::<LEAST>() => Self::overflow::<LEAST>(),
                    _ => self,
                }
            }

            #[inline(always)]
            fn load<const LEAST: bool>(self) -> Self {
                self - Self::from(!LEAST && Self::IS_UNSIGNED)
            }

            #[inline(always)]
            fn then<const LEAST: bool>(self, other: Self) -> Self {
                let (no_path, overflow) = (Self::no_path::<LEAST>(), Self::overflow::<LEAST>());
                if self == no_path || other == no_path {
                    return no_path;
                }
                match (LEAST, Self::IS_UNSIGNED) {
                    (true, true) => self.saturating_add(other).min(overflow),
                    (false, true) => self.saturating_add(other - 1),
                    _ if self == overflow || other == overflow => overflow,
                    _ => self.checked_add(other).map_or(overflow, Self::store::<LEAST>),
                }
            }

            #[inline(always)]
            fn sum_if_small<const LEAST: bool>(stored: [Self; 4]) -> Option<Self> {
                const SPAN: $integer = 1 << (<$integer>::BITS - 3);
                let empty = Self::ZERO.store::<LEAST>();
                let lowest = if Self::IS_UNSIGNED { empty } else { Self::ZERO.wrapping_sub(SPAN / 2) };
                let bits = stored.iter().fold(0, |bits, term| bits | term.wrapping_sub(lowest));
                (bits & !(SPAN - 1) == 0)
                    .then(|| stored.iter().fold(empty, |sum, term| sum + (term - empty)))
            }

            #[inline]
            fn sort_key(self) -> Option<u64> {
                (Self::BITS <= u64::BITS).then(|| self.abs_diff(Self::MIN) as u64)
            }

            #[inline]
            fn nearest_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline]
            fn distance(self, other: Self) -> Self {
                self.max(other).saturating_sub(self.min(other))
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($float:ty),*) => {$(
        impl Cost for $float {}

        impl Stored for $float {
            const ZERO: Self = 0.0;
            const LEAST: Self = Self::MIN;
            const MOST: Self = Self::MAX;
            const EPSILON: f64 = <$float>::EPSILON as f64;
            type Slack = f64;

            #[inline(always)]
            fn no_path<const LEAST: bool>() -> Self {
                if LEAST { Self::INFINITY } else { Self::NEG_INFINITY }
            }

            #[inline(always)]
            fn overflow<const LEAST: bool>() -> Self {
                -Self::no_path::<LEAST>()
            }

            /// The addition turns minus zero into zero.
            #[inline(always)]
            fn store<const LEAST: bool>(self) -> Self {
                self + 0.0
            }

            #[inline(always)]
            fn load<const LEAST: bool>(self) -> Self {
                self
            }

            #[inline(always)]
            fn then<const LEAST: bool>(self, other: Self) -> Self {
                let (sum, no_path) = (self + other, Self::no_path::<LEAST>());
                if sum.is_finite() {
                    sum
                } else if self == no_path || other == no_path {
                    no_path
                } else if sum.is_nan() {
                    sum
                } else {
                    Self::overflow::<LEAST>()
                }
            }

            #[inline(always)]
            fn sum_if_small<const LEAST: bool>(stored: [Self; 4]) -> Option<Self> {
                stored.into_iter().reduce(|sum, term| sum + term).filter(|sum| sum.is_finite())
            }

            #[inline]
            fn sort_key(self) -> Option<u64> {
                let bits = f64::from(self).to_bits();
                Some(if self.is_sign_negative() { !bits } else { bits | 1 << 63 })
            }

            #[inline]
            fn nearest_f64(self) -> f64 {
                self.into()
            }

            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.is_finite())
            }

            #[inline]
            fn distance(self, other: Self) -> Self {
                (self - other).abs().min(Self::MAX)
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
float_costs!(f32, f64);

#[cfg(test)]
mod tests {
    use super::*;

    fn check_small_sums<T: Stored + core::fmt::Debug, const LEAST: bool>(all: &[T]) {
        let (empty, mut taken) = (T::ZERO.store::<LEAST>(), 0);
        for (&a, &b) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
            for terms in [[a, b, empty, empty], [a, a, a, b]] {
                if let Some(sum) = T::sum_if_small::<LEAST>(terms) {
                    assert_eq!(Some(sum), terms.into_iter().reduce(T::then::<LEAST>));
                    assert_ne!(sum, T::no_path::<LEAST>());
                    taken += 1;
                }
            }
        }
        assert!(taken > all.len());
    }

    #[test]
    fn a_small_sum_equals_the_sum_with_every_test() {
        let unsigned: [u8; 256] = core::array::from_fn(|number| number as u8);
        let signed = unsigned.map(u8::cast_signed);
        let floats =
            [0.0, 0.1, -0.4, f32::MAX, f32::MIN, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];
        check_small_sums::<_, true>(&unsigned);
        check_small_sums::<_, false>(&unsigned);
        check_small_sums::<_, true>(&signed);
        check_small_sums::<_, false>(&signed);
        check_small_sums::<_, true>(&floats);
        check_small_sums::<_, false>(&floats);
    }
}
