//! What is left of a board: its open rows and columns, and the safe squares in each.

use crate::cpu::{Cpu, LANES};
use crate::queens::Board;
use crate::queens::board::{all_columns, bits_of};

pub(super) const ROWS: usize = 0;
pub(super) const COLUMNS: usize = 1;

/// A row and a column.
pub(super) type Cell = [u8; 2];

/// The cell of `line`, on `axis`, where the line `across` meets it.
#[inline(always)]
pub(super) fn cell(axis: usize, line: usize, across: u32) -> Cell {
    if axis == ROWS { [line as u8, across as u8] } else { [across as u8, line as u8] }
}

/// Single bits with zeros on both sides, so that any diagonal's squares, line by line, are a slice.
/// Bit `b` is at `64 + b` in the first, and at `127 - b` in the second.
static DIAGONALS: [[u64; 192]; 2] = {
    let mut diagonals = [[0_u64; 192]; 2];
    let mut bit: usize = 0;
    while bit < 64 {
        diagonals[0][64 + bit] = 1 << bit;
        diagonals[1][127 - bit] = 1 << bit;
        bit += 1;
    }
    diagonals
};

/// Each safe square is held twice, so that a column is as cheap to look at as a row.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Lines {
    /// The safe squares of each open row and column, by the number of the line that crosses there.
    pub(super) safe: [[u64; 64]; 2],
    /// The rows and the columns that have no queen yet.
    pub(super) open: [u64; 2],
    /// The column of the queen in each closed row.
    pub(super) queens: [u8; 64],
    /// The vectors that the board's lines take up.
    chunks: usize,
}

/// What a new queen leaves.
pub(super) enum Outlook {
    /// A line has no safe square.
    Stuck,
    /// A line has only this one.
    Forced(Cell),
    /// Every line has a choice, or there are no lines.
    Open,
}

impl Lines {
    pub(super) fn new(board: &Board) -> Self {
        let (rows, open): (&[u64], [u64; 2]) = (board.safe_rows(), [all_columns(board.size()); 2]);
        let mut lines =
            Self { safe: [[0; 64]; 2], open, queens: [0; 64], chunks: rows.len().div_ceil(LANES) };
        for (row, &safe) in rows.iter().enumerate() {
            lines.safe[ROWS][row] = safe;
            bits_of(safe).for_each(|column| lines.safe[COLUMNS][column as usize] |= 1 << row);
            if let Some(column) = board.column_in(row) {
                lines.close([row as u8, column as u8]);
            }
        }
        lines
    }

    #[inline(always)]
    pub(super) fn queens_left(&self) -> usize {
        self.open[ROWS].count_ones() as usize
    }

    /// Calls `visit` with the number and the safe squares of each open line of `axis`.
    #[inline(always)]
    pub(super) fn for_each_open(&self, axis: usize, mut visit: impl FnMut(usize, u64)) {
        for line in bits_of(self.open[axis]) {
            visit(line as usize % 64, self.safe[axis][line as usize % 64]);
        }
    }

    /// Becomes a copy of `other`, without the work for lines that the board does not have.
    #[inline(always)]
    pub(super) fn copy_from(&mut self, other: &Self) {
        const HALF: usize = 32;
        if other.chunks * LANES > HALF {
            return *self = *other;
        }
        for (ours, theirs) in self.safe.iter_mut().zip(&other.safe) {
            ours[..HALF].copy_from_slice(&theirs[..HALF]);
        }
        (self.open, self.queens, self.chunks) = (other.open, other.queens, other.chunks);
    }

    #[inline(always)]
    fn close(&mut self, [row, column]: Cell) {
        self.queens[usize::from(row) % 64] = column;
        self.open = [self.open[ROWS] & !(1 << row), self.open[COLUMNS] & !(1 << column)];
    }

    /// Puts a queen on a safe square.
    #[inline(always)]
    pub(super) fn place(&mut self, queen: Cell, cpu: impl Cpu) -> Outlook {
        self.close(queen);
        let mut tight = [0_u64; 2];
        for axis in [ROWS, COLUMNS] {
            let (along, across) =
                (usize::from(queen[axis]) % 64, usize::from(queen[1 - axis]) % 64);
            tight[axis] =
                attack(&mut self.safe[axis], self.chunks, along, across, cpu) & self.open[axis];
        }
        let mut outlook: Outlook = Outlook::Open;
        // Both axes share one word, so that a single loop goes over both.
        let mut lines: u128 = u128::from(tight[ROWS]) | u128::from(tight[COLUMNS]) << 64;
        while lines != 0 {
            let (axis, line) =
                (lines.trailing_zeros() as usize / 64 % 2, lines.trailing_zeros() as usize % 64);
            match self.safe[axis][line] {
                0 => return Outlook::Stuck,
                only => outlook = Outlook::Forced(cell(axis, line, only.trailing_zeros())),
            }
            lines &= lines - 1;
        }
        outlook
    }
}

/// Clears what a queen in line `along` attacks, and gives the lines left with one square or none.
#[inline(always)]
fn attack<C: Cpu>(safe: &mut [u64; 64], chunks: usize, along: usize, across: usize, cpu: C) -> u64 {
    let rising: &[[u64; LANES]] = DIAGONALS[0][64 + across - along..][..64].as_chunks().0;
    let falling: &[[u64; LANES]] = DIAGONALS[1][127 - across - along..][..64].as_chunks().0;
    let (safe, straight): (&mut [[u64; LANES]], C::Vector) =
        (safe.as_chunks_mut().0, cpu.splat(1 << across));
    let mut tight: u64 = 0;
    for chunk in (0..chunks.min(64 / LANES)).rev() {
        let attacked: C::Vector = straight | cpu.load(&rising[chunk]) | cpu.load(&falling[chunk]);
        let left: C::Vector = cpu.load(&safe[chunk]) & !attacked;
        safe[chunk] = cpu.store(left);
        tight = tight << LANES | cpu.zero_lanes(left & (left - cpu.splat(1)));
    }
    tight
}
