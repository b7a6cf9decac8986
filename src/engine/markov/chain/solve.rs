//! The choice between elimination and iteration. It depends on no clock.

use super::block::{Block, Unknown};
use super::elimination::Elimination;
use super::iteration::Matrix;
use crate::budget::{Gauge, GaveUp};
use crate::weight::Field;
use alloc::vec;
use alloc::vec::Vec;

/// A block of this many states is eliminated in a moment, however dense it gets.
pub(super) const FEW_STATES: usize = 300;
/// Elimination is the more exact, so it is chosen while it takes this many products for each move.
const PRODUCTS_FOR_A_MOVE: u64 = 16;

/// `from_float` is there if iteration is allowed.
pub(super) fn solve_block<N: Field>(
    block: Block<N>,
    unknown: Unknown,
    known: Vec<N>,
    from_float: Option<fn(f64) -> N>,
    gauge: &mut Gauge<'_>,
) -> Result<Vec<N>, GaveUp> {
    if let [known] = &known[..] {
        return Ok(vec![known.over(&block.leaks[0])]);
    }
    let Some(from_float) = from_float.filter(|_| known.len() > FEW_STATES) else {
        return Elimination::new(block, unknown, known, gauge)?.finish(gauge);
    };
    let matrix = Matrix::new(&block, unknown, gauge)?;
    let floats: Vec<f64> = known.iter().map(N::nearest_float).collect();
    let allowance = PRODUCTS_FOR_A_MOVE * block.move_count() as u64;
    let mut elimination = Elimination::new(block, unknown, known, gauge)?;
    if !elimination.advance(allowance, gauge)?
        && let Some(solution) = matrix.solve(&floats, gauge)?
    {
        return Ok(solution.into_iter().map(from_float).collect());
    }
    elimination.finish(gauge)
}
