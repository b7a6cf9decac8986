//! A position with its place in every pattern database, seen straight and in reflection.

use super::database::{Database, MOST_GROUPS};
use super::frame::{Cells, Frame};

use super::space::{Space, Step, rank};

use alloc::vec::Vec;

/// One group of tiles, in one view.
#[derive(Clone, Copy, Default)]
pub(super) struct Part {
    set: Cells,
    order: u16,
    distance: u8,
}

/// It takes exactly one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Node<const VIEWS: usize> {
    /// For each cell, four bits: the home of its tile.
    homes: u64,
    parts: [[Part; MOST_GROUPS]; VIEWS],
    /// The sum of each view's distances.
    pub(super) estimates: [u8; VIEWS],
    pub(super) blank: u8,
    pub(super) depth: u8,
    /// The last moves, two bits for each.
    pub(super) history: u16,
    /// Where the way to this node is recorded.
    pub(super) trail: u32,
}

impl<const VIEWS: usize> Node<VIEWS> {
    pub(super) fn estimate(&self) -> u8 {
        self.estimates.into_iter().max().unwrap_or(0)
    }
}

/// What a move does to its tile's group in one view.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub(super) struct Change {
    set: Cells,
    order: u16,
    group: u8,
    /// The group's distance before the move.
    distance: u8,
}

impl Change {
    /// What the move adds to the distance, 1 or -1, from the word that holds the new state's bit.
    #[inline(always)]
    pub(super) fn read(&self, word: u64) -> u8 {
        let bit: u8 = (word >> (self.order % 64)) as u8;
        1_u8.wrapping_sub(2 * ((self.distance.wrapping_add(1) >> 1 ^ bit) & 1))
    }
}

/// All that a move needs to know of its tile, without a chain of pointers to follow.
#[derive(Clone, Copy)]
struct Tile<'a> {
    group: u8,
    space: &'a Space,
    bits: &'a [u64],
}

/// A database, with the small tables that a search needs at each move.
pub(super) struct Views<'a, const VIEWS: usize> {
    database: &'a Database,
    /// For each view, what it makes of each cell.
    cells: [[u8; 16]; VIEWS],
    /// For each view, the tile with each home.
    tiles: [[Tile<'a>; 16]; VIEWS],
}

impl<'a, const VIEWS: usize> Views<'a, VIEWS> {
    pub(super) fn new(database: &'a Database) -> Self {
        let Database { frame, ref patterns } = *database;
        let cells: [[u8; 16]; VIEWS] = core::array::from_fn(|view| {
            core::array::from_fn(|cell| if view == 0 || cell >= frame.cells { cell } else { frame.reflect(cell) } as u8)
        });
        let tile = |home: u8| {
            let group: usize =
                patterns.iter().position(|pattern| pattern.homes >> home & 1 == 1).unwrap_or(0);
            Tile { group: group as u8, space: &patterns[group].space, bits: &patterns[group].bits }
        };
        Self { database, cells, tiles: cells.map(|homes| homes.map(tile)) }
    }

    /// The node in which each cell holds the tile with that home. `None` if a table is corrupt.
    pub(super) fn root(&self, homes: &[usize]) -> Option<Node<VIEWS>> {
        let frame: Frame = self.database.frame;
        let blank: usize = homes.iter().position(|&home| home == frame.blank_home)?;
        let mut parts = [[Part::default(); MOST_GROUPS]; VIEWS];
        for ((parts, cells), tiles) in parts.iter_mut().zip(&self.cells).zip(&self.tiles) {
            for ((part, pattern), group) in parts.iter_mut().zip(&self.database.patterns).zip(0..) {
                // A view is its own inverse, so this is the tile that it shows on each cell.
                let shown = (0..homes.len()).map(|cell| (cell, homes[usize::from(cells[cell])]));
                let own = shown
                    .filter(|&(_, home)| home != frame.blank_home && tiles[home].group == group);
                let (set, tiles): (Cells, Vec<u8>) = (
                    own.clone().map(|(cell, _)| 1 << cell).sum(),
                    own.map(|(_, home)| cells[home]).collect(),
                );
                if set != 0 {
                    let (node, order): (usize, u16) =
                        (pattern.space.node(set, cells[blank].into()), rank(&tiles));
                    *part = Part { set, order, distance: pattern.distance(frame, node, order)? };
                }
            }
        }
        Some(Node {
            homes: homes.iter().rev().fold(0, |packed, &home| packed << 4 | home as u64)
                ^ (frame.blank_home as u64) << (4 * blank),
            estimates: parts.map(|parts| {
                parts.iter().fold(0, |sum: u8, part| sum.saturating_add(part.distance))
            }),
            parts,
            blank: blank as u8,
            depth: 0,
            history: 0,
            trail: 0,
        })
    }

    /// Starts the move of the tile on `source` into the blank. The word that tells its new distance
    /// is found, but not yet read.
    #[inline(always)]
    pub(super) fn probe(&self, view: usize, node: &Node<VIEWS>, source: u8) -> (Change, &'a u64) {
        let Tile { group, space, bits } =
            self.tiles[view][(node.homes >> (4 * source)) as usize % 16];
        let Part { set, order, distance } = node.parts[view][usize::from(group)];
        let in_view = |cell: u8| {
            usize::from(if view == 0 { cell } else { self.cells[view][usize::from(cell) % 16] })
                % 16
        };
        let step: Step = space.step(set, in_view(source), in_view(node.blank));
        let order: u16 = space.reorder(step, order);
        (Change { set: step.set, order, group, distance }, &bits[space.word_of(step.node, order)])
    }
}

impl<const VIEWS: usize> Node<VIEWS> {
    /// Finishes the move from `parent`, of which this is a copy.
    #[inline(always)]
    pub(super) fn slide(
        &mut self,
        parent: &Self,
        (way, source): (u8, u8),
        changes: &[(Change, u8); VIEWS],
    ) {
        for (view, &(Change { set, order, group, distance }, added)) in changes.iter().enumerate() {
            self.parts[view][usize::from(group)] =
                Part { set, order, distance: distance.wrapping_add(added) };
            self.estimates[view] = parent.estimates[view].wrapping_add(added);
        }
        let home: u64 = parent.homes >> (4 * source) & 15;
        self.homes = parent.homes ^ (home << (4 * source) | home << (4 * parent.blank));
        (self.blank, self.depth, self.history) =
            (source, parent.depth + 1, parent.history << 2 | u16::from(way));
    }
}
