//! Queens as a rule of the engine: each move adds one queen, on a lower row than the last.

use super::board::{Board, bits_of};
use super::error::{Error, check_size};
use crate::engine::Rule;
use crate::grid::{Size, Square};
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use smallvec::SmallVec;

/// The longest side that the rectangle of a [`Queens`] rule can have.
pub const MAX_RULE_SIDE: u32 = 1_024;

/// A [`Rule`] that places some number of non-attacking queens on a rectangle, which may have
/// blocked squares.
///
/// Each move places one queen, from the top row down. A placement of k queens is therefore one path
/// of k moves from [`start`](Self::start), and the engine can count those paths:
///
/// ```
/// use stagewise::{BigUint, Rule, Stage, queens::Queens};
///
/// let rule = Queens::new("6x4".parse()?, 3)?;
/// assert_eq!((&rule).tally::<BigUint>([rule.start()]).after(3).total(), 172_u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// To list, rank or sample them, call [`placements`](Self::placements). Few states merge, so time
/// and memory grow with the number of ways to place all but the last queen. For n queens on an n ×
/// n board, [`count`](super::count) is far faster and needs far less memory.
#[doc(alias("non-attacking queens", "blocked queens"))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Queens {
    size: Size,
    queens: u32,
    /// A bit for each square that may take a queen. Each row starts a new word, bottom row first.
    free: Vec<u64>,
}

/// A state of the [`Queens`] rule: the latest queen, and the squares that the earlier ones attack.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct QueensState {
    queen: Option<Square>,
    left: u32,
    /// The attacks on the latest queen's row. The states of one row share them.
    attacks: Arc<[Attacks]>,
}

/// The attacks from above on 64 squares of a row, by the way in which they go on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Attacks {
    down: u64,
    leftward: u64,
    rightward: u64,
}

impl QueensState {
    /// Returns the queen that the latest move placed, or `None` at the start.
    ///
    /// ```
    /// use stagewise::{Rule, queens::Queens};
    ///
    /// // The first of two queens must leave a row for the second.
    /// let (rule, mut firsts) = (Queens::new("2x2".parse()?, 2)?, Vec::new());
    /// rule.successors(&rule.start(), |state| firsts.extend(state.queen()));
    /// assert_eq!(firsts, ["a2".parse()?, "b2".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn queen(&self) -> Option<Square> {
        self.queen
    }

    /// Returns how many queens are still to be placed. A placement is complete when this is 0.
    ///
    /// ```
    /// use stagewise::{Budget, Rule, queens::Queens};
    ///
    /// let rule = Queens::new("4x4".parse()?, 4)?;
    /// let complete = (&rule).paths([rule.start()], 4, |state| state.queens_left() == 0, &Budget::new())?;
    /// assert_eq!(complete.count(), &2_u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn queens_left(&self) -> u32 {
        self.left
    }
}

impl Queens {
    /// Creates the rule for this many queens on an empty rectangle.
    ///
    /// Asking for more queens than can fit is not an error. The rule then has no placements.
    ///
    /// ```
    /// use stagewise::{Budget, queens::Queens};
    ///
    /// let too_many = Queens::new("3x3".parse()?, 3)?;
    /// assert_eq!(too_many.placements(&Budget::new())?.count(), &0_u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a side is above [`MAX_RULE_SIDE`].
    pub fn new(size: Size, queens: u32) -> Result<Self, Error> {
        check_size(size.width().max(size.height()), MAX_RULE_SIDE)?;
        let row: Vec<u64> = words_of_a_row(size.width()).collect();
        Ok(Self { size, queens, free: row.repeat(size.height() as usize) })
    }

    /// Forbids a queen on `square`. A blocked square does not stop an attack.
    ///
    /// ```
    /// use stagewise::{Budget, queens::Queens};
    ///
    /// let mut rule = Queens::new("6x4".parse()?, 3)?;
    /// rule.block("a1".parse()?)?;
    /// assert_eq!(rule.placements(&Budget::new())?.count(), &148_u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the square is not on the rectangle.
    pub fn block(&mut self, square: Square) -> Result<(), Error> {
        if !self.size.contains(square) {
            return Err(Error::OffRectangle { square, size: self.size });
        }
        let word = square.y() as usize * self.words() + square.x() as usize / 64;
        self.free[word] &= !(1 << (square.x() % 64));
        Ok(())
    }

    /// Returns the width and height of the rectangle.
    ///
    /// ```
    /// use stagewise::queens::Queens;
    ///
    /// assert_eq!(Queens::new("6x4".parse()?, 3)?.size().to_string(), "6x4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the number of queens in a placement, which is also the number of moves in its path.
    ///
    /// ```
    /// use stagewise::{Budget, queens::Queens};
    ///
    /// let rule = Queens::new("6x4".parse()?, 3)?;
    /// let first = rule.placements(&Budget::new())?.iter().next().unwrap();
    /// assert_eq!(first.len(), rule.queen_count() as usize);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn queen_count(&self) -> u32 {
        self.queens
    }

    /// Returns the state in which no queen has been placed. Start every tally or search from it.
    ///
    /// ```
    /// use stagewise::{Rule, Stage, queens::Queens};
    ///
    /// // Whether five queens fit at all.
    /// let rule = Queens::new("5x5".parse()?, 5)?;
    /// assert!((&rule).tally::<bool>([rule.start()]).after(5).total());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> QueensState {
        let attacks = vec![Attacks::default(); self.words()].into();
        QueensState { queen: None, left: self.queens, attacks }
    }

    fn words(&self) -> usize {
        self.size.width().div_ceil(64) as usize
    }

    /// Carries the attacks on one row to the next below it.
    fn descend(&self, row: &mut [Attacks]) {
        let mut carry = 0;
        for (word, on_board) in row.iter_mut().zip(words_of_a_row(self.size.width())) {
            (word.rightward, carry) =
                ((word.rightward << 1 | carry) & on_board, word.rightward >> 63);
        }
        carry = 0;
        for word in row.iter_mut().rev() {
            (word.leftward, carry) = (word.leftward >> 1 | carry, word.leftward << 63);
        }
    }
}

/// The words with a bit for each square of a row.
fn words_of_a_row(width: u32) -> impl Iterator<Item = u64> {
    (0..width).step_by(64).map(move |first| u64::MAX >> (first + 64).saturating_sub(width))
}

/// The moves come in reading order. A move that would leave too few rows for the remaining queens is
/// left out.
impl Rule for Queens {
    type State = QueensState;

    fn successors(&self, state: &QueensState, mut emit: impl FnMut(QueensState)) {
        let Some(left) = state.left.checked_sub(1) else { return };
        let mut row: SmallVec<[Attacks; 1]> = state.attacks[..].into();
        let mut rows_below = self.size.height();
        if let Some(queen) = state.queen {
            let (word, bit) = (&mut row[queen.x() as usize / 64], 1 << (queen.x() % 64));
            word.down |= bit;
            word.leftward |= bit;
            word.rightward |= bit;
            rows_below = rows_below.min(queen.y());
        }
        for y in (left..rows_below).rev() {
            self.descend(&mut row);
            let free = &self.free[y as usize * self.words()..][..self.words()];
            let mut shared: Option<Arc<[Attacks]>> = None;
            for ((word, free), first) in row.iter().zip(free).zip((0..).step_by(64)) {
                for bit in bits_of(free & !(word.down | word.leftward | word.rightward)) {
                    // After the last queen no attack matters, so those states merge.
                    let kept: &[Attacks] = if left == 0 { &[] } else { &row };
                    let attacks = Arc::clone(shared.get_or_insert_with(|| kept.into()));
                    emit(QueensState { queen: Some(Square::new(first + bit, y)), left, attacks });
                }
            }
        }
    }
}

/// Creates the rule whose placements are the completions of a board. They keep its queens, avoid its
/// blocked squares and fill every row.
impl From<&Board> for Queens {
    fn from(board: &Board) -> Self {
        let free_in = |(row, &safe): (usize, &u64)| board.column_in(row).map_or(safe, |x| 1 << x);
        let mut free: Vec<u64> = board.safe_rows().iter().enumerate().rev().map(free_in).collect();
        // The board of size 0 has one placement, as has one blocked square with no queens.
        let size = Size::at_least_one(board.size(), board.size());
        free.resize(size.height() as usize, 0);
        Self { size, queens: board.size(), free }
    }
}
