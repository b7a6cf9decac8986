//! The knight's distance in constant time.
//!
//! With the offset as x ≥ y ≥ 0:
//!
//! - (1, 0) takes 3 moves, and (2, 2) takes 4. So does (1, 1) if an end is in a corner.
//! - Otherwise it takes d = max(⌈x/2⌉, ⌈(x+y)/3⌉), plus 1 if d + x + y is odd.

use crate::grid::Square;
use crate::knight::Board;

/// Returns the fewest knight's moves between two points of an infinite board, in constant time.
///
/// ```
/// use stagewise::knight::infinite_distance;
///
/// assert_eq!(infinite_distance((0, 0), (2, 2)), 4);
/// assert_eq!(infinite_distance((i64::MIN, 0), (i64::MAX, 1)), 1 << 63);
/// ```
pub fn infinite_distance(from: (i64, i64), to: (i64, i64)) -> u64 {
    let (dx, dy): (u64, u64) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    match (u128::from(dx.max(dy)), u128::from(dx.min(dy))) {
        (1, 0) => 3,
        (2, 2) => 4,
        (x, y) => {
            // A move gains at most 2 on one axis and 3 on both, and it always changes the colour.
            let least: u128 = x.div_ceil(2).max((x + y).div_ceil(3));
            (least + (least + x + y) % 2) as u64
        }
    }
}

impl Board {
    /// On narrower boards the edges force detours.
    pub(in crate::knight) fn has_formula(&self) -> bool {
        self.is_classic() && self.size().width().min(self.size().height()) >= 5
    }

    /// The distance between two squares of a board that [`has_formula`](Self::has_formula).
    pub(in crate::knight) fn distance_by_formula(&self, from: Square, to: Square) -> u32 {
        let (right, top): (u32, u32) = (self.size().width() - 1, self.size().height() - 1);
        let is_corner = |at: Square| [0, right].contains(&at.x()) && [0, top].contains(&at.y());
        let touch_diagonally: bool =
            from.x().abs_diff(to.x()) == 1 && from.y().abs_diff(to.y()) == 1;
        if touch_diagonally && (is_corner(from) || is_corner(to)) {
            return 4;
        }
        let point = |at: Square| (i64::from(at.x()), i64::from(at.y()));
        infinite_distance(point(from), point(to)) as u32
    }
}
