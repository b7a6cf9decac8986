//! A square of the chessboard, in its three numberings.

use super::lines::{File, Rank};
use crate::grid::{Leap, Size, Square};
use crate::knight::error::Error;
use core::fmt;
use core::str::FromStr;

/// The width of the padding on each side of the padded board, which is as far as a knight can jump.
pub const PADDING: usize = Leap::KNIGHT.long() as usize;

/// The width and height of the padded board. Adding it to an index moves one rank up.
pub const PADDED_SIDE: usize = 8 + 2 * PADDING;

/// The padded 12x12 board, bottom row first. Each cell holds its square's
/// [`number`](ChessSquare::number), from 1 to 64, or 0 if it is padding.
pub const PADDED: [u8; 144] = {
    let (mut board, mut index) = ([0; 144], 0);
    while let Some(square) = ChessSquare::from_index(index) {
        board[square.padded()] = square.number();
        index += 1;
    }
    board
};

/// A [`Square`] that is known to be on the 8x8 board. Each has a constant, such as `ChessSquare::E4`.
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

macro_rules! name_the_squares {
    ($($name:ident)*) => {
        enum Index {
            $($name),*
        }

        #[expect(missing_docs, reason = "each name says it all")]
        impl ChessSquare {
            /// The 64 squares, in the order a1, b1, …, h8.
            pub const ALL: [Self; 64] = [$(Self::$name),*];

            $(pub const $name: Self = Self(Index::$name as u8);)*
        }
    };
}

name_the_squares! {
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl ChessSquare {
    /// Returns the square where a file and a rank cross.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{ChessSquare, File, Rank};
    ///
    /// let e4 = ChessSquare::new(File::E, Rank::Fourth);
    /// assert_eq!((e4, e4.file(), e4.rank()), (ChessSquare::E4, File::E, Rank::Fourth));
    /// ```
    #[inline]
    pub const fn new(file: File, rank: Rank) -> Self {
        Self(8 * rank as u8 + file as u8)
    }

    #[inline]
    pub(super) const fn wrapping(index: usize) -> Self {
        Self((index % 64) as u8)
    }

    /// Returns the square with this [`index`](Self::index), from 0 for a1 to 63 for h8, or `None`
    /// for a larger index.
    ///
    /// ```
    /// use stagewise::knight::chessboard::ChessSquare;
    ///
    /// assert_eq!([8, 64].map(ChessSquare::from_index), [Some(ChessSquare::A2), None]);
    /// ```
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 64 { Some(Self(index as u8)) } else { None }
    }

    /// Returns the square with this number, from 1 for a1 and 2 for b1 to 64 for h8, or `None` for
    /// any other number.
    ///
    /// ```
    /// use stagewise::knight::chessboard::ChessSquare;
    ///
    /// assert_eq!([0, 64].map(ChessSquare::from_number), [None, Some(ChessSquare::H8)]);
    /// ```
    pub const fn from_number(number: u8) -> Option<Self> {
        if matches!(number, 1..=64) { Some(Self(number - 1)) } else { None }
    }

    /// Returns the square at this index of [`PADDED`], or `None` if the index is on the padding or
    /// past the end.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{ChessSquare, MOVES};
    ///
    /// let landings = MOVES.map(|offset| ChessSquare::A1.padded().wrapping_add_signed(offset));
    /// let on_board = landings.into_iter().filter_map(ChessSquare::from_padded);
    /// assert!(on_board.eq([ChessSquare::C2, ChessSquare::B3]));
    /// ```
    #[inline]
    pub const fn from_padded(index: usize) -> Option<Self> {
        if index < PADDED.len() { Self::from_number(PADDED[index]) } else { None }
    }

    /// Returns the square's bit in a [`Bitboard`](super::Bitboard) and its place in
    /// [`ATTACKS`](super::ATTACKS), from 0 to 63.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{Bitboard, ChessSquare};
    ///
    /// assert_eq!(Bitboard::from(ChessSquare::E4).bits(), 1 << ChessSquare::E4.index());
    /// ```
    #[inline]
    pub const fn index(self) -> usize {
        // The remainder changes nothing, but spares every table its bounds check.
        self.0 as usize % 64
    }

    /// Returns the square's number, from 1 for a1 to 64 for h8.
    pub const fn number(self) -> u8 {
        self.0 + 1
    }

    /// Returns the square's index in [`PADDED`] and in a [`PaddedBoard`](super::PaddedBoard).
    ///
    /// ```
    /// use stagewise::knight::chessboard::{ChessSquare, PADDED_SIDE};
    ///
    /// assert_eq!(ChessSquare::E2.padded() + 2 * PADDED_SIDE, ChessSquare::E4.padded());
    /// ```
    #[inline]
    pub const fn padded(self) -> usize {
        (self.index() / 8 + PADDING) * PADDED_SIDE + self.index() % 8 + PADDING
    }

    /// Returns the square's coordinates, which a [`Board`](crate::knight::Board) of any size takes.
    ///
    /// ```
    /// use stagewise::{Square, knight::chessboard::ChessSquare};
    ///
    /// assert_eq!(ChessSquare::E4.square(), Square::new(4, 3));
    /// ```
    pub const fn square(self) -> Square {
        Square::new(self.0 as u32 % 8, self.0 as u32 / 8)
    }

    /// Returns the square's column.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{ChessSquare, File};
    ///
    /// assert!(ChessSquare::A1.attacks().iter().map(ChessSquare::file).eq([File::C, File::B]));
    /// ```
    #[inline]
    pub const fn file(self) -> File {
        File::ALL[self.index() % 8]
    }

    /// Returns the square's row.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{ChessSquare, Rank};
    ///
    /// assert_eq!("e7".parse::<ChessSquare>()?.rank(), Rank::Seventh);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank::ALL[self.index() / 8]
    }

    /// Returns whether the square has the colour of a1.
    ///
    /// ```
    /// use stagewise::knight::chessboard::ChessSquare;
    ///
    /// // A knight changes colour with every move.
    /// assert!(ChessSquare::D4.is_dark() && !ChessSquare::D4.attacks().iter().any(|to| to.is_dark()));
    /// ```
    #[inline]
    pub const fn is_dark(self) -> bool {
        (self.file().index() + self.rank().index()).is_multiple_of(2)
    }

    /// Returns the square that is `files` to the right and `ranks` up, or `None` if that is off the
    /// board.
    ///
    /// ```
    /// use stagewise::knight::chessboard::ChessSquare;
    ///
    /// assert_eq!(ChessSquare::G1.offset(-1, 2), Some(ChessSquare::F3));
    /// assert_eq!(ChessSquare::G1.offset(2, 1), None);
    /// ```
    #[doc(alias("try_offset", "shift"))]
    #[inline]
    pub const fn offset(self, files: i32, ranks: i32) -> Option<Self> {
        match (self.file().offset(files), self.rank().offset(ranks)) {
            (Some(file), Some(rank)) => Some(Self::new(file, rank)),
            _ => None,
        }
    }

    /// Returns the mirror image in which the files a and h change places.
    ///
    /// ```
    /// use stagewise::knight::chessboard::ChessSquare;
    ///
    /// let b1 = ChessSquare::B1;
    /// let images = [b1.flip_file(), b1.flip_rank(), b1.flip_diagonal(), b1.flip_anti_diagonal()];
    /// assert_eq!(images.map(|image| image.to_string()), ["g1", "b8", "a2", "h7"]);
    /// ```
    #[must_use]
    #[inline]
    pub const fn flip_file(self) -> Self {
        Self::new(self.file().flip(), self.rank())
    }

    /// Returns the mirror image in which the ranks 1 and 8 change places, as when White and Black
    /// change sides.
    ///
    /// ```
    /// use stagewise::knight::chessboard::ChessSquare;
    ///
    /// assert_eq!(ChessSquare::E2.flip_rank(), ChessSquare::E7);
    /// ```
    #[must_use]
    #[inline]
    pub const fn flip_rank(self) -> Self {
        Self::new(self.file(), self.rank().flip())
    }

    /// Returns the mirror image in the diagonal from a1 to h8.
    ///
    /// ```
    /// use stagewise::knight::chessboard::ChessSquare;
    ///
    /// assert_eq!(ChessSquare::E2.flip_diagonal(), ChessSquare::B5);
    /// ```
    #[must_use]
    #[inline]
    pub const fn flip_diagonal(self) -> Self {
        Self(8 * self.file() as u8 + self.rank() as u8)
    }

    /// Returns the mirror image in the diagonal from a8 to h1.
    #[must_use]
    #[inline]
    pub const fn flip_anti_diagonal(self) -> Self {
        self.flip_diagonal().rotate_half()
    }

    /// Returns the image under the quarter turn that takes a1 to a8.
    ///
    /// ```
    /// use stagewise::knight::chessboard::ChessSquare;
    ///
    /// let b1 = ChessSquare::B1;
    /// let turns = [b1.rotate_clockwise(), b1.rotate_half(), b1.rotate_counterclockwise()];
    /// assert_eq!(turns, [ChessSquare::A7, ChessSquare::G8, ChessSquare::H2]);
    /// ```
    #[must_use]
    #[inline]
    pub const fn rotate_clockwise(self) -> Self {
        self.flip_diagonal().flip_rank()
    }

    /// Returns the image under the half turn, which takes a1 to h8.
    #[must_use]
    #[inline]
    pub const fn rotate_half(self) -> Self {
        self.flip_file().flip_rank()
    }

    /// Returns the image under the quarter turn that takes a1 to h1.
    #[must_use]
    #[inline]
    pub const fn rotate_counterclockwise(self) -> Self {
        self.flip_rank().flip_diagonal()
    }

    /// Returns the square's eight images, in the order of
    /// [`Bitboard::symmetries`](super::Bitboard::symmetries).
    ///
    /// ```
    /// use stagewise::knight::chessboard::{Bitboard, ChessSquare};
    ///
    /// assert_eq!(Bitboard::from(ChessSquare::A1.symmetries()), Bitboard::CORNERS);
    /// ```
    pub const fn symmetries(self) -> [Self; 8] {
        let [a, b, c, d] =
            [self, self.rotate_clockwise(), self.rotate_half(), self.rotate_counterclockwise()];
        [a, b, c, d, a.flip_file(), b.flip_file(), c.flip_file(), d.flip_file()]
    }
}

/// The square's [`index`](ChessSquare::index).
impl From<ChessSquare> for usize {
    #[inline]
    fn from(square: ChessSquare) -> Self {
        square.index()
    }
}

/// The inverse of [`index`](ChessSquare::index), so that a square can be a state of a dense tally.
impl TryFrom<usize> for ChessSquare {
    type Error = Error;

    #[inline]
    fn try_from(index: usize) -> Result<Self, Error> {
        Self::from_index(index).ok_or(Error::IndexTooLarge { index, len: Self::ALL.len() })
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
