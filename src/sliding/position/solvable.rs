//! Which positions can reach which.

use super::Position;
use crate::sliding::Error;
use alloc::vec;
use alloc::vec::Vec;

impl Position {
    /// Returns whether some sequence of moves leads from this position to `goal`. It is a parity
    /// test that takes time linear in the number of cells. Positions of different sizes never reach
    /// each other.
    ///
    /// ```
    /// use stagewise::sliding::{Goal, Position};
    ///
    /// let loyd: Position = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0".parse()?;
    /// assert!(!loyd.can_reach(&Goal::BlankLast.position(loyd.size())?));
    /// assert!(loyd.can_reach(&Goal::BlankFirst.position(loyd.size())?));
    /// # Ok::<(), stagewise::sliding::Error>(())
    /// ```
    #[doc(alias("solvable", "is_solvable", "parity", "inversions"))]
    pub fn can_reach(&self, goal: &Self) -> bool {
        if self.size() != goal.size() {
            return false;
        }
        // Tiles cannot pass each other in a line, nor in the ring of a 2x2 board, but there parity
        // says the same.
        if self.is_one_line() {
            let is_tile = |tile: &&u32| **tile != 0;
            return self.tiles.iter().filter(is_tile).eq(goal.tiles.iter().filter(is_tile));
        }
        // Each move is one swap, and takes the blank one cell on.
        let mut homes: Vec<u32> = self.homes(goal);
        let mut swaps: usize = 0;
        for cell in 0..homes.len() {
            while homes[cell] as usize != cell {
                let home: usize = homes[cell] as usize;
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        swaps % 2 == distance(self.blank, goal.blank, self.width()) % 2
    }

    /// [`can_reach`](Self::can_reach) for a solver, to which another size is a mistake.
    pub(in crate::sliding) fn is_solvable_for(&self, goal: &Self) -> Result<bool, Error> {
        self.check_same_size(goal).map(|()| self.can_reach(goal))
    }

    pub(in crate::sliding) fn check_same_size(&self, goal: &Self) -> Result<(), Error> {
        if self.size() != goal.size() {
            return Err(Error::WrongSize { found: self.size(), expected: goal.size() });
        }
        Ok(())
    }

    pub(in crate::sliding) fn is_one_line(&self) -> bool {
        self.size().width() == 1 || self.size().height() == 1
    }

    /// For each cell, the cell that its tile has in `goal`, which must be of the same size.
    pub(in crate::sliding) fn homes(&self, goal: &Self) -> Vec<u32> {
        let mut home_of: Vec<u32> = vec![0; goal.tiles.len()];
        goal.tiles.iter().zip(0..).for_each(|(&tile, cell)| home_of[tile as usize] = cell);
        self.tiles.iter().map(|&tile| home_of[tile as usize]).collect()
    }
}

/// The rows and columns between two cells.
pub(in crate::sliding) fn distance(a: usize, b: usize, width: usize) -> usize {
    (a / width).abs_diff(b / width) + (a % width).abs_diff(b % width)
}
