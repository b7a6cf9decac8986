//! How a board is cut into small blocks, and how their tours are joined.
//!
//! The board lies with its long side along x. Each block but the first is joined to the one on its
//! left or, in the first column, to the one below.

use crate::grid::{Size, Square};
use alloc::vec;
use alloc::vec::Vec;

/// Two squares, from the bottom left corner of the later block.
type Pair = [(i64, i64); 2];

/// Cuts one link in each of two tours, and ties each `earlier` end to the same `later` end.
///
/// The later pair need not be a knight's move. It then marks two loose ends of its block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Joint {
    pub(super) earlier: Pair,
    pub(super) later: Pair,
}

const WIDE: [Joint; 1] = [Joint { earlier: [(-2, 1), (-1, 3)], later: [(0, 0), (1, 2)] }];
const THREE_HIGH: [Joint; 1] = [Joint { earlier: [(-1, 2), (-2, 0)], later: [(0, 0), (0, 1)] }];
/// A board four high holds two separate cycles, and each has its joint.
const FOUR_HIGH: [Joint; 2] = [
    Joint { earlier: [(-1, 0), (-2, 2)], later: [(1, 1), (0, 3)] },
    Joint { earlier: [(-1, 3), (-2, 1)], later: [(1, 2), (0, 0)] },
];
pub(super) const UPWARD: [Joint; 1] =
    [Joint { earlier: [(1, -2), (3, -1)], later: [(0, 0), (2, 1)] }];

pub(super) struct Plan {
    pub(super) widths: Vec<u32>,
    pub(super) heights: Vec<u32>,
    pub(super) sideways: &'static [Joint],
}

impl Plan {
    /// `None` for the few boards, three or four high, that are too short to cut.
    ///
    /// On a board with an odd number of squares, the one odd block lies around `start`.
    pub(super) fn new(size: Size, start: Square) -> Option<Self> {
        let (width, height): (u32, u32) = (size.width(), size.height());
        let (widths, heights, sideways): (Vec<u32>, Vec<u32>, &[Joint]) = match height {
            3 if width >= 9 => (three_high(width, start.x()), vec![3], &THREE_HIGH),
            4 if width >= 5 => {
                (led_by([3, 7, 5][width as usize % 3], 3, width), vec![4], &FOUR_HIGH)
            }
            5.. => (wide(width, start.x()), wide(height, start.y()), &WIDE),
            _ => return None,
        };
        Some(Self { widths, heights, sideways })
    }
}

/// `first`, and then as many of `rest` as make up `total`.
fn led_by(first: u32, rest: u32, total: u32) -> Vec<u32> {
    let count: usize = (total.saturating_sub(first) / rest) as usize;
    [first].into_iter().filter(|_| total > 0).chain(core::iter::repeat_n(rest, count)).collect()
}

/// Lengths of 6, 8 or 10, and on an odd side one odd length that covers `start`.
fn wide(side: u32, start: u32) -> Vec<u32> {
    let even = |total: u32| led_by(6 + total % 6, 6, total);
    if side.is_multiple_of(2) {
        return even(side);
    }
    let can_cut = |total: u32| total == 0 || total >= 6;
    let around = |len: u32| {
        let mut offsets = (start + 1).saturating_sub(len)..=start;
        let fits = |&before: &u32| before % 2 == 0 && before + len <= side;
        offsets
            .find(|before| fits(before) && can_cut(*before) && can_cut(side - before - len))
            .map(|before| (before, len))
    };
    let (before, len): (u32, u32) = (7..side).step_by(2).find_map(around).unwrap_or((0, side));
    [even(before), vec![len], even(side - before - len)].concat()
}

/// Lengths of 4 after a 10 or a 12, and on an odd side one odd length that covers `start`.
fn three_high(side: u32, start: u32) -> Vec<u32> {
    let even = |total: u32| led_by(12 - total % 4, 4, total);
    if side.is_multiple_of(2) {
        return even(side);
    }
    // The odd block leaves the start some room on each side.
    let before: u32 =
        Some(start.saturating_sub(6).min(side - 9) & !1).filter(|&n| n >= 10).unwrap_or(0);
    let fours_after: u32 = side.saturating_sub((start + 6).max(before + 9)) / 4;
    [even(before), vec![side - before - 4 * fours_after], vec![4; fours_after as usize]].concat()
}
