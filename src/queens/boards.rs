//! The plain form: all boards with k queens, one stage for each k.

use super::board::bits_of;
use super::{Board, Error};
use crate::budget::{Budget, GaveUp};
use crate::engine::Stage;
use alloc::vec::Vec;

/// All boards with some number of queens, as a [`Stage`]: each step adds one queen.
///
/// A new queen goes only below the lowest one, so each board is built once, and the boards come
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
/// The stages grow fast: size 11 has one of 23 million boards. From there up, go by
/// [`after_within`](Stage::after_within), which keeps to a budget's memory.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Boards(Vec<Board>);

impl Boards {
    /// The stage with no queens, which is the empty board alone.
    ///
    /// # Errors
    ///
    /// The size is above [`MAX_BOARD_SIZE`](super::MAX_BOARD_SIZE).
    pub fn new(size: u32) -> Result<Self, Error> {
        Ok(Self([Board::new(size)?].into()))
    }

    /// The boards of this stage.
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
