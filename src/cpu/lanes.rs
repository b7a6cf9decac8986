//! Signed integers in 32 bytes, portable and in AVX2.

use super::Portable;

/// The integer in one lane.
pub(crate) trait Lane: Copy + Ord + Default + Into<i64> + Send + Sync {
    type Array: Copy + Default + AsRef<[Self]> + AsMut<[Self]> + Send + Sync;
    /// The lanes of a vector.
    const COUNT: usize = 32 / size_of::<Self>();
    /// Sums stop at these values.
    const LEAST: Self;
    const MOST: Self;

    /// The nearest value from [`LEAST`](Self::LEAST) to [`MOST`](Self::MOST).
    fn nearest(value: i64) -> Self;

    fn wrapping_from(value: i64) -> Self;

    fn saturating_add(self, other: Self) -> Self;
}

macro_rules! lanes {
    ($($integer:ty, $spare_bits:literal, $add:expr;)*) => {$(
        impl Lane for $integer {
            type Array = [Self; 32 / size_of::<Self>()];
            const LEAST: Self = Self::MIN >> $spare_bits;
            const MOST: Self = Self::MAX >> $spare_bits;

            #[inline(always)]
            fn nearest(value: i64) -> Self {
                value.clamp(Self::LEAST.into(), Self::MOST.into()) as Self
            }

            #[inline(always)]
            fn wrapping_from(value: i64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn saturating_add(self, other: Self) -> Self {
                $add(self, other)
            }
        }
    )*};
}

// Processors have no saturating sum of wide lanes, so those keep bits to spare. They stop only at the
// bottom, and their user must keep them from the top.
lanes! {
    i8, 0, i8::saturating_add;
    i16, 0, i16::saturating_add;
    i32, 1, |one: i32, other| one.wrapping_add(other).max(Self::LEAST);
    i64, 2, |one: i64, other| one.wrapping_add(other).max(Self::LEAST);
}

/// A vector in memory, placed so that a load never straddles two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(crate) struct Scores<L: Lane>(L::Array);

impl<L: Lane> core::ops::Deref for Scores<L> {
    type Target = [L];

    #[inline(always)]
    fn deref(&self) -> &[L] {
        self.0.as_ref()
    }
}

impl<L: Lane> core::ops::DerefMut for Scores<L> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [L] {
        self.0.as_mut()
    }
}

impl<L: Lane> Scores<L> {
    #[inline(always)]
    pub(crate) fn from_fn(value: impl Fn(usize) -> L) -> Self {
        let mut scores = Self::default();
        for lane in 0..L::COUNT {
            scores[lane] = value(lane);
        }
        scores
    }
}

/// Operations on vectors of `L`. Code that uses them must be inlined as that which uses a `Cpu` is.
pub(crate) trait Lanes<L: Lane>: Copy {
    type Vector: Copy;

    fn read(self, scores: &Scores<L>) -> Self::Vector;

    fn write(self, vector: Self::Vector) -> Scores<L>;

    fn saturating_add(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;

    fn max(self, one: Self::Vector, other: Self::Vector) -> Self::Vector;

    fn are_equal(self, one: Self::Vector, other: Self::Vector) -> bool;

    /// Moves each value `by` lanes up, and puts `first` in the lanes that this leaves. The distance is
    /// a power of two that is at most half the lanes, and is known when this is compiled.
    fn shift(self, vector: Self::Vector, by: usize, first: L) -> Self::Vector;

    /// Runs one turn of a hot loop, whose vectors are in `state`.
    #[inline(always)]
    fn turn<T>(self, state: &mut T, work: impl FnOnce(&mut T)) {
        work(state);
    }

    #[inline(always)]
    fn repeat(self, value: L) -> Self::Vector {
        self.read(&Scores::from_fn(|_| value))
    }
}

impl<L: Lane> Lanes<L> for Portable {
    type Vector = Scores<L>;

    /// The compiler vectorises arrays that it loads and stores, and not those that a loop carries.
    #[inline(never)]
    fn turn<T>(self, state: &mut T, work: impl FnOnce(&mut T)) {
        work(state);
    }

    #[inline(always)]
    fn read(self, scores: &Scores<L>) -> Scores<L> {
        *scores
    }

    #[inline(always)]
    fn write(self, vector: Scores<L>) -> Scores<L> {
        vector
    }

    #[inline(always)]
    fn saturating_add(self, one: Scores<L>, other: Scores<L>) -> Scores<L> {
        Scores::from_fn(|lane| one[lane].saturating_add(other[lane]))
    }

    #[inline(always)]
    fn max(self, one: Scores<L>, other: Scores<L>) -> Scores<L> {
        Scores::from_fn(|lane| one[lane].max(other[lane]))
    }

    #[inline(always)]
    fn are_equal(self, one: Scores<L>, other: Scores<L>) -> bool {
        (0..L::COUNT).fold(true, |all, lane| all & (one[lane] == other[lane]))
    }

    #[inline(always)]
    fn shift(self, vector: Scores<L>, by: usize, first: L) -> Scores<L> {
        Scores::from_fn(|lane| if lane < by { first } else { vector[lane - by] })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::with_best_cpu;
    use alloc::vec::Vec;

    fn results<L: Lane>(lanes: impl Lanes<L>, round: usize) -> Vec<Vec<i64>> {
        let value = |n: usize| L::nearest((n.pow(3) as i64 % 257 - 128) * (L::MOST.into() / 127));
        let [a, b] =
            [0, 99].map(|at| lanes.read(&Scores::from_fn(|lane| value(round + at + lane))));
        assert!(lanes.are_equal(a, a) && !lanes.are_equal(a, b));
        let shifts = (0..L::COUNT.ilog2()).map(|power| lanes.shift(a, 1 << power, value(round)));
        let vectors = shifts.chain([lanes.saturating_add(a, b), lanes.max(a, b)]);
        vectors.map(|vector| lanes.write(vector).iter().map(|&n| n.into()).collect()).collect()
    }

    #[test]
    fn the_best_lanes_agree_with_the_portable_ones() {
        macro_rules! check {
            ($($lane:ty),*) => {$(
                for round in 0..64 {
                    let best = with_best_cpu!(|cpu| results::<$lane>(cpu, round));
                    assert_eq!(best, results::<$lane>(Portable, round));
                }
            )*};
        }
        check!(i8, i16, i32, i64);
    }
}
