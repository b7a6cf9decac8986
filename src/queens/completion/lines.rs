//! What is left of a board: its open rows and columns, and the safe squares in each.

use crate::cpu::{Cpu, LANES};
use crate::queens::Board;
use crate::queens::board::bits_of;

pub(super) const ROWS: usize = 0;
pub(super) const COLUMNS: usize = 1;

/// The open rows, or the open columns, in no order. Past those, the arrays hold stale lines.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// Which row or column each line is. It is a whole word so that it loads as a vector lane.
    pub(super) numbers: [u64; 64],
    /// The safe squares in each line, by the number of the line that crosses there.
    pub(super) safe: [u64; 64],
}

/// Each safe square is held twice, so that a column is as cheap to look at as a row.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Lines {
    pub(super) axes: [Axis; 2],
    /// The number of open rows, and of open columns.
    pub(super) open: usize,
    /// The column of the queen in each closed row.
    pub(super) queens: [u8; 64],
    /// Where each open line is in its axis.
    places: [[u8; 64]; 2],
}

/// A row and a column.
pub(super) type Cell = [u8; 2];

/// The cell of `line`, on `axis`, where the line `across` meets it.
#[inline(always)]
pub(super) fn cell(axis: usize, line: u64, across: u32) -> Cell {
    if axis == ROWS { [line as u8, across as u8] } else { [across as u8, line as u8] }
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
        let rows: &[u64] = board.safe_rows();
        let mut columns = [0_u64; 64];
        for (row, &safe) in rows.iter().enumerate() {
            bits_of(safe).for_each(|column| columns[column as usize] |= 1 << row);
        }
        let axis = |safe: &[u64]| Axis {
            numbers: core::array::from_fn(|line| line as u64),
            safe: core::array::from_fn(|line| safe.get(line).copied().unwrap_or(0)),
        };
        let (axes, places) = ([axis(rows), axis(&columns)], [core::array::from_fn(|i| i as u8); 2]);
        let mut lines = Self { axes, open: rows.len(), queens: [0; 64], places };
        for row in 0..rows.len() {
            if let Some(column) = board.column_in(row) {
                lines.close([row as u8, column as u8]);
            }
        }
        lines
    }

    /// Becomes a copy of `other`, without its stale lines.
    #[inline(always)]
    pub(super) fn copy_from(&mut self, other: &Self) {
        for (ours, theirs) in self.axes.iter_mut().zip(&other.axes) {
            ours.numbers[..other.open].copy_from_slice(&theirs.numbers[..other.open]);
            ours.safe[..other.open].copy_from_slice(&theirs.safe[..other.open]);
        }
        (self.open, self.queens, self.places) = (other.open, other.queens, other.places);
    }

    #[inline(always)]
    fn close(&mut self, queen: Cell) {
        self.open -= 1;
        self.queens[usize::from(queen[ROWS]) % 64] = queen[COLUMNS];
        for ((axis, places), line) in self.axes.iter_mut().zip(&mut self.places).zip(queen) {
            let (place, last): (u8, usize) = (places[usize::from(line) % 64], self.open % 64);
            places[axis.numbers[last] as usize % 64] = place;
            axis.numbers[usize::from(place) % 64] = axis.numbers[last];
            axis.safe[usize::from(place) % 64] = axis.safe[last];
        }
    }

    /// Puts a queen on a safe square.
    #[inline(always)]
    pub(super) fn place<C: Cpu>(&mut self, queen: Cell, cpu: C) -> Outlook {
        self.close(queen);
        let open_lines: u64 = (1 << self.open) - 1;
        let (mut empty, mut tight): (u64, [u64; 2]) = (0, [0; 2]);
        for (index, axis) in self.axes.iter_mut().enumerate() {
            let (along, across) = (u64::from(queen[index]), u64::from(queen[1 - index]));
            let straight: C::Vector = cpu.splat(1 << across);
            let (sum, difference) =
                (cpu.splat(across + along), cpu.splat(across.wrapping_sub(along)));
            let chunks = axis.safe.as_chunks_mut().0.iter_mut().zip(axis.numbers.as_chunks().0);
            for (chunk, (safe, numbers)) in chunks.take(self.open.div_ceil(LANES)).enumerate() {
                let numbers: C::Vector = cpu.load(numbers);
                let attacked =
                    straight | cpu.bit_at(sum - numbers) | cpu.bit_at(difference + numbers);
                let left: C::Vector = cpu.load(safe) & !attacked;
                *safe = cpu.store(left);
                empty |= cpu.zero_lanes(left) << (chunk * LANES);
                tight[index] |= cpu.zero_lanes(left & (left - cpu.splat(1))) << (chunk * LANES);
            }
        }
        if empty & open_lines != 0 {
            return Outlook::Stuck;
        }
        let index: usize = if tight[ROWS] & open_lines != 0 { ROWS } else { COLUMNS };
        match tight[index] & open_lines {
            0 => Outlook::Open,
            lines => {
                let (axis, place) = (&self.axes[index], lines.trailing_zeros() as usize);
                Outlook::Forced(cell(index, axis.numbers[place], axis.safe[place].trailing_zeros()))
            }
        }
    }
}
