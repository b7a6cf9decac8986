//! Four words, or more narrow lanes, in one AVX2 register.
//!
//! The instructions may run only on a processor that has them. An [`Avx2`] is made only after that
//! has been checked, and a [`Vector`] only from an `Avx2`, so to hold either is the proof.
#![expect(unsafe_code, reason = "a crate for this would take a fifth of a dependent's build")]

use super::{Cpu, LANES, Lane, Lanes, Scores};
#[cfg(target_arch = "x86")]
use core::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::*;
use core::mem::transmute;
use core::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};
use std::is_x86_feature_detected as has;

#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

#[derive(Clone, Copy)]
pub(crate) struct Vector(__m256i);

impl Avx2 {
    #[inline]
    pub(crate) fn detect() -> Option<Self> {
        let has_all = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt");
        (has_all && has!("popcnt")).then_some(Self(()))
    }
}

/// For each set of lanes, the 32-bit halves of those lanes in order.
static HALVES_OF_LANES: [[u32; 2 * LANES]; 1 << LANES] = {
    let mut table = [[0; 2 * LANES]; 1 << LANES];
    let mut lanes = 0;
    while lanes < table.len() {
        let (mut left, mut place) = (lanes, 0);
        while left != 0 {
            table[lanes][place] = 2 * left.trailing_zeros();
            table[lanes][place + 1] = 2 * left.trailing_zeros() + 1;
            (left, place) = (left & (left - 1), place + 2);
        }
        lanes += 1;
    }
    table
};

impl Cpu for Avx2 {
    type Vector = Vector;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_instructions<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `detect` has found each of these features.
        unsafe { with_instructions(work) }
    }

    #[inline(always)]
    fn run_on<T: ?Sized>(self, target: &mut T, work: impl FnOnce(&mut T)) {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_instructions<T: ?Sized>(target: &mut T, work: impl FnOnce(&mut T)) {
            work(target);
        }
        // SAFETY: as for `run`.
        unsafe { with_instructions(target, work) }
    }

    #[inline(always)]
    fn load(self, words: &[u64; LANES]) -> Vector {
        // SAFETY: both types are 32 bytes, of which any value is valid.
        Vector(unsafe { transmute::<[u64; LANES], __m256i>(*words) })
    }

    #[inline(always)]
    fn store(self, vector: Vector) -> [u64; LANES] {
        // SAFETY: as for `load`.
        unsafe { transmute::<__m256i, [u64; LANES]>(vector.0) }
    }

    #[inline(always)]
    fn zero_lanes(self, vector: Vector) -> u64 {
        // SAFETY: the processor has AVX2.
        unsafe {
            let is_zero = _mm256_cmpeq_epi64(vector.0, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(is_zero)) as u64
        }
    }

    /// Looks up each half of each byte, and adds up the bytes of each lane (Muła's method).
    #[inline(always)]
    fn count_ones(self, vector: Vector) -> Vector {
        const LOW: u64 = u64::from_le_bytes([0, 1, 1, 2, 1, 2, 2, 3]);
        const HIGH: u64 = u64::from_le_bytes([1, 2, 2, 3, 2, 3, 3, 4]);
        let (ones, mask) = (self.load(&[LOW, HIGH, LOW, HIGH]), self.splat(u64::MAX / 17));
        // SAFETY: the processor has AVX2.
        unsafe {
            let low = _mm256_shuffle_epi8(ones.0, (vector & mask).0);
            let high = _mm256_shuffle_epi8(ones.0, (vector >> 4 & mask).0);
            Vector(_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256()))
        }
    }

    #[inline(always)]
    fn pack(self, values: Vector, test: Vector) -> (Vector, usize) {
        let kept = self.zero_lanes(test) as usize % HALVES_OF_LANES.len();
        // SAFETY: the processor has AVX2, and any 32 bytes are a vector.
        let packed = unsafe {
            let halves = transmute::<[u32; 2 * LANES], __m256i>(HALVES_OF_LANES[kept]);
            _mm256_permutevar8x32_epi32(values.0, halves)
        };
        (Vector(packed), kept.count_ones() as usize)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident($other:ident: $type:ty) $instruction:ident($operand:expr);)*) => {$(
        impl $operator<$type> for Vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $type) -> Self {
                // SAFETY: there is a vector, so the processor has AVX2.
                Self(unsafe { $instruction(self.0, $operand) })
            }
        }
    )*};
}

operators! {
    BitAnd bitand(other: Vector) _mm256_and_si256(other.0);
    BitOr bitor(other: Vector) _mm256_or_si256(other.0);
    BitXor bitxor(other: Vector) _mm256_xor_si256(other.0);
    Add add(other: Vector) _mm256_add_epi64(other.0);
    Sub sub(other: Vector) _mm256_sub_epi64(other.0);
    Shl shl(bits: u32) _mm256_sll_epi64(_mm_cvtsi32_si128(bits as i32));
    Shr shr(bits: u32) _mm256_srl_epi64(_mm_cvtsi32_si128(bits as i32));
}

impl Not for Vector {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Avx2(()).splat(u64::MAX)
    }
}

macro_rules! lanes {
    ($($lane:ty: $repeat:ident, $max:ident, $add:ident;)*) => {$(
        impl Lanes<$lane> for Avx2 {
            type Vector = Vector;

            #[inline(always)]
            fn read(self, scores: &Scores<$lane>) -> Vector {
                // SAFETY: as for `load`.
                Vector(unsafe { transmute::<Scores<$lane>, __m256i>(*scores) })
            }

            #[inline(always)]
            fn write(self, vector: Vector) -> Scores<$lane> {
                // SAFETY: as for `load`.
                unsafe { transmute::<__m256i, Scores<$lane>>(vector.0) }
            }

            #[inline(always)]
            fn saturating_add(self, one: Vector, other: Vector) -> Vector {
                // SAFETY: the processor has AVX2.
                Vector(unsafe { $add(one.0, other.0) })
            }

            #[inline(always)]
            fn max(self, one: Vector, other: Vector) -> Vector {
                // SAFETY: the processor has AVX2.
                Vector(unsafe { $max(one.0, other.0) })
            }

            #[inline(always)]
            fn are_equal(self, one: Vector, other: Vector) -> bool {
                self.is_zero(one ^ other)
            }

            /// Each half of a register shifts alone, so it is given the half that comes before it.
            #[inline(always)]
            fn shift(self, vector: Vector, by: usize, first: $lane) -> Vector {
                // SAFETY: the processor has AVX2.
                Vector(unsafe {
                    let before = _mm256_permute2x128_si256::<0x20>($repeat(first), vector.0);
                    match by * size_of::<$lane>() {
                        1 => _mm256_alignr_epi8::<15>(vector.0, before),
                        2 => _mm256_alignr_epi8::<14>(vector.0, before),
                        4 => _mm256_alignr_epi8::<12>(vector.0, before),
                        8 => _mm256_alignr_epi8::<8>(vector.0, before),
                        _ => before,
                    }
                })
            }
        }
    )*};
}

lanes! {
    i8: _mm256_set1_epi8, _mm256_max_epi8, _mm256_adds_epi8;
    i16: _mm256_set1_epi16, _mm256_max_epi16, _mm256_adds_epi16;
    i32: _mm256_set1_epi32, _mm256_max_epi32, add_down_to_least_epi32;
    i64: _mm256_set1_epi64x, max_epi64, add_down_to_least_epi64;
}

#[inline]
#[target_feature(enable = "avx2")]
fn max_epi64(one: __m256i, other: __m256i) -> __m256i {
    _mm256_blendv_epi8(other, one, _mm256_cmpgt_epi64(one, other))
}

#[inline]
#[target_feature(enable = "avx2")]
fn add_down_to_least_epi32(one: __m256i, other: __m256i) -> __m256i {
    _mm256_max_epi32(_mm256_add_epi32(one, other), _mm256_set1_epi32(i32::LEAST))
}

#[inline]
#[target_feature(enable = "avx2")]
fn add_down_to_least_epi64(one: __m256i, other: __m256i) -> __m256i {
    max_epi64(_mm256_add_epi64(one, other), _mm256_set1_epi64x(i64::LEAST))
}
