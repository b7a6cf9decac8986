//! Sets of small numbers, as bits.

use std::hash::{Hash, Hasher};

/// A set of the numbers below 64 x `WORDS`. A search copies and hashes millions of them, so each
/// program picks a size that is not much more than its problem needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The numbers from 0 to `end - 1`.
    pub fn below(end: usize) -> Self {
        (0..end).fold(Self::EMPTY, Self::with)
    }

    pub fn with(mut self, member: usize) -> Self {
        self.0[member / 64] |= 1 << (member % 64);
        self
    }

    pub fn without(mut self, member: usize) -> Self {
        self.0[member / 64] &= !(1 << (member % 64));
        self
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    pub fn is_disjoint(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |shared, (a, b)| shared | a & b) == 0
    }

    pub fn count_shared(&self, other: &Self) -> u32 {
        self.0.iter().zip(&other.0).map(|(a, b)| (a & b).count_ones()).sum()
    }

    /// The least member that is not below `start`.
    pub fn first_from(&self, start: usize) -> Option<usize> {
        let mut index = start / 64;
        let mut word = self.0.get(index)? & u64::MAX << (start % 64);
        while word == 0 {
            index += 1;
            word = *self.0.get(index)?;
        }
        Some(64 * index + word.trailing_zeros() as usize)
    }

    pub fn members(self) -> impl Iterator<Item = usize> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let member = 64 * index + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(member)
        })
    }
}

/// A derived hash would take the length and then the bytes, which is slower.
impl<const WORDS: usize> Hash for Set<WORDS> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}
