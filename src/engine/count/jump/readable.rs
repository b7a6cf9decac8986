//! The recurrence that a jump runs on, for people to read.

use super::recurrence::is_obeyed;
use super::shortest_recurrence::{self, Guess};
use super::system::{Run, System};
use crate::budget::{Budget, GaveUp};
use crate::engine::count::tally::Tally;
use crate::engine::moves::{AnyRule, Explored, Steady};
use crate::engine::table::Store;
use crate::weight::{Integral, Modulus, Residue, Weight, sum};
use alloc::vec::Vec;
use core::fmt;
use num_bigint::{BigInt, BigUint, Sign};

/// A linear recurrence with integer coefficients, as [`Tally::recurrence`] finds it.
///
/// It prints as `a(n) = 6 a(n-2) - 4 a(n-4) for n >= 4`, where n counts the steps from the tally
/// on.
///
/// ```
/// use stagewise::{BigUint, Budget, Rule, rule, weight::Modulus};
///
/// // Strings of bits without two ones in a row are counted by the Fibonacci numbers.
/// let bits = rule(|last: u8| 0..=1 - last);
///
/// let recurrence = bits.tally::<BigUint>([0]).recurrence(&Budget::new())?;
/// assert_eq!(recurrence.coefficients(), [1.into(), 1.into()]);
/// assert_eq!(recurrence.order(), 2);
///
/// let recurrence = bits.tally_mod([0], 97)?.recurrence(&Budget::new())?;
/// assert_eq!(recurrence.modulus(), Some(Modulus::new(97)?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias("linear recurrence", "characteristic polynomial"))]
pub struct Recurrence {
    coefficients: Vec<BigInt>,
    modulus: Option<Modulus>,
}

impl Recurrence {
    /// Returns the coefficients of a(n-1), a(n-2) and so on. Under a modulus, each is the
    /// representative nearest to 0.
    ///
    /// The list may end in zeros, which mean that the first few terms do not follow the recurrence
    /// yet.
    pub fn coefficients(&self) -> &[BigInt] {
        &self.coefficients
    }

    /// Returns the number of coefficients, which is also the first n for which the recurrence
    /// holds.
    pub fn order(&self) -> usize {
        self.coefficients.len()
    }

    /// Returns the modulus under which the recurrence holds, or `None` if it holds exactly.
    pub fn modulus(&self) -> Option<Modulus> {
        self.modulus
    }

    /// From the coefficients with the oldest term first.
    fn new(mut coefficients: Vec<BigInt>, modulus: Option<Modulus>) -> Self {
        coefficients.reverse();
        if let Some(modulus) = modulus {
            coefficients.iter_mut().for_each(|factor| {
                *factor = modulus.nearest_to_zero(modulus.reduce(factor)).into()
            });
        }
        Self { coefficients, modulus }
    }
}

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    /// Finds the shortest linear recurrence that the weight of every state obeys from this step on.
    ///
    /// This is the recurrence that [`jump`](Self::jump) uses, and it also holds for any sum of the
    /// weights. It is proved for all steps, and not just fitted to the first terms. Modulo a number
    /// that is small or is not prime, a shorter one may exist.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, rule};
    ///
    /// // Strings of bits without two ones in a row.
    /// let strings = rule(|last: u8| 0..=1 - last).tally::<BigUint>([0]);
    /// assert_eq!(
    ///     strings.recurrence(&Budget::new())?.to_string(),
    ///     "a(n) = a(n-1) + a(n-2) for n >= 2"
    /// );
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out, as it will if infinitely many states can be reached. The
    /// search takes about twice as many steps as the order, for each 60 bits of the largest
    /// coefficient.
    #[doc(alias("berlekamp massey", "minimal polynomial", "berlekamp-massey"))]
    pub fn recurrence(&self, budget: &Budget) -> Result<Recurrence, GaveUp>
    where
        M: Steady,
        W: Integral,
    {
        let stages = self.in_integers(|_| true, budget)?;
        Ok(Recurrence::new(stages.recurrence()?, stages.modulus))
    }

    /// Finds the shortest linear recurrence for the total weight of the states for which `accept`
    /// returns true.
    ///
    /// It may be far shorter than that of [`recurrence`](Self::recurrence), and is also proved for
    /// all steps.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, rule};
    ///
    /// let ring = rule(|at: u8| [(at + 1) % 5, (at + 4) % 5]).tally::<BigUint>([0]);
    /// let all = ring.recurrence_where(|_| true, &Budget::new())?;
    /// let home = ring.recurrence_where(|&at| at == 0, &Budget::new())?;
    /// assert_eq!(all.coefficients(), [2.into()]);
    /// assert_eq!(home.to_string(), "a(n) = a(n-1) + 3 a(n-2) - 2 a(n-3) for n >= 3");
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`recurrence`](Self::recurrence) does.
    pub fn recurrence_where(
        &self,
        accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Recurrence, GaveUp>
    where
        M: Steady,
        W: Integral,
    {
        let stages = self.in_integers(accept, budget)?;
        let of_all = stages.recurrence()?;
        let shorter = stages.recurrence_of_total(of_all.len())?;
        Ok(Recurrence::new(shorter.unwrap_or(of_all), stages.modulus))
    }

    fn in_integers<'b>(
        &self,
        accept: impl FnMut(&M::State) -> bool,
        budget: &'b Budget,
    ) -> Result<Stages<'b>, GaveUp>
    where
        M: Steady,
        W: Integral,
    {
        let (origin, gauge) = self.origin(budget)?;
        let Explored { states, edges, mut gauge, .. } = Explored::whole(&origin, gauge)?;
        let accepted = gauge.collect(states.states().map(accept))?;
        let mut system =
            System { edges: edges.map(W::to_integer, &mut gauge)?, context: (), gauge };
        let start =
            system.vector(origin.weights().map(|weight| weight.to_integer()), states.len())?;
        Ok(Stages { system, start, modulus: W::modulus(&self.context), accepted })
    }
}

/// A tally in integers. Recurrences here have the oldest term first.
struct Stages<'b> {
    system: System<'b, BigInt>,
    start: Vec<BigInt>,
    modulus: Option<Modulus>,
    accepted: Vec<bool>,
}

impl<'b> Stages<'b> {
    fn modulo(&self, modulus: Modulus) -> Result<(System<'b, Residue>, Vec<Residue>), GaveUp> {
        self.system.map_with(&self.start, |n| modulus.reduce(n), modulus)
    }

    fn recurrence(&self) -> Result<Vec<BigInt>, GaveUp> {
        let longest = self.start.len();
        if let Some((system, start)) =
            self.modulus.map(|modulus| self.modulo(modulus)).transpose()?
            && let Guess::Found(found) = shortest_recurrence::modular(&system, &start, longest)?
            && is_obeyed(&system, &start, &found)?
        {
            return Ok(found.iter().map(|factor| factor.get().into()).collect());
        }
        // A guess fails only if a prime divides something that it should not, so other primes will do.
        let mut primes = shortest_recurrence::large_probable_primes();
        loop {
            let guess = |prime| {
                shortest_recurrence::of_integers_modulo(prime, &self.system, &self.start, longest)
            };
            if let Some(found) = shortest_recurrence::join(&mut primes, guess)?
                && is_obeyed(&self.system, &self.start, &found)?
            {
                return Ok(found);
            }
        }
    }

    /// `None` if no guess passed its check. The totals must have a recurrence of this `order`.
    fn recurrence_of_total(&self, order: usize) -> Result<Option<Vec<BigInt>>, GaveUp> {
        // What a guess leaves over obeys that recurrence too, so `order` zeros in a row prove it.
        let totals: Vec<BigInt> = match self.modulus {
            None => self.totals(&self.system, &self.start, 2 * order)?,
            Some(modulus) => {
                let (system, start) = self.modulo(modulus)?;
                self.totals(&system, &start, 2 * order)?
                    .iter()
                    .map(|total| total.get().into())
                    .collect()
            }
        };
        let budget = self.system.budget();
        let guess = |modulus| shortest_recurrence::of_terms(&totals, modulus, budget);
        let found = match self.modulus {
            None => shortest_recurrence::join(shortest_recurrence::large_probable_primes(), guess)?,
            Some(modulus) => match guess(modulus)? {
                Guess::Found(found) => {
                    Some(found.iter().map(|factor| factor.get().into()).collect())
                }
                Guess::TooLong | Guess::NoInverse => None,
            },
        };
        let Some(found) = found.filter(|found| found.len() < order) else { return Ok(None) };
        for terms in totals.windows(found.len() + 1) {
            budget.check()?;
            let predicted: BigInt =
                terms.iter().zip(&found).map(|(term, factor)| term * factor).sum();
            let excess = predicted - &terms[found.len()];
            if !self.modulus.map_or(excess.is_zero(), |modulus| modulus.reduce(&excess).is_zero()) {
                return Ok(None);
            }
        }
        Ok(Some(found))
    }

    fn totals<V: Weight>(
        &self,
        system: &System<'_, V>,
        start: &[V],
        count: usize,
    ) -> Result<Vec<V>, GaveUp> {
        let (mut run, mut gauge) = (Run::from_copy(system, start)?, system.gauge.clone());
        let mut next_total = |_| {
            let accepted =
                run.weights().iter().zip(&self.accepted).filter(|&(_, &is_accepted)| is_accepted);
            let total =
                gauge.keep(sum::<V>(accepted.map(|(weight, _)| weight), &system.context))?;
            run.advance(1).map(|()| total)
        };
        (0..count).map(&mut next_total).collect()
    }
}

impl fmt::Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a(n) = ")?;
        let mut is_first = true;
        for (factor, back) in
            self.coefficients.iter().zip(1_usize..).filter(|(factor, _)| !factor.is_zero())
        {
            f.write_str(match (core::mem::take(&mut is_first), factor.sign() == Sign::Minus) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            })?;
            if *factor.magnitude() != BigUint::ONE {
                write!(f, "{} ", factor.magnitude())?;
            }
            write!(f, "a(n-{back})")?;
        }
        f.write_str(if is_first { "0" } else { "" })?;
        if let Some(modulus) = self.modulus {
            write!(f, " (mod {modulus})")?;
        }
        write!(f, " for n >= {}", self.order())
    }
}
