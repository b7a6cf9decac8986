//! Weights in which a Markov chain can be solved.

use super::Weight;
use super::fraction::Fraction;
use super::prob::Prob;
use super::scaled::{Scaled, flushed};

/// A weight for the moves of a Markov chain, such as `f64`, [`Prob`] or [`Fraction`].
///
/// [`Tally::absorption`](crate::Tally::absorption) says how exact the answers are with each.
#[diagnostic::on_unimplemented(note = "a chain's moves are weighed in `f64`, `Prob` or `Fraction`")]
pub trait Chance: Weight<Context = ()> {
    /// What the chain's equations are solved in. It may be this type itself.
    type Number: Field;

    /// The way back from an `f64`, if an answer that comes from iteration in floats will do.
    const FROM_FLOAT: Option<fn(f64) -> Self::Number> = None;

    /// Returns the same number for the equations.
    fn to_number(&self) -> Self::Number;

    /// Returns the weight nearest to a solution.
    fn from_number(number: Self::Number) -> Self;

    /// Returns the value if it is no chance, because it is negative or not finite.
    fn bad_chance(&self) -> Option<f64>;
}

/// A weight that can be divided, so that the equations of a Markov chain can be solved in it.
pub trait Field: Weight<Context = ()> {
    /// Returns the quotient. `divisor` is never zero.
    #[must_use]
    fn over(&self, divisor: &Self) -> Self;

    /// Returns the nearest `f64`.
    fn nearest_float(&self) -> f64;

    /// Returns whether chances with this sum add up to 1. For floats it allows for rounding.
    fn is_whole(&self) -> bool;
}

impl Chance for f64 {
    type Number = Scaled;
    const FROM_FLOAT: Option<fn(f64) -> Scaled> = Some(Scaled::from_f64);

    fn to_number(&self) -> Scaled {
        Scaled::from_f64(*self)
    }

    fn from_number(number: Scaled) -> Self {
        flushed(number.to_f64())
    }

    fn bad_chance(&self) -> Option<f64> {
        Prob::new(*self).bad_chance()
    }
}

impl Chance for Prob {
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

impl Chance for Fraction {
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

impl Field for Scaled {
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

impl Field for Fraction {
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
