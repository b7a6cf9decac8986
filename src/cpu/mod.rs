//! A few operations on four words at a time, portable and in AVX2.
//!
//! Code that is generic over [`Cpu`] must be `#[inline(always)]` all the way up to a call of
//! [`Cpu::run`], or it is compiled without the vector instructions.

#[cfg(all(feature = "simd", any(target_arch = "x86", target_arch = "x86_64")))]
pub(crate) mod avx2;
mod lanes;
mod planes;

pub(crate) use lanes::{Lane, Lanes, Scores};
pub(crate) use planes::{Planes, Run};

use core::array::from_fn;
use core::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

pub(crate) const LANES: usize = 4;

/// Four words, placed so that a load never straddles two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Words(pub(crate) [u64; LANES]);

/// Sums and differences wrap.
pub(crate) trait Cpu: Copy + Sync {
    type Vector: Copy
        + BitAnd<Output = Self::Vector>
        + BitOr<Output = Self::Vector>
        + BitXor<Output = Self::Vector>
        + Add<Output = Self::Vector>
        + Sub<Output = Self::Vector>
        + Not<Output = Self::Vector>
        + Shl<u32, Output = Self::Vector>
        + Shr<u32, Output = Self::Vector>;

    /// Runs `work` with this CPU's instructions switched on.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// Like [`run`](Self::run), and lets the compiler see that nothing else overlaps `target`.
    fn run_on<T: ?Sized>(self, target: &mut T, work: impl FnOnce(&mut T));

    fn load(self, words: &[u64; LANES]) -> Self::Vector;

    fn store(self, vector: Self::Vector) -> [u64; LANES];

    /// One bit for each lane, set if the lane is zero.
    fn zero_lanes(self, vector: Self::Vector) -> u64;

    /// The number of set bits in each lane.
    fn count_ones(self, vector: Self::Vector) -> Self::Vector;

    /// The values whose `test` is zero, moved to the first lanes, and their number.
    fn pack(self, values: Self::Vector, test: Self::Vector) -> (Self::Vector, usize);

    #[inline(always)]
    fn is_zero(self, vector: Self::Vector) -> bool {
        self.zero_lanes(vector) == (1 << LANES) - 1
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self::Vector {
        self.load(&[word; LANES])
    }
}

/// Plain arrays, which the compiler turns into whatever vectors every CPU of the target has.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident $on_words:ident),*) => {$(
        impl $operator for Words {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|lane| self.0[lane].$on_words(other.0[lane])))
            }
        }
    )*};
}

lane_by_lane!(BitAnd bitand bitand, BitOr bitor bitor, BitXor bitxor bitxor);
lane_by_lane!(Add add wrapping_add, Sub sub wrapping_sub);

impl Shl<u32> for Words {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(from_fn(|lane| self.0[lane] << bits))
    }
}

impl Shr<u32> for Words {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(from_fn(|lane| self.0[lane] >> bits))
    }
}

impl Not for Words {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

impl Cpu for Portable {
    type Vector = Words;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(never)]
    fn run_on<T: ?Sized>(self, target: &mut T, work: impl FnOnce(&mut T)) {
        work(target);
    }

    #[inline(always)]
    fn load(self, words: &[u64; LANES]) -> Words {
        Words(*words)
    }

    #[inline(always)]
    fn store(self, vector: Words) -> [u64; LANES] {
        vector.0
    }

    #[inline(always)]
    fn zero_lanes(self, vector: Words) -> u64 {
        (0..LANES).fold(0, |bits, lane| bits | u64::from(vector.0[lane] == 0) << lane)
    }

    #[inline(always)]
    fn count_ones(self, vector: Words) -> Words {
        Words(from_fn(|lane| vector.0[lane].count_ones().into()))
    }

    #[inline(always)]
    fn pack(self, values: Words, test: Words) -> (Words, usize) {
        let (mut packed, mut len): (Words, usize) = (values, 0);
        for lane in 0..LANES {
            // Every value is written and few are kept: a branch here could not be predicted.
            packed.0[len % LANES] = values.0[lane];
            len += usize::from(test.0[lane] == 0);
        }
        (packed, len)
    }
}

/// Evaluates `$work` with `$cpu` as the best [`Cpu`] that this machine has.
macro_rules! with_best_cpu {
    (|$cpu:ident| $work:expr) => {
        'chosen: {
            #[cfg(all(feature = "simd", any(target_arch = "x86", target_arch = "x86_64")))]
            if let Some($cpu) = $crate::cpu::avx2::Avx2::detect() {
                break 'chosen $work;
            }
            let $cpu = $crate::cpu::Portable;
            break 'chosen $work;
        }
    };
}
pub(crate) use with_best_cpu;

#[cfg(test)]
mod tests {
    use super::*;

    fn results(cpu: impl Cpu, a: [u64; LANES], b: [u64; LANES]) -> impl core::fmt::Debug {
        cpu.run(|| {
            let (a, b) = (cpu.load(&a), cpu.load(&b));
            let (packed, len) = cpu.pack(a, b);
            let vectors =
                [a & b, a | b, a ^ b, a + b, a - b, !a, a << 1, a >> 63, cpu.count_ones(a)];
            (
                vectors.map(|vector| cpu.store(vector)),
                cpu.zero_lanes(b),
                cpu.store(packed)[..len].to_vec(),
            )
        })
    }

    #[test]
    fn the_best_processor_agrees_with_the_portable_one() {
        for round in 0..256_u64 {
            let a = from_fn(|lane| (!(round << lane)).wrapping_pow(lane as u32 * 9 + 1));
            let b = from_fn(|lane| (round >> lane & 1) * a[lane].rotate_left(round as u32));
            let best = with_best_cpu!(|cpu| alloc::format!("{:?}", results(cpu, a, b)));
            assert_eq!(best, alloc::format!("{:?}", results(Portable, a, b)));
        }
    }
}
