//! A set of chessboard squares in one word.

use super::ChessSquare;
use core::fmt;
use core::iter::FusedIterator;
use core::ops::{BitAnd, BitOr, Not};

/// A set of squares, with bit [`index`](ChessSquare::index) for each. `&`, `|` and `!` work on it.
///
/// ```
/// use stagewise::knight::chessboard::ChessSquare;
///
/// let (a1, d4): (ChessSquare, ChessSquare) = ("a1".parse()?, "d4".parse()?);
/// let between = a1.attacks() & d4.attacks();
/// assert_eq!(between.iter().map(|square| square.to_string()).collect::<Vec<_>>(), ["c2", "b3"]);
/// # Ok::<(), stagewise::knight::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(u64);

impl Bitboard {
    /// No squares.
    pub const EMPTY: Self = Self(0);

    /// All 64 squares.
    pub const FULL: Self = Self(u64::MAX);

    /// The set with these bits.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The set's bits.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The number of squares.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are no squares.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `square` is in the set.
    pub const fn contains(self, square: ChessSquare) -> bool {
        self.0 >> square.index() & 1 == 1
    }

    /// The squares, from a1 to h8.
    pub const fn iter(self) -> BitboardIter {
        BitboardIter(self)
    }

    /// Takes the lowest square out.
    #[inline]
    pub(super) const fn pop(&mut self) -> Option<ChessSquare> {
        if self.is_empty() {
            return None;
        }
        let lowest = ChessSquare::from_index(self.0.trailing_zeros() as usize);
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl BitAnd for Bitboard {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Bitboard {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Bitboard {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl FromIterator<ChessSquare> for Bitboard {
    fn from_iter<I: IntoIterator<Item = ChessSquare>>(squares: I) -> Self {
        Self(squares.into_iter().fold(0, |bits, square| bits | 1 << square.index()))
    }
}

impl IntoIterator for Bitboard {
    type Item = ChessSquare;
    type IntoIter = BitboardIter;

    fn into_iter(self) -> BitboardIter {
        self.iter()
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The iterator of [`Bitboard::iter`].
#[derive(Clone, Debug)]
pub struct BitboardIter(Bitboard);

impl Iterator for BitboardIter {
    type Item = ChessSquare;

    #[inline]
    fn next(&mut self) -> Option<ChessSquare> {
        self.0.pop()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for BitboardIter {}

impl FusedIterator for BitboardIter {}
