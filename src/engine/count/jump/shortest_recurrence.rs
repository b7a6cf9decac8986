//! Guesses the shortest linear recurrence of a system's stages. The caller checks the guess.

use super::system::{Run, System};
use crate::budget::{Budget, GaveUp};
use crate::random::scrambled;
use crate::weight::{Modulus, Residue, Weight};
use alloc::vec;
use alloc::vec::Vec;
use core::mem;
use num_bigint::BigInt;

/// How many terms in a row must bear a recurrence out before the search stops.
const CONFIRMATIONS: usize = 16;

pub(super) enum Guess {
    Found(Vec<Residue>),
    TooLong,
    /// The search had to divide by a number that shares a factor with the modulus.
    NoInverse,
}

/// Runs Berlekamp–Massey on a scrambled sum of each stage (Wiedemann's method).
pub(super) fn modular(
    system: &System<'_, Residue>,
    start: &[Residue],
    longest: usize,
) -> Result<Guess, GaveUp> {
    let modulus = system.context;
    let scramble = |index: usize| modulus.residue(scrambled(index as u64));
    let probe: Vec<Residue> = system.gauge.clone().collect((0..start.len()).map(scramble))?;
    let mut search = BerlekampMassey::new(modulus);
    let mut run = Run::from_copy(system, start)?;
    while search.terms.len() < 2 * search.order + CONFIRMATIONS {
        if search.push(dot(run.weights().iter(), &probe, modulus)).is_none() {
            return Ok(Guess::NoInverse);
        }
        if search.order > longest {
            return Ok(Guess::TooLong);
        }
        run.advance(1)?;
    }
    Ok(Guess::Found(search.into_recurrence()))
}

/// Runs Berlekamp–Massey on all of some terms.
pub(super) fn of_terms(
    terms: &[BigInt],
    modulus: Modulus,
    budget: &Budget,
) -> Result<Guess, GaveUp> {
    let mut search = BerlekampMassey::new(modulus);
    for term in terms {
        budget.spend(1)?;
        if search.push(modulus.reduce(term)).is_none() {
            return Ok(Guess::NoInverse);
        }
    }
    Ok(Guess::Found(search.into_recurrence()))
}

/// `None` if the order is above the `longest`, or the primes disagree about it.
pub(super) fn over_integers(
    system: &System<'_, BigInt>,
    start: &[BigInt],
    longest: usize,
) -> Result<Option<Vec<BigInt>>, GaveUp> {
    join(large_probable_primes(), |prime| of_integers_modulo(prime, system, start, longest))
}

pub(super) fn of_integers_modulo(
    prime: Modulus,
    system: &System<'_, BigInt>,
    start: &[BigInt],
    longest: usize,
) -> Result<Guess, GaveUp> {
    let (system, start) = system.map_with(start, |n| prime.reduce(n), prime)?;
    modular(&system, &start, longest)
}

/// Joins the guesses modulo large primes, until one more prime changes nothing.
///
/// `None` if a guess fails, or the primes disagree about the order.
pub(super) fn join(
    primes: impl Iterator<Item = Modulus>,
    guess: impl Fn(Modulus) -> Result<Guess, GaveUp>,
) -> Result<Option<Vec<BigInt>>, GaveUp> {
    let mut coefficients: Option<Vec<BigInt>> = None;
    let mut product = BigInt::ONE;
    for prime in primes {
        let Guess::Found(residues) = guess(prime)? else { break };
        let Some(inverse) = prime.inverse(prime.reduce(&product)) else { break };
        let known = coefficients.get_or_insert_with(|| vec![BigInt::ZERO; residues.len()]);
        if known.len() != residues.len() {
            break;
        }
        let mut settled: bool = true;
        for (coefficient, residue) in known.iter_mut().zip(residues) {
            let digit = prime.mul(prime.sub(residue, prime.reduce(coefficient)), inverse);
            // Digits of either sign let a negative coefficient settle too.
            *coefficient += &product * prime.nearest_to_zero(digit);
            settled &= digit.is_zero();
        }
        if settled {
            return Ok(coefficients);
        }
        product *= prime.get();
    }
    Ok(None)
}

/// One Fermat test is enough: a composite can only spoil a guess, and guesses are checked.
pub(super) fn large_probable_primes() -> impl Iterator<Item = Modulus> {
    let candidates = (1_u64 << 61..1 << 62).rev().filter(|n| n % 2 == 1);
    (candidates.filter_map(|n| Modulus::new(n).ok()))
        .filter(|n| n.pow(n.residue(3), n.get() - 1).get() == 1)
}

fn dot<'a>(left: impl Iterator<Item = &'a Residue>, right: &[Residue], m: Modulus) -> Residue {
    left.zip(right).fold(m.residue(0), |sum, (&a, &b)| m.add(sum, m.mul(a, b)))
}

struct BerlekampMassey {
    modulus: Modulus,
    terms: Vec<Residue>,
    order: usize,
    /// The factors, newest term first, that sum each run of terms to zero. The first is 1.
    connection: Vec<Residue>,
    /// The connection before the order last grew, the inverse of its error, and the terms since.
    fallback: Vec<Residue>,
    fallback_inverse: Residue,
    fallback_age: usize,
}

impl BerlekampMassey {
    fn new(modulus: Modulus) -> Self {
        let one: Residue = modulus.residue(1);
        Self {
            modulus,
            terms: Vec::new(),
            order: 0,
            connection: vec![one],
            fallback: vec![one],
            fallback_inverse: one,
            fallback_age: 0,
        }
    }

    fn push(&mut self, term: Residue) -> Option<()> {
        let m: Modulus = self.modulus;
        self.terms.push(term);
        self.fallback_age += 1;
        let error: Residue = dot(self.terms.iter().rev(), &self.connection, m);
        if error.is_zero() {
            return Some(());
        }
        let scale: Residue = m.mul(error, self.fallback_inverse);
        let mut mended: Vec<Residue> = self.connection.clone();
        mended.resize(mended.len().max(self.fallback.len() + self.fallback_age), m.residue(0));
        for (factor, &old) in mended[self.fallback_age..].iter_mut().zip(&self.fallback) {
            *factor = m.sub(*factor, m.mul(scale, old));
        }
        let failed: Vec<Residue> = mem::replace(&mut self.connection, mended);
        if 2 * self.order < self.terms.len() {
            self.order = self.terms.len() - self.order;
            (self.fallback, self.fallback_age) = (failed, 0);
            self.fallback_inverse = m.inverse(error)?;
        }
        Some(())
    }

    fn into_recurrence(mut self) -> Vec<Residue> {
        let zero: Residue = self.modulus.residue(0);
        self.connection.resize(self.order + 1, zero);
        self.connection[1..].iter().rev().map(|&factor| self.modulus.sub(zero, factor)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::moves::{AnyRule, Explored};
    use crate::engine::{Tally, rule, weighted_rule};

    fn system<'b, W: Weight>(
        moves: impl AnyRule<W, State = u32>,
        context: W::Context,
        budget: &'b Budget,
    ) -> System<'b, W> {
        let (origin, gauge) = Tally::of_ones(moves, [0], context.clone()).origin(budget).unwrap();
        let graph = Explored::whole(&origin, gauge).unwrap();
        System { edges: graph.edges, context, gauge: graph.gauge }
    }

    #[test]
    fn finds_integer_coefficients_of_either_sign_and_any_size() {
        // The matrix [[a, 1], [0, b]] has the polynomial x² - (a + b)x + ab.
        let (a, b) = (BigInt::from(10).pow(30), BigInt::from(7));
        let moves = weighted_rule(|state: u32| match state {
            0 => vec![(0, a.clone()), (1, BigInt::ONE)],
            _ => vec![(1, b.clone())],
        });
        let found =
            over_integers(&system(moves, (), &Budget::new()), &[BigInt::ONE, BigInt::ZERO], 2);
        assert_eq!(found, Ok(Some(vec![-(&a * &b), &a + &b])));
    }

    #[test]
    fn the_order_can_be_far_below_the_number_of_states() {
        // On a hypercube only the distance from the start matters.
        let flips = rule(|bits: u32| (0..8).map(move |bit| bits ^ 1 << bit));
        let (context, budget) = (Modulus::new(1_000_000_007).unwrap(), Budget::new());
        let start: Vec<_> = (0..256).map(|index| context.residue(u64::from(index == 0))).collect();
        let system = system(flips, context, &budget);
        assert!(matches!(modular(&system, &start, 9), Ok(Guess::Found(found)) if found.len() == 9));
        assert!(matches!(modular(&system, &start, 8), Ok(Guess::TooLong)));
    }
}
