//! A weight for each score.

use super::wide::{Compound, has_floats, is_out_of_range, map_floats, noticed_product};
use super::{Arithmetic, Scaled, Weight, Wide, sum};
use crate::budget::GaveUp;
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

/// A polynomial in one variable, in which the coefficient of xⁿ is the weight of the paths that
/// score n.
///
/// Give each move the [`monomial`](Self::monomial) of its score, and a single run gives the whole
/// distribution of scores. The coefficients can be counts, probabilities or any other weight `W`.
///
/// ```
/// use stagewise::weight::{Checked, Polynomial};
/// use stagewise::{Stage, weighted_rule};
///
/// // Strings of ten bits without two ones in a row, by their number of ones.
/// let bit = |bit: u64| (bit, Polynomial::monomial(bit, Checked::new(1_u32)));
/// let strings = weighted_rule(|last: u64| (0..=1 - last).map(bit)).tally([0]).after(10).total();
/// assert_eq!(strings.coefficient(3).get(), Ok(56));
/// assert_eq!(strings.to_string(), "1 + 10 x + 36 x^2 + 56 x^3 + 35 x^4 + 6 x^5");
/// ```
///
/// Only the nonzero terms are stored, so scores may lie far apart. A sum takes time in proportion
/// to the number of terms, and a product in proportion to the number of pairs of terms. Powers
/// saturate at `u64::MAX`, so that term stands for all the scores from there up.
#[doc(alias("generating function", "distribution", "histogram"))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Polynomial<W> {
    /// By rising power. No coefficient is zero.
    terms: Vec<(u64, W)>,
}

impl<W: Weight> Polynomial<W> {
    /// Returns `coefficient` × x^`power`, which is the weight of a move that scores `power`.
    ///
    /// ```
    /// use stagewise::weight::Polynomial;
    ///
    /// let bet = Polynomial::monomial(0, 0.75) + Polynomial::monomial(10, 0.25);
    /// assert_eq!(bet.to_string(), "0.75 + 0.25 x^10");
    /// ```
    pub fn monomial(power: u64, coefficient: W) -> Self {
        Self { terms: if coefficient.is_zero() { Vec::new() } else { vec![(power, coefficient)] } }
    }

    /// Returns the coefficient of x^`power`, which is zero if no path has that score.
    ///
    /// ```
    /// use stagewise::weight::{Checked, Polynomial};
    ///
    /// let die = Polynomial::from_iter((1..=6).map(|face| (face, Checked::new(1_u32))));
    /// assert_eq!((&die * &die).coefficient(7).get(), Ok(6));
    /// ```
    pub fn coefficient(&self, power: u64) -> W
    where
        W: Weight<Context = ()>,
    {
        let place = self.terms.binary_search_by_key(&power, |&(power, _)| power);
        place.map_or_else(|_| W::zero(&()), |place| self.terms[place].1.clone())
    }

    /// Returns the power and the coefficient of each nonzero term, from the lowest power up.
    ///
    /// ```
    /// use stagewise::weight::Polynomial;
    ///
    /// let coin = Polynomial::from_iter([(0, 0.5), (1, 0.5)]);
    /// let heads = &coin * &coin * &coin;
    /// let mean: f64 = heads.terms().map(|(heads, chance)| heads as f64 * chance).sum();
    /// assert_eq!((mean, heads.degree()), (1.5, Some(3)));
    /// ```
    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (u64, &W)> + ExactSizeIterator + Clone {
        self.terms.iter().map(|(power, coefficient)| (*power, coefficient))
    }

    /// Returns the highest power, or `None` for the zero polynomial.
    ///
    /// ```
    /// use stagewise::weight::Polynomial;
    ///
    /// let die = Polynomial::from_iter((1..=6).map(|face| (face, 1.0 / 6.0)));
    /// assert_eq!((&die * &die).degree(), Some(12));
    /// ```
    pub fn degree(&self) -> Option<u64> {
        self.terms.last().map(|&(power, _)| power)
    }

    /// Drops the terms above x^`degree`.
    ///
    /// No move lowers a score, so doing this between steps saves work and changes no lower term.
    ///
    /// ```
    /// use stagewise::weight::Polynomial;
    ///
    /// let mut scores = Polynomial::from_iter([(1, 0.25), (5, 0.25), (6, 0.5)]);
    /// scores.truncate(5);
    /// assert_eq!(scores.to_string(), "0.25 x + 0.25 x^5");
    /// ```
    pub fn truncate(&mut self, degree: u64) {
        self.terms.truncate(self.terms.partition_point(|&(power, _)| power <= degree));
    }

    /// `None` unless each power is above the one before.
    #[cfg(feature = "serde")]
    pub(crate) fn from_rising(mut terms: Vec<(u64, W)>) -> Option<Self> {
        let is_rising = terms.is_sorted_by(|earlier, later| earlier.0 < later.0);
        terms.retain(|(_, coefficient)| !coefficient.is_zero());
        is_rising.then_some(Self { terms })
    }

    /// From terms whose powers do not fall.
    fn from_sorted(mut terms: Vec<(u64, W)>, context: &W::Context) -> Self {
        terms.dedup_by(|later, earlier| {
            let is_same_power = later.0 == earlier.0;
            if is_same_power {
                earlier.1.plus(&later.1, context);
            }
            is_same_power
        });
        terms.retain(|(_, coefficient)| !coefficient.is_zero());
        Self { terms }
    }

    /// The product, where `times` multiplies two coefficients.
    fn product_by(
        &self,
        other: &Self,
        times: impl Fn(&W, &W, &W::Context) -> W,
        context: &W::Context,
    ) -> Self {
        let (Some(our_degree), Some(their_degree)) = (self.degree(), other.degree()) else {
            return Self::zero(context);
        };
        let lowest = self.terms[0].0.saturating_add(other.terms[0].0);
        let highest = our_degree.saturating_add(their_degree);
        let term_count = self.terms.len() + other.terms.len();
        let times = &times;
        let products = self.terms().flat_map(|(power, ours)| {
            let product =
                move |(more, theirs)| (power.saturating_add(more), times(ours, theirs, context));
            other.terms().map(product)
        });
        let terms = if self.terms.len() == 1 || other.terms.len() == 1 {
            let mut shifted = Vec::with_capacity(term_count - 1);
            products.for_each(|term| shifted.push(term));
            shifted
        } else if highest - lowest < 4 * term_count as u64 {
            let mut sums: Vec<_> =
                (lowest..=highest).map(|power| (power, W::zero(context))).collect();
            products.for_each(|(power, product)| {
                sums[(power - lowest) as usize].1.plus(&product, context);
            });
            sums
        } else {
            let mut sums = BTreeMap::new();
            products.for_each(|(power, product)| {
                sums.entry(power).or_insert_with(|| W::zero(context)).plus(&product, context);
            });
            sums.into_iter().collect()
        };
        Self::from_sorted(terms, context)
    }
}

impl<W: Weight> Weight for Polynomial<W> {
    type Context = W::Context;
    const ARITHMETIC: Arithmetic<Self> = Arithmetic::compound(has_floats::<W>());
    const EPSILON: f64 = W::EPSILON;

    fn zero(_: &W::Context) -> Self {
        Self { terms: Vec::new() }
    }

    fn one(context: &W::Context) -> Self {
        Self::monomial(0, W::one(context))
    }

    fn is_zero(&self) -> bool {
        self.terms.is_empty()
    }

    fn plus(&mut self, other: &Self, context: &W::Context) {
        let (known, mut place) = (self.terms.len(), 0);
        for (power, coefficient) in other.terms() {
            while place < known && self.terms[place].0 < power {
                place += 1;
            }
            if place < known && self.terms[place].0 == power {
                self.terms[place].1.plus(coefficient, context);
            } else {
                self.terms.push((power, coefficient.clone()));
            }
        }
        if self.terms.len() > known {
            // The old terms and the new are two sorted runs, which this merges in one pass.
            self.terms.sort_by_key(|&(power, _)| power);
        }
        self.terms.retain(|(_, coefficient)| !coefficient.is_zero());
    }

    fn times(&self, other: &Self, context: &W::Context) -> Self {
        self.product_by(other, W::times, context)
    }

    fn check(&self) -> Result<(), GaveUp> {
        self.terms().try_for_each(|(_, weight)| weight.check())
    }

    fn to_additive(&self) -> Option<f64> {
        self.terms().map(|(_, weight)| weight.to_additive()).sum()
    }

    fn heap_bytes(&self) -> usize {
        let coefficients: usize = self.terms().map(|(_, weight)| weight.heap_bytes()).sum();
        self.terms.capacity() * size_of::<(u64, W)>() + coefficients
    }
}

impl<W: Weight> Compound for Polynomial<W> {
    type OfWide = Polynomial<Wide<W>>;

    fn split(digits: &Self, scales: &Self) -> Self::OfWide {
        Polynomial { terms: wide_terms(digits, scales, Wide::of).collect() }
    }

    fn join(parts: Self::OfWide) -> Wide<Self> {
        let (digits, scales) = (parts.terms.into_iter())
            .map(|(power, wide)| ((power, wide.digits), (power, wide.scales)))
            .unzip();
        Wide { digits: Self { terms: digits }, scales: Self { terms: scales } }
    }

    fn map_floats(digits: &Self, scales: &Self, map: &dyn Fn(Scaled) -> Scaled) -> Wide<Self> {
        let mapped = wide_terms(digits, scales, |digits, scales| map_floats(digits, scales, map));
        Self::join(Polynomial { terms: mapped.filter(|(_, wide)| !wide.is_zero()).collect() })
    }

    fn is_out_of_range(&self) -> bool {
        self.terms().any(|(_, coefficient)| is_out_of_range(coefficient))
    }

    fn noticed_product(&self, other: &Self, context: &W::Context) -> Self {
        self.product_by(other, noticed_product, context)
    }

    /// Scores are like states, so a far tail of them is harmless.
    fn would_change(lost: Self::OfWide, kept: Self::OfWide, context: &W::Context) -> bool {
        let [lost, kept]: [Wide<W>; 2] =
            [lost, kept].map(|all| sum(all.terms().map(|(_, coefficient)| coefficient), context));
        lost.would_change(&kept, context)
    }
}

fn wide_terms<W>(
    digits: &Polynomial<W>,
    scales: &Polynomial<W>,
    make: impl Fn(&W, &W) -> Wide<W>,
) -> impl Iterator<Item = (u64, Wide<W>)> {
    let pairs = digits.terms.iter().zip(&scales.terms);
    pairs.map(move |((power, digits), (_, scales))| (*power, make(digits, scales)))
}

/// The sum of these powers with their coefficients, in any order.
impl<W: Weight<Context = ()>> FromIterator<(u64, W)> for Polynomial<W> {
    fn from_iter<I: IntoIterator<Item = (u64, W)>>(terms: I) -> Self {
        let mut terms = Vec::from_iter(terms);
        terms.sort_by_key(|&(power, _)| power);
        Self::from_sorted(terms, &())
    }
}

/// Prints the terms from the lowest power up, as in `1 + 10 x + 36 x^2`, or `0` if there are none.
///
/// A precision applies to each coefficient.
impl<W: fmt::Display> fmt::Display for Polynomial<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.terms.is_empty() {
            return f.write_str("0");
        }
        for (place, (power, coefficient)) in self.terms.iter().enumerate() {
            f.write_str(if place == 0 { "" } else { " + " })?;
            coefficient.fmt(f)?;
            match power {
                0 => {}
                1 => f.write_str(" x")?,
                _ => write!(f, " x^{power}")?,
            }
        }
        Ok(())
    }
}
