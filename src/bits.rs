//! A row of bits in words that the caller may allocate under a budget and work on directly.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Index, Range};

/// The bits past `len` are zero, so equal rows have equal words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bits {
    words: Vec<u64>,
    len: usize,
}

impl Bits {
    pub(crate) fn zeros(len: usize) -> Self {
        Self { words: vec![0; len.div_ceil(64)], len }
    }

    /// The lowest bit of a word comes first.
    pub(crate) fn from_words(words: Vec<u64>) -> Self {
        Self { len: words.len().saturating_mul(64), words }
    }

    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds zeros until there are at least `len` bits.
    #[inline]
    pub(crate) fn grow(&mut self, len: usize) {
        self.len = self.len.max(len);
        self.words.resize(self.len.div_ceil(64), 0);
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, bit: bool) {
        debug_assert!(index < self.len);
        let word: &mut u64 = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(bit) << (index % 64);
    }

    /// Sets a bit, and gives what it was.
    #[inline]
    pub(crate) fn replace(&mut self, index: usize, bit: bool) -> bool {
        let old: bool = self[index];
        self.set(index, bit);
        old
    }

    pub(crate) fn set_ones(&mut self, Range { mut start, end }: Range<usize>) {
        debug_assert!(end <= self.len);
        while start < end {
            let run: usize = (end - start).min(64 - start % 64);
            self.words[start / 64] |= u64::MAX >> (64 - run) << (start % 64);
            start += run;
        }
    }

    /// The 64 bits from `first` on, with zeros past the end.
    #[inline]
    pub(crate) fn word_from(&self, first: usize) -> u64 {
        let word = |index: usize| u128::from(self.words.get(index).copied().unwrap_or(0));
        ((word(first / 64 + 1) << 64 | word(first / 64)) >> (first % 64)) as u64
    }

    pub(crate) fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The indices of the ones, in ascending order.
    pub(crate) fn ones(&self) -> impl Iterator<Item = usize> + Clone {
        let (mut left, mut taken): (u64, usize) = (0, 0);
        core::iter::from_fn(move || {
            while left == 0 {
                (left, taken) = (*self.words.get(taken)?, taken + 1);
            }
            let index: usize = (taken - 1) * 64 + left.trailing_zeros() as usize;
            left &= left - 1;
            Some(index)
        })
    }
}

impl Index<usize> for Bits {
    type Output = bool;

    #[inline]
    fn index(&self, index: usize) -> &bool {
        debug_assert!(index < self.len);
        if self.words[index / 64] >> (index % 64) & 1 == 1 { &true } else { &false }
    }
}

impl FromIterator<bool> for Bits {
    fn from_iter<I: IntoIterator<Item = bool>>(row: I) -> Self {
        let mut bits = Self::default();
        for (index, bit) in row.into_iter().enumerate() {
            bits.grow(index + 1);
            bits.set(index, bit);
        }
        bits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_run_of_ones_reads_back() {
        for (start, end) in (0..140).flat_map(|start| (start..=200).map(move |end| (start, end))) {
            let mut bits = Bits::zeros(200);
            bits.set_ones(start..end);
            assert_eq!(bits, (0..200).map(|index| (start..end).contains(&index)).collect());
            assert!(bits.ones().eq(start..end) && bits.count_ones() == end - start);
            assert_eq!(bits.word_from(start).trailing_ones() as usize, (end - start).min(64));
            assert_eq!((bits.replace(start, false), bits[start]), (start < end, false));
        }
    }
}
