//! Takes the states out of a block one by one, and lets the moves into each go on to its targets.
//!
//! This is Gaussian elimination in the form of Grassmann, Taksar and Heyman, which never subtracts, so
//! that floats keep their digits. The state that adds the fewest moves goes first (Markowitz's rule).

use super::block::{Block, Row, Unknown};
use crate::budget::{Gauge, GaveUp};
use crate::weight::Field;
use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::mem;
use foldhash::fast::FixedState;
use hashbrown::HashMap;

pub(super) struct Elimination<N> {
    block: Block<N>,
    unknown: Unknown,
    /// The states that have a move to each state, or had one before they were taken out.
    sources: Vec<Vec<u32>>,
    moves_into: Vec<u32>,
    /// Each state that is left, under a cost that is not above its own.
    cheapest: BinaryHeap<Reverse<(u64, u32)>>,
    queued_costs: Vec<u64>,
    /// While a state is taken out, the place in its row of each of its targets.
    place_in_row: Vec<u32>,
    /// For a row that is too long to be read for each of its targets, the place of each.
    indexes: BTreeMap<u32, Index>,
    removed: Vec<Removed<N>>,
}

type Index = HashMap<u32, u32, FixedState>;

/// A row gets an index if it has this many times the moves of a row that is merged into it.
const FAR_LONGER: usize = 32;

const ABSENT: u32 = u32::MAX;

/// A state passes what is known of it on to its `heirs`. Its answer is that, plus the answers of its
/// `terms` times their chances, over `moving_on`. Both are of states that are taken out later.
struct Removed<N> {
    state: usize,
    heirs: Row<N>,
    terms: Row<N>,
    moving_on: N,
}

impl<N: Field> Elimination<N> {
    pub(super) fn new(
        block: Block<N>,
        unknown: Unknown,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let len = block.len();
        let state_bytes = size_of::<(Removed<N>, N, Vec<u32>, [u64; 4])>();
        gauge.make_room(len * state_bytes + block.move_count() * 2 * size_of::<u32>())?;
        let mut sources = vec![Vec::new(); len];
        for (row, source) in block.rows.iter().zip(0..) {
            row.iter().for_each(|&(target, _)| sources[target as usize].push(source));
        }
        let mut elimination = Self {
            block,
            unknown,
            moves_into: sources.iter().map(|sources| sources.len() as u32).collect(),
            sources,
            cheapest: BinaryHeap::new(),
            queued_costs: vec![u64::MAX; len],
            place_in_row: vec![ABSENT; len],
            indexes: BTreeMap::new(),
            removed: Vec::with_capacity(len),
        };
        (0..len as u32).for_each(|state| elimination.queue(state));
        Ok(elimination)
    }

    /// Takes states out while the rest looks as if it needs at most `products` products, and tells
    /// whether that was all of them.
    pub(super) fn advance(
        &mut self,
        mut products: u64,
        gauge: &mut Gauge<'_>,
    ) -> Result<bool, GaveUp> {
        let mut meter = gauge.budget().meter();
        while let Some(&Reverse((cost, state))) = self.cheapest.peek() {
            let left = (self.block.len() - self.removed.len()) as u64;
            let is_current = cost == self.queued_costs[state as usize];
            if is_current && cost.saturating_mul(left) > products {
                return Ok(false);
            }
            self.cheapest.pop();
            if !is_current {
                continue;
            }
            self.queued_costs[state as usize] = u64::MAX;
            if cost < self.cost(state) {
                self.queue(state);
            } else {
                meter.step()?;
                products = products.saturating_sub(self.remove(state as usize, gauge)?);
            }
        }
        Ok(true)
    }

    /// Takes out all the states that are left, and turns what is known into the answers.
    pub(super) fn solve(
        &mut self,
        mut values: Vec<N>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Vec<N>, GaveUp> {
        self.advance(u64::MAX, gauge)?;
        let gauge = &mut gauge.clone();
        for Removed { state, heirs, moving_on, .. } in &self.removed {
            let share = values[*state].over(moving_on);
            for (heir, chance) in heirs {
                gauge.plus(&mut values[*heir as usize], &share.times(chance, &()), &())?;
                gauge.tick()?;
            }
        }
        for Removed { state, terms, moving_on, .. } in self.removed.iter().rev() {
            let mut sum = values[*state].clone();
            for (other, chance) in terms {
                sum.plus(&values[*other as usize].times(chance, &()), &());
                gauge.tick()?;
            }
            values[*state] = gauge.keep(sum.over(moving_on))?;
        }
        Ok(values)
    }

    fn cost(&self, state: u32) -> u64 {
        u64::from(self.moves_into[state as usize]) * self.block.rows[state as usize].len() as u64
    }

    /// A cost that has risen is found out when its turn comes.
    fn queue(&mut self, state: u32) {
        let cost = self.cost(state);
        if cost < self.queued_costs[state as usize] {
            self.queued_costs[state as usize] = cost;
            self.cheapest.push(Reverse((cost, state)));
        }
    }

    /// Tells the work that it took, which is above the cost if a source has many moves.
    fn remove(&mut self, state: usize, gauge: &mut Gauge<'_>) -> Result<u64, GaveUp> {
        let moving_on = gauge.keep(self.block.chance_to_move_on(state))?;
        let (mut row, mut column) = (mem::take(&mut self.block.rows[state]), Row::new());
        for (&(target, _), place) in row.iter().zip(0..) {
            self.place_in_row[target as usize] = place;
            self.moves_into[target as usize] -= 1;
        }
        let (mut is_merged, mut work) = (vec![false; row.len()], 0);
        self.indexes.remove(&(state as u32));
        for source in mem::take(&mut self.sources[state]) {
            let len = self.block.rows[source as usize].len();
            let is_long = len > FAR_LONGER * (row.len() + 1);
            let Some(chance) = self.take_move(source, state as u32, is_long, gauge)? else {
                continue;
            };
            work += if is_long { row.len() } else { len.max(row.len()) } as u64;
            let share = chance.over(&moving_on);
            let leak = share.times(&self.block.leaks[state], &());
            gauge.plus(&mut self.block.leaks[source as usize], &leak, &())?;
            self.bypass(source, &share, &row, &mut is_merged, gauge)?;
            column.push((source, chance));
            gauge.tick()?;
        }
        row.iter().for_each(|&(target, _)| self.place_in_row[target as usize] = ABSENT);
        row.iter().chain(&column).for_each(|&(neighbor, _)| self.queue(neighbor));

        gauge.release(0, (row.len() + column.len()) * size_of::<(u32, N)>());
        row.shrink_to_fit();
        column.shrink_to_fit();
        let (heirs, terms) =
            if self.unknown == Unknown::Visits { (row, column) } else { (column, row) };
        self.removed.push(Removed { state, heirs, terms, moving_on });
        Ok(work)
    }

    /// Takes the move from `source` to `target` out of its row, which then has an index if it
    /// `is_long`, and none if not.
    fn take_move(
        &mut self,
        source: u32,
        target: u32,
        is_long: bool,
        gauge: &mut Gauge<'_>,
    ) -> Result<Option<N>, GaveUp> {
        let moves = &mut self.block.rows[source as usize];
        if !is_long {
            self.indexes.remove(&source);
            let place = moves.iter().position(|&(other, _)| other == target);
            return Ok(place.map(|place| moves.swap_remove(place).1));
        }
        let index = self.indexes.entry(source).or_default();
        if index.is_empty() {
            gauge.clone().make_room(3 * moves.len() * size_of::<(u32, u32)>())?;
            index.extend(moves.iter().map(|&(other, _)| other).zip(0..));
        }
        let Some(place) = index.remove(&target) else { return Ok(None) };
        let (_, chance) = moves.swap_remove(place as usize);
        index.extend(moves.get(place as usize).map(|&(moved, _)| (moved, place)));
        Ok(Some(chance))
    }

    /// Adds `share` of the moves of `row` to those of `source`.
    fn bypass(
        &mut self,
        source: u32,
        share: &N,
        row: &Row<N>,
        is_merged: &mut [bool],
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let moves = &mut self.block.rows[source as usize];
        let mut index = self.indexes.get_mut(&source);
        let mut merge = |chance: &mut N, place: usize| {
            is_merged[place] = true;
            gauge.plus(chance, &share.times(&row[place].1, &()), &())
        };
        if let Some(index) = &index {
            for (place, (target, _)) in row.iter().enumerate() {
                if let Some(&own) = index.get(target) {
                    merge(&mut moves[own as usize].1, place)?;
                }
            }
        } else {
            for (target, chance) in moves.iter_mut() {
                let place = self.place_in_row[*target as usize] as usize;
                if place < row.len() {
                    merge(chance, place)?;
                }
            }
        }
        for ((target, onward), is_merged) in row.iter().zip(is_merged) {
            if !mem::take(is_merged) && *target != source {
                gauge.make_room(Block::<N>::MOVE_BYTES + 2 * size_of::<u32>())?;
                if let Some(index) = &mut index {
                    index.insert(*target, moves.len() as u32);
                }
                moves.push((*target, gauge.keep(share.times(onward, &()))?));
                self.sources[*target as usize].push(source);
                self.moves_into[*target as usize] += 1;
            }
        }
        Ok(())
    }
}
