//! Probabilities that do not underflow.

mod text;

use super::arithmetic::WideFloat;
use super::scaled::{SCALE_BITS, Scaled};
use super::{Arithmetic, Weight};
use crate::budget::GaveUp;
use core::cmp::Ordering;
use core::f64::consts::LN_2;
use core::hash::{Hash, Hasher};
use core::ops::{Div, DivAssign};

/// A probability, or any other non-negative real number, that neither underflows nor overflows.
///
/// Use it in place of `f64` when a path can be less likely than 10⁻³⁰⁸, and wherever you would
/// otherwise work in logarithms. It has the 53 bits of precision of an `f64` and rounds in the same
/// way, but its range is beyond 10^(±10²¹). Unlike log-sum-exp, an addition needs no `exp` or `ln`.
///
/// ```
/// use stagewise::{Stage, weight::Prob, weighted_rule};
///
/// let quarter = weighted_rule(|()| [((), Prob::new(0.25))]);
/// let chance = quarter.tally([()]).after(600).total();
/// assert_eq!(format!("{chance:.3}"), "5.808e-362");
/// assert!((chance.ln() - 600.0 * 0.25_f64.ln()).abs() < 1e-12);
/// assert_eq!((chance / (chance + chance)).get(), Ok(0.5));
/// ```
///
/// `+`, `*` and `/` work on it, and give the same bits on every machine.
///
/// A `Prob` that is made from NaN, an infinity or a negative number is *invalid*, and so is the
/// result of a division by zero. Every result that depends on an invalid value is invalid too, and
/// [`get`](Self::get) reports it. Invalid values equal each other and sort after all others, so
/// taking a maximum does not hide one.
#[derive(Clone, Copy)]
#[doc(alias(
    "LogProb",
    "log probability",
    "likelihood",
    "logsumexp",
    "log-sum-exp",
    "underflow",
    "log space"
))]
pub struct Prob(pub(super) Scaled);

/// The logarithm of one unit of a scale.
const LN_SCALE: f64 = SCALE_BITS as f64 * LN_2;
/// The powers of e up to this one, and their inverses, are normal floats.
const LN_NORMAL: f64 = 708.0;

impl Prob {
    /// No chance.
    pub const ZERO: Self = Self(Scaled::ZERO);
    /// Certainty.
    pub const ONE: Self = Self(Scaled::ONE);

    /// Returns the weight `value`. It may be above 1, as a density can be.
    ///
    /// NaN, an infinity or a negative number gives an invalid `Prob`, and you get the error when
    /// you read a result. Use `Prob::try_from` to get the error at once.
    ///
    /// ```
    /// use stagewise::weight::Prob;
    ///
    /// let chance = Prob::new(0.5) * Prob::new(-0.1) + Prob::new(0.25);
    /// assert!(chance.get().unwrap_err().to_string().contains("-0.1"));
    /// assert!(Prob::try_from(f64::NAN).is_err());
    /// ```
    #[inline]
    pub const fn new(value: f64) -> Self {
        // An infinity is invalid as it stands, so one test is enough. `abs` is for minus zero.
        Self(if value >= 0.0 { Scaled::from_f64(value.abs()) } else { Scaled::nan_from(value) })
    }

    /// Returns the weight whose natural logarithm is `ln`. Minus infinity gives zero, and NaN gives
    /// an invalid weight.
    ///
    /// ```
    /// use stagewise::weight::Prob;
    ///
    /// let chance = Prob::from_ln(-1e6);
    /// assert_eq!(format!("{chance:.4}"), "3.2968e-434295");
    /// assert_eq!(chance.ln(), -1e6);
    /// ```
    #[doc(alias("exp", "from_log"))]
    pub fn from_ln(ln: f64) -> Self {
        if ln.abs() <= LN_NORMAL || !ln.is_finite() {
            return Self::new(libm::exp(ln));
        }
        let rest = libm::fmod(ln, LN_SCALE);
        Self(Scaled::saturating(libm::exp(rest), libm::round((ln - rest) / LN_SCALE) as i128))
    }

    /// Returns the nearest `f64`.
    ///
    /// That is 0 for a weight below 10⁻³²⁴, and infinity for one above 10³⁰⁸. Divide such a weight
    /// by another first, or take its [`ln`](Self::ln).
    ///
    /// ```
    /// use stagewise::weight::Prob;
    ///
    /// let tiny = Prob::new(1e-200) * Prob::new(1e-200);
    /// assert_eq!((tiny.get()?, (tiny / (tiny + tiny)).get()?), (0.0, 0.5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the weight is invalid.
    #[doc(alias("to_f64"))]
    #[inline]
    pub fn get(self) -> Result<f64, InvalidProb> {
        self.valid().map(Scaled::to_f64)
    }

    /// Returns the natural logarithm. It is minus infinity for zero, and NaN if the weight is
    /// invalid.
    ///
    /// ```
    /// use stagewise::weight::Prob;
    ///
    /// let likelihood: Prob = [Prob::new(0.5); 2_000].iter().product();
    /// assert_eq!(format!("{:.2}", likelihood.ln()), "-1386.29");
    /// ```
    #[doc(alias("log", "log likelihood"))]
    pub fn ln(self) -> f64 {
        match self.get() {
            Err(_) => f64::NAN,
            Ok(value) if value.is_normal() || self.is_zero() => libm::log(value),
            Ok(_) => {
                let (mantissa, scale) = self.0.centred();
                libm::log(mantissa) + scale as f64 * LN_SCALE
            }
        }
    }

    #[inline]
    fn valid(self) -> Result<Scaled, InvalidProb> {
        self.0.fault().map_or(Ok(self.0), |value| Err(InvalidProb { bits: value.to_bits() }))
    }
}

/// A [`Prob`] that came from NaN, an infinity, a negative number or a division by zero.
#[derive(Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("a probability is {:?}, and it must be finite and not negative", self.value())]
pub struct InvalidProb {
    bits: u64,
}

impl InvalidProb {
    /// Returns the number that was not a probability. If there were several, it is one of them.
    ///
    /// ```
    /// use stagewise::weight::Prob;
    ///
    /// let chance = Prob::new(0.5) * Prob::new(-2.3);
    /// assert_eq!(chance.get().unwrap_err().value(), -2.3);
    /// ```
    pub fn value(self) -> f64 {
        f64::from_bits(self.bits)
    }
}

impl From<InvalidProb> for GaveUp {
    fn from(invalid: InvalidProb) -> Self {
        match invalid.value().partial_cmp(&0.0) {
            None => Self::NotANumber,
            Some(Ordering::Less) => Self::NegativeProbability,
            Some(_) => Self::Overflow,
        }
    }
}

impl TryFrom<f64> for Prob {
    type Error = InvalidProb;

    fn try_from(value: f64) -> Result<Self, InvalidProb> {
        Self::new(value).valid().map(Self)
    }
}

impl Weight for Prob {
    type Context = ();
    const ARITHMETIC: Arithmetic<Self> =
        Arithmetic::wide_float(WideFloat { to_scaled, from_scaled, plus: core::ops::Add::add });
    const EPSILON: f64 = f64::EPSILON;

    #[inline]
    fn zero((): &()) -> Self {
        Self::ZERO
    }

    #[inline]
    fn one((): &()) -> Self {
        Self::ONE
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    #[inline]
    fn plus(&mut self, other: &Self, (): &()) {
        self.0 = self.0.sum(other.0);
    }

    #[inline]
    fn times(&self, other: &Self, (): &()) -> Self {
        Self(self.0.product(other.0))
    }

    fn check(&self) -> Result<(), GaveUp> {
        Ok(self.get().map(drop)?)
    }

    fn to_additive(&self) -> Option<f64> {
        Some(self.ln())
    }
}

// A pointer to a closure goes through a shim, which the caller's loop may fail to inline.
#[inline(always)]
fn to_scaled(chance: &Prob) -> Scaled {
    chance.0
}

#[inline]
fn from_scaled(number: Scaled) -> Prob {
    Prob(number)
}

/// A division by zero is invalid.
impl Div for Prob {
    type Output = Self;

    #[inline]
    fn div(self, divisor: Self) -> Self {
        match (self.valid(), divisor.valid()) {
            (Err(_), _) => self,
            (_, Err(_)) => divisor,
            _ if divisor.is_zero() => {
                Self::new(if self.is_zero() { f64::NAN } else { f64::INFINITY })
            }
            _ => Self(self.0.quotient(divisor.0)),
        }
    }
}

impl DivAssign for Prob {
    #[inline]
    fn div_assign(&mut self, divisor: Self) {
        *self = *self / divisor;
    }
}

impl Ord for Prob {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.valid(), other.valid()) {
            (Ok(ours), Ok(theirs)) => ours.compare(theirs),
            (ours, theirs) => ours.is_err().cmp(&theirs.is_err()),
        }
    }
}

impl PartialOrd for Prob {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Prob {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Prob {}

impl Hash for Prob {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let centred = self.0.is_ordinary().then(|| self.0.centred());
        centred.map(|(mantissa, scale)| (mantissa.to_bits(), scale)).hash(state);
    }
}
