//! Chooses the line to branch on, and the order of its squares.
//!
//! The fewest safe squares is the usual rule. This one guesses the size of the search below each
//! square, from how much a queen there would take from lines that have little to spare, and picks
//! the line with the smallest sum.

use super::lines::{COLUMNS, Cell, Lines, ROWS, cell};
use crate::queens::board::bits_of;

/// With no more open rows than this, the guess costs more than it saves.
const FEW_LINES: usize = 15;

/// The squares of one line. The most promising is last.
#[derive(Clone, Copy)]
pub(super) struct Branches {
    cells: [Cell; 64],
    len: usize,
}

impl Branches {
    pub(super) const NONE: Self = Self { cells: [[0; 2]; 64], len: 0 };

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Cell> {
        self.len = self.len.checked_sub(1)?;
        Some(self.cells[self.len])
    }

    #[inline(always)]
    pub(super) fn choose(&mut self, lines: &Lines) {
        if lines.queens_left() <= FEW_LINES {
            return self.of_cheapest_line(lines, |axis, line| lines.safe[axis][line].count_ones());
        }
        let pressure = Pressure::new(lines);
        let mut sizes = [[0.0_f32; 64]; 2];
        for_each_safe_square(lines, |row, column| {
            let size: f32 = pressure.search_size(row, column);
            sizes[ROWS][row] += size;
            sizes[COLUMNS][column] += size;
        });
        // The bits of floats that are not negative sort as the floats do.
        self.of_cheapest_line(lines, |axis, line| sizes[axis][line].to_bits());
        // A square that leaves the most room is the likeliest to lead to a solution.
        self.cells[..self.len].sort_unstable_by_key(|&[row, column]| {
            (pressure.search_size(row.into(), column.into()).to_bits(), row, column)
        });
    }

    #[inline(always)]
    fn of_cheapest_line(&mut self, lines: &Lines, cost: impl Fn(usize, usize) -> u32) {
        let mut cheapest: u64 = u64::MAX;
        for axis in [ROWS, COLUMNS] {
            lines.for_each_open(axis, |line, _| {
                cheapest =
                    cheapest.min(u64::from(cost(axis, line)) << 7 | (axis << 6 | line) as u64);
            });
        }
        let (axis, line): (usize, usize) = (cheapest as usize >> 6 & 1, cheapest as usize % 64);
        self.len = 0;
        for across in bits_of(lines.safe[axis][line]) {
            self.cells[self.len] = cell(axis, line, across);
            self.len += 1;
        }
    }
}

#[inline(always)]
fn for_each_safe_square(lines: &Lines, mut visit: impl FnMut(usize, usize)) {
    lines.for_each_open(
        ROWS,
        #[inline(always)]
        |row, safe| {
            for column in bits_of(safe) {
                visit(row, column as usize % 64);
            }
        },
    );
}

/// What the loss of one square costs a line that has n, in halvings of the search: 1.4 / n^1.5.
const LOSS: [f32; 65] = {
    let mut loss = [0.0_f32; 65];
    let mut squares: u64 = 1;
    while squares <= 64 {
        loss[squares as usize] = 1.4 * 1024.0 / (squares.pow(3) << 20).isqrt() as f32;
        squares += 1;
    }
    loss
};

/// The cost of losing all the safe squares along each row, column and diagonal.
struct Pressure {
    loss: [[f32; 64]; 2],
    straight: [[f32; 64]; 2],
    rising: [f32; 128],
    falling: [f32; 128],
}

impl Pressure {
    #[inline(always)]
    fn new(lines: &Lines) -> Self {
        let mut loss = [[0.0_f32; 64]; 2];
        for (axis, loss) in loss.iter_mut().enumerate() {
            lines.for_each_open(axis, |line, safe| loss[line] = LOSS[safe.count_ones() as usize]);
        }
        let mut sums =
            Self { loss, straight: [[0.0; 64]; 2], rising: [0.0; 128], falling: [0.0; 128] };
        for_each_safe_square(lines, |row, column| {
            let (to_row, to_column): (f32, f32) = (loss[ROWS][row], loss[COLUMNS][column]);
            // A queen closes her own row and column, so only the lines that cross them lose.
            sums.straight[ROWS][row] += to_column;
            sums.straight[COLUMNS][column] += to_row;
            sums.rising[row + column] += to_row + to_column;
            sums.falling[64 + row - column] += to_row + to_column;
        });
        sums
    }

    /// The guessed size of the search with a queen here, as a share of the search without her.
    #[inline(always)]
    fn search_size(&self, row: usize, column: usize) -> f32 {
        let own_square: f32 = 3.0 * (self.loss[ROWS][row] + self.loss[COLUMNS][column]);
        let straight: f32 = self.straight[ROWS][row] + self.straight[COLUMNS][column];
        let diagonal: f32 = self.rising[row + column] + self.falling[64 + row - column];
        // About 2^-x, from the layout of a float: `no_std` has no `exp2`, and this is faster.
        let halvings: f32 = (straight + diagonal - own_square).clamp(0.0, 100.0);
        // Adding 256 leaves the exponent to be in the bits 15 to 22, and its fraction below them.
        f32::from_bits((383.0 - halvings).to_bits() << 9 >> 1)
    }
}
