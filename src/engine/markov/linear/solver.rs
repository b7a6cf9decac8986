//! The choice between elimination and iteration. It depends on no clock.

use super::block::{Block, Unknown};
use super::elimination::Elimination;
use super::rescaling::{Iteration, Wish};
use crate::budget::{Gauge, GaveUp};
use crate::weight::Field;
use alloc::vec::Vec;

/// A block of this many states is eliminated in a moment, however dense it gets.
pub(crate) const FEW_STATES: usize = 300;
/// Elimination is the more exact, so it is chosen while it takes this many products for each move.
const PRODUCTS_FOR_A_MOVE: u64 = 16;

/// Solves the equations of one block, for any number of known sides.
pub(crate) struct Solver<N> {
    elimination: Elimination<N>,
    /// It is there until it fails, and the elimination is finished after all.
    iteration: Option<Iteration<N>>,
}

impl<N: Field> Solver<N> {
    /// `from_float` is there if iteration is allowed.
    pub(crate) fn new(
        block: Block<N>,
        unknown: Unknown,
        from_float: Option<fn(f64) -> N>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let mut iteration = (from_float.filter(|_| block.len() > FEW_STATES))
            .map(|from_float| Iteration::new(&block, unknown, from_float, gauge))
            .transpose()?;
        let allowance = PRODUCTS_FOR_A_MOVE * block.move_count() as u64;
        let mut elimination = Elimination::new(block, unknown, gauge)?;
        if iteration.is_some() && elimination.advance(allowance, gauge)? {
            iteration = None;
        }
        Ok(Self { elimination, iteration })
    }

    pub(crate) fn iterates(&self) -> bool {
        self.iteration.is_some()
    }

    pub(crate) fn solve(
        &mut self,
        known: Vec<N>,
        wish: &Wish<'_, N>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Vec<N>, GaveUp> {
        if let Some(iteration) = &self.iteration
            && let Some(solution) = iteration.solve(&known, wish, gauge)?
        {
            return Ok(solution);
        }
        self.iteration = None;
        self.elimination.solve(known, gauge)
    }
}
