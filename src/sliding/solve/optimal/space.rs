//! Numbers the states of a group of tiles.
//!
//! The other tiles are left out, so the blank roams freely within a *region*: a connected part of
//! the cells that the group leaves. A state is a *node*, which is the group's cells and the blank's
//! region, and an *order*, the rank of the group's tiles as they are met in reading order.

use super::frame::{Cells, Frame, members};

use alloc::vec;
use alloc::vec::Vec;

/// A tile that moves up or down passes at most three others in reading order, as no frame is wider than 4.
const MOST_PASSED: usize = 3;
const REORDERINGS: usize = 2 * MOST_PASSED + 1;
const REGION_BITS: usize = 3;
const NODE_SHIFT: usize = 16 * REGION_BITS;

pub(super) struct Space {
    frame: Frame,
    orders: usize,
    /// A set's place among those of its size is the sum of one entry for each of its two bytes.
    set_ranks: [[u16; 256]; 2],
    /// For each set of cells: the region of each free cell, and above those the set's first node.
    sets: Vec<u64>,
    /// For each node, the group's cells and the blank's region.
    pub(super) nodes: Vec<(Cells, Cells)>,
    /// For each place that a tile leaves and each place that it takes, what becomes of each order.
    reorderings: Vec<u16>,
}

/// One tile's move, whatever the order.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) set: Cells,
    pub(super) node: usize,
    /// Where the tile was and is in reading order.
    places: (usize, usize),
}

impl Step {
    pub(super) fn keeps_order(self) -> bool {
        self.places.0 == self.places.1
    }
}

impl Space {
    pub(super) fn new(frame: Frame, tiles: usize) -> Self {
        let (mut sets, mut set_ranks): (Vec<u64>, [[u16; 256]; 2]) = (Vec::new(), [[0; 256]; 2]);
        for (low, rank) in set_ranks[0].iter_mut().enumerate() {
            *rank = (0..low).filter(|lower| lower.count_ones() == low.count_ones()).count() as u16;
        }
        let mut nodes: Vec<(Cells, Cells)> = Vec::new();
        for set in (0..=frame.all()).filter(|set| set.count_ones() as usize == tiles) {
            let (first, mut free): (usize, Cells) = (nodes.len(), frame.all() ^ set);
            let mut entry: u64 = (first as u64) << NODE_SHIFT;
            set_ranks[1][usize::from(set >> 8)] =
                sets.len() as u16 - set_ranks[0][usize::from(set % 256)];
            while free != 0 {
                let (region, number): (Cells, u64) =
                    (flood(frame, free), (nodes.len() - first) as u64);
                entry |= members(region).map(|cell| number << (REGION_BITS * cell)).sum::<u64>();
                nodes.push((set, region));
                free ^= region;
            }
            sets.push(entry);
        }
        let orders: usize = (1..=tiles).product();
        Self { frame, orders, set_ranks, sets, nodes, reorderings: reorderings(tiles, orders) }
    }

    pub(super) fn bytes(&self) -> u64 {
        let numbering: usize = size_of_val(&self.sets[..]) + size_of_val(&self.nodes[..]);
        (numbering + size_of_val(&self.reorderings[..])) as u64
    }

    /// The words that hold one bit for each order of a node.
    #[inline(always)]
    pub(super) fn words_a_node(&self) -> usize {
        self.orders.div_ceil(64)
    }

    /// The word of a table that holds a state's bit, which is bit `order % 64` there.
    #[inline(always)]
    pub(super) fn word_of(&self, node: usize, order: u16) -> usize {
        node * self.words_a_node() + usize::from(order / 64)
    }

    #[inline(always)]
    pub(super) fn node(&self, set: Cells, blank: usize) -> usize {
        let rank: u16 =
            self.set_ranks[0][usize::from(set % 256)] + self.set_ranks[1][usize::from(set >> 8)];
        let entry: u64 = self.sets[usize::from(rank)];
        (entry >> NODE_SHIFT) as usize
            + (entry >> (REGION_BITS * blank)) as usize % (1 << REGION_BITS)
    }

    /// Moves the tile on `from` to the free cell `to`, which leaves the blank on `from`.
    #[inline(always)]
    pub(super) fn step(&self, before: Cells, from: usize, to: usize) -> Step {
        let set: Cells = before ^ 1 << from ^ 1 << to;
        let place = |set: Cells, cell: usize| (set & ((1 << cell) - 1)).count_ones() as usize;
        Step { set, node: self.node(set, from), places: (place(before, from), place(set, to)) }
    }

    /// Every move out of a node.
    pub(super) fn steps(&self, node: usize) -> impl Iterator<Item = Step> {
        let (set, region): (Cells, Cells) = self.nodes[node];
        members(set).flat_map(move |from| {
            self.frame
                .neighbors(from)
                .filter(move |to| region >> to & 1 == 1)
                .map(move |to| self.step(set, from, to))
        })
    }

    /// What a step makes of one order.
    #[inline(always)]
    pub(super) fn reorder(&self, Step { places: (from, to), .. }: Step, order: u16) -> u16 {
        self.reorderings
            [(from * REORDERINGS + MOST_PASSED + to - from) * self.orders + usize::from(order)]
    }

    /// For each order, the one that this step makes of it.
    #[inline(always)]
    pub(super) fn reordering(&self, step: Step) -> &[u16] {
        let (from, to): (usize, usize) = step.places;
        &self.reorderings[(from * REORDERINGS + MOST_PASSED + to - from) * self.orders..]
    }
}

/// The part of `free` that is connected to its lowest cell.
fn flood(frame: Frame, free: Cells) -> Cells {
    let left_column: Cells = (0..frame.cells).step_by(frame.width).map(|cell| 1 << cell).sum();
    let mut region: Cells = free & free.wrapping_neg();
    loop {
        let sideways: Cells = region << 1 & !left_column | (region & !left_column) >> 1;
        let grown: Cells =
            (region | sideways | region << frame.width | region >> frame.width) & free;
        if grown == core::mem::replace(&mut region, grown) {
            return region;
        }
    }
}

/// The place of an order among all the orders of its tiles, when they are sorted.
pub(super) fn rank(tiles: &[u8]) -> u16 {
    let digit =
        |place: usize| tiles[place + 1..].iter().filter(|&&later| later < tiles[place]).count();
    (0..tiles.len()).fold(0, |rank, place| rank * (tiles.len() - place) + digit(place)) as u16
}

fn reorderings(tiles: usize, orders: usize) -> Vec<u16> {
    let mut table: Vec<u16> = vec![0; tiles * REORDERINGS * orders];
    let (mut order, mut moved): (Vec<u8>, Vec<u8>) = ((0..tiles as u8).collect(), Vec::new());
    for index in 0..orders {
        for from in 0..tiles {
            for to in from.saturating_sub(MOST_PASSED)..tiles.min(from + MOST_PASSED + 1) {
                moved.clone_from(&order);
                let tile: u8 = moved.remove(from);
                moved.insert(to, tile);
                table[(from * REORDERINGS + MOST_PASSED + to - from) * orders + index] =
                    rank(&moved);
            }
        }
        // On to the next order: raise the last tile that has a higher one after it, and sort the rest.
        if let Some(pivot) = order.windows(2).rposition(|pair| pair[0] < pair[1]) {
            order[pivot + 1..].reverse();
            let higher: usize =
                pivot + 1 + order[pivot + 1..].partition_point(|&tile| tile < order[pivot]);
            order.swap(pivot, higher);
        }
    }
    table
}
