//! Self-avoiding paths between opposite corners of a grid, by the frontier method.
//!
//! The grid's points are decided in reading order. The frontier between those that are decided and
//! the rest cuts some edges, and a state says how the path's pieces join them: each piece has an
//! opening end and a closing one, which nest like brackets. The piece from the first corner has
//! only a closing end.

use stagewise::StepMoves;

const OPENS: u64 = 1;
const CLOSES: u64 = 2;

/// The state before the first point: the path comes in from the left.
pub const START: u64 = CLOSES;
/// The state after the last point.
pub const END: u64 = 0;
/// A state has two bits for each of n + 2 edges.
pub const LARGEST_N: usize = 30;

struct Point {
    /// Where the bits of the edge on its left are. Those of the edge above it follow.
    shift: usize,
    has_right: bool,
    has_below: bool,
}

pub struct GridPaths(Vec<Point>);

impl GridPaths {
    /// The rule for a grid of `n` by `n` cells, which has n + 1 points a side.
    pub fn new(n: usize) -> Self {
        let point =
            |row, column| Point { shift: 2 * column, has_right: column < n, has_below: row < n };
        Self((0..=n).flat_map(|row| (0..=n).map(move |column| point(row, column))).collect())
    }

    pub fn steps(&self) -> u64 {
        self.0.len() as u64
    }
}

/// Swaps the kind of the first end that is left unmatched, among those at these shifts.
#[inline]
fn turn_partner(state: u64, nests: u64, shifts: impl Iterator<Item = usize>) -> u64 {
    let mut depth = 1;
    for shift in shifts {
        let end = state >> shift & 3;
        depth += i32::from(end == nests) - i32::from(end == 3 - nests);
        if depth == 0 {
            return state ^ 3 << shift;
        }
    }
    state
}

impl StepMoves for GridPaths {
    type State = u64;

    #[inline]
    fn successors(&self, &state: &u64, step: usize, mut emit: impl FnMut(u64)) {
        let Point { shift, has_right, has_below } = self.0[step];
        let (left, above) = (state >> shift & 3, state >> (shift + 2) & 3);
        let rest = state & !(15 << shift);
        // The same bits now stand for the edges below and on the right. A new row shifts them all.
        let (below, right, new_row) = (1 << shift, 4 << shift, if has_right { 0 } else { 2 });
        let moves = match (left, above) {
            _ if !has_right && !has_below => {
                [(rest == 0 && (left == 0) != (above == 0)).then_some(END), None]
            }
            (0, 0) => [
                Some(rest),
                (has_below && has_right).then_some(rest | (OPENS * below) | (CLOSES * right)),
            ],
            (0, end) | (end, 0) => [
                has_below.then_some(rest | (end * below)),
                has_right.then_some(rest | (end * right)),
            ],
            (OPENS, OPENS) => {
                [Some(turn_partner(rest, OPENS, (shift / 2 + 2..32).map(|edge| 2 * edge))), None]
            }
            (CLOSES, CLOSES) => {
                [Some(turn_partner(rest, CLOSES, (0..shift / 2).rev().map(|edge| 2 * edge))), None]
            }
            (CLOSES, _) => [Some(rest), None],
            // Joining the two ends of one piece would make a loop.
            _ => [None, None],
        };
        for next in moves.into_iter().flatten() {
            emit(next << new_row);
        }
    }
}
