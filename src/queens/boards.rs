//! All boards with k queens, with one stage for each k.

use super::board::bits_of;
use super::{Board, Error};
use crate::budget::{Budget, GaveUp};
use crate::engine::Stage;
use alloc::vec::Vec;

/// All the boards with some number of queens, as a [`Stage`] in which each step adds one queen.
///
/// Use it to see every partial board, or as a model for a stage of your own. To count solutions,
/// [`count`](super::count) is far faster.
///
/// A new queen goes only below the lowest one, so each board is built once, and the boards are
/// sorted by their queens in reading order.
///
/// ```
/// use stagewise::{Stage, queens::Boards};
///
/// let sizes: Vec<usize> = Boards::new(8)?.iterate().map(|all| all.boards().len()).take(9).collect();
/// assert_eq!(sizes, [1, 64, 1_288, 10_320, 34_568, 46_736, 22_708, 3_192, 92]);
///
/// let first = Boards::new(8)?.after(8).boards()[0].solution().unwrap();
/// assert_eq!(first.columns(), [0, 4, 7, 5, 2, 6, 1, 3]);
/// # Ok::<(), stagewise::queens::Error>(())
/// ```
///
/// The stages grow fast: at size 11, the largest has 23 million boards. From that size up, use
/// [`after_within`](Stage::after_within), which stops when a budget's memory runs out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Boards(Vec<Board>);

impl Boards {
    /// Creates the stage with no queens, which holds only the empty board.
    ///
    /// ```
    /// use stagewise::{Stage, queens::Boards};
    ///
    /// assert_eq!(Boards::new(6)?.after(6).boards().len(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the size is above [`MAX_BOARD_SIZE`](super::MAX_BOARD_SIZE).
    pub fn new(size: u32) -> Result<Self, Error> {
        Ok(Self([Board::new(size)?].into()))
    }

    /// Returns the boards of this stage.
    ///
    /// ```
    /// use stagewise::{Stage, queens::Boards};
    ///
    /// let two_queens = Boards::new(3)?.after(2);
    /// assert_eq!(two_queens.boards()[0], "Q../..Q/...".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn boards(&self) -> &[Board] {
        &self.0
    }
}

fn with_one_more_queen(board: &Board) -> impl Iterator<Item = Board> {
    let rows: &[u64] = board.safe_rows();
    let lowest: Option<usize> = (0..rows.len()).rfind(|&row| board.column_in(row).is_some());
    (lowest.map_or(0, |row| row + 1)..rows.len()).flat_map(move |row| {
        bits_of(rows[row]).map(move |column| {
            let mut next: Board = board.clone();
            next.put(row, column);
            next
        })
    })
}

impl Stage for Boards {
    fn next(&self) -> Self {
        Self(self.0.iter().flat_map(with_one_more_queen).collect())
    }

    fn advance_within(&mut self, budget: &Budget) -> Result<(), GaveUp> {
        budget.spend(1)?;
        let mut next: Vec<Board> = Vec::new();
        for board in &self.0 {
            next.extend(with_one_more_queen(board));
            let bytes_each: usize = 2 * size_of::<Board>() + 10 * board.size() as usize;
            budget.hold(next.len(), bytes_each)?;
        }
        self.0 = next;
        Ok(())
    }
}
