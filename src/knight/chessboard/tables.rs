//! The padded board and the move tables that follow from it.

use super::{Bitboard, ChessSquare};
use crate::engine::Rule;
use crate::grid::Leap;

pub(super) const PADDING: usize = Leap::KNIGHT.long() as usize;
pub(super) const PADDED_SIDE: usize = 8 + 2 * PADDING;

/// The 12x12 board, bottom row first: each square's number from 1 to 64, and 0 on the padding.
pub const PADDED: [u8; 144] = padded_board();

/// What each of the knight's moves adds to an index of [`PADDED`], in ascending order.
///
/// ```
/// assert_eq!(stagewise::knight::chessboard::MOVES, [-25, -23, -14, -10, 10, 14, 23, 25]);
/// ```
pub const MOVES: [isize; 8] = padded_moves();

/// The squares that a knight attacks from each square, by [`ChessSquare::index`].
pub const ATTACKS: [Bitboard; 64] = attack_sets();

const fn padded_board() -> [u8; 144] {
    let mut board = [0_u8; 144];
    let mut index: usize = 0;
    while index < 64 {
        let square = ChessSquare::from_index(index);
        board[square.padded()] = square.number();
        index += 1;
    }
    board
}

const fn padded_moves() -> [isize; 8] {
    let mut moves = [0_isize; 8];
    let mut way: usize = 0;
    while way < moves.len() {
        let (dx, dy) = Leap::KNIGHT.eight_ways()[way];
        moves[way] = dy as isize * PADDED_SIDE as isize + dx as isize;
        way += 1;
    }
    moves
}

const fn land(from: ChessSquare, offset: isize) -> Option<ChessSquare> {
    ChessSquare::from_padded(from.padded().wrapping_add_signed(offset))
}

const fn attack_sets() -> [Bitboard; 64] {
    let mut sets = [Bitboard::EMPTY; 64];
    let mut pair: usize = 0;
    while pair < 64 * MOVES.len() {
        let (index, way): (usize, usize) = (pair / MOVES.len(), pair % MOVES.len());
        if let Some(target) = land(ChessSquare::from_index(index), MOVES[way]) {
            sets[index] = Bitboard::from_bits(sets[index].bits() | 1 << target.index());
        }
        pair += 1;
    }
    sets
}

/// The plain form: the knight's moves on the padded board, as a [`Rule`].
///
/// ```
/// use stagewise::{Budget, Rule};
/// use stagewise::knight::chessboard::{ChessSquare, KnightMoves};
///
/// let a1: ChessSquare = "a1".parse()?;
/// assert_eq!(KnightMoves.layers([a1]).sizes(&Budget::new())?, [1, 2, 9, 20, 21, 10, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct KnightMoves;

impl Rule for KnightMoves {
    type State = ChessSquare;

    fn successors(&self, &from: &ChessSquare, emit: impl FnMut(ChessSquare)) {
        MOVES.into_iter().filter_map(|offset| land(from, offset)).for_each(emit);
    }
}
