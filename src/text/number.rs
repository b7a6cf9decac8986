//! Whole numbers, as people write them.

use super::span::is_blank;
use super::{Error, Span};

/// What stands between the sides of a size.
pub(crate) const TIMES: &str = "xX×*";
const WHOLE_NUMBER: &str = "a whole number, such as 1000, 1_000, 1,000, 1e3 or 10^3";

/// Parses a whole number in any of the forms `1000000`, `1_000_000`, `1,000,000`, `1 000 000`,
/// `1e6`, `2.5e6` and `10^6`.
///
/// A number may be added to or subtracted from a power, as in `1e9+7` or `2^61 - 1`. Commas and
/// spaces must separate groups of three digits, so `1,5` is an error and not 15.
///
/// ```
/// use stagewise::text::parse_number;
///
/// assert_eq!(parse_number("10^18")?, 1_000_000_000_000_000_000);
/// assert_eq!(parse_number("1e9+7")?, 1_000_000_007);
/// assert!(parse_number("1e20").is_err());
/// # Ok::<(), stagewise::text::Error>(())
/// ```
///
/// # Errors
///
/// Returns an error if the text is not a whole number, or if its value is above `u64::MAX`.
pub fn parse_number(text: &str) -> Result<u64, Error> {
    Span::new(text).number(u64::MAX)
}

impl Span<'_> {
    /// A number in any form of [`parse_number`], up to `limit`.
    pub(crate) fn number(self, limit: u64) -> Result<u64, Error> {
        let span: Self = self.value();
        let value: u128 = evaluate(span.as_str()).ok_or_else(|| span.unexpected(WHOLE_NUMBER))?;
        u64::try_from(value).ok().filter(|&n| n <= limit).ok_or_else(|| span.too_large(limit))
    }

    pub(crate) fn number_u32(self) -> Result<u32, Error> {
        self.number(u32::MAX.into()).map(|n| n as u32)
    }

    /// The whole number in a cell, which stops at `u128::MAX`. Programs that hold a column as floats
    /// write `7.0` or `7.00E+00`. They always sign the exponent, so `1e4` is taken for a slip.
    pub(crate) fn whole_number(self) -> Option<u128> {
        let text: &str = self.as_str();
        // With three zeros, the point could mark thousands.
        let whole: &str = text.strip_suffix(".0").or(text.strip_suffix(".00")).unwrap_or(text);
        digits(whole).or_else(|| self.is_scientific().then(|| term(text))?)
    }

    pub(crate) fn is_whole_number(self) -> bool {
        self.whole_number().is_some()
    }

    /// Whether this has an exponent as a spreadsheet writes it.
    pub(crate) fn is_scientific(self) -> bool {
        self.as_str().split_once('+').is_some_and(|(mantissa, _)| mantissa.ends_with(['e', 'E']))
    }

    /// The whole number in a cell or an item of a list, up to `limit`.
    pub(crate) fn cell_number(self, limit: u32, expected: &'static str) -> Result<u32, Error> {
        let number: u128 = self.whole_number().ok_or_else(|| self.unexpected(expected))?;
        let number: Option<u32> = u32::try_from(number).ok().filter(|&number| number <= limit);
        number.ok_or_else(|| self.too_large(limit.into()))
    }

    /// The digits that this starts with, any exponent such as `E+01` after them, and the rest.
    pub(super) fn take_digits(self) -> (Self, Self) {
        let is_digit = |c: char| c.is_ascii_digit();
        let (digits, rest) = self.take_while(is_digit);
        match !digits.is_empty() && rest.starts_with("e+") {
            true => self.cut_at(rest.split_at(2).1.take_while(is_digit).1),
            false => (digits, rest),
        }
    }

    /// Whether this is just `4` or `4x3`.
    pub(super) fn is_size(self) -> bool {
        let mut sides = self.split(|c| TIMES.contains(c));
        let is_side =
            |side: Self| side.is_digits() || side.is_scientific() && side.is_whole_number();
        !self.as_str().starts_with('0') && sides.all(|side| is_side(side.trim()))
    }

    /// The width and the height in `8` or `8x3`.
    pub(crate) fn sides(self) -> Result<(u32, u32), Error> {
        let (width, height) = self.split_once(|c| TIMES.contains(c)).unwrap_or((self, self));
        Ok((width.number_u32()?, height.number_u32()?))
    }
}

/// The value, which stops at `u128::MAX`: far past any limit.
fn evaluate(text: &str) -> Option<u128> {
    let text: &str = text.strip_prefix('+').unwrap_or(text);
    let Some(sign) = text.rfind(['+', '-']).filter(|&sign| !text[..sign].ends_with(['e', 'E']))
    else {
        return term(text);
    };
    let (left, right): (&str, &str) = (text[..sign].trim_end(), text[sign + 1..].trim_start());
    // A date or a range is no sum.
    let power: u128 = term(left).filter(|_| left.contains(['^', 'e', 'E']))?;
    let offset: u128 = digits(right).filter(|&offset| offset <= u64::MAX.into())?;
    if text[sign..].starts_with('+') {
        Some(power.saturating_add(offset))
    } else {
        power.checked_sub(offset)
    }
}

fn term(text: &str) -> Option<u128> {
    if let Some((base, exponent)) = text.split_once('^') {
        return Some(power(grouped(base.trim_end())?, digits(exponent.trim_start())?));
    }
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else { return grouped(text) };
    let exponent: u128 = digits(exponent.strip_prefix('+').unwrap_or(exponent))?;
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let decimals: &str = decimals.trim_end_matches('0');
    let fraction: u128 = if decimals.is_empty() { 0 } else { digits(decimals)? };
    let fraction_scale: u128 = power(10, exponent.checked_sub(decimals.len() as u128)?);
    let whole_part: u128 = digits(whole)?.saturating_mul(power(10, exponent));
    Some(whole_part.saturating_add(fraction.saturating_mul(fraction_scale)))
}

fn grouped(text: &str) -> Option<u128> {
    if text.contains('_') {
        return text.split('_').try_fold(0, append);
    }
    let mut groups = text.split(|c| c == ',' || is_blank(c));
    let first: &str = groups.next()?;
    let may_lead: bool = first.len() <= 3 && !first.starts_with('0');
    groups.try_fold(digits(first)?, |n, group| {
        append(n, group).filter(|_| may_lead && group.len() == 3)
    })
}

fn digits(text: &str) -> Option<u128> {
    append(0, text)
}

fn append(number: u128, digits: &str) -> Option<u128> {
    let push = |n: u128, c: char| Some(n.saturating_mul(10).saturating_add(c.to_digit(10)?.into()));
    digits.chars().try_fold(number, push).filter(|_| !digits.is_empty())
}

fn power(base: u128, exponent: u128) -> u128 {
    base.saturating_pow(u32::try_from(exponent).unwrap_or(u32::MAX))
}
