//! One standard way to hold a board, so that goals that are reflections of each other share tables.

use super::Tables;
use crate::sliding::{Direction, Position};
use alloc::vec::Vec;

/// Cells of a board of up to sixteen, one bit for each.
pub(super) type Cells = u16;

/// A board that is no wider than high, with the blank's home in its top left quarter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Frame {
    pub(super) width: usize,
    pub(super) cells: usize,
    pub(super) blank_home: usize,
}

/// Splits of 4x4 with the blank's home in the corner. Most 6-6-3 splits take far more nodes.
const COMPACT_SPLIT: [&[usize]; 3] = [&[1, 4, 5, 8, 9, 12], &[2, 3, 6, 7, 10, 11], &[13, 14, 15]];
const LARGE_SPLIT: [&[usize]; 2] = [&[1, 2, 3, 4, 5, 6, 7], &[8, 9, 10, 11, 12, 13, 14, 15]];

impl Frame {
    /// The frame of a goal and, for each of the goal's cells, its cell there. `None` if the board
    /// is a line or has more than sixteen cells.
    pub(super) fn of(goal: &Position) -> Option<(Self, Vec<usize>)> {
        let (width, cells): (usize, usize) = (goal.width(), goal.tiles.len());
        if cells > Cells::BITS as usize || goal.is_one_line() {
            return None;
        }
        let height: usize = cells / width;
        let fold = |line: usize, blank: usize, len: usize| {
            if 2 * blank >= len { len - 1 - line } else { line }
        };
        let folded = |cell: usize| {
            (
                fold(cell % width, goal.blank % width, width),
                fold(cell / width, goal.blank / width, height),
            )
        };
        let (blank_x, blank_y) = folded(goal.blank);
        let is_turned: bool = (width, blank_x) > (height, blank_y);
        let in_frame =
            |(x, y): (usize, usize)| if is_turned { x * height + y } else { y * width + x };
        let places: Vec<usize> = (0..cells).map(folded).map(in_frame).collect();
        Some((Self { width: width.min(height), cells, blank_home: places[goal.blank] }, places))
    }

    pub(super) fn all(self) -> Cells {
        Cells::MAX >> (16 - self.cells)
    }

    pub(super) fn neighbors(self, cell: usize) -> impl Iterator<Item = usize> {
        Direction::ALL.into_iter().filter_map(move |way| way.source(cell, self.width, self.cells))
    }

    /// The cell across the main diagonal of a square board.
    pub(super) fn reflect(self, cell: usize) -> usize {
        cell % self.width * self.width + cell / self.width
    }

    /// Whether a position and its reflection are equally far from the goal.
    pub(super) fn has_reflection(self) -> bool {
        self.width * self.width == self.cells && self.reflect(self.blank_home) == self.blank_home
    }

    /// The homes of the tiles in each group.
    pub(super) fn groups(self, tables: Tables) -> Vec<Cells> {
        let (split, group_len): (&[&[usize]], usize) = match tables {
            Tables::Compact => (&COMPACT_SPLIT, 6),
            Tables::Large => (&LARGE_SPLIT, 8),
        };
        // If the blank's home is elsewhere, the corner takes its place in the split.
        let set_of = |homes: &[usize]| {
            homes.iter().map(|&home| if home == self.blank_home { 1 } else { 1 << home }).sum()
        };
        if self.width == 4 {
            return split.iter().map(|homes| set_of(homes)).collect();
        }
        let homes: Vec<usize> = (0..self.cells).filter(|&home| home != self.blank_home).collect();
        homes.rchunks(group_len).map(set_of).collect()
    }
}

/// The cells of a set, lowest first.
pub(super) fn members(set: Cells) -> impl Iterator<Item = usize> {
    (0..16).filter(move |cell| set >> cell & 1 == 1)
}
