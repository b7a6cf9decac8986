//! Weights in which a Markov chain can be solved.

use super::Weight;
use super::fraction::Fraction;
use super::prob::Prob;
use super::scaled::Scaled;

/// A weight for the moves of a Markov chain: `f64`, [`Prob`] or [`Fraction`]. The trait is sealed.
///
/// [`Tally::absorption`](crate::Tally::absorption) says how exact the answers are with each.
#[diagnostic::on_unimplemented(note = "a chain's moves are weighed in `f64`, `Prob` or `Fraction`")]
pub trait Chance: Solvable {}

impl Chance for f64 {}
impl Chance for Prob {}
impl Chance for Fraction {}

pub trait Solvable: Weight<Context = ()> {
    /// What the equations are solved in.
    type Number: Number;

    /// Is there only if an answer that comes from iteration in `f64` will do.
    const FROM_FLOAT: Option<fn(f64) -> Self::Number> = None;

    fn to_number(&self) -> Self::Number;

    fn from_number(number: Self::Number) -> Self;

    /// The value, if it is negative or not finite.
    fn bad_chance(&self) -> Option<f64>;
}

pub trait Number: Weight<Context = ()> {
    /// `divisor` must not be zero.
    fn over(&self, divisor: &Self) -> Self;

    fn nearest_float(&self) -> f64;

    /// Whether chances with this sum add up to 1, as nearly as typed numbers of the kind can.
    fn is_whole(&self) -> bool;
}

impl Solvable for f64 {
    type Number = Scaled;
    const FROM_FLOAT: Option<fn(f64) -> Scaled> = Some(Scaled::from_f64);

    fn to_number(&self) -> Scaled {
        Scaled::from_f64(*self)
    }

    fn from_number(number: Scaled) -> Self {
        number.to_f64()
    }

    fn bad_chance(&self) -> Option<f64> {
        Prob::new(*self).bad_chance()
    }
}

impl Solvable for Prob {
    type Number = Scaled;

    fn to_number(&self) -> Scaled {
        self.0
    }

    fn from_number(number: Scaled) -> Self {
        Self(number)
    }

    fn bad_chance(&self) -> Option<f64> {
        self.0.fault()
    }
}

impl Solvable for Fraction {
    type Number = Self;

    fn to_number(&self) -> Self {
        self.clone()
    }

    fn from_number(number: Self) -> Self {
        number
    }

    fn bad_chance(&self) -> Option<f64> {
        self.is_negative().then(|| self.to_f64())
    }
}

impl Number for Scaled {
    #[inline]
    fn over(&self, divisor: &Self) -> Self {
        self.quotient(*divisor)
    }

    #[inline]
    fn nearest_float(&self) -> f64 {
        self.to_f64()
    }

    fn is_whole(&self) -> bool {
        (self.to_f64() - 1.0).abs() <= 1e-9
    }
}

impl Number for Fraction {
    fn over(&self, divisor: &Self) -> Self {
        self / divisor
    }

    fn nearest_float(&self) -> f64 {
        self.to_f64()
    }

    fn is_whole(&self) -> bool {
        *self == Self::ONE
    }
}
