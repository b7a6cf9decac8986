//! One part of a stage, and which part a state belongs to.

use super::chunk::Chunk;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

/// The states that [`part_of`] puts together, and their weights.
pub(crate) type Part<S, W> = Vec<Chunk<S, W>>;

/// The most parts that a step writes to at once. Each takes a line of the cache and a page's entry.
pub(crate) const MOST_PARTS: usize = 1 << 10;
/// The moves into this many states, their table and their sums fit in the second-level cache.
const STATES_A_PART: usize = 1 << 14;

pub(crate) fn parts_for(states: u64) -> usize {
    (states / STATES_A_PART as u64).next_power_of_two().min(MOST_PARTS as u64) as usize
}

/// Which of a power of two of parts a state belongs to. Doubling the parts splits each in two.
#[inline]
pub(crate) fn part_of(state: &impl Hash, parts: usize) -> usize {
    let mut hasher = PortableHasher(0);
    state.hash(&mut hasher);
    (((hasher.finish() >> 32) * parts as u64) >> 32) as usize
}

/// The parts decide the order in which floats are added, and which process has a state. So this
/// hash is our own, and is the same in every version and on every machine that `Hash` is.
struct PortableHasher(u64);

macro_rules! write_as_words {
    ($($method:ident $integer:ty),*) => {$(
        #[inline]
        fn $method(&mut self, value: $integer) {
            self.write_u64(value as u64);
        }
    )*};
}

impl Hasher for PortableHasher {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = (self.0 ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.0 = product ^ product >> 32;
    }

    write_as_words!(write_u8 u8, write_u16 u16, write_u32 u32, write_usize usize, write_isize isize);

    #[inline]
    fn write_u128(&mut self, value: u128) {
        self.write_u64(value as u64);
        self.write_u64((value >> 64) as u64);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        self.write_u64(rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0.wrapping_mul(0xD6E8_FEB8_6659_FD93)
    }
}
