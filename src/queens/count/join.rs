//! Counts the pairs of halves that share no diagonal, 256 pairs at a time.
//!
//! One side is cut into blocks of 256 halves, and each block is transposed into one vector for each
//! diagonal: the halves that leave it free. Tables of the ANDs of those vectors then answer several
//! diagonals with each look-up. The other side streams past each block.
//!
//! Both sides are sorted by a *key*, their most central diagonals, which are also the most used.
//! The halves in a block then agree on much of it, and most keys of the stream can be skipped.

use super::counting_sort::CountingSort;
use super::stacks::FILLER;
use crate::budget::{Budget, GaveUp, make_room};
use crate::cpu::{Cpu, LANES, Words};
use alloc::vec;
use alloc::vec::Vec;

const BLOCK: usize = 64 * LANES;
/// Wider fields would push their tables out of the first-level cache.
const MAX_FIELD_BITS: u32 = 7;
/// A field value whose table entry stays zero, to make a key's halves up to whole batches.
const NO_HALF: u8 = u8::MAX;
const BATCH: usize = 4;
const KEY_SHIFT: u32 = 48;

/// How the diagonals between the halves divide into the key and the fields.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    diagonals: u32,
    key_start: u32,
    key_bits: u32,
}

impl Layout {
    pub(super) fn new(size: u32) -> Self {
        // A larger board has longer lists of halves, which repay a key of more bits.
        let key_bits: u32 = match size {
            ..=15 => 4,
            16..=18 => 6,
            19..=20 => 8,
            21..=22 => 10,
            _ => 12,
        };
        let diagonals: u32 = 2 * (size - 1);
        Self { diagonals, key_start: (diagonals - key_bits) / 2, key_bits }
    }

    /// The look-ups that each half needs besides its key: 4, 5 or 6.
    fn fields(self) -> u32 {
        (self.diagonals - self.key_bits).div_ceil(MAX_FIELD_BITS).max(4)
    }

    #[inline(always)]
    fn key(self, word: u64) -> usize {
        (word >> self.key_start) as usize & ((1 << self.key_bits) - 1)
    }
}

/// The buffers of one thread.
pub(super) struct Join {
    layout: Layout,
    /// The streamed side, by key. Each half has a byte for each field.
    stream: Vec<u8>,
    /// After its last use, it knows where each key's halves lie in `stream`.
    sort: CountingSort,
    /// The side that is cut into blocks, by key.
    blocks: Vec<u64>,
    /// For each key, and each value of each field: the block's halves that it does not clash with.
    key_table: Vec<Words>,
    field_tables: Vec<[Words; 256]>,
}

impl Join {
    pub(super) fn new(layout: Layout) -> Self {
        Self {
            layout,
            stream: Vec::new(),
            sort: CountingSort::new(1 << layout.key_bits),
            blocks: Vec::new(),
            key_table: vec![Words::default(); 1 << layout.key_bits],
            field_tables: vec![[Words::default(); 256]; layout.fields() as usize],
        }
    }

    /// What its tables and sorted copies take so far.
    pub(super) fn bytes(&self) -> u64 {
        let copies: usize = size_of_val(&self.stream[..]) + size_of_val(&self.blocks[..]);
        (copies + size_of_val(&self.key_table[..]) + size_of_val(&*self.field_tables)) as u64
    }

    /// The pairs that fit together. The words of `streamed` are used up.
    pub(super) fn count<C: Cpu>(
        &mut self,
        (blocked, streamed): (&[u64], &mut [u64]),
        cpu: C,
        budget: &Budget,
    ) -> Result<u64, GaveUp> {
        self.sort.make_room(blocked.len().max(streamed.len()))?;
        make_room(&mut self.blocks, blocked.len() + BLOCK)?;
        let (halves, fields) =
            (streamed.len() + (BATCH << self.layout.key_bits), self.layout.fields());
        make_room(&mut self.stream, halves * fields as usize)?;
        self.sort_blocks(blocked);
        // Only the two loops over the stream are compiled for each number of fields.
        cpu.run(
            #[inline(always)]
            || match fields {
                4 => self.sort_stream::<4>(streamed),
                5 => self.sort_stream::<5>(streamed),
                _ => self.sort_stream::<6>(streamed),
            },
        );
        let mut pairs: u64 = 0;
        for block in 0..self.blocks.len() / BLOCK {
            if block % 64 == 63 || self.stream.len() > (fields as usize) << 16 {
                budget.check()?;
            }
            cpu.run(
                #[inline(always)]
                || self.fill_tables(block, cpu),
            );
            pairs += match fields {
                4 => self.count_block::<C, 4>(cpu),
                5 => self.count_block::<C, 5>(cpu),
                _ => self.count_block::<C, 6>(cpu),
            };
        }
        Ok(pairs)
    }

    /// Each version of the innermost loop is a function of its own, with all the registers.
    fn count_block<C: Cpu, const FIELDS: usize>(&self, cpu: C) -> u64 {
        cpu.run(
            #[inline(always)]
            || self.stream_past_block::<C, FIELDS>(cpu),
        )
    }

    #[inline(always)]
    fn field_bits(&self) -> u32 {
        (self.layout.diagonals - self.layout.key_bits).div_ceil(self.layout.fields())
    }

    fn sort_blocks(&mut self, words: &[u64]) {
        let layout: Layout = self.layout;
        self.sort.count(words, |word| layout.key(word));
        // In Gray-code order neighbours differ in one diagonal, so a block that spans two keys
        // still agrees on the others.
        let total: usize = self.sort.lay_out(|rank| rank ^ rank >> 1, 1);
        self.blocks.resize(total.next_multiple_of(BLOCK), FILLER);
        self.blocks[total..].fill(FILLER);
        self.sort.scatter(words, |word| layout.key(word), |word| word, &mut self.blocks);
    }

    #[inline(always)]
    fn sort_stream<const FIELDS: usize>(&mut self, words: &mut [u64]) {
        let (layout, field_bits): (Layout, u32) = (self.layout, self.field_bits());
        let below_key: u64 = (1 << layout.key_start) - 1;
        let above_key: u64 = ((1 << (layout.diagonals - layout.key_bits)) - 1) ^ below_key;
        for word in words.iter_mut() {
            let rest: u64 = *word & below_key | *word >> layout.key_bits & above_key;
            let mut spread: u64 = (layout.key(*word) as u64) << KEY_SHIFT;
            for field in 0..FIELDS as u32 {
                spread |= (rest >> (field * field_bits) & ((1 << field_bits) - 1)) << (8 * field);
            }
            *word = spread;
        }

        let key = |word: u64| (word >> KEY_SHIFT) as usize;
        self.sort.count(words, key);
        let total: usize = self.sort.lay_out(|rank| rank, BATCH as u32);
        self.stream.clear();
        self.stream.resize(total * FIELDS, NO_HALF);
        let fields = |word: u64| core::array::from_fn(|field| word.to_le_bytes()[field]);
        self.sort.scatter(words, key, fields, self.stream.as_chunks_mut::<FIELDS>().0);
    }

    #[inline(always)]
    fn fill_tables<C: Cpu>(&mut self, block: usize, cpu: C) {
        let Layout { diagonals, key_start, key_bits } = self.layout;
        let field_bits: u32 = self.field_bits();
        let mut users: [C::Vector; 64] = [cpu.splat(0); 64];
        for (row, words) in users.iter_mut().zip(self.blocks[block * BLOCK..].as_chunks().0) {
            *row = cpu.load(words);
        }
        transpose(&mut users, cpu);
        // The halves face each other, so one's first diagonal is the other's last.
        let users = |diagonal: u32| users[(diagonals - 1 - diagonal) as usize];
        fill_table(&mut self.key_table, (key_start..key_start + key_bits).map(users), cpu);
        let mut others = (0..key_start).chain(key_start + key_bits..diagonals).map(users);
        for table in self.field_tables.iter_mut() {
            fill_table(table, others.by_ref().take(field_bits as usize), cpu);
        }
    }

    #[inline(always)]
    fn stream_past_block<C: Cpu, const FIELDS: usize>(&self, cpu: C) -> u64 {
        let tables: &[[Words; 256]; FIELDS] = &self.field_tables.as_chunks().0[0];
        let stream: &[[u8; FIELDS]] = self.stream.as_chunks().0;
        let mut counter: BitCounter<C> = BitCounter::new(cpu);
        for (range, by_key) in self.sort.ranges().zip(&self.key_table) {
            let by_key: C::Vector = cpu.load(&by_key.0);
            if cpu.is_zero(by_key) {
                continue;
            }
            for batch in stream[range].as_chunks::<BATCH>().0 {
                let mut partners: [C::Vector; BATCH] = [by_key; BATCH];
                for (partners, half) in partners.iter_mut().zip(batch) {
                    for (table, &field) in tables.iter().zip(half) {
                        *partners = *partners & cpu.load(&table[usize::from(field)].0);
                    }
                }
                counter.add(partners);
            }
        }
        counter.total()
    }
}

/// For each set of these diagonals, the halves that use none of them.
#[inline(always)]
fn fill_table<C: Cpu>(table: &mut [Words], users: impl Iterator<Item = C::Vector>, cpu: C) {
    table[0] = Words([u64::MAX; LANES]);
    for (bit, users) in users.enumerate() {
        let (without, with) = table.split_at_mut(1 << bit);
        for (with, without) in with.iter_mut().zip(without) {
            with.0 = cpu.store(cpu.load(&without.0) & !users);
        }
    }
}

/// Transposes a 64 x 64 bit matrix in each lane, by swapping ever smaller corners.
#[inline(always)]
fn transpose<C: Cpu>(rows: &mut [C::Vector; 64], cpu: C) {
    swap_corners::<C, 32>(rows, cpu);
    swap_corners::<C, 16>(rows, cpu);
    swap_corners::<C, 8>(rows, cpu);
    swap_corners::<C, 4>(rows, cpu);
    swap_corners::<C, 2>(rows, cpu);
    swap_corners::<C, 1>(rows, cpu);
}

#[inline(always)]
fn swap_corners<C: Cpu, const SIDE: usize>(rows: &mut [C::Vector; 64], cpu: C) {
    let low_corners: C::Vector = cpu.splat(u64::MAX / ((1 << SIDE) + 1));
    for square in rows.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = square.split_at_mut(SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differ: C::Vector = (*upper >> SIDE as u32 ^ *lower) & low_corners;
            (*upper, *lower) = (*upper ^ differ << SIDE as u32, *lower ^ differ);
        }
    }
}

/// Counts set bits with carry-save adders, which need one population count for four vectors.
struct BitCounter<C: Cpu> {
    cpu: C,
    ones: C::Vector,
    twos: C::Vector,
    count_of_fours: C::Vector,
}

impl<C: Cpu> BitCounter<C> {
    #[inline(always)]
    fn new(cpu: C) -> Self {
        Self { cpu, ones: cpu.splat(0), twos: cpu.splat(0), count_of_fours: cpu.splat(0) }
    }

    #[inline(always)]
    fn add(&mut self, [a, b, c, d]: [C::Vector; BATCH]) {
        let first_twos: C::Vector = Self::carry(&mut self.ones, a, b);
        let second_twos: C::Vector = Self::carry(&mut self.ones, c, d);
        let fours: C::Vector = Self::carry(&mut self.twos, first_twos, second_twos);
        self.count_of_fours = self.count_of_fours + self.cpu.count_ones(fours);
    }

    /// Adds `a` and `b` to `sum`, bit by bit, and gives the carries.
    #[inline(always)]
    fn carry(sum: &mut C::Vector, a: C::Vector, b: C::Vector) -> C::Vector {
        let carries: C::Vector = a & b | (a ^ b) & *sum;
        *sum = *sum ^ (a ^ b);
        carries
    }

    #[inline(always)]
    fn total(self) -> u64 {
        let Self { cpu, ones, twos, count_of_fours } = self;
        let sums: C::Vector =
            (count_of_fours << 2) + (cpu.count_ones(twos) << 1) + cpu.count_ones(ones);
        cpu.store(sums).into_iter().sum()
    }
}
