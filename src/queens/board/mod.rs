//! A board with some queens on it, one word for each row.

mod forms;
pub(super) mod solution;
mod svg;
pub(super) mod symmetry;
mod text;

use super::error::check_size;
use super::{Error, Solution};
use crate::grid::Square;
use alloc::vec::Vec;
use smallvec::{SmallVec, smallvec};

/// The largest size of a [`Board`], whose rows are 64-bit words.
pub const MAX_BOARD_SIZE: u32 = 64;

/// Whether a square of a [`Board`] can take a new queen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// A queen stands here.
    Queen,
    /// A queen may go here.
    Safe,
    /// A queen attacks the square, or it is blocked.
    Danger,
}

/// A square board that holds queens which do not attack each other, and may have blocked squares.
///
/// Use it to set up a puzzle, and then [`complete`](Self::complete) it. A blocked square takes no
/// queen, but it does not stop an attack.
///
/// A board prints as a grid with the top row first, and parses from one: `Q` is a queen, `x` or `#`
/// is blocked, and `_` or `.` is any other square.
///
/// ```
/// use stagewise::queens::{Board, Tile};
///
/// let mut board = Board::new(4)?;
/// board.place("b4".parse()?)?;
/// assert_eq!(board.tile("d2".parse()?), Some(Tile::Danger));
/// assert_eq!(
///     board.place("d2".parse()?).unwrap_err().to_string(),
///     "the queens on b4 and d2 attack each other",
/// );
/// assert_eq!(board, ".Q../..../..../....".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// The column of each row's queen, top row first.
    columns: SmallVec<[Option<u8>; 8]>,
    /// The safe columns of each row.
    safe: SmallVec<[u64; 8]>,
    /// The blocked columns of each row. Empty until a square is blocked.
    blocked: Vec<u64>,
}

/// The word with one bit for each column of a board.
pub(super) fn all_columns(size: u32) -> u64 {
    u64::MAX.unbounded_shr(64 - size)
}

/// The places of a word's set bits, lowest first.
pub(super) fn bits_of(mut word: u64) -> impl Iterator<Item = u32> + Clone {
    core::iter::from_fn(move || {
        let lowest: Option<u32> = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        lowest
    })
}

impl Board {
    /// Creates an empty board that is `size` squares wide and high.
    ///
    /// ```
    /// assert_eq!(stagewise::queens::Board::new(8)?.safe_squares().count(), 64);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the size is above [`MAX_BOARD_SIZE`].
    pub fn new(size: u32) -> Result<Self, Error> {
        let rows: usize = check_size(size, MAX_BOARD_SIZE)? as usize;
        let safe: SmallVec<[u64; 8]> = smallvec![all_columns(size); rows];
        Ok(Self { columns: smallvec![None; rows], safe, blocked: Vec::new() })
    }

    /// Returns the number of rows, which is also the number of columns.
    pub fn size(&self) -> u32 {
        self.safe.len() as u32
    }

    /// Returns whether `square` holds a queen, is safe for one, or is neither. Returns `None` if it
    /// is not on the board.
    ///
    /// ```
    /// use stagewise::queens::{Board, Tile};
    ///
    /// let board: Board = "Q../.../...".parse()?;
    /// assert_eq!(board.tile("b1".parse()?), Some(Tile::Safe));
    /// assert_eq!(board.tile("c1".parse()?), Some(Tile::Danger));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tile(&self, square: Square) -> Option<Tile> {
        let row: usize = self.row_of(square).ok()?;
        Some(if self.column_in(row) == Some(square.x()) {
            Tile::Queen
        } else if self.safe[row] >> square.x() & 1 == 1 {
            Tile::Safe
        } else {
            Tile::Danger
        })
    }

    /// Returns whether `square` is on the board and blocked. A square that is only attacked is not
    /// blocked.
    ///
    /// ```
    /// let board: stagewise::queens::Board = "Q../.../.x.".parse()?;
    /// assert!(board.is_blocked("b1".parse()?) && !board.is_blocked("a1".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_blocked(&self, square: Square) -> bool {
        let row: Option<&u64> = self.row_of(square).ok().and_then(|row| self.blocked.get(row));
        row.is_some_and(|columns| columns >> square.x() & 1 == 1)
    }

    /// Iterates over the queens, from the top row down.
    ///
    /// ```
    /// let board: stagewise::queens::Board = "Q../.../.Q.".parse()?;
    /// assert_eq!(board.queens().map(|at| at.to_string()).collect::<Vec<_>>(), ["a3", "b1"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        (0..self.safe.len()).filter_map(|row| Some(self.square(row, self.column_in(row)?)))
    }

    /// Iterates over the squares on which a new queen may go, in reading order.
    ///
    /// ```
    /// let board: stagewise::queens::Board = "Q../.../...".parse()?;
    /// assert_eq!(board.safe_squares().map(|at| at.to_string()).collect::<Vec<_>>(), ["c2", "b1"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn safe_squares(&self) -> impl Iterator<Item = Square> {
        let in_row = move |row| bits_of(self.safe[row]).map(move |x| self.square(row, x));
        (0..self.safe.len()).flat_map(in_row)
    }

    /// Returns the queens as a [`Solution`], or `None` if some row has no queen. It does not
    /// search; to fill the empty rows, call [`complete`](Self::complete).
    ///
    /// ```
    /// let board: stagewise::queens::Board = ".Q../...Q/Q.../..Q.".parse()?;
    /// assert_eq!(board.solution().unwrap().columns(), [1, 3, 0, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solution(&self) -> Option<Solution> {
        let columns: Option<Vec<u32>> = (0..self.safe.len()).map(|r| self.column_in(r)).collect();
        columns.map(Solution::trusted)
    }

    /// Puts a queen on a safe square.
    ///
    /// ```
    /// let mut board = stagewise::queens::Board::new(8)?;
    /// board.place("a1".parse()?)?;
    /// assert!(board.place("h8".parse()?).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the square is not safe or not on the board. The error says why, and the board is
    /// left as it was.
    pub fn place(&mut self, square: Square) -> Result<(), Error> {
        let row: usize = self.row_of(square)?;
        if self.tile(square) == Some(Tile::Safe) {
            self.put(row, square.x());
            return Ok(());
        }
        Err(match self.queens().find(|&queen| in_line(queen, square)) {
            Some(queen) if queen == square => Error::Occupied { square },
            Some(first) => Error::Clash { first, second: square },
            None => Error::Blocked { square },
        })
    }

    /// Forbids a queen on `square`.
    ///
    /// ```
    /// let mut board = stagewise::queens::Board::new(4)?;
    /// board.block("b4".parse()?)?;
    /// assert_eq!(board.count_completions(&Default::default())?, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the square holds a queen or is not on the board.
    pub fn block(&mut self, square: Square) -> Result<(), Error> {
        let row: usize = self.row_of(square)?;
        if self.column_in(row) == Some(square.x()) {
            return Err(Error::Occupied { square });
        }
        self.blocked.resize(self.safe.len(), 0);
        self.blocked[row] |= 1 << square.x();
        self.safe[row] &= !(1 << square.x());
        Ok(())
    }

    /// The safe columns of each row, top row first.
    pub(super) fn safe_rows(&self) -> &[u64] {
        &self.safe
    }

    pub(super) fn column_in(&self, row: usize) -> Option<u32> {
        self.columns[row].map(u32::from)
    }

    /// Puts a queen on a square that the caller knows is safe.
    pub(super) fn put(&mut self, row: usize, column: u32) {
        let queen: u64 = 1 << column;
        for (other, safe) in self.safe.iter_mut().enumerate() {
            let distance: usize = other.abs_diff(row);
            *safe &= !(queen | queen << distance | queen >> distance);
        }
        self.safe[row] = 0;
        self.columns[row] = Some(column as u8);
    }

    pub(super) fn square(&self, row: usize, column: u32) -> Square {
        Square::new(column, self.size() - 1 - row as u32)
    }

    fn row_of(&self, square: Square) -> Result<usize, Error> {
        let size: u32 = self.size();
        if square.x() >= size || square.y() >= size {
            return Err(Error::OffBoard { square, size });
        }
        Ok((size - 1 - square.y()) as usize)
    }
}

impl TryFrom<&Solution> for Board {
    type Error = Error;

    fn try_from(solution: &Solution) -> Result<Self, Error> {
        let mut board = Self::new(solution.size())?;
        solution.columns().iter().enumerate().for_each(|(row, &column)| board.put(row, column));
        Ok(board)
    }
}

/// Whether two squares share a row, a column or a diagonal.
pub(super) fn in_line(a: Square, b: Square) -> bool {
    let (dx, dy): (u32, u32) = (a.x().abs_diff(b.x()), a.y().abs_diff(b.y()));
    dx == 0 || dy == 0 || dx == dy
}
