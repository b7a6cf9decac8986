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

/// A rectangle of squares, some perhaps blocked, and a leaper: the knight, unless you choose another.
///
/// The piece may jump over a blocked square, but not land on it. The squares print and read as a
/// grid, top row first: `.` or `_` is free, and `x` or `#` is blocked. A line such as `leap 1,3`
/// above the grid names a piece other than the knight.
///
/// ```
/// use stagewise::{Budget, Leap, knight::Board};
///
/// let board = "..../.x../....".parse::<Board>()?.with_leap(Leap::new(1, 1)?);
/// assert_eq!(board.distance("a1".parse()?, "c3".parse()?, &Budget::new())?, None);
/// # Ok::<(), stagewise::knight::Error>(())
/// ```
///
/// The board is also a [`Rule`] over its squares, which is the plain form of every search here.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    leap: Leap,
    /// One bit for each square, a1 first. Empty until a square is blocked.
    blocked: BitVec,
}

impl Board {
    /// A board with no blocked squares, for the knight.
    ///
    /// # Errors
    ///
    /// It would have more than [`MAX_SQUARES`].
    pub fn new(size: Size) -> Result<Self, Error> {
        if size.area() > MAX_SQUARES {
            return Err(Error::TooLarge { size, limit: MAX_SQUARES });
        }
        Ok(Self { size, leap: Leap::KNIGHT, blocked: BitVec::new() })
    }

    /// The same squares, for another leaper.
    #[must_use]
    pub fn with_leap(self, leap: Leap) -> Self {
        Self { leap, ..self }
    }

    /// Forbids the piece to land on `square`.
    ///
    /// # Errors
    ///
    /// The square is not on the board.
    pub fn block(&mut self, square: Square) -> Result<(), Error> {
        self.check_on_board(square)?;
        if self.blocked.is_empty() {
            self.blocked = BitVec::repeat(false, self.area());
        }
        self.blocked.set(self.size.index(square), true);
        Ok(())
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The piece's leap.
    pub fn leap(&self) -> Leap {
        self.leap
    }

    /// Whether `square` is on the board and blocked.
    pub fn is_blocked(&self, square: Square) -> bool {
        self.size.contains(square) && !self.is_free(square)
    }

    /// The free squares one leap from `square`, in ascending order.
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

    /// The blocked squares, in the order a1, b1, …, a2, b2, ….
    pub fn blocked_squares(&self) -> impl Iterator<Item = Square> {
        self.blocked.iter_ones().map(|index| self.size.square_at(index))
    }

    /// The squares that are not blocked, in the order a1, b1, …, a2, b2, ….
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
