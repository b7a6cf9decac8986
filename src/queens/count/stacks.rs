//! Placements of a few rows, each a word of its diagonals, grouped by their set of columns.
//!
//! A diagonal is numbered by the column in which it crosses the last row, counted from the edge
//! that it comes from, so one that has left the board has a number past the last column. Bit `2e`
//! is the diagonal `e` that goes right, and bit `2e + 1` the one that goes left. One more row then
//! shifts the whole word by two bits.

use super::subsets::subsets;
use crate::budget::{Budget, GaveUp, make_room};
use crate::cpu::{Cpu, LANES, Words};
use alloc::vec::Vec;
use core::ops::Range;
use foldhash::fast::FixedState;
use hashbrown::HashMap;

/// A filler with every diagonal, so that it clashes with everything.
pub(super) const FILLER: u64 = u64::MAX;

/// The word of a queen in the last row.
pub(super) fn queen(size: u32, column: u32) -> u64 {
    1 << (2 * column) | 2 << (2 * (size - 1 - column))
}

/// A growing list of words that is written past its end, and so never shrinks or is cleared.
#[derive(Default)]
pub(super) struct WordList {
    room: Vec<u64>,
    len: usize,
}

impl WordList {
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    pub(super) fn as_mut_slice(&mut self) -> &mut [u64] {
        &mut self.room[..self.len]
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val(self.room.as_slice()) as u64
    }

    /// Adds every clash-free way to put one of `upper` on top of one of `lower`.
    #[inline(always)]
    fn push_pairs<C: Cpu>(
        &mut self,
        cpu: C,
        upper: &[Words],
        lower: &[Words],
        lower_rows: u32,
    ) -> Result<(), GaveUp> {
        let filler_bits: C::Vector = cpu.splat((1 << (2 * lower_rows)) - 1);
        for upper in upper {
            let most: usize = self.len + LANES * LANES * lower.len();
            if self.room.len() < most {
                make_room(&mut self.room, most)?;
                self.room.resize(most, 0);
            }
            let upper: C::Vector = cpu.load(&upper.0);
            // A filler must stay all ones. It alone has the top bit, which `Stacks` clears in others.
            let refill: C::Vector = (cpu.splat(0) - (upper >> 63)) & filler_bits;
            let moved: C::Vector = upper << (2 * lower_rows) | refill;
            let (room, mut len): (&mut [u64], usize) = (&mut self.room, self.len);
            for lower in lower {
                // A load may have to wait for the address of an earlier store, so loads go first.
                let mut fitting: [(C::Vector, usize); LANES] = [(moved, 0); LANES];
                for (fitting, &word) in fitting.iter_mut().zip(&lower.0) {
                    *fitting = cpu.pack(moved | cpu.splat(word), moved & cpu.splat(word));
                }
                let out: &mut [u64] = &mut room[len..len + LANES * LANES];
                let mut kept: usize = 0;
                for (words, count) in fitting {
                    out[kept..kept + LANES].copy_from_slice(&cpu.store(words));
                    kept += count;
                }
                len += kept;
            }
            self.len = len;
        }
        Ok(())
    }
}

/// Every clash-free placement of one queen in each of `rows` rows, for some sets of columns.
pub(super) struct Stacks {
    rows: u32,
    /// Where the placements on each set of columns lie.
    groups: HashMap<u32, Range<usize>, FixedState>,
    /// Each group is made up to whole vectors with fillers.
    words: Vec<Words>,
}

impl Stacks {
    /// The most rows that a lower part may have: none of its diagonals may reach a word's top bit.
    pub(super) const MAX_LOWER_ROWS: u32 = 5;

    fn empty(rows: u32) -> Self {
        Self { rows, groups: HashMap::default(), words: Vec::new() }
    }

    /// One row, with its queen in one of `columns`.
    pub(super) fn row(size: u32, columns: u32) -> Self {
        let mut row = Self::empty(1);
        for set in subsets(columns, 1) {
            row.add_group(set, &[queen(size, set.trailing_zeros())]);
        }
        row
    }

    pub(super) fn bytes(&self) -> u64 {
        let groups: usize = self.groups.capacity() * size_of::<(u32, Range<usize>)>();
        (size_of_val(self.words.as_slice()) + groups) as u64
    }

    /// The next stage: these rows on top of `lower`, for every set within `columns`.
    pub(super) fn on_top_of(
        &self,
        lower: &Self,
        columns: u32,
        cpu: impl Cpu,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let mut taller = Self::empty(self.rows + lower.rows);
        let mut words = WordList::default();
        for set in subsets(columns, taller.rows) {
            self.list_on_top_of(lower, set, &mut words, cpu, budget)?;
            let len: usize = taller.words.len() + words.len.div_ceil(LANES);
            make_room(&mut taller.words, len)?;
            taller.add_group(set, words.as_mut_slice());
            budget.hold_bytes(taller.bytes())?;
        }
        Ok(taller)
    }

    /// Lists these rows on top of `lower` in `words`, on exactly the columns of `set`.
    pub(super) fn list_on_top_of(
        &self,
        lower: &Self,
        set: u32,
        words: &mut WordList,
        cpu: impl Cpu,
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        const WORDS_BETWEEN_CHECKS: usize = 1 << 12;
        words.clear();
        cpu.run(
            #[inline(always)]
            || {
                let mut checked: usize = 0;
                for lower_set in subsets(set, lower.rows) {
                    let Some(below) = lower.groups.get(&lower_set) else { continue };
                    let Some(above) = self.groups.get(&(set ^ lower_set)) else { continue };
                    let upper: &[Words] = &self.words[above.clone()];
                    words.push_pairs(cpu, upper, &lower.words[below.clone()], lower.rows)?;
                    if words.len > checked + WORDS_BETWEEN_CHECKS {
                        budget.hold_bytes(words.bytes())?;
                        checked = words.len;
                    }
                }
                Ok(())
            },
        )
    }

    fn add_group(&mut self, set: u32, words: &[u64]) {
        if words.is_empty() {
            return;
        }
        let start: usize = self.words.len();
        self.words.extend(words.chunks(LANES).map(|chunk| {
            Words(core::array::from_fn(|lane| {
                chunk.get(lane).map_or(FILLER, |word| word << 1 >> 1)
            }))
        }));
        self.groups.insert(set, start..self.words.len());
    }
}
