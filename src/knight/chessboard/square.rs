//! A square of the chessboard, in its three numberings.

use super::tables::{PADDED, PADDED_SIDE, PADDING};
use super::{ATTACKS, Bitboard};
use crate::grid::{Size, Square};
use crate::knight::Error;
use core::fmt;
use core::str::FromStr;

/// A [`Square`] that is known to be on the 8x8 board.
///
/// ```
/// use stagewise::{Square, knight::chessboard::ChessSquare};
///
/// let b1: ChessSquare = "b1".parse()?;
/// assert_eq!((b1.square(), b1.number(), b1.padded()), (Square::new(1, 0), 2, 27));
/// assert_eq!(ChessSquare::from_number(2), Some(b1));
/// assert_eq!(ChessSquare::from_padded(25), None);
/// # Ok::<(), stagewise::knight::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChessSquare(u8);

impl ChessSquare {
    pub(super) const fn from_index(index: usize) -> Self {
        Self((index % 64) as u8)
    }

    /// The square with this number, from 1 for a1 and 2 for b1 to 64 for h8.
    pub const fn from_number(number: u8) -> Option<Self> {
        if matches!(number, 1..=64) { Some(Self(number - 1)) } else { None }
    }

    /// The square at this index of [`PADDED`], or `None` on the padding and past the end.
    pub const fn from_padded(index: usize) -> Option<Self> {
        if index < PADDED.len() { Self::from_number(PADDED[index]) } else { None }
    }

    /// The square's place in a [`Bitboard`] and in [`ATTACKS`], from 0 to 63.
    #[inline]
    pub const fn index(self) -> usize {
        // The remainder changes nothing, but spares every table its bounds check.
        self.0 as usize % 64
    }

    /// The square's number, from 1 to 64.
    pub const fn number(self) -> u8 {
        self.0 + 1
    }

    /// The square's index in [`PADDED`].
    pub const fn padded(self) -> usize {
        (self.index() / 8 + PADDING) * PADDED_SIDE + self.index() % 8 + PADDING
    }

    /// The square's coordinates.
    pub const fn square(self) -> Square {
        Square::new(self.0 as u32 % 8, self.0 as u32 / 8)
    }

    /// The squares a knight's move away.
    #[inline]
    pub const fn attacks(self) -> Bitboard {
        ATTACKS[self.index()]
    }
}

impl From<ChessSquare> for Square {
    fn from(square: ChessSquare) -> Self {
        square.square()
    }
}

impl TryFrom<Square> for ChessSquare {
    type Error = Error;

    fn try_from(square: Square) -> Result<Self, Error> {
        let size = Size::at_least_one(8, 8);
        if !size.contains(square) {
            return Err(Error::OffBoard { square, size });
        }
        Ok(Self((square.y() * 8 + square.x()) as u8))
    }
}

impl FromStr for ChessSquare {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse::<Square>()?.try_into()
    }
}

impl fmt::Display for ChessSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.square().fmt(f)
    }
}

impl fmt::Debug for ChessSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
