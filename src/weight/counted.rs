//! The best weight, with the number of ways that have it.

use super::checked::Overflow;
use super::rounding::{lost_in_sum, slack_of, ties};
use super::wide::{Compound, has_floats, is_out_of_range, map_floats, noticed_product};
use super::{Arithmetic, Scaled, Selective, Weight, Wide};
use crate::budget::GaveUp;
use core::fmt;
use core::hash::{Hash, Hasher};
use num_bigint::BigUint;

/// The best cost or gain `W`, together with the number `C` of paths that achieve it.
///
/// ```
/// use stagewise::weight::{Counted, MinPlus};
/// use stagewise::{BigUint, Stage, weighted_rule};
///
/// // A hop costs the square of its length, so the cheapest trips mix hops of 2 and 3.
/// let hop = |length: u32| Counted::new(MinPlus::new(length * length));
/// let hops = weighted_rule(|at: u32| [1, 2, 3].map(|length| (at + length, hop(length))));
/// let trips = hops.tally([0]).after(4).get(&10);
/// assert_eq!(trips.best().get(), Ok(Some(26)));
/// assert_eq!(trips.ways(), Ok(&BigUint::from(6_u32)));
/// ```
///
/// Float costs tie if they differ by no more than their rounding error.
///
/// Some weights, such as the narrowest road so far, can make a worse path equal to a better one.
/// If that happens the count is unknown, and [`ways`](Self::ways) says so.
#[doc(alias("CountingTropical", "count optimal", "number of shortest paths"))]
#[derive(Clone, Copy)]
pub struct Counted<W, C = BigUint> {
    best: W,
    ways: C,
    /// The best of the other paths, where a move can let them catch up. Otherwise it is zero.
    runner_up: W,
    /// A bound on the rounding error of `best`.
    slack: f32,
}

impl<W: Selective<Context = ()>> Counted<W> {
    /// Returns the weight of a single move, for paths that are counted exactly.
    pub fn new(weight: W) -> Self {
        Self::with_ways(weight, BigUint::ONE)
    }
}

impl<W: Selective<Context = ()>, C: Weight<Context = ()>> Counted<W, C> {
    /// Returns the weight of a move that can be made in `ways` ways. The count may be of any weight
    /// type.
    pub fn with_ways(weight: W, ways: C) -> Self {
        let ways = if weight.is_zero() { C::zero(&()) } else { ways };
        Self { slack: slack_of(&weight) as f32, best: weight, ways, runner_up: W::zero(&()) }
    }

    /// Returns the best cost or gain.
    pub fn best(&self) -> &W {
        &self.best
    }

    /// Returns the number of paths that have the best weight, which is zero if there is no path.
    ///
    /// # Errors
    ///
    /// Fails if the best weight has overflowed or is NaN, or if a worse path has caught up with it,
    /// because the ties cannot then be counted.
    pub fn ways(&self) -> Result<&C, Overflow> {
        if self.best.check() == Err(GaveUp::NotANumber) {
            Err(Overflow::nan())
        } else if self.best.has_overflowed() {
            Err(Overflow::of::<W>())
        } else if self.runner_up == self.best && !self.is_zero() {
            Err(Overflow::lost_ties())
        } else {
            Ok(&self.ways)
        }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn parts(&self) -> (&W, &C) {
        (&self.best, &self.ways)
    }

    /// The product, given that of the counts.
    #[inline]
    fn product_with(&self, other: &Self, ways: C) -> Self {
        let best = self.best.times(&other.best, &());
        let mut product = Self::with_ways(best, ways);
        let lost = lost_in_sum(&self.best, &other.best, &product.best);
        product.slack = self.slack + other.slack + lost as f32;
        if !W::GAINS_REPEAT {
            product.runner_up = self.runner_up.times(&other.best, &());
            product.runner_up.plus(&self.best.times(&other.runner_up, &()), &());
        }
        product
    }

    /// The same costs with another count.
    fn recounted<D>(&self, ways: D) -> Counted<W, D> {
        Counted {
            best: self.best.clone(),
            ways,
            runner_up: self.runner_up.clone(),
            slack: self.slack,
        }
    }
}

impl<W: Selective<Context = ()>, C: Weight<Context = ()>> Weight for Counted<W, C> {
    type Context = ();
    const ARITHMETIC: Arithmetic<Self> = Arithmetic::compound(has_floats::<C>());
    const EPSILON: f64 = W::EPSILON.max(C::EPSILON);

    #[inline]
    fn zero((): &()) -> Self {
        Self::with_ways(W::zero(&()), C::zero(&()))
    }

    #[inline]
    fn one((): &()) -> Self {
        Self::with_ways(W::one(&()), C::one(&()))
    }

    /// A count may be zero modulo a number while there still are ways, so only the cost tells.
    #[inline]
    fn is_zero(&self) -> bool {
        self.best.is_zero()
    }

    #[inline]
    fn plus(&mut self, other: &Self, (): &()) {
        if !W::GAINS_REPEAT {
            self.runner_up.plus(&other.runner_up, &());
            if self.best != other.best {
                let is_beaten = other.best.is_better(&self.best, &());
                self.runner_up.plus(if is_beaten { &self.best } else { &other.best }, &());
            }
        }
        if ties(&self.best, &other.best, f64::from(self.slack + other.slack)) {
            self.ways.plus(&other.ways, &());
            self.slack = self.slack.max(other.slack);
        } else if other.best.is_better(&self.best, &()) {
            self.ways.clone_from(&other.ways);
            self.slack = other.slack;
        }
        self.best.plus(&other.best, &());
    }

    #[inline]
    fn times(&self, other: &Self, (): &()) -> Self {
        self.product_with(other, self.ways.times(&other.ways, &()))
    }

    fn check(&self) -> Result<(), GaveUp> {
        self.ways()?.check()
    }

    fn to_additive(&self) -> Option<f64> {
        self.best.to_additive().into_iter().chain(self.ways.to_additive()).reduce(|a, b| a + b)
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        self.best.heap_bytes() + self.runner_up.heap_bytes() + self.ways.heap_bytes()
    }
}

impl<W: Selective<Context = ()>, C: Weight<Context = ()>> Compound for Counted<W, C> {
    type OfWide = Counted<W, Wide<C>>;

    fn split(digits: &Self, scales: &Self) -> Self::OfWide {
        digits.recounted(Wide::of(&digits.ways, &scales.ways))
    }

    fn join(parts: Self::OfWide) -> Wide<Self> {
        let Counted { best, ways: Wide { digits, scales }, runner_up, slack } = parts;
        let scales = Self::with_ways(W::one(&()), scales);
        Wide { digits: Self { best, ways: digits, runner_up, slack }, scales }
    }

    fn map_floats(digits: &Self, scales: &Self, map: &dyn Fn(Scaled) -> Scaled) -> Wide<Self> {
        Self::join(digits.recounted(map_floats(&digits.ways, &scales.ways, map)))
    }

    fn is_out_of_range(&self) -> bool {
        is_out_of_range(&self.ways)
    }

    fn noticed_product(&self, other: &Self, (): &()) -> Self {
        self.product_with(other, noticed_product(&self.ways, &other.ways, &()))
    }

    fn would_change(lost: Self::OfWide, kept: Self::OfWide, (): &()) -> bool {
        lost.ways.would_change(&kept.ways, &())
    }
}

impl<W: PartialEq, C: PartialEq> PartialEq for Counted<W, C> {
    fn eq(&self, other: &Self) -> bool {
        self.best == other.best && self.ways == other.ways
    }
}

impl<W: Eq, C: Eq> Eq for Counted<W, C> {}

impl<W: Hash, C: Hash> Hash for Counted<W, C> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.best, &self.ways).hash(state);
    }
}

impl<W: fmt::Debug, C: fmt::Debug> fmt::Debug for Counted<W, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counted").field("best", &self.best).field("ways", &self.ways).finish()
    }
}

/// Prints the best weight, and then any ways that have it: `26 (ways: 6)`.
impl<W, C> fmt::Display for Counted<W, C>
where
    W: Selective<Context = ()> + fmt::Display,
    C: Weight<Context = ()> + fmt::Display,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.best.fmt(f)?;
        match self.ways() {
            Ok(ways) if !self.is_zero() => write!(f, " (ways: {ways})"),
            _ => Ok(()),
        }
    }
}
