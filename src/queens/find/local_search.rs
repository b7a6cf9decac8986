//! A random solution of any size, by the local search of Sosič and Gu.

use crate::queens::error::check_size;
use crate::queens::{Error, MAX_SOLUTION_SIZE, Solution};
use crate::random::below;
use alloc::vec;
use alloc::vec::Vec;
use rand_core::Rng;

/// Draws for a row before it takes a queen that clashes, to be mended later.
const DRAWS_FOR_A_ROW: u32 = 128;
/// Swaps tried for a clashing queen before the search starts again.
const SWAPS_FOR_A_CLASH: u32 = 2_048;

/// Finds a random solution by local search, in about linear time, or returns `None` for the sizes 2
/// and 3.
///
/// Every solution can be returned, but **not uniformly**: some are likelier than others. For a
/// uniform choice on a small board, use [`Placements::sample`](crate::queens::Placements::sample).
///
/// ```
/// # #[cfg(feature = "seed")] {
/// use stagewise::{Seed, queens};
///
/// let seed = Seed::new("example");
/// assert_eq!(queens::random(500, &mut seed.rng()), queens::random(500, &mut seed.rng()));
/// # }
/// ```
///
/// # Errors
///
/// Fails if the size is above [`MAX_SOLUTION_SIZE`].
#[doc(alias("min-conflicts", "local search"))]
pub fn random(size: u32, rng: &mut (impl Rng + ?Sized)) -> Result<Option<Solution>, Error> {
    if matches!(check_size(size, MAX_SOLUTION_SIZE)?, 2 | 3) {
        return Ok(None);
    }
    loop {
        let (mut queens, clashing) = Queens::scatter(size, rng);
        if clashing.into_iter().all(|row| queens.mend(row, rng)) {
            return Ok(Some(Solution::trusted(queens.columns)));
        }
    }
}

/// A permutation, so that only diagonals can clash, and the queens on each diagonal.
struct Queens {
    columns: Vec<u32>,
    on_diagonal: Vec<u8>,
}

impl Queens {
    /// Fills the rows with few clashes, and lists the rows that have one.
    fn scatter(size: u32, rng: &mut (impl Rng + ?Sized)) -> (Self, Vec<u32>) {
        let on_diagonal: Vec<u8> = vec![0; 4 * size as usize];
        let mut queens = Self { columns: (0..size).collect(), on_diagonal };
        let mut clashing: Vec<u32> = Vec::new();
        for row in 0..size {
            let found_safe: bool = (0..DRAWS_FOR_A_ROW.min(size)).any(|_| {
                queens.columns.swap(row as usize, (row + below(rng, size - row)) as usize);
                queens.sharing_with(row) == 0
            });
            clashing.extend((!found_safe).then_some(row));
            queens.tally(row, 1);
        }
        (queens, clashing)
    }

    /// Swaps the queen of `row` with another, so that neither clashes.
    fn mend(&mut self, row: u32, rng: &mut (impl Rng + ?Sized)) -> bool {
        let size: u32 = self.columns.len() as u32;
        self.is_alone(row)
            || (0..SWAPS_FOR_A_CLASH.min(2 * size)).any(|_| {
                let other: u32 = (row + 1 + below(rng, size - 1)) % size;
                self.swap(row, other);
                let mended: bool = self.is_alone(row) && self.is_alone(other);
                if !mended {
                    self.swap(row, other);
                }
                mended
            })
    }

    fn swap(&mut self, row: u32, other: u32) {
        self.tally(row, -1);
        self.tally(other, -1);
        self.columns.swap(row as usize, other as usize);
        self.tally(row, 1);
        self.tally(other, 1);
    }

    #[inline]
    fn diagonals(&self, row: u32) -> [usize; 2] {
        let (row, size): (usize, usize) = (row as usize, self.columns.len());
        let column: usize = self.columns[row] as usize;
        [row + column, 3 * size + row - column]
    }

    /// The queens counted on the two diagonals of this row's queen.
    #[inline]
    fn sharing_with(&self, row: u32) -> u32 {
        self.diagonals(row).map(|diagonal| u32::from(self.on_diagonal[diagonal])).iter().sum()
    }

    fn is_alone(&self, row: u32) -> bool {
        self.sharing_with(row) == 2
    }

    #[inline]
    fn tally(&mut self, row: u32, change: i8) {
        for diagonal in self.diagonals(row) {
            self.on_diagonal[diagonal] = self.on_diagonal[diagonal].saturating_add_signed(change);
        }
    }
}
