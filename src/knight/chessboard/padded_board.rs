//! A value for each of the 144 cells of the padded board.

use super::bitboard::Bitboard;
use super::square::ChessSquare;
use alloc::string::ToString;
use core::fmt;
use core::ops::{Index, IndexMut};

/// A value of your own in each cell of the 12x12 board, laid out as [`PADDED`](super::PADDED) is.
///
/// Index it with a [`ChessSquare`], or with a square's [`padded`](ChessSquare::padded) index plus
/// one of [`MOVES`](super::MOVES) or [`KING_MOVES`](super::KING_MOVES). Such a sum is always in
/// range, so give the padding a value that stops the piece, and a move needs no other check. Any
/// other index of 144 or more panics, as it does in an array.
///
/// ```
/// use stagewise::knight::chessboard::{ChessSquare, MOVES, PaddedBoard};
///
/// let mut is_free = PaddedBoard::new(true, false);
/// is_free[ChessSquare::D2] = false;
/// let landings = MOVES.map(|offset| ChessSquare::B1.padded().wrapping_add_signed(offset));
/// assert_eq!(landings.into_iter().filter(|&index| is_free[index]).count(), 2);
/// ```
///
/// It prints its 64 squares as a grid, with the eighth rank on top.
#[doc(alias("mailbox"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PaddedBoard<T>([T; 144]);

impl<T> PaddedBoard<T> {
    /// A board with `inside` on each square, and `padding` around them.
    pub const fn new(inside: T, padding: T) -> Self
    where
        T: Copy,
    {
        let (mut cells, mut squares) = ([padding; 144], Bitboard::FULL);
        while let Some(square) = squares.pop_first() {
            cells[square.padded()] = inside;
        }
        Self(cells)
    }

    /// A board with what `value` gives for each cell. It is asked about `None` for the padding.
    ///
    /// ```
    /// use stagewise::knight::chessboard::PaddedBoard;
    ///
    /// let moves = PaddedBoard::from_fn(|cell| cell.map_or(0, |square| square.attacks().len()));
    /// assert_eq!(moves.to_string().lines().next(), Some("2 3 4 4 4 4 3 2"));
    /// assert_eq!(moves.squares_where(|&moves| moves == 8).len(), 16);
    /// ```
    pub fn from_fn(mut value: impl FnMut(Option<ChessSquare>) -> T) -> Self {
        Self(core::array::from_fn(|index| value(ChessSquare::from_padded(index))))
    }

    /// All the cells, padding included, bottom row first.
    pub const fn as_array(&self) -> &[T; 144] {
        &self.0
    }

    /// The 64 squares and their values, from a1 to h8.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (ChessSquare, &T)> + ExactSizeIterator {
        Bitboard::FULL.iter().map(|square| (square, &self[square]))
    }

    /// The squares whose value `accept`s.
    pub fn squares_where(&self, mut accept: impl FnMut(&T) -> bool) -> Bitboard {
        Bitboard::FULL.iter().filter(|&square| accept(&self[square])).collect()
    }

    /// The board with each cell converted, padding included.
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> PaddedBoard<U> {
        PaddedBoard(self.0.map(convert))
    }
}

impl<T: Default> Default for PaddedBoard<T> {
    fn default() -> Self {
        Self::from_fn(|_| T::default())
    }
}

impl<T> Index<usize> for PaddedBoard<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.0[index]
    }
}

impl<T> IndexMut<usize> for PaddedBoard<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.0[index]
    }
}

impl<T> Index<ChessSquare> for PaddedBoard<T> {
    type Output = T;

    fn index(&self, square: ChessSquare) -> &T {
        &self.0[square.padded()]
    }
}

impl<T> IndexMut<ChessSquare> for PaddedBoard<T> {
    fn index_mut(&mut self, square: ChessSquare) -> &mut T {
        &mut self.0[square.padded()]
    }
}

impl<T> Extend<(ChessSquare, T)> for PaddedBoard<T> {
    fn extend<I: IntoIterator<Item = (ChessSquare, T)>>(&mut self, values: I) {
        values.into_iter().for_each(|(square, value)| self[square] = value);
    }
}

/// The other squares and the padding get the default.
impl<T: Default> FromIterator<(ChessSquare, T)> for PaddedBoard<T> {
    fn from_iter<I: IntoIterator<Item = (ChessSquare, T)>>(values: I) -> Self {
        let mut board = Self::default();
        board.extend(values);
        board
    }
}

impl<T> From<[T; 144]> for PaddedBoard<T> {
    fn from(cells: [T; 144]) -> Self {
        Self(cells)
    }
}

impl<T> From<PaddedBoard<T>> for [T; 144] {
    fn from(board: PaddedBoard<T>) -> Self {
        board.0
    }
}

/// `true` on the squares of the set, and `false` on the others and on the padding.
impl From<Bitboard> for PaddedBoard<bool> {
    fn from(squares: Bitboard) -> Self {
        squares.iter().map(|square| (square, true)).collect()
    }
}

impl<T: fmt::Display> fmt::Display for PaddedBoard<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts = ChessSquare::ALL.map(|square| self[square].to_string());
        let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0);
        for rank in texts.chunks(8).rev() {
            for (file, text) in rank.iter().enumerate() {
                write!(f, "{text:>width$}{}", if file == 7 { '\n' } else { ' ' })?;
            }
        }
        Ok(())
    }
}
