//! A set of chessboard squares in one word.

use super::lines::{File, Rank};
use super::square::ChessSquare;
use crate::grid::word_set::word_set;
use core::ops::{Shl, ShlAssign, Shr, ShrAssign};

/// A set of squares, with bit [`index`](ChessSquare::index) for each: a1 is the lowest, then b1.
///
/// `|`, `&`, `^`, `-` and `!` are union, intersection, symmetric difference, difference and
/// complement. Each has an assigning form, and a method that works in constants. The bits are in the
/// order of `cozy-chess` and most other chess crates, so a set passes between them as a `u64`.
///
/// ```
/// use stagewise::knight::chessboard::{Bitboard, ChessSquare, Rank};
///
/// let (a1, d4): (ChessSquare, ChessSquare) = ("a1".parse()?, "d4".parse()?);
/// let mut between = a1.attacks() & d4.attacks();
/// assert_eq!(between.to_string(), "{c2, b3}");
/// between -= Rank::Second.into();
/// assert_eq!(between, "b3".parse()?);
/// # Ok::<(), stagewise::knight::Error>(())
/// ```
///
/// It prints as a list, or with `{:#}` as a grid in which `x` is a member and `.` is not. It parses
/// from both of those, and from a number such as `0xff00`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bitboard(u64);

word_set! {
    Bitboard(u64) of 64 ChessSquare,
    iterators BitboardIter and BitboardSubsets,
    example "use stagewise::knight::chessboard::{Bitboard, ChessSquare};\n\n\
        let [a, b, c] = [ChessSquare::A1, ChessSquare::D4, ChessSquare::H8];"
}

impl Bitboard {
    /// The 32 squares of the colour of a1.
    pub const DARK_SQUARES: Self = Self(0xaa55_aa55_aa55_aa55);

    /// The 32 squares of the colour of h1.
    pub const LIGHT_SQUARES: Self = Self::DARK_SQUARES.complement();

    /// The 28 squares on the rim.
    pub const EDGES: Self = Self::SIDE_FILES.union(Self::BACK_RANKS);

    /// a1, h1, a8 and h8.
    pub const CORNERS: Self = Self::SIDE_FILES.intersection(Self::BACK_RANKS);

    const SIDE_FILES: Self = Self::file(File::A).union(Self::file(File::H));
    const BACK_RANKS: Self = Self::rank(Rank::First).union(Self::rank(Rank::Eighth));

    /// Creates the set with these bits, where a1 is the lowest bit and h8 the highest.
    ///
    /// ```
    /// use stagewise::knight::chessboard::Bitboard;
    ///
    /// assert_eq!(Bitboard::from_bits(0x42).to_string(), "{b1, g1}");
    /// ```
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// Returns the eight squares of a file.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{Bitboard, File, Rank};
    ///
    /// assert_eq!((Bitboard::file(File::E) & Bitboard::rank(Rank::Fourth)).to_string(), "{e4}");
    /// ```
    #[inline]
    pub const fn file(file: File) -> Self {
        Self(0x0101_0101_0101_0101 << file.index())
    }

    /// Returns the eight squares of a rank.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{Bitboard, Rank};
    ///
    /// const WHITE_PAWNS: Bitboard = Bitboard::rank(Rank::Second);
    /// assert_eq!(WHITE_PAWNS.bits(), 0xff00);
    /// ```
    #[inline]
    pub const fn rank(rank: Rank) -> Self {
        Self(0xff << (8 * rank.index()))
    }

    /// Returns the diagonal through `square` that rises to the right, as a1 to h8 does.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{Bitboard, ChessSquare};
    ///
    /// assert_eq!(Bitboard::diagonal(ChessSquare::G2).to_string(), "{f1, g2, h3}");
    /// assert_eq!(Bitboard::anti_diagonal(ChessSquare::B2).to_string(), "{c1, b2, a3}");
    /// ```
    #[inline]
    pub const fn diagonal(square: ChessSquare) -> Self {
        Self(0x8040_2010_0804_0201).shift(0, square.rank() as i32 - square.file() as i32)
    }

    /// Returns the diagonal through `square` that falls to the right, as a8 to h1 does.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{Bitboard, ChessSquare};
    ///
    /// assert_eq!(Bitboard::anti_diagonal(ChessSquare::G7).to_string(), "{h6, g7, f8}");
    /// ```
    #[inline]
    pub const fn anti_diagonal(square: ChessSquare) -> Self {
        Self(0x0102_0408_1020_4080).shift(0, square.rank() as i32 + square.file() as i32 - 7)
    }

    /// Moves every square `files` to the right and `ranks` up, and drops those that leave the
    /// board.
    ///
    /// The operators `<<` and `>>` shift the raw bits instead, so with them a square wraps round to
    /// the next rank.
    ///
    /// ```
    /// use stagewise::knight::chessboard::Bitboard;
    ///
    /// let pawns: Bitboard = "a2 e4 h2".parse()?;
    /// assert_eq!((pawns.shift(-1, 1) | pawns.shift(1, 1)).to_string(), "{b3, g3, d5, f5}");
    /// assert_eq!((pawns << 1).to_string(), "{b2, a3, f4}");
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    #[must_use]
    #[inline]
    pub const fn shift(self, files: i32, ranks: i32) -> Self {
        if files.unsigned_abs() >= 8 || ranks.unsigned_abs() >= 8 {
            return Self::EMPTY;
        }
        let staying: u8 = if files >= 0 { 0xff >> files } else { 0xff << -files };
        let bits = self.0 & u64::from_le_bytes([staying; 8]);
        let places = 8 * ranks + files;
        Self(if places >= 0 { bits << places } else { bits >> -places })
    }

    /// Returns the mirror image in which the files a and h change places.
    ///
    /// ```
    /// use stagewise::knight::chessboard::Bitboard;
    ///
    /// let b1: Bitboard = "b1".parse()?;
    /// let images = [b1.flip_files(), b1.flip_ranks(), b1.flip_diagonal(), b1.flip_anti_diagonal()];
    /// assert_eq!(images.map(|image| image.to_string()), ["{g1}", "{b8}", "{a2}", "{h7}"]);
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    #[doc(alias("mirror", "flip_horizontal"))]
    #[must_use]
    #[inline]
    pub const fn flip_files(self) -> Self {
        self.rotate_half().flip_ranks()
    }

    /// Returns the mirror image in which the ranks 1 and 8 change places, as when White and Black
    /// change sides.
    ///
    /// ```
    /// use stagewise::knight::chessboard::Bitboard;
    ///
    /// assert_eq!("b1 g1".parse::<Bitboard>()?.flip_ranks().to_string(), "{b8, g8}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("flip_vertical"))]
    #[must_use]
    #[inline]
    pub const fn flip_ranks(self) -> Self {
        Self(self.0.swap_bytes())
    }

    /// Returns the mirror image in the diagonal from a1 to h8, which turns files into ranks.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{Bitboard, File, Rank};
    ///
    /// assert_eq!(Bitboard::file(File::C).flip_diagonal(), Bitboard::rank(Rank::Third));
    /// ```
    #[doc(alias("transpose"))]
    #[must_use]
    #[inline]
    pub const fn flip_diagonal(self) -> Self {
        // The two corners off the diagonal change places: in the board, in each 4x4, in each 2x2.
        self.swap(0x0000_0000_f0f0_f0f0, 28)
            .swap(0x0000_cccc_0000_cccc, 14)
            .swap(0x00aa_00aa_00aa_00aa, 7)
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
    /// use stagewise::knight::chessboard::Bitboard;
    ///
    /// let b1: Bitboard = "b1".parse()?;
    /// let turns = [b1.rotate_clockwise(), b1.rotate_half(), b1.rotate_counterclockwise()];
    /// assert_eq!(turns.map(|image| image.to_string()), ["{a7}", "{g8}", "{h2}"]);
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    #[must_use]
    #[inline]
    pub const fn rotate_clockwise(self) -> Self {
        self.flip_diagonal().flip_ranks()
    }

    /// Returns the image under the half turn, which takes a1 to h8.
    #[must_use]
    #[inline]
    pub const fn rotate_half(self) -> Self {
        Self(self.0.reverse_bits())
    }

    /// Returns the image under the quarter turn that takes a1 to h1.
    #[must_use]
    #[inline]
    pub const fn rotate_counterclockwise(self) -> Self {
        self.flip_ranks().flip_diagonal()
    }

    /// Returns the eight images of the set: the set itself and its three clockwise turns, and then
    /// each of those with its files flipped.
    ///
    /// The least of the eight is the same for all of them, so it can stand for the set up to
    /// symmetry.
    ///
    /// ```
    /// use stagewise::knight::chessboard::Bitboard;
    ///
    /// let g8: Bitboard = "g8".parse()?;
    /// assert_eq!(g8.symmetries().into_iter().min(), Some("b1".parse()?));
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    #[doc(alias("canonical", "dihedral"))]
    pub const fn symmetries(self) -> [Self; 8] {
        let [a, b, c, d] =
            [self, self.rotate_clockwise(), self.rotate_half(), self.rotate_counterclockwise()];
        [a, b, c, d, a.flip_files(), b.flip_files(), c.flip_files(), d.flip_files()]
    }

    /// Exchanges the bits of `lower` with those `distance` places above them.
    #[inline]
    const fn swap(self, lower: u64, distance: u32) -> Self {
        let differing = (self.0 ^ self.0 >> distance) & lower;
        Self(self.0 ^ differing ^ differing << distance)
    }
}

/// Shifts the raw bits. A shift of 64 places or more gives the empty set.
impl Shl<u32> for Bitboard {
    type Output = Self;

    #[inline]
    fn shl(self, places: u32) -> Self {
        Self(self.0.unbounded_shl(places))
    }
}

/// Shifts the raw bits. A shift of 64 places or more gives the empty set.
impl Shr<u32> for Bitboard {
    type Output = Self;

    #[inline]
    fn shr(self, places: u32) -> Self {
        Self(self.0.unbounded_shr(places))
    }
}

impl ShlAssign<u32> for Bitboard {
    #[inline]
    fn shl_assign(&mut self, places: u32) {
        *self = *self << places;
    }
}

impl ShrAssign<u32> for Bitboard {
    #[inline]
    fn shr_assign(&mut self, places: u32) {
        *self = *self >> places;
    }
}

impl From<u64> for Bitboard {
    #[inline]
    fn from(bits: u64) -> Self {
        Self(bits)
    }
}

impl From<File> for Bitboard {
    #[inline]
    fn from(file: File) -> Self {
        Self::file(file)
    }
}

impl From<Rank> for Bitboard {
    #[inline]
    fn from(rank: Rank) -> Self {
        Self::rank(rank)
    }
}
