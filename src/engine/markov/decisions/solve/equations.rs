//! The linear equations of a policy, for states that all reach each other under it.

use super::part::{GAIN, Part};
use super::real::Real;
use crate::budget::{Gauge, GaveUp};
use crate::engine::markov::linear::{Block, FEW_STATES, NOISE, Solver, Unknown, Wish};
use crate::engine::moves::Components;
use crate::weight::{Field, Scaled};
use alloc::vec::Vec;

/// Extended numbers are eliminated at once in a block of this many states.
const VERY_FEW_STATES: usize = 16;
/// A round of refinement must gain this factor, and is done at this share of a tie.
const LEAST_PROGRESS: f64 = 1.0 / 256.0;

/// The Markov chain that a policy makes of a part.
pub(super) struct Chain<'p, N> {
    pub(super) part: &'p Part<N>,
    pub(super) choices: &'p [usize],
    pub(super) components: Components,
    pub(super) places: Vec<u32>,
}

impl<N: Real> Chain<'_, N> {
    /// The moves of a state by the places of their targets. One that leaves the component, or leads
    /// to the place `home`, has none.
    fn moves(&self, state: usize, home: Option<usize>) -> impl Iterator<Item = (Option<u32>, &N)> {
        let action = self.choices[state];
        let moves = self.part.moves(action).map(move |(target, chance)| {
            let place = self.places[target];
            let stays = self.components.are_together(state, target) && Some(place as usize) != home;
            (stays.then_some(place), chance)
        });
        moves.chain([(None, &self.part.leaks[action])])
    }

    pub(super) fn is_closed(&self, members: &[u32]) -> bool {
        let mut moves = members.iter().flat_map(|&state| self.moves(state as usize, None));
        moves.all(|(target, chance)| target.is_some() || chance.is_zero())
    }

    fn block<F: Field>(
        &self,
        (members, home): (&[u32], Option<usize>),
        convert: impl Fn(&N) -> F,
        gauge: &mut Gauge<'_>,
    ) -> Result<Block<F>, GaveUp> {
        let mut block = Block::new();
        for &state in members {
            let moves = self.moves(state as usize, home);
            block.push(moves.map(|(target, chance)| (target, convert(chance))), gauge)?;
        }
        Ok(block)
    }

    /// The place of the state of a closed component that is visited most. Round trips from there
    /// are short, so that little cancels in their sums.
    pub(super) fn busiest(&self, members: &[u32], gauge: &Gauge<'_>) -> Result<usize, GaveUp> {
        let gauge = &mut gauge.clone();
        let mut block = self.block((members, None), N::to_scaled, gauge)?;
        let home = if members.len() > FEW_STATES { block.often_visited(gauge)? } else { 0 };
        block.end_at(home);
        let mut start = gauge.filled(Scaled::ZERO, members.len())?;
        start[home] = Scaled::ONE;
        let mut solver = Solver::new(block, Unknown::Visits, Some(Scaled::from_f64), gauge)?;
        let visits = solver.solve(start, &Wish::PROVED, gauge)?;
        let busier =
            |a: usize, b: usize| if visits[b].over(&visits[a]).to_f64() > 1.0 { b } else { a };
        Ok((0..members.len()).fold(home, busier))
    }
}

pub(super) struct Equations<'c, N: Real> {
    chain: &'c Chain<'c, N>,
    members: &'c [u32],
    /// A walk ends when it moves to this place.
    home: Option<usize>,
    solver: Method<N::Number>,
}

enum Method<F> {
    /// In the digits of `f64`. Extended numbers refine its answers.
    Rough(Solver<Scaled>),
    Full(Solver<F>),
}

impl<'c, N: Real> Equations<'c, N> {
    pub(super) fn new(
        chain: &'c Chain<'c, N>,
        members: &'c [u32],
        home: Option<usize>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let solver = if N::IS_EXTENDED && members.len() <= VERY_FEW_STATES {
            Self::in_full(chain, (members, home), gauge)?
        } else {
            let block = chain.block((members, home), N::to_scaled, gauge)?;
            Method::Rough(Solver::new(block, Unknown::Values, Some(Scaled::from_f64), gauge)?)
        };
        Ok(Self { chain, members, home, solver })
    }

    fn in_full(
        chain: &Chain<'_, N>,
        states: (&[u32], Option<usize>),
        gauge: &mut Gauge<'_>,
    ) -> Result<Method<N::Number>, GaveUp> {
        let block = chain.block(states, N::to_number, gauge)?;
        Solver::new(block, Unknown::Values, None, gauge).map(Method::Full)
    }

    /// The proof checks values to an absolute error, but a gain must have its sign however tiny it is.
    fn is_checked(term: usize) -> bool {
        !N::IS_EXTENDED && term != GAIN
    }

    /// The share of the largest sum of a term below which a sum may be all error.
    pub(super) fn noise(&self, term: usize) -> f64 {
        let iterates = matches!(&self.solver, Method::Rough(rough) if rough.iterates());
        if iterates && Self::is_checked(term) { NOISE } else { 0.0 }
    }

    /// The expected sum of what is `known` of each state on the way, which is never negative.
    pub(super) fn solve(
        &mut self,
        known: Vec<N>,
        (guess, term): (Option<Vec<N>>, usize),
        gauge: &mut Gauge<'_>,
    ) -> Result<Vec<N>, GaveUp> {
        if known.iter().all(N::is_zero) {
            return Ok(known);
        }
        let is_checked = Self::is_checked(term);
        let Self { chain, members, home, solver } = self;
        let precision = &chain.part.precision;
        let scaled = |numbers: &[N]| Vec::from_iter(numbers.iter().map(N::to_scaled));
        let rough = match solver {
            Method::Rough(rough) => rough,
            Method::Full(full) => {
                let sums =
                    full.solve(known.iter().map(N::to_number).collect(), &Wish::PROVED, gauge)?;
                return Ok(sums.into_iter().map(N::from_number).collect());
            }
        };
        let mut solve = |known: &[N], guess: Option<Vec<Scaled>>| -> Result<Vec<N>, GaveUp> {
            let sums = rough
                .solve(scaled(known), &Wish { guess: guess.as_deref(), is_checked }, gauge)?
                .into_iter();
            Ok(Vec::from_iter(sums.map(|sum| N::from_scaled(sum, precision.bits))))
        };
        let mut sums = solve(&known, guess.as_deref().map(scaled))?;
        if !N::IS_EXTENDED {
            return Ok(sums);
        }
        let progress = precision.number(LEAST_PROGRESS);
        let mut allowed = progress.clone();
        loop {
            let residual = |(place, known): (usize, &N)| {
                let moves = chain.moves(members[place] as usize, *home);
                moves.fold(known.clone(), |residual, (target, chance)| {
                    let after = target.map_or(N::ZERO, |target| sums[target as usize].clone());
                    residual.plus(&chance.times(&after.minus(&sums[place])))
                })
            };
            let residuals: Vec<N> = known.iter().enumerate().map(residual).collect();
            let mut change = N::ZERO;
            for (sum, correction) in sums.iter_mut().zip(solve(&residuals, None)?) {
                if !sum.is_zero() {
                    change.raise_to(&correction.over(sum).abs());
                }
                sum.add(&correction);
            }
            if change <= precision.tie.times(&progress) {
                return Ok(sums);
            } else if change > allowed {
                break;
            }
            allowed = change.times(&progress);
        }
        self.solver = Self::in_full(chain, (members, *home), gauge)?;
        self.solve(known, (None, term), gauge)
    }
}
