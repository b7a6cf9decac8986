//! A value for each of the 144 cells of the padded board.

use super::bitboard::Bitboard;
use super::square::ChessSquare;
use alloc::string::ToString;
use core::fmt;
use core::ops::{Index, IndexMut};

/// A value of your own in each cell of the padded 12x12 board, laid out as
/// [`PADDED`](super::PADDED) is.
///
/// Index it with a [`ChessSquare`], or with a square's [`padded`](ChessSquare::padded) index plus
/// one of [`MOVES`](super::MOVES) or [`KING_MOVES`](super::KING_MOVES). Such a sum is always in
/// range, so if you give the padding a value that stops the piece, a move needs no other check. An
/// index of 144 or more panics, as it does in an array.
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
/// It prints its 64 squares as eight lines of eight values, with the eighth rank on top. It parses
/// from that form, and then gives the padding the default value.
#[doc(alias("mailbox"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PaddedBoard<T>([T; 144]);

impl<T> PaddedBoard<T> {
    /// Creates a board with `inside` on each of the 64 squares, and `padding` around them.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{ChessSquare, PaddedBoard};
    ///
    /// const EMPTY: PaddedBoard<char> = PaddedBoard::new('.', '#');
    /// assert_eq!((EMPTY[ChessSquare::H1], EMPTY[ChessSquare::H1.padded() + 1]), ('.', '#'));
    /// ```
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

    /// Creates a board by calling `value` for each cell. Its argument is the cell's square, or
    /// `None` for the padding.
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

    /// Returns all 144 cells, padding included, bottom row first.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{PADDED, PaddedBoard};
    ///
    /// let numbers = PaddedBoard::from_fn(|cell| cell.map_or(0, |square| square.number()));
    /// assert_eq!(numbers.as_array(), &PADDED);
    /// ```
    pub const fn as_array(&self) -> &[T; 144] {
        &self.0
    }

    /// Iterates over the 64 squares and their values, from a1 to h8.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{ChessSquare, PaddedBoard};
    ///
    /// let mut material = PaddedBoard::new(0, -1);
    /// material.extend([(ChessSquare::D1, 9), (ChessSquare::A1, 5)]);
    /// assert_eq!(material.iter().map(|(_, value)| value).sum::<i32>(), 14);
    /// ```
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (ChessSquare, &T)> + ExactSizeIterator {
        Bitboard::FULL.iter().map(|square| (square, &self[square]))
    }

    /// Returns the set of squares for whose value `accept` returns true.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{Bitboard, PaddedBoard};
    ///
    /// let moves = PaddedBoard::from_fn(|cell| cell.map_or(0, |square| square.attacks().len()));
    /// assert_eq!(moves.squares_where(|&moves| moves == 2), Bitboard::CORNERS);
    /// ```
    pub fn squares_where(&self, mut accept: impl FnMut(&T) -> bool) -> Bitboard {
        Bitboard::FULL.iter().filter(|&square| accept(&self[square])).collect()
    }

    /// Converts the value of each cell, padding included.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{Bitboard, PaddedBoard};
    ///
    /// let rooks = PaddedBoard::from(Bitboard::CORNERS).map(|is_rook| if is_rook { 'R' } else { '.' });
    /// assert_eq!(rooks.to_string().lines().next(), Some("R . . . . . . R"));
    /// ```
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
