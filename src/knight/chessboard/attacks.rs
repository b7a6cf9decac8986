//! What each piece attacks from a square.

use super::bitboard::Bitboard;
use super::square::ChessSquare;
use super::tables::{ATTACKS, KING_MOVES, attack_sets};

const KING_ATTACKS: [Bitboard; 64] = attack_sets(KING_MOVES);

/// The rank, the file and the two diagonals through each square.
const LINES: [[Bitboard; 4]; 64] = {
    let (mut lines, mut index) = ([[Bitboard::EMPTY; 4]; 64], 0);
    while let Some(square) = ChessSquare::from_index(index) {
        lines[index] = [
            Bitboard::rank(square.rank()),
            Bitboard::file(square.file()),
            Bitboard::diagonal(square),
            Bitboard::anti_diagonal(square),
        ];
        index += 1;
    }
    lines
};

impl ChessSquare {
    /// Returns the squares that are a knight's move away.
    ///
    /// ```
    /// use stagewise::knight::chessboard::ChessSquare;
    ///
    /// assert_eq!(ChessSquare::G1.attacks().to_string(), "{e2, f3, h3}");
    /// ```
    #[doc(alias("knight_attacks", "get_knight_moves"))]
    #[inline]
    pub const fn attacks(self) -> Bitboard {
        ATTACKS[self.index()]
    }

    /// Returns the squares that are a king's move away.
    ///
    /// ```
    /// use stagewise::knight::chessboard::ChessSquare;
    ///
    /// assert_eq!(ChessSquare::A1.king_attacks().to_string(), "{b1, a2, b2}");
    /// ```
    #[inline]
    pub const fn king_attacks(self) -> Bitboard {
        KING_ATTACKS[self.index()]
    }

    /// Returns the squares that a queen attacks from here: in each direction, all the squares up to
    /// and including the first of the `blockers`.
    ///
    /// It makes no difference whether this square is among the blockers. The call takes constant
    /// time.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{Bitboard, ChessSquare};
    ///
    /// let attacks = ChessSquare::A1.queen_attacks("a2 c1 c3".parse()?);
    /// assert_eq!(attacks.to_string(), "{b1, c1, a2, b2, c3}");
    /// assert_eq!(ChessSquare::D4.queen_attacks(Bitboard::EMPTY).len(), 27);
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    #[doc(alias("sliding attacks"))]
    #[inline]
    pub const fn queen_attacks(self, blockers: Bitboard) -> Bitboard {
        self.rook_attacks(blockers).union(self.bishop_attacks(blockers))
    }

    /// Returns the part of [`queen_attacks`](Self::queen_attacks) that lies along the rank and the
    /// file.
    ///
    /// ```
    /// use stagewise::knight::chessboard::ChessSquare;
    ///
    /// assert_eq!(ChessSquare::A1.rook_attacks("a2 c1".parse()?).to_string(), "{b1, c1, a2}");
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    #[inline]
    pub const fn rook_attacks(self, blockers: Bitboard) -> Bitboard {
        let [rank, file, ..] = LINES[self.index()];
        self.slide(rank, blockers).union(self.slide(file, blockers))
    }

    /// Returns the part of [`queen_attacks`](Self::queen_attacks) that lies along the diagonals.
    ///
    /// ```
    /// use stagewise::knight::chessboard::ChessSquare;
    ///
    /// assert_eq!(ChessSquare::B1.bishop_attacks("d3".parse()?).to_string(), "{a2, c2, d3}");
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    #[inline]
    pub const fn bishop_attacks(self, blockers: Bitboard) -> Bitboard {
        let [.., rising, falling] = LINES[self.index()];
        self.slide(rising, blockers).union(self.slide(falling, blockers))
    }

    /// Returns the whole rank, file or diagonal through both squares. The set is empty if there is
    /// no such line, or if the squares are the same.
    ///
    /// ```
    /// use stagewise::knight::chessboard::ChessSquare;
    ///
    /// assert_eq!(ChessSquare::C1.line_through(ChessSquare::B2).to_string(), "{c1, b2, a3}");
    /// ```
    pub const fn line_through(self, other: Self) -> Bitboard {
        let mut lines: &[Bitboard] = &LINES[self.index()];
        while let [line, others @ ..] = lines {
            if line.without(self).contains(other) {
                return *line;
            }
            lines = others;
        }
        Bitboard::EMPTY
    }

    /// Returns the squares strictly between this one and `other`. The set is empty unless the two
    /// share a rank, a file or a diagonal.
    ///
    /// ```
    /// use stagewise::knight::chessboard::ChessSquare;
    ///
    /// assert_eq!(ChessSquare::E1.between(ChessSquare::H4).to_string(), "{f2, g3}");
    /// assert!(ChessSquare::E1.between(ChessSquare::F3).is_empty());
    /// ```
    pub const fn between(self, other: Self) -> Bitboard {
        let span = Bitboard::from_bits(u64::MAX << self.index() ^ u64::MAX << other.index());
        self.line_through(other).intersection(span).without(self).without(other)
    }

    /// The attacks along one line through this square, by the obstruction difference: taking the
    /// nearest blocker below from the blockers above changes just the bits from it to the next.
    #[inline]
    const fn slide(self, line: Bitboard, blockers: Bitboard) -> Bitboard {
        let line = line.without(self).bits();
        let (on_line, lower_bits) = (line & blockers.bits(), (1 << self.index()) - 1);
        let (below, above) = (on_line & lower_bits, on_line & !lower_bits);
        let nearest_below: u64 = 1 << (below | 1).ilog2();
        Bitboard::from_bits(line & (above ^ above.wrapping_sub(nearest_below)))
    }
}
