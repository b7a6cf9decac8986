//! The turns and reflections of a solution.

use super::solution::Solution;
use alloc::vec;
use alloc::vec::Vec;

/// The rotations that leave a solution unchanged. Above size 1, no reflection does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symmetry {
    /// No rotation does, so the solution has eight different images.
    Asymmetric,
    /// A half turn does, so the solution has four different images.
    HalfTurn,
    /// A quarter turn does, so the solution has two different images, or one below size 2.
    QuarterTurn,
}

impl Solution {
    /// Returns which rotations leave this solution unchanged.
    ///
    /// ```
    /// use stagewise::queens::{Symmetry, solutions};
    ///
    /// let symmetric = solutions(8)?.filter(|solution| solution.symmetry() == Symmetry::HalfTurn);
    /// assert_eq!(symmetric.count(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn symmetry(&self) -> Symmetry {
        let turned: Self = self.quarter_turned();
        if turned == *self {
            Symmetry::QuarterTurn
        } else if turned.quarter_turned() == *self {
            Symmetry::HalfTurn
        } else {
            Symmetry::Asymmetric
        }
    }

    /// Returns the different solutions that rotations and reflections make of this one, itself
    /// included, in ascending order.
    ///
    /// ```
    /// use stagewise::queens::{Solution, Symmetry};
    ///
    /// let solution = Solution::new([2, 0, 3, 1])?;
    /// assert_eq!(solution.symmetry(), Symmetry::QuarterTurn);
    /// assert_eq!(solution.images(), [solution.canonical(), solution]);
    /// # Ok::<(), stagewise::queens::Error>(())
    /// ```
    pub fn images(&self) -> Vec<Self> {
        let mut images: Vec<Self> = self.eight_images().collect();
        images.sort_unstable();
        images.dedup();
        images
    }

    /// Returns the first of the [`images`](Self::images). Two solutions have the same canonical
    /// form exactly if a rotation or a reflection turns one into the other.
    ///
    /// ```
    /// let fundamental = stagewise::queens::solutions(8)?.filter(|one| *one == one.canonical());
    /// assert_eq!(fundamental.count(), 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Self {
        self.eight_images().fold(self.clone(), Ord::min)
    }

    fn eight_images(&self) -> impl Iterator<Item = Self> {
        let turns = core::iter::successors(Some(self.clone()), |last| Some(last.quarter_turned()));
        turns.take(4).flat_map(|turned| {
            [Self::trusted(turned.columns().iter().rev().copied().collect()), turned]
        })
    }

    fn quarter_turned(&self) -> Self {
        let mut columns: Vec<u32> = vec![0; self.columns().len()];
        self.queens().for_each(|queen| columns[queen.x() as usize] = queen.y());
        Self::trusted(columns)
    }
}
