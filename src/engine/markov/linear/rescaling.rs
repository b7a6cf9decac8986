//! Makes iteration right in each unknown relative to its own size.
//!
//! Iteration leaves an error in proportion to the largest unknown. So each unknown is measured in a
//! unit of its own, which is set anew from each answer until all the unknowns are about 1.

use super::block::{Block, Unknown};
use super::iteration::{Matrix, largest};
use crate::budget::{Gauge, GaveUp};
use crate::weight::Field;
use alloc::vec;
use alloc::vec::Vec;

/// The largest proven error that is accepted, as a share of each unknown.
const ERROR_LIMIT: f64 = 1e-7;
/// The units are good once no unknown is more than this many times another.
const WIDEST_SPREAD: f64 = 64.0;
/// Below this share of its unit, an unknown may be all error.
pub(crate) const NOISE: f64 = 1e-12;
/// With these, the unknowns may span the whole range of `f64`.
const ROUNDS: usize = 32;

/// What is asked of one solve.
pub(crate) struct Wish<'g, N> {
    /// A guess at the answer, which may save time.
    pub(crate) guess: Option<&'g [N]>,
    /// Whether the caller checks the answer in another way. It then needs no proof, and no digits of
    /// an unknown below `NOISE` times the largest.
    pub(crate) is_checked: bool,
}

impl<N> Wish<'_, N> {
    pub(crate) const PROVED: Self = Self { guess: None, is_checked: false };
}

pub(super) struct Iteration<N> {
    matrix: Matrix,
    from_float: fn(f64) -> N,
}

impl<N: Field> Iteration<N> {
    pub(super) fn new(
        block: &Block<N>,
        unknown: Unknown,
        from_float: fn(f64) -> N,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        gauge.make_room(4 * block.len() * size_of::<N>())?;
        Ok(Self { matrix: Matrix::new(block, unknown, gauge)?, from_float })
    }

    /// `None` if the iteration does not get near enough. Gains and losses are solved apart, since
    /// where they cancel an unknown has no size to be measured by.
    pub(super) fn solve(
        &self,
        known: &[N],
        wish: &Wish<'_, N>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Option<Vec<N>>, GaveUp> {
        let mut sums = vec![N::zero(&()); known.len()];
        for is_loss in [false, true] {
            let has_sign = |term: &N| term.nearest_float().is_sign_negative() == is_loss;
            let side = |term: &N| if has_sign(term) { term.clone() } else { N::zero(&()) };
            let side: Vec<N> = known.iter().map(side).collect();
            let Some(solution) = self.solve_one_sign(&side, wish, gauge)? else { return Ok(None) };
            sums.iter_mut().zip(&solution).for_each(|(sum, term)| sum.plus(term, &()));
        }
        Ok(Some(sums))
    }

    fn solve_one_sign(
        &self,
        known: &[N],
        wish: &Wish<'_, N>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Option<Vec<N>>, GaveUp> {
        let share = |part: &N, whole: &N| part.over(whole).nearest_float();
        let larger = |most, term| if share(term, most) > 1.0 { term } else { most };
        let Some(unit) = known.iter().filter(|term| !term.is_zero()).reduce(larger) else {
            return Ok(Some(known.to_vec()));
        };
        let (mut matrix, mut units) = (self.matrix.clone(), vec![unit.clone(); known.len()]);
        let mut solution = vec![0.0; known.len()];
        let mut is_rescaled = false;
        if let Some(guess) = wish.guess {
            let guess = Vec::from_iter(guess.iter().map(|guess| share(guess, unit).abs()));
            let size = largest(&guess);
            if size.is_normal() {
                (solution, is_rescaled) = (guess, true);
                self.rescale(&mut matrix, &mut units, &mut solution, NOISE * size);
            }
        }
        for _ in 0..ROUNDS {
            let scaled: Vec<f64> = known.iter().zip(&units).map(|(a, b)| share(a, b)).collect();
            let Some(residual) = matrix.improve(&scaled, &mut solution, gauge)? else { break };
            let is_nought = |row: usize| {
                known[row].is_zero() && matrix.columns(row).all(|column| solution[column] == 0.0)
            };
            let size = largest(&solution);
            let least = (solution.iter().enumerate())
                .filter(|&(row, &unknown)| unknown != 0.0 || !is_nought(row))
                .fold(size, |least, (_, &unknown)| least.min(unknown));
            let is_even = WIDEST_SPREAD * least >= size;
            let mut is_done = wish.is_checked && (is_even || is_rescaled && size <= WIDEST_SPREAD);
            if is_even && !is_done {
                let Some(gain) = matrix.magnification(gauge)? else { break };
                is_done = gain * residual <= ERROR_LIMIT * least;
                if !is_done && 4.0 * least >= size {
                    break;
                }
            }
            if is_done {
                let in_units =
                    |(it, unit): (f64, _)| (self.from_float)(it.max(0.0)).times(unit, &());
                return Ok(Some(solution.into_iter().zip(&units).map(in_units).collect()));
            }
            let floor = NOISE * if core::mem::replace(&mut is_rescaled, true) { 1.0 } else { size };
            self.rescale(&mut matrix, &mut units, &mut solution, floor);
        }
        Ok(None)
    }

    /// Changes the units so that each unknown above `floor` is from 1 to 2. The factors are powers
    /// of two, so nothing is rounded.
    fn rescale(&self, matrix: &mut Matrix, units: &mut [N], solution: &mut [f64], floor: f64) {
        const EXPONENT_BITS: u64 = f64::INFINITY.to_bits();
        let factor =
            |unknown: &f64| f64::from_bits(unknown.abs().max(floor).to_bits() & EXPONENT_BITS);
        let factors: Vec<f64> = solution.iter().map(factor).collect();
        matrix.rescale(&factors);
        for ((unit, unknown), &factor) in units.iter_mut().zip(solution).zip(&factors) {
            *unit = unit.times(&(self.from_float)(factor), &());
            *unknown = unknown.max(0.0) / factor;
        }
    }
}
