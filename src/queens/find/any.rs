//! One solution of any size, by construction.

use crate::queens::error::check_size;
use crate::queens::{Error, MAX_SOLUTION_SIZE, Solution};
use alloc::vec::Vec;

/// Constructs one solution in linear time, or returns `None` for the sizes 2 and 3.
///
/// ```
/// let solution = stagewise::queens::any(1_000_000)?.unwrap();
/// assert_eq!(solution.columns()[..3], [1, 3, 5]);
/// # Ok::<(), stagewise::queens::Error>(())
/// ```
///
/// # Errors
///
/// Fails if the size is above [`MAX_SOLUTION_SIZE`].
pub fn any(size: u32) -> Result<Option<Solution>, Error> {
    if matches!(check_size(size, MAX_SOLUTION_SIZE)?, 2 | 3) {
        return Ok(None);
    }
    // Two staircases of knight's moves: down the odd columns, then down the even ones.
    let mut columns: Vec<u32> = (1..size).step_by(2).chain((0..size).step_by(2)).collect();
    let (odd, even) = columns.split_at_mut(size as usize / 2);
    // For two sizes in six, the staircases would share diagonals.
    match size % 6 {
        2 => {
            even.swap(0, 1);
            even[2..].rotate_left(1);
        }
        3 => {
            odd.rotate_left(1);
            even.rotate_left(2);
        }
        _ => {}
    }
    Ok(Some(Solution::trusted(columns)))
}
