//! A crate of someone else's, which builds its own puzzles from the public types, without `std`.
#![no_std]

use stagewise::keypad::{DialCounts, Key, KeySet};
use stagewise::knight::chessboard::{Bitboard, ChessSquare, File, MOVES, PaddedBoard, Rank};
use stagewise::{BigUint, Rule, Stage, rule};

/// d4, e4, d5 and e5, made at compile time.
pub const CENTRE: Bitboard = Bitboard::file(File::D)
    .union(Bitboard::file(File::E))
    .intersection(Bitboard::rank(Rank::Fourth).union(Bitboard::rank(Rank::Fifth)));

/// A knight that never takes the queen, and never lands where she attacks.
pub struct Dodger {
    unsafe_squares: Bitboard,
}

impl Dodger {
    pub const fn new(queen: ChessSquare, pawns: Bitboard) -> Self {
        Self { unsafe_squares: queen.queen_attacks(pawns).union(pawns).with(queen) }
    }

    /// The fewest moves to each square, found on the padded board with its offsets.
    pub fn distances(&self, start: ChessSquare) -> PaddedBoard<Option<u64>> {
        let mut is_new = PaddedBoard::from(!self.unsafe_squares.with(start));
        let mut distances = PaddedBoard::new(None, None);
        let (mut layer, mut distance) = (Bitboard::from(start), 0);
        while !layer.is_empty() {
            distances.extend(layer.iter().map(|square| (square, Some(distance))));
            let landings =
                |from: ChessSquare| MOVES.map(|by| from.padded().wrapping_add_signed(by));
            let fresh =
                layer.iter().flat_map(landings).filter(|&to| core::mem::take(&mut is_new[to]));
            (layer, distance) =
                (fresh.filter_map(ChessSquare::from_padded).collect(), distance + 1);
        }
        distances
    }
}

impl Rule for Dodger {
    type State = ChessSquare;

    fn successors(&self, from: &ChessSquare, emit: impl FnMut(ChessSquare)) {
        (from.attacks() - self.unsafe_squares).iter().for_each(emit);
    }
}

/// Adds a queen to each rank in turn. The state is the set of queens.
pub fn queens_by_rank() -> impl Rule<State = Bitboard> {
    rule(|queens: Bitboard| {
        let mut safe = Rank::from_index(queens.len()).map_or(Bitboard::EMPTY, Bitboard::from);
        queens.iter().for_each(|queen| safe -= queen.queen_attacks(queens));
        safe.iter().map(move |square| queens.with(square))
    })
}

/// The dials by their last key, on a keypad with some keys broken.
pub fn dials_avoiding(broken: KeySet, fuel: u64) -> DialCounts {
    let moves = rule(|key: Key| key.attacks() - broken);
    moves.tally::<BigUint>(!broken).after(fuel).into_iter().collect()
}
