//! Sorts words by a small key, in three passes that the caller runs in order.

use crate::budget;
use crate::budget::GaveUp;
use alloc::vec;
use alloc::vec::Vec;
use core::array::from_fn;
use core::ops::Range;

pub(super) struct CountingSort {
    lens: Vec<u32>,
    starts: Vec<usize>,
    /// For each word, how many before it have its key.
    ranks: Vec<u32>,
}

impl CountingSort {
    pub(super) fn new(keys: usize) -> Self {
        Self { lens: vec![0; keys], starts: vec![0; keys], ranks: Vec::new() }
    }

    pub(super) fn make_room(&mut self, words: usize) -> Result<(), GaveUp> {
        budget::make_room(&mut self.ranks, words)
    }

    #[inline(always)]
    pub(super) fn count(&mut self, words: &[u64], key: impl Fn(u64) -> usize) {
        let lens: &mut [u32] = &mut self.lens;
        lens.fill(0);
        self.ranks.clear();
        self.ranks.extend(words.iter().map(|&word| {
            let len: &mut u32 = &mut lens[key(word)];
            core::mem::replace(len, *len + 1)
        }));
    }

    /// Places the keys in the order `key_at(0)`, `key_at(1)`, …, each with room for a multiple of
    /// `unit` words, and gives the room for all.
    #[inline(always)]
    pub(super) fn lay_out(&mut self, key_at: impl Fn(usize) -> usize, unit: u32) -> usize {
        (0..self.lens.len()).map(key_at).fold(0, |start, key| {
            self.starts[key] = start;
            self.lens[key] = self.lens[key].next_multiple_of(unit);
            start + self.lens[key] as usize
        })
    }

    #[inline(always)]
    pub(super) fn scatter<T>(
        &self,
        words: &[u64],
        key: impl Fn(u64) -> usize,
        convert: impl Fn(u64) -> T,
        sorted: &mut [T],
    ) {
        const RUN: usize = 4;
        let starts: &[usize] = &self.starts;
        let place = |word: u64, rank: u32| starts[key(word)] + rank as usize;
        let (word_runs, last_words) = words.as_chunks::<RUN>();
        let (rank_runs, last_ranks) = self.ranks.as_chunks::<RUN>();
        // A load may have to wait for the address of an earlier store, so each run loads first.
        for (&words, ranks) in word_runs.iter().zip(rank_runs) {
            let places: [usize; RUN] = from_fn(|i| place(words[i], ranks[i]));
            for (place, word) in places.into_iter().zip(words) {
                sorted[place] = convert(word);
            }
        }
        for (&word, &rank) in last_words.iter().zip(last_ranks) {
            sorted[place(word, rank)] = convert(word);
        }
    }

    /// The room of each key, in ascending order of the keys.
    #[inline(always)]
    pub(super) fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.starts.iter().zip(&self.lens).map(|(&start, &len)| start..start + len as usize)
    }
}
