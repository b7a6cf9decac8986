//! A [`Fraction`] as text.

use super::Fraction;
use crate::text::{Error, Span};
use crate::weight::decimal::{Decimal, pad_number};
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;
use core::str::FromStr;
use num_bigint::BigUint;
use num_traits::Pow;

const FRACTION: &str = "a fraction, such as 3/4, -2 or 0.25";
/// A few characters with a larger exponent would stand for more digits than are quick to make.
const LARGEST_EXPONENT: u64 = 10_000;

fn power_of_ten(exponent: u128) -> BigUint {
    Pow::pow(BigUint::from(10_u8), exponent)
}

impl Fraction {
    /// The size to `places` decimal places, with a half rounded up.
    fn rounded_size(&self, places: usize) -> String {
        let doubled = self.numerator.magnitude() * power_of_ten(places as u128) * 2_u8;
        let digits = ((doubled / &self.denominator + 1_u8) / 2_u8).to_string();
        let mut text = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
        if places > 0 {
            text.insert(text.len() - places, '.');
        }
        text
    }

    fn read_decimal(span: Span<'_>) -> Result<Self, Error> {
        let text = span.as_str();
        let size = text.strip_prefix('-').filter(|size| !size.starts_with('+'));
        let Decimal { digits, power } =
            Decimal::read(size.unwrap_or(text)).ok_or_else(|| span.unexpected(FRACTION))?;
        if power.unsigned_abs() > u128::from(LARGEST_EXPONENT) + text.len() as u128 {
            return Err(span.unexpected("a number whose exponent is at most 10,000 in size"));
        }
        let (digits, factor) = (Self::from(digits), Self::from(power_of_ten(power.unsigned_abs())));
        let value = if power < 0 { digits / factor } else { digits * factor };
        Ok(if size.is_some() { -value } else { value })
    }
}

/// Prints `-3/4`, or `2` for a whole number. With a precision, it prints so many decimal places.
impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = match f.precision() {
            Some(places) => self.rounded_size(places),
            None if self.denominator == BigUint::ONE => self.numerator.magnitude().to_string(),
            None => format!("{}/{}", self.numerator.magnitude(), self.denominator),
        };
        pad_number(f, self.is_negative(), &size)
    }
}

impl fmt::Debug for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fraction({self})")
    }
}

/// Reads `3/4`, a whole number or a decimal, exactly.
///
/// ```
/// use stagewise::weight::Fraction;
///
/// assert_eq!("0.1".parse::<Fraction>()?, "2 / 20".parse()?);
/// assert!("1/0".parse::<Fraction>().is_err());
/// # Ok::<(), stagewise::text::Error>(())
/// ```
impl FromStr for Fraction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let span = Span::new(text).value();
        let Some((above, below)) = span.split_once(|c| c == '/') else {
            return Self::read_decimal(span);
        };
        let (above, below) = (above.trim(), below.trim());
        let quotient = Self::read_decimal(above)?.checked_div(&Self::read_decimal(below)?);
        quotient.ok_or_else(|| below.unexpected("a denominator other than 0"))
    }
}
