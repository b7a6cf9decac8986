//! The move tables that follow from the padded board.

use super::bitboard::Bitboard;
use super::square::{ChessSquare, PADDED_SIDE};
use crate::engine::Rule;
use crate::grid::Leap;

/// What each of the knight's moves adds to an index of [`PADDED`](super::PADDED), in ascending order.
///
/// ```
/// assert_eq!(stagewise::knight::chessboard::MOVES, [-25, -23, -14, -10, 10, 14, 23, 25]);
/// ```
pub const MOVES: [isize; 8] = padded_offsets(Leap::KNIGHT.eight_ways());

/// What each of the king's moves adds to an index of [`PADDED`](super::PADDED), in ascending order.
/// These are also the directions in which a queen slides.
///
/// ```
/// assert_eq!(stagewise::knight::chessboard::KING_MOVES, [-13, -12, -11, -1, 1, 11, 12, 13]);
/// ```
pub const KING_MOVES: [isize; 8] =
    padded_offsets([(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]);

/// The squares that a knight attacks from each square, by [`ChessSquare::index`].
pub const ATTACKS: [Bitboard; 64] = attack_sets(MOVES);

const fn padded_offsets(moves: [(i64, i64); 8]) -> [isize; 8] {
    let (mut offsets, mut way) = ([0; 8], 0);
    while way < offsets.len() {
        let (dx, dy) = moves[way];
        offsets[way] = dy as isize * PADDED_SIDE as isize + dx as isize;
        way += 1;
    }
    offsets
}

const fn land(from: ChessSquare, offset: isize) -> Option<ChessSquare> {
    ChessSquare::from_padded(from.padded().wrapping_add_signed(offset))
}

pub(super) const fn attack_sets(offsets: [isize; 8]) -> [Bitboard; 64] {
    let (mut sets, mut pair) = ([Bitboard::EMPTY; 64], 0);
    while let Some(from) = ChessSquare::from_index(pair / offsets.len()) {
        if let Some(target) = land(from, offsets[pair % offsets.len()]) {
            sets[from.index()].insert(target);
        }
        pair += 1;
    }
    sets
}

/// The graph of the knight's moves on the chessboard.
///
/// It is a [`Rule`], so the engine can answer any question about it. To use it in a graph library,
/// take its [`edges`](Self::edges).
///
/// ```
/// use stagewise::{Budget, Rule};
/// use stagewise::knight::chessboard::{ChessSquare, KnightMoves};
///
/// let a1: ChessSquare = "a1".parse()?;
/// assert_eq!(KnightMoves.layers([a1]).sizes(&Budget::new())?, [1, 2, 9, 20, 21, 10, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("knight graph"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct KnightMoves;

impl KnightMoves {
    /// Iterates over the 168 edges in ascending order, each with its lower square first.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{ChessSquare, KnightMoves};
    ///
    /// assert_eq!(KnightMoves.edges().next(), Some((ChessSquare::A1, ChessSquare::C2)));
    /// assert_eq!(KnightMoves.edges().count(), 168);
    /// ```
    pub fn edges(self) -> impl Iterator<Item = (ChessSquare, ChessSquare)> + Clone {
        let moves = |from: ChessSquare| ATTACKS[from.index()].iter().map(move |to| (from, to));
        Bitboard::FULL.iter().flat_map(moves).filter(|(from, to)| from < to)
    }
}

impl Rule for KnightMoves {
    type State = ChessSquare;

    fn successors(&self, &from: &ChessSquare, emit: impl FnMut(ChessSquare)) {
        MOVES.into_iter().filter_map(|offset| land(from, offset)).for_each(emit);
    }
}
