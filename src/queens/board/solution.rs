//! A full board of any size.

use super::in_line;
use crate::grid::Square;
use crate::queens::Error;
use crate::queens::error::check_size;
use alloc::vec::Vec;
use bitvec::vec::BitVec;

/// The most queens in a [`Solution`].
pub const MAX_SOLUTION_SIZE: u32 = 10_000_000;

/// A solution of the n queens puzzle: one queen in each row, and no two that attack each other.
///
/// Solutions sort by their lists of columns. Up to size 64 a solution prints as a grid, like a
/// [`Board`](crate::queens::Board), and above that as its list of columns. It parses from both
/// forms.
///
/// ```
/// use stagewise::queens::Solution;
///
/// assert_eq!(Solution::new([1, 3, 0, 2])?.to_string().lines().next(), Some("_ Q _ _ "));
/// assert_eq!(
///     Solution::new([1, 3, 2, 0]).unwrap_err().to_string(),
///     "the queens on d3 and c2 attack each other",
/// );
/// # Ok::<(), stagewise::queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(Vec<u32>);

impl Solution {
    /// Creates a solution from the column of each row's queen, top row first, and checks it in
    /// linear time.
    ///
    /// ```
    /// use stagewise::queens::Solution;
    ///
    /// assert_eq!(Solution::new([0, 2, 4, 1, 3])?.size(), 5);
    /// assert!(Solution::new([0, 1, 2]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a column is off the board, if two queens attack each other, or if there are more
    /// than [`MAX_SOLUTION_SIZE`]. The error names the column or the queens.
    pub fn new(columns: impl Into<Vec<u32>>) -> Result<Self, Error> {
        let unchecked = Self(columns.into());
        let size: u32 = check_size(unchecked.0.len() as u64, MAX_SOLUTION_SIZE)?;
        let n: usize = size as usize;
        // One bit for each column, then each rising diagonal, then each falling one.
        let mut taken: BitVec = BitVec::repeat(false, 5 * n);
        for second in unchecked.queens() {
            if second.x() >= size {
                return Err(Error::NoSuchColumn { column: second.x(), size });
            }
            let (x, y): (usize, usize) = (second.x() as usize, second.y() as usize);
            if [x, 2 * n + x - y, 3 * n + x + y].into_iter().any(|line| taken.replace(line, true))
                && let Some(first) = unchecked.queens().find(|&queen| in_line(queen, second))
            {
                return Err(Error::Clash { first, second });
            }
        }
        Ok(unchecked)
    }

    /// For columns that a search has proved.
    pub(in crate::queens) fn trusted(columns: Vec<u32>) -> Self {
        Self(columns)
    }

    /// Returns the number of queens, which is also the number of rows and of columns.
    pub fn size(&self) -> u32 {
        self.0.len() as u32
    }

    /// Returns the column of each row's queen, counted from 0, top row first.
    ///
    /// ```
    /// let solution: stagewise::queens::Solution = "..Q./Q.../...Q/.Q..".parse()?;
    /// assert_eq!(solution.columns(), [2, 0, 3, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn columns(&self) -> &[u32] {
        &self.0
    }

    /// Iterates over the squares of the queens, from the top row down.
    ///
    /// ```
    /// let solution = stagewise::queens::Solution::new([1, 3, 0, 2])?;
    /// let names: Vec<String> = solution.queens().map(|queen| queen.to_string()).collect();
    /// assert_eq!(names, ["b4", "d3", "a2", "c1"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn queens(&self) -> impl ExactSizeIterator<Item = Square> {
        self.0.iter().zip((0..self.size()).rev()).map(|(&x, y)| Square::new(x, y))
    }
}
