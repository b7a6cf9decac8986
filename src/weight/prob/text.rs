//! A [`Prob`] in decimal, far outside the range of `f64` too.

use super::{InvalidProb, Prob};
use crate::text::{Error, Span};
use crate::weight::Weight;
use crate::weight::decimal::{Decimal, pad_number};
use crate::weight::long_float::LongFloat;
use alloc::format;
use alloc::string::{String, ToString};
use core::f64::consts::LOG10_2;
use core::fmt;
use core::ops::Range;
use core::str::FromStr;

const INVALID: &str = "invalid";
/// The weights that print without an exponent.
const PLAIN: Range<f64> = 1e-4..1e16;
/// Binary digits beyond those that show, which settle the rounding.
const SPARE_BITS: u64 = 128;
/// No `Prob` has a decimal exponent of this size.
const EXPONENT_LIMIT: u128 = 10_u128.pow(22);

/// `number` rounded to `len` significant digits.
fn rounded(number: &LongFloat, len: usize) -> Decimal {
    let shifted = |power: i128| number.times_power_of_ten(-power, 4 * len as u64 + SPARE_BITS);
    let digits_above = |power: i128| (shifted(power).ilog2() as f64 * LOG10_2) as i128;
    // An exponent can have more digits than `f64` holds, so a second estimate mends the first.
    let estimate = digits_above(0);
    let mut power = estimate + digits_above(estimate) - len as i128 - 1;
    loop {
        let digits = shifted(power).round();
        if digits.to_string().len() <= len {
            return Decimal { digits, power };
        }
        power += 1;
    }
}

impl Prob {
    /// The nearest weight, unless that is out of range.
    fn from_decimal(Decimal { digits, power }: Decimal) -> Option<Self> {
        if digits.is_zero() {
            return Some(Self::ZERO);
        }
        let power = Some(power).filter(|power| power.unsigned_abs() < EXPONENT_LIMIT)?;
        let number = LongFloat::from(digits).times_power_of_ten(power, 2 * SPARE_BITS).to_scaled();
        number.is_ordinary().then_some(Self(number))
    }

    /// A positive weight with an exponent: to `decimals` places, or else to as many as identify it.
    fn scientific(self, decimals: Option<usize>) -> String {
        let number = LongFloat::from(self.0);
        let reads_back = |decimal: &Decimal| Self::from_decimal(decimal.clone()) == Some(self);
        // Every decimal of 15 digits has a float of its own, and every float has one of 17.
        let shortest = || (15..17).map(|len| rounded(&number, len)).find(reads_back);
        let Decimal { digits, power } = match decimals {
            Some(decimals) => rounded(&number, decimals + 1),
            None => shortest().unwrap_or_else(|| rounded(&number, 17)),
        };
        let digits = digits.to_string();
        let (first, rest) = digits.split_at(1);
        let exponent = power + rest.len() as i128;
        let rest = if decimals.is_some() { rest } else { rest.trim_end_matches('0') };
        format!("{first}{}{rest}e{exponent}", if rest.is_empty() { "" } else { "." })
    }
}

/// Prints `0.25` or `5.807713756217503e-362`, with enough digits to read back, or `invalid`.
///
/// Weights below 10⁻⁴, and from 10¹⁶ up, have an exponent. A precision sets the decimal places.
impl fmt::Display for Prob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.get() {
            Ok(value) if PLAIN.contains(&value) || self.is_zero() => fmt::Display::fmt(&value, f),
            _ => fmt::LowerExp::fmt(self, f),
        }
    }
}

impl fmt::LowerExp for Prob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.get() {
            // The least normal float may be the rounding of a weight that has more digits.
            Ok(value) if value > f64::MIN_POSITIVE && value.is_finite() || self.is_zero() => {
                fmt::LowerExp::fmt(&value, f)
            }
            Ok(_) => pad_number(f, false, &self.scientific(f.precision())),
            Err(_) => pad_number(f, false, INVALID),
        }
    }
}

impl fmt::Debug for Prob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.get() {
            Ok(_) => write!(f, "Prob({self})"),
            Err(invalid) => invalid.fmt(f),
        }
    }
}

impl fmt::Debug for InvalidProb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("InvalidProb").field(&self.value()).finish()
    }
}

/// Reads what `Display` prints: a decimal with any exponent, or `invalid`.
///
/// ```
/// use stagewise::weight::Prob;
///
/// let tiny: Prob = "2.5e-1000".parse()?;
/// assert_eq!((tiny * Prob::new(4.0)).to_string(), "1e-999");
/// assert!("-0.5".parse::<Prob>().is_err());
/// # Ok::<(), stagewise::text::Error>(())
/// ```
impl FromStr for Prob {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let span = Span::new(text).value();
        if span.is(INVALID) {
            return Ok(Self::new(f64::NAN));
        }
        let decimal = Decimal::read(span.as_str()).ok_or_else(|| {
            span.unexpected("a number that is not negative, such as 0.25 or 3e-500")
        })?;
        match span.as_str().parse::<f64>() {
            Ok(value) if value > f64::MIN_POSITIVE && value.is_finite() => Ok(Self::new(value)),
            _ => Self::from_decimal(decimal)
                .ok_or_else(|| span.unexpected("a number whose exponent is at most 10^21 in size")),
        }
    }
}
