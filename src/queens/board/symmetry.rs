//! The turns and reflections of a solution.

use super::solution::Solution;
use alloc::vec;
use alloc::vec::Vec;

/// The turns that leave a solution as it is. No reflection does, past size 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symmetry {
    /// None: the solution has eight images.
    Asymmetric,
    /// A half turn: it has four images.
    HalfTurn,
    /// A quarter turn: it has two images, or one below size 2.
    QuarterTurn,
}

impl Solution {
    /// The turns that leave this solution as it is.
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

    /// The different solutions that turns and reflections make of this one, in ascending order.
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

    /// The first of the [`images`](Self::images), which they all share.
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
