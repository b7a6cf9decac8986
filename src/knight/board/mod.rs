//! A board, its blocked squares and the piece that moves on it.

pub(super) mod drawing;
mod text;

use super::Error;
use crate::engine::Rule;
use crate::grid::{Leap, Size, Square};
use bitvec::vec::BitVec;
use core::fmt;

/// The most squares that a [`Board`] may have.
pub const MAX_SQUARES: u64 = 100_000_000;

/// A rectangular board, which may have blocked squares, and the piece that moves on it. The piece
/// is the knight unless you choose another [`Leap`].
///
/// The piece may jump over a blocked square, but may not land on it. A board prints as a grid with
/// the top row first, and parses from one: `.` or `_` is free, and `x` or `#` is blocked. A line
/// such as `leap 1,3` above the grid names a piece other than the knight.
///
/// ```
/// use stagewise::{Budget, Leap, knight::Board};
///
/// let board = "..../.x../....".parse::<Board>()?.with_leap(Leap::new(1, 1)?);
/// assert_eq!(board.distance("a1".parse()?, "c3".parse()?, &Budget::new())?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A board is also a [`Rule`] whose states are its squares, so the engine can answer questions that
/// have no method here.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    leap: Leap,
    /// One bit for each square, a1 first. Empty until a square is blocked.
    blocked: BitVec,
}

impl Board {
    /// Creates a board for the knight, with no blocked squares.
    ///
    /// ```
    /// let board = stagewise::knight::Board::new("12x9".parse()?)?;
    /// assert_eq!(board.free_squares().count(), 108);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the board would have more than [`MAX_SQUARES`].
    pub fn new(size: Size) -> Result<Self, Error> {
        if size.area() > MAX_SQUARES {
            return Err(Error::TooLarge { size, limit: MAX_SQUARES });
        }
        Ok(Self { size, leap: Leap::KNIGHT, blocked: BitVec::new() })
    }

    /// Returns the same board with a piece that moves by `leap`.
    ///
    /// ```
    /// use stagewise::{Budget, Leap, knight::Board};
    ///
    /// // A camel never leaves its colour.
    /// let camel = Board::new("8x8".parse()?)?.with_leap(Leap::new(1, 3)?);
    /// assert_eq!(camel.distance("a1".parse()?, "a2".parse()?, &Budget::new())?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_leap(self, leap: Leap) -> Self {
        Self { leap, ..self }
    }

    /// Forbids the piece to land on `square`.
    ///
    /// ```
    /// let mut board = stagewise::knight::Board::new("3x2".parse()?)?;
    /// board.block("c2".parse()?)?;
    /// assert_eq!(board.to_string(), "..x\n...\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the square is not on the board.
    pub fn block(&mut self, square: Square) -> Result<(), Error> {
        self.check_on_board(square)?;
        if self.blocked.is_empty() {
            self.blocked = BitVec::repeat(false, self.area());
        }
        self.blocked.set(self.size.index(square), true);
        Ok(())
    }

    /// Returns the width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the piece's leap.
    pub fn leap(&self) -> Leap {
        self.leap
    }

    /// Returns whether `square` is on the board and blocked.
    ///
    /// ```
    /// let board: stagewise::knight::Board = "..x/...".parse()?;
    /// assert!(board.is_blocked("c2".parse()?) && !board.is_blocked("z9".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_blocked(&self, square: Square) -> bool {
        self.size.contains(square) && !self.is_free(square)
    }

    /// Iterates over the free squares that are one leap from `square`, in ascending order.
    ///
    /// ```
    /// let board: stagewise::knight::Board = ".../..x/...".parse()?;
    /// assert!(board.moves_from("a1".parse()?).eq(["b3".parse()?]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves_from(&self, square: Square) -> impl Iterator<Item = Square> {
        let landings = self.leap.offsets().filter_map(move |offset| square.offset(offset));
        landings.filter(|&landing| self.is_free(landing))
    }

    #[inline]
    pub(super) fn is_free(&self, square: Square) -> bool {
        self.size.contains(square)
            && (self.blocked.is_empty() || !self.blocked[self.size.index(square)])
    }

    pub(super) fn area(&self) -> usize {
        self.size.area() as usize
    }

    /// The blocked squares as bits, or no bits at all if there are none.
    pub(super) fn blocked_bits(&self) -> &BitVec {
        &self.blocked
    }

    /// Iterates over the blocked squares, in the order a1, b1, …, a2, b2, ….
    ///
    /// ```
    /// let board: stagewise::knight::Board = "..x/x..".parse()?;
    /// assert_eq!(board.blocked_squares().map(|at| at.to_string()).collect::<Vec<_>>(), ["a1", "c2"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn blocked_squares(&self) -> impl Iterator<Item = Square> {
        self.blocked.iter_ones().map(|index| self.size.square_at(index))
    }

    /// Iterates over the squares that are not blocked, in the order a1, b1, …, a2, b2, ….
    ///
    /// ```
    /// use stagewise::{Square, knight::Board};
    ///
    /// let board: Board = "x./xx".parse()?;
    /// assert_eq!(board.free_squares().collect::<Vec<_>>(), [Square::new(1, 1)]);
    /// assert_eq!(board.blocked_squares().count(), 3);
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    pub fn free_squares(&self) -> impl Iterator<Item = Square> {
        self.size.squares().filter(|&square| self.is_free(square))
    }

    /// Whether the theorems about the knight on a rectangle apply.
    pub(super) fn is_classic(&self) -> bool {
        self.leap == Leap::KNIGHT && self.blocked.is_empty()
    }

    pub(super) fn check_on_board(&self, square: Square) -> Result<(), Error> {
        if self.size.contains(square) {
            Ok(())
        } else {
            Err(Error::OffBoard { square, size: self.size })
        }
    }

    pub(super) fn check_free(&self, square: Square) -> Result<(), Error> {
        self.check_on_board(square)?;
        if self.is_free(square) { Ok(()) } else { Err(Error::Blocked { square }) }
    }
}

impl Rule for Board {
    type State = Square;

    fn successors(&self, &square: &Square, emit: impl FnMut(Square)) {
        self.moves_from(square).for_each(emit);
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("size", &self.size)
            .field("leap", &self.leap)
            .field("blocked_squares", &self.blocked.count_ones())
            .finish()
    }
}
