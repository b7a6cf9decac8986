//! The best weight, with the number of ways that have it.

use super::checked::Overflow;
use super::{Private, Selective, Weight};
use crate::budget::GaveUp;
use core::fmt;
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
/// The count is right if a worse path stays worse after any further move, as it does for sums of
/// integers. Float costs tie only if they round to the same value. Some weights, such as the
/// narrowest road so far, can make a worse path equal to a better one. With those, only the paths
/// that were the best at every state are counted.
#[doc(alias("CountingTropical", "count optimal", "number of shortest paths"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counted<W, C = BigUint> {
    best: W,
    ways: C,
}

impl<W: Selective<Context = ()>> Counted<W> {
    /// Returns the weight of a single move, for paths that are counted exactly.
    ///
    /// ```
    /// use stagewise::weight::{Counted, MinPlus};
    ///
    /// let road = |km: u32| Counted::new(MinPlus::new(km));
    /// assert_eq!((road(5) + road(2) * road(3) + road(6)).to_string(), "5 (ways: 2)");
    /// ```
    pub fn new(weight: W) -> Self {
        let ways = BigUint::from(!weight.is_zero());
        Self { best: weight, ways }
    }
}

impl<W: Selective<Context = ()>, C: Weight<Context = ()>> Counted<W, C> {
    /// Returns the weight of a move that can be made in `ways` ways. The count may be of any weight
    /// type.
    ///
    /// ```
    /// use stagewise::weight::{Counted, MaxPlus, Mod};
    ///
    /// let either = Counted::with_ways(MaxPlus::new(5), Mod::<7>::new(2));
    /// let thrice = either * either * either;
    /// assert_eq!((thrice.best().get(), thrice.ways()), (Ok(Some(15)), Ok(&Mod::new(1))));
    /// ```
    pub fn with_ways(weight: W, ways: C) -> Self {
        let ways = if weight.is_zero() { C::zero(&()) } else { ways };
        Self { best: weight, ways }
    }

    /// Returns the best cost or gain.
    pub fn best(&self) -> &W {
        &self.best
    }

    /// Returns the number of paths that have the best weight, which is zero if there is no path.
    ///
    /// ```
    /// use stagewise::weight::{Counted, MaxPlus};
    ///
    /// let offers = [7, 9, 9].map(|price| Counted::new(MaxPlus::new(price)));
    /// let highest: Counted<_> = offers.iter().sum();
    /// assert_eq!((highest.best(), highest.ways()?), (&MaxPlus::new(9), &2_u32.into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the best weight has overflowed or is NaN, because ties cannot then be recognised.
    pub fn ways(&self) -> Result<&C, Overflow> {
        if self.best.is_nan(Private) {
            Err(Overflow::nan())
        } else if self.best.has_overflowed() {
            Err(Overflow::of::<W>())
        } else {
            Ok(&self.ways)
        }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn parts(&self) -> (&W, &C) {
        (&self.best, &self.ways)
    }
}

impl<W: Selective<Context = ()>, C: Weight<Context = ()>> Weight for Counted<W, C> {
    type Context = ();

    #[inline]
    fn zero((): &()) -> Self {
        Self { best: W::zero(&()), ways: C::zero(&()) }
    }

    #[inline]
    fn one((): &()) -> Self {
        Self { best: W::one(&()), ways: C::one(&()) }
    }

    /// A count may be zero modulo a number while there still are ways, so only the cost tells.
    #[inline]
    fn is_zero(&self) -> bool {
        self.best.is_zero()
    }

    #[inline]
    fn plus(&mut self, other: &Self, (): &()) {
        if self.best == other.best {
            self.ways.plus(&other.ways, &());
        } else {
            self.best.plus(&other.best, &());
            if self.best == other.best {
                self.ways.clone_from(&other.ways);
            }
        }
    }

    #[inline]
    fn times(&self, other: &Self, (): &()) -> Self {
        Self::with_ways(self.best.times(&other.best, &()), self.ways.times(&other.ways, &()))
    }

    fn check_value(&self, _: Private) -> Result<(), GaveUp> {
        self.best.check_value(Private).and(self.ways.check_value(Private))
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        self.best.heap_bytes() + self.ways.heap_bytes()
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
