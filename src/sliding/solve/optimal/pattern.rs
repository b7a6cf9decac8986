//! A pattern database: the fewest moves of one group of tiles, from each of its states.
//!
//! Each move changes that distance by exactly one, so the second lowest bit of the new distance
//! tells up from down. That one bit is all that is stored.

use super::frame::{Cells, Frame, members};
use super::space::{Space, Step};
use crate::budget::{Budget, GaveUp};
use crate::cpu::{Cpu, with_best_cpu};
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

pub(super) struct Pattern {
    pub(super) homes: Cells,
    pub(super) space: Arc<Space>,
    pub(super) bits: Vec<u64>,
}

impl Pattern {
    pub(super) fn words(space: &Space) -> usize {
        space.nodes.len() * space.words_a_node()
    }

    pub(super) fn bytes(space: &Space) -> u64 {
        (Self::words(space) * size_of::<u64>()) as u64
    }

    /// Breadth-first stages from the goal, with a bit set of orders for each node. The caller
    /// already holds `held` bytes.
    pub(super) fn build(
        frame: Frame,
        homes: Cells,
        space: Arc<Space>,
        held: u64,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let zeros = || budget.filled(0_u64, Self::words(&space));
        let held: u64 = held + 3 * Self::bytes(&space);
        budget.hold_bytes(held)?;
        let (bits, seen, offered) = (zeros()?, zeros()?, zeros()?);
        let mut stages = Stages {
            space: &space,
            bits,
            seen,
            offered,
            has_offers: vec![false; space.nodes.len()],
        };
        let goal: usize = space.node(homes, frame.blank_home);
        (stages.offered[goal * space.words_a_node()], stages.has_offers[goal]) = (1, true);
        with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || stages.run(held, budget)
        ))?;
        Ok(Self { homes, bits: stages.bits, space })
    }

    fn bit(&self, node: usize, order: u16) -> u8 {
        (self.bits[self.space.word_of(node, order)] >> (order % 64)) as u8 & 1
    }

    /// The whole distance of a state, by walking down to the goal. `None` if the bits lead nowhere.
    pub(super) fn distance(&self, frame: Frame, mut node: usize, mut order: u16) -> Option<u8> {
        let goal: usize = self.space.node(self.homes, frame.blank_home);
        let colour = |set: Cells| {
            members(set).map(|cell| cell / frame.width + cell % frame.width).sum::<usize>()
        };
        let is_odd: bool = (colour(self.space.nodes[node].0) + colour(self.homes)) % 2 == 1;
        let low_bits: u8 = 2 * self.bit(node, order) + u8::from(is_odd);
        for walked in 0..u8::MAX {
            if (node, order) == (goal, 0) {
                return Some(walked);
            }
            let nearer_bit: u8 = low_bits.wrapping_sub(walked + 1) >> 1 & 1;
            let mut neighbours =
                self.space.steps(node).map(|step| (step.node, self.space.reorder(step, order)));
            let nearer: (usize, u16) =
                neighbours.find(|&(node, order)| self.bit(node, order) == nearer_bit)?;
            drop(neighbours);
            (node, order) = nearer;
        }
        None
    }
}

struct Stages<'a> {
    space: &'a Space,
    bits: Vec<u64>,
    seen: Vec<u64>,
    /// The states one move from the last stage. A move always leads to a node of the other colour,
    /// so the stage that is read and the one that is written can share this.
    offered: Vec<u64>,
    has_offers: Vec<bool>,
}

impl Stages<'_> {
    #[inline(always)]
    fn run(&mut self, mut held: u64, budget: &Budget) -> Result<(), GaveUp> {
        let words: usize = self.space.words_a_node();
        let (mut fresh, mut orders): (Vec<u64>, Vec<u16>) =
            (vec![0; words], vec![0; 64 * words + 4]);
        let mut steps: Vec<Vec<Step>> = vec![Vec::new(); self.has_offers.len()];
        for depth in 0_u32.. {
            let stage: Vec<usize> =
                (0..self.has_offers.len()).filter(|&node| self.has_offers[node]).collect();
            if stage.is_empty() {
                break;
            }
            for (index, node) in stage.into_iter().enumerate() {
                if index % 256 == 0 {
                    budget.hold_bytes(held)?;
                }
                self.settle(node, depth, &mut fresh);
                let len: usize = list_bits(&fresh, &mut orders);
                if len == 0 {
                    continue;
                }
                if steps[node].is_empty() {
                    steps[node].extend(self.space.steps(node));
                    held += size_of_val(&steps[node][..]) as u64;
                }
                for &step in &steps[node] {
                    self.offer(step, &fresh, &orders[..len]);
                }
            }
        }
        Ok(())
    }

    /// Gives this depth to a node's offered states that have none yet, and puts them in `fresh`.
    #[inline(always)]
    fn settle(&mut self, node: usize, depth: u32, fresh: &mut [u64]) {
        let range = node * fresh.len()..(node + 1) * fresh.len();
        self.has_offers[node] = false;
        for ((fresh, offered), seen) in fresh
            .iter_mut()
            .zip(&mut self.offered[range.clone()])
            .zip(&mut self.seen[range.clone()])
        {
            *fresh = core::mem::take(offered) & !*seen;
            *seen |= *fresh;
        }
        if depth & 2 != 0 {
            self.bits[range].iter_mut().zip(fresh).for_each(|(bits, fresh)| *bits |= *fresh);
        }
    }

    #[inline(always)]
    fn offer(&mut self, step: Step, fresh: &[u64], orders: &[u16]) {
        self.has_offers[step.node] = true;
        let offered: &mut [u64] = &mut self.offered[step.node * fresh.len()..][..fresh.len()];
        if step.keeps_order() && orders.len() > fresh.len() / 8 {
            return offered.iter_mut().zip(fresh).for_each(|(offered, fresh)| *offered |= fresh);
        }
        // A load may have to wait for the address of an earlier store, so each run loads first.
        let reordering: &[u16] = self.space.reordering(step);
        let mut set = |order: u16| offered[usize::from(order) / 64] |= 1 << (order % 64);
        let (runs, rest) = orders.as_chunks::<4>();
        for run in runs {
            let moved: [u16; 4] = core::array::from_fn(|i| reordering[usize::from(run[i])]);
            moved.into_iter().for_each(&mut set);
        }
        rest.iter().for_each(|&order| set(reordering[usize::from(order)]));
    }
}

/// Writes the places of the set bits, and gives their number. It may write three more past them.
#[inline(always)]
fn list_bits(words: &[u64], places: &mut [u16]) -> usize {
    let mut len: usize = 0;
    for (index, &word) in words.iter().enumerate() {
        let (mut rest, mut end): (u64, usize) = (word, len);
        // Four at a time, since the end of this loop cannot be predicted.
        while rest != 0 {
            for place in &mut places[end..end + 4] {
                *place = (64 * index) as u16 + rest.trailing_zeros() as u16;
                rest &= rest.wrapping_sub(1);
            }
            end += 4;
        }
        len += word.count_ones() as usize;
    }
    len
}
