//! Shortest walks on the chessboard.

use super::bitboard::Bitboard;
use super::square::ChessSquare;
use crate::knight::{Error, Walk};
use crate::text::Span;
use core::fmt;
use core::str::FromStr;

/// A shortest knight's walk on the chessboard. It takes eight bytes and never allocates.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ChessWalk {
    /// No shortest walk has more than six moves. Places past the end hold the start.
    squares: [ChessSquare; 7],
    moves: u8,
}

impl ChessWalk {
    const fn staying_on(square: ChessSquare) -> Self {
        Self { squares: [square; 7], moves: 0 }
    }

    /// Returns the number of moves, which is one fewer than the number of squares.
    #[inline]
    pub const fn moves(&self) -> usize {
        self.moves as usize
    }

    /// Returns the squares, from the start to the end.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{ChessSquare, walk};
    ///
    /// assert_eq!(walk(ChessSquare::A1, ChessSquare::E3).squares()[1], ChessSquare::C2);
    /// ```
    #[inline]
    pub const fn squares(&self) -> &[ChessSquare] {
        self.squares.split_at(self.moves() + 1).0
    }
}

/// Prints the squares with spaces between them.
impl fmt::Display for ChessWalk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.squares[0])?;
        self.squares()[1..].iter().try_for_each(|square| write!(f, " {square}"))
    }
}

/// Accepts the same forms as a [`Walk`], and fails unless the walk is one of the knight's shortest.
impl FromStr for ChessWalk {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let typed: Walk = text.parse()?;
        let mut read: Self = walk(typed.start().try_into()?, typed.end().try_into()?);
        let refusal = || Span::new(text).trim().unexpected("one of a knight's shortest walks");
        if typed.moves() != read.moves() {
            return Err(refusal().into());
        }
        for (place, &square) in read.squares.iter_mut().zip(typed.squares()) {
            *place = square.try_into()?;
        }
        let is_knights = |pair: &[ChessSquare]| pair[0].attacks().contains(pair[1]);
        if read.squares().windows(2).all(is_knights) { Ok(read) } else { Err(refusal().into()) }
    }
}

impl fmt::Debug for ChessWalk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.squares()).finish()
    }
}

/// Finds a shortest walk from one square to another. If there are several, which one is returned is
/// unspecified.
///
/// Each call searches the whole board. For many walks, build [`AllPairs`] once.
///
/// ```
/// use stagewise::knight::chessboard::{ChessSquare, ChessWalk, walk};
///
/// const ACROSS: ChessWalk = walk(ChessSquare::A1, ChessSquare::H8);
/// assert_eq!(ACROSS.moves(), 6);
/// ```
pub const fn walk(from: ChessSquare, to: ChessSquare) -> ChessWalk {
    walks_from(from)[to.index()]
}

/// Breadth first: a shortest walk is a shortest walk to the square before, and one more move.
const fn walks_from(start: ChessSquare) -> [ChessWalk; 64] {
    let mut walks = [ChessWalk::staying_on(start); 64];
    let mut layer = Bitboard::from_bits(1 << start.index());
    let mut seen: u64 = layer.bits();
    while seen != u64::MAX {
        let seen_before: u64 = seen;
        while let Some(from) = layer.pop_first() {
            let mut fresh = Bitboard::from_bits(from.attacks().bits() & !seen);
            seen |= fresh.bits();
            while let Some(to) = fresh.pop_first() {
                let longer: usize = walks[from.index()].moves() + 1;
                walks[to.index()] = walks[from.index()];
                walks[to.index()].squares[longer] = to;
                walks[to.index()].moves = longer as u8;
            }
        }
        layer = Bitboard::from_bits(seen & !seen_before);
    }
    walks
}

/// A shortest walk for each of the 4,096 pairs of squares, in 32 KiB.
///
/// [`new`](Self::new) is a `const fn`, so a `static` costs nothing at run time.
///
/// ```
/// use stagewise::knight::chessboard::AllPairs;
///
/// let pairs = AllPairs::new();
/// assert_eq!(pairs.distance("a1".parse()?, "h8".parse()?), 6);
/// assert_eq!(pairs.walk("g1".parse()?, "f3".parse()?).to_string(), "g1 f3");
/// # Ok::<(), stagewise::knight::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct AllPairs([[ChessWalk; 64]; 64]);

impl AllPairs {
    /// Builds the table, by a breadth-first search from every square.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{AllPairs, ChessSquare};
    ///
    /// static PAIRS: AllPairs = AllPairs::new();
    /// assert_eq!(PAIRS.distance(ChessSquare::A1, ChessSquare::B2), 4);
    /// ```
    pub const fn new() -> Self {
        let mut walks = [[ChessWalk::staying_on(ChessSquare::A1); 64]; 64];
        let mut start: usize = 0;
        while start < 64 {
            walks[start] = walks_from(ChessSquare::ALL[start]);
            start += 1;
        }
        Self(walks)
    }

    /// Looks up a shortest walk from one square to another. If there are several, which one is
    /// returned is unspecified.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{AllPairs, ChessSquare};
    ///
    /// assert_eq!(AllPairs::new().walk(ChessSquare::A1, ChessSquare::E3).to_string(), "a1 c2 e3");
    /// ```
    #[inline]
    pub const fn walk(&self, from: ChessSquare, to: ChessSquare) -> ChessWalk {
        self.0[from.index()][to.index()]
    }

    /// Looks up the fewest moves from one square to another.
    ///
    /// ```
    /// use stagewise::knight::chessboard::{AllPairs, ChessSquare};
    ///
    /// let pairs = AllPairs::new();
    /// let from_d4 = ChessSquare::ALL.map(|to| pairs.distance(ChessSquare::D4, to));
    /// assert_eq!(from_d4.into_iter().max(), Some(4));
    /// ```
    #[inline]
    pub const fn distance(&self, from: ChessSquare, to: ChessSquare) -> u32 {
        self.walk(from, to).moves as u32
    }

    /// Iterates over a shortest walk for each ordered pair of squares that are as far apart as any.
    ///
    /// ```
    /// let pairs = stagewise::knight::chessboard::AllPairs::new();
    /// let starts: Vec<String> = pairs.longest().map(|walk| walk.squares()[0].to_string()).collect();
    /// assert_eq!(starts, ["a1", "h1", "a8", "h8"]);
    /// ```
    pub fn longest(&self) -> impl Iterator<Item = ChessWalk> {
        let walks: &[ChessWalk] = self.0.as_flattened();
        let most: Option<usize> = walks.iter().map(ChessWalk::moves).max();
        walks.iter().copied().filter(move |walk| Some(walk.moves()) == most)
    }
}

impl Default for AllPairs {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for AllPairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AllPairs").finish_non_exhaustive()
    }
}
