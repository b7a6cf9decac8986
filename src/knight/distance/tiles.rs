//! Breadth-first layers on bitboards of 8x8 squares, which visit only the tiles that a layer touches.

use crate::budget::{Budget, GaveUp};
use crate::cpu::{Cpu, with_best_cpu};
use crate::grid::Square;
use crate::knight::Board;
use alloc::vec::Vec;
use bitvec::field::BitField;
use core::mem;

const SIDE: u32 = 8;
const EACH_ROW: u64 = 0x0101_0101_0101_0101;

#[derive(Clone, Copy, Default)]
struct Tile {
    /// Free squares that no layer has reached. Padding has none.
    unseen: u64,
    /// The squares of the coming layer.
    coming: u64,
}

/// The board in tiles, with one tile of padding all round.
pub(super) struct Tiles {
    tiles: Vec<Tile>,
    stride: usize,
    width: usize,
    leap: [u32; 2],
    /// The tiles of the coming layer, in its first `coming_len` places.
    coming: Vec<u32>,
    coming_len: usize,
    layer: Vec<(u32, u64)>,
}

impl Tiles {
    /// A leap must end in a neighbouring tile, and a thin board would be mostly padding.
    pub(super) fn suit(board: &Board) -> bool {
        board.leap().long() < SIDE && board.size().width().min(board.size().height()) >= SIDE
    }

    pub(super) fn new(board: &Board, budget: &Budget) -> Result<Self, GaveUp> {
        let (width, height) = (board.size().width() as usize, board.size().height() as usize);
        let stride: usize = width.div_ceil(8) + 2;
        let mut tiles: Vec<Tile> =
            budget.filled(Tile::default(), stride * (height.div_ceil(8) + 2))?;
        for y in 0..height {
            let row_of_tiles: &mut [Tile] = &mut tiles[(y / 8 + 1) * stride + 1..];
            for (x, tiles) in (0..width).step_by(64).zip(row_of_tiles.chunks_mut(8)) {
                let (first, len): (usize, usize) = (y * width + x, 64.min(width - x));
                let blocked: u64 =
                    board.blocked_bits().get(first..first + len).map_or(0, BitField::load_le);
                let free: u64 = !blocked & u64::MAX >> (64 - len);
                for (tile, row) in tiles.iter_mut().zip(free.to_le_bytes()) {
                    tile.unseen |= u64::from(row) << (y % 8 * 8);
                }
            }
        }
        let leap: [u32; 2] = [board.leap().short(), board.leap().long()];
        Ok(Self {
            tiles,
            stride,
            width,
            leap,
            coming: Vec::new(),
            coming_len: 0,
            layer: Vec::new(),
        })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.tiles[..]) + size_of_val(&self.coming[..]) + size_of_val(&self.layer[..])
    }

    /// Puts a square of the board in the coming layer.
    pub(super) fn start_on(&mut self, square: Square) {
        let (x, y): (usize, usize) = (square.x() as usize, square.y() as usize);
        let (index, bit): (usize, u64) =
            ((y / 8 + 1) * self.stride + x / 8 + 1, 1 << (y % 8 * 8 + x % 8));
        let tile: &mut Tile = &mut self.tiles[index];
        if tile.coming == 0 {
            self.coming.push(index as u32);
            self.coming_len += 1;
        }
        *tile = Tile { unseen: tile.unseen & !bit, coming: tile.coming | bit };
    }

    /// Writes `value` for each square of the coming layer, and finds the layer after it.
    ///
    /// It gives the number of squares written, and whether the new layer has any.
    pub(super) fn advance(&mut self, values: &mut [u32], value: u32) -> (usize, bool) {
        with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || self.advance_here(values, value)
        ))
    }

    #[inline(always)]
    fn advance_here(&mut self, values: &mut [u32], value: u32) -> (usize, bool) {
        self.layer.clear();
        let take = |&index: &u32| (index, mem::take(&mut self.tiles[index as usize].coming));
        self.layer.extend(self.coming[..self.coming_len].iter().map(take));
        self.coming.resize(self.coming.len().max(9 * self.layer.len() + 1), 0);
        // With the leap as a constant, the knight's shifts and masks are folded into the code.
        match self.leap {
            [1, 2] => self.spread_layer([1, 2]),
            other => self.spread_layer(other),
        }
        self.write_layer(values, value);
        let written = self.layer.iter().map(|(_, squares)| squares.count_ones() as usize);
        (written.sum(), self.coming_len > 0)
    }

    #[inline(always)]
    fn spread_layer(&mut self, leap: [u32; 2]) {
        let (tiles, coming): (&mut [Tile], &mut [u32]) = (&mut self.tiles, &mut self.coming);
        let mut len: usize = 0;
        for &(centre, squares) in &self.layer {
            let first: usize = centre as usize - self.stride - 1;
            let mut joins = [[false; 3]; 3];
            for (row, reached) in reach(squares, leap).into_iter().enumerate() {
                let three: &mut [Tile] = &mut tiles[first + row * self.stride..][..3];
                for (column, tile) in three.iter_mut().enumerate() {
                    let fresh: u64 = reached[column] & tile.unseen;
                    joins[row][column] = (fresh != 0) & (tile.coming == 0);
                    *tile = Tile { unseen: tile.unseen ^ fresh, coming: tile.coming | fresh };
                }
            }
            // Every tile is written and few are kept: a branch here could not be predicted.
            let list: &mut [u32] = &mut coming[len..len + 9];
            let mut added: usize = 0;
            for (row, joins) in joins.into_iter().enumerate() {
                for (column, joins) in joins.into_iter().enumerate() {
                    list[added] = (first + row * self.stride + column) as u32;
                    added += usize::from(joins);
                }
            }
            len += added;
        }
        self.coming_len = len;
    }

    #[inline(always)]
    fn write_layer(&self, values: &mut [u32], value: u32) {
        let offsets: [u32; 64] =
            core::array::from_fn(|bit| (bit / 8 * self.width + bit % 8) as u32);
        for &(index, mut squares) in &self.layer {
            let (row, column) = (index / self.stride as u32 - 1, index % self.stride as u32 - 1);
            let values: &mut [u32] =
                &mut values[8 * (row as usize * self.width + column as usize)..];
            // Four at a time, since the end of this loop cannot be predicted. Spare turns write the
            // tile's highest square again.
            let highest: u64 = 1 << (63 - squares.leading_zeros() % 64);
            while squares != 0 {
                for _ in 0..4 {
                    values[offsets[(squares | highest).trailing_zeros() as usize % 64] as usize] =
                        value;
                    squares &= squares.wrapping_sub(1);
                }
            }
        }
    }
}

/// The squares one leap from `squares`, in the 3x3 tiles around their own, bottom row first.
#[inline(always)]
fn reach(squares: u64, [short, long]: [u32; 2]) -> [[u64; 3]; 3] {
    let mut reached = [[0_u64; 3]; 3];
    for (across, up) in [(short, long), (long, short)] {
        let left_columns: u64 = EACH_ROW * ((1 << across) - 1);
        let right_columns: u64 = left_columns << (SIDE - across);
        let sideways: [u64; 3] = [
            (squares & left_columns) << (SIDE - across),
            (squares & !left_columns) >> across | (squares & !right_columns) << across,
            (squares & right_columns) >> (SIDE - across),
        ];
        for (column, moved) in sideways.into_iter().enumerate() {
            reached[0][column] |= moved.unbounded_shl(SIDE * (SIDE - up));
            reached[1][column] |= moved << (SIDE * up) | moved >> (SIDE * up);
            reached[2][column] |= moved.unbounded_shr(SIDE * (SIDE - up));
        }
    }
    reached
}
