//! Solves a large block in `f64` by iteration, and bounds the error.
//!
//! The method is van der Vorst's BiCGSTAB. Its preconditioner is an incomplete factorisation that
//! changes only the diagonal, which Eisenstat's trick applies at no cost beyond the matrix's own.

use super::block::{Block, Unknown};
use crate::budget::{Gauge, GaveUp};
use crate::random::scrambled;
use crate::weight::Field;
use alloc::vec;
use alloc::vec::Vec;

/// An iteration has failed if its residual stays above this share of the largest unknown.
const STALLED: f64 = 1e-9;
/// What rounding leaves of a residual, as a share of the largest unknown.
const ROUNDING: f64 = 16.0 * f64::EPSILON;
/// How often the search starts afresh from the true residual.
const ROUNDS: usize = 8;
/// One search is not asked to shrink the residual by more than this.
const FINEST_SHRINK: f64 = 1e-13;
/// How much further the next search goes, after one that has not lowered the largest residual.
const WIDE_MARGIN: f64 = 256.0;
const WORK_VECTORS: usize = 15;

/// The matrix `diagonal - lower - upper`, with each row divided by its pivot in the factorisation.
#[derive(Clone)]
pub(super) struct Matrix {
    diagonal: Vec<f64>,
    pivots: Vec<f64>,
    lower: Triangle,
    upper: Triangle,
}

#[derive(Clone)]
struct Triangle {
    bounds: Vec<usize>,
    entries: Vec<(u32, f64)>,
}

impl Triangle {
    fn new() -> Self {
        Self { bounds: vec![0], entries: Vec::new() }
    }

    fn push(&mut self, row: &[(u32, f64)], pivot: f64) {
        self.entries.extend(row.iter().map(|&(column, entry)| (column, entry / pivot)));
        self.bounds.push(self.entries.len());
    }

    #[inline]
    fn row(&self, row: usize) -> &[(u32, f64)] {
        &self.entries[self.bounds[row]..self.bounds[row + 1]]
    }

    #[inline]
    fn row_times(&self, row: usize, vector: &[f64]) -> f64 {
        self.row(row).iter().map(|&(column, entry)| entry * vector[column as usize]).sum()
    }

    fn rescale(&mut self, factors: &[f64]) {
        for (ends, own) in self.bounds.windows(2).zip(factors) {
            for (column, entry) in &mut self.entries[ends[0]..ends[1]] {
                *entry *= factors[*column as usize] / own;
            }
        }
    }

    /// Divides `vector` by one minus the triangle. Each of the `rows` needs only those before it.
    #[inline]
    fn divide(&self, vector: &mut [f64], rows: impl Iterator<Item = usize>) {
        rows.for_each(|row| vector[row] += self.row_times(row, vector));
    }
}

impl Matrix {
    pub(super) fn new<N: Field>(
        block: &Block<N>,
        unknown: Unknown,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let len = block.len();
        let state_bytes = (WORK_VECTORS + 4) * size_of::<f64>();
        gauge.make_room(len * state_bytes + block.move_count() * 2 * size_of::<(u32, f64)>())?;
        let mut rows: Vec<Vec<(u32, f64)>> = vec![Vec::new(); len];
        for (moves, source) in block.rows.iter().zip(0..) {
            for (target, chance) in moves {
                let (row, column) =
                    if unknown == Unknown::Values { (source, *target) } else { (*target, source) };
                rows[row as usize].push((column, chance.nearest_float()));
            }
        }
        let (mut diagonal, mut pivots) = (Vec::new(), Vec::new());
        let (mut lower, mut upper) = (Triangle::new(), Triangle::new());
        for (row, state) in rows.into_iter().zip(0..) {
            let (before, after) = row.split_at(row.partition_point(|&(column, _)| column < state));
            let way_back = |&(column, entry): &(u32, f64)| {
                let earlier = upper.row(column as usize);
                Some(entry * earlier[earlier.binary_search_by_key(&state, |&(at, _)| at).ok()?].1)
            };
            let moving_on = block.chance_to_move_on(state as usize).nearest_float();
            let pivot = moving_on - before.iter().filter_map(way_back).sum::<f64>();
            diagonal.push(moving_on / pivot);
            pivots.push(pivot);
            lower.push(before, pivot);
            upper.push(after, pivot);
            gauge.tick()?;
        }
        Ok(Self { diagonal, pivots, lower, upper })
    }

    /// The other unknowns in the equation of `row`.
    pub(super) fn columns(&self, row: usize) -> impl Iterator<Item = usize> {
        self.lower.row(row).iter().chain(self.upper.row(row)).map(|&(column, _)| column as usize)
    }

    /// Makes the unit of each unknown larger by its factor.
    pub(super) fn rescale(&mut self, factors: &[f64]) {
        self.lower.rescale(factors);
        self.upper.rescale(factors);
    }

    /// Brings `solution` as near as it will go, and gives a bound on its residual unless it stalls.
    pub(super) fn improve(
        &self,
        known: &[f64],
        solution: &mut Vec<f64>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Option<f64>, GaveUp> {
        if !self.pivots.iter().all(|&pivot| pivot > 0.0) {
            return Ok(None);
        }
        let known: Vec<f64> =
            known.iter().zip(&self.pivots).map(|(known, pivot)| known / pivot).collect();
        let residual;
        (*solution, residual) = self.refine(&known, core::mem::take(solution), 0.0, gauge)?;
        let size = largest(solution);
        Ok((size.is_normal() && residual <= STALLED * size).then_some(residual + ROUNDING * size))
    }

    /// The most by which an error can exceed the largest residual. No entry of the inverse is
    /// negative, so its product with ones tells.
    pub(super) fn magnification(&self, gauge: &mut Gauge<'_>) -> Result<Option<f64>, GaveUp> {
        let len = self.pivots.len();
        let (rough, residual) = self.refine(&vec![1.0; len], vec![0.0; len], 0.5, gauge)?;
        Ok((residual <= 0.5).then(|| 2.0 * largest(&rough)))
    }

    fn residual(&self, known: &[f64], solution: &[f64]) -> Vec<f64> {
        let left = |(row, known): (usize, &f64)| {
            let others = self.lower.row_times(row, solution) + self.upper.row_times(row, solution);
            known + others - self.diagonal[row] * solution[row]
        };
        known.iter().enumerate().map(left).collect()
    }

    /// A better solution and its largest residual, which is at most `enough` or as small as it will go.
    fn refine(
        &self,
        known: &[f64],
        mut solution: Vec<f64>,
        enough: f64,
        gauge: &mut Gauge<'_>,
    ) -> Result<(Vec<f64>, f64), GaveUp> {
        let mut residual = self.residual(known, &solution);
        let (mut size, mut margin) = (largest(&residual), 4.0);
        for _ in 0..ROUNDS {
            let goal = enough.max(ROUNDING * largest(&solution));
            if size <= goal || !size.is_finite() {
                break;
            }
            let mut scaled = Vec::from_iter(residual.iter().map(|entry| entry / size));
            self.lower.divide(&mut scaled, 0..known.len());
            let shrink = (goal / size / margin).max(FINEST_SHRINK);
            let mut better = self.search(scaled, shrink, gauge)?;
            self.upper.divide(&mut better, (0..known.len()).rev());
            better
                .iter_mut()
                .zip(&solution)
                .for_each(|(better, old)| *better = old + *better * size);
            let left = self.residual(known, &better);
            if largest(&left) < size {
                (solution, size, residual) = (better, largest(&left), left);
            } else if margin < WIDE_MARGIN * WIDE_MARGIN && shrink > FINEST_SHRINK {
                // The search shrinks a sum of squares, which can leave a few entries larger.
                margin *= WIDE_MARGIN;
            } else {
                break;
            }
        }
        Ok((solution, size))
    }

    /// The product with the matrix, divided by one minus each triangle on its side.
    fn apply(&self, vector: &[f64], scratch: &mut [f64], product: &mut [f64]) {
        for row in (0..vector.len()).rev() {
            scratch[row] = vector[row] + self.upper.row_times(row, scratch);
        }
        for row in 0..vector.len() {
            let own = vector[row] + (self.diagonal[row] - 2.0) * scratch[row];
            product[row] = own + self.lower.row_times(row, product);
        }
        add_times(product, 1.0, scratch);
    }

    /// Solves the system of `apply`, until its residual has shrunk by the factor `shrink`.
    fn search(
        &self,
        mut residual: Vec<f64>,
        shrink: f64,
        gauge: &mut Gauge<'_>,
    ) -> Result<Vec<f64>, GaveUp> {
        let len = residual.len();
        // The usual choice, the first residual, breaks down when the chain starts in one state.
        let scramble = |row: usize| (scrambled(row as u64) >> 40) as f64;
        let shadow: Vec<f64> = (0..len).map(scramble).collect();
        let [mut solution, mut scratch, mut along, mut across] = [(); 4].map(|()| vec![0.0; len]);
        let (mut direction, mut rho) = (residual.clone(), dot(&shadow, &residual));
        let goal = shrink * shrink * dot(&residual, &residual);
        for _ in 0..200 + 4 * len.isqrt() {
            gauge.budget().spend(1)?;
            self.apply(&direction, &mut scratch, &mut along);
            let alpha = rho / dot(&shadow, &along);
            if !alpha.is_finite() {
                break;
            }
            add_times(&mut solution, alpha, &direction);
            add_times(&mut residual, -alpha, &along);
            self.apply(&residual, &mut scratch, &mut across);
            let omega = dot(&across, &residual) / dot(&across, &across);
            if !omega.is_normal() {
                break;
            }
            add_times(&mut solution, omega, &residual);
            add_times(&mut residual, -omega, &across);
            if dot(&residual, &residual) <= goal {
                break;
            }
            let next_rho = dot(&shadow, &residual);
            let beta = next_rho / rho * (alpha / omega);
            rho = next_rho;
            for ((direction, along), residual) in direction.iter_mut().zip(&along).zip(&residual) {
                *direction = residual + beta * (*direction - omega * along);
            }
        }
        Ok(solution)
    }
}

/// The largest size of an entry, or NaN if there is one.
pub(super) fn largest(vector: &[f64]) -> f64 {
    vector.iter().map(|entry| entry.abs()).max_by(f64::total_cmp).unwrap_or(0.0)
}

fn add_times(sums: &mut [f64], factor: f64, terms: &[f64]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}

/// In four sums, since each addition to one must wait for the last.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in a.iter().zip(b) {
        (0..4).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}
