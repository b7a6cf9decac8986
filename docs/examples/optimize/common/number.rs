//! Decimal numbers, and the whole numbers that stand for them in a search.
//!
//! Whole numbers add up exactly, so an item fits and a window is met just as on paper.

use super::Failure;
use std::ops::RangeInclusive;

/// A word of a file, with its value of `digits` x 10^`power`.
#[derive(Clone, Copy, Debug)]
pub struct Number<'a> {
    pub line: usize,
    pub text: &'a str,
    digits: u128,
    power: i32,
}

impl<'a> Number<'a> {
    /// Reads `12`, `1.25`, `1,25` or `1.25E+02`.
    pub fn read(text: &'a str, line: usize) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, decimals) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
        let digits = [whole.strip_prefix('+').unwrap_or(whole), decimals].concat();
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let exponent = i32::from(exponent.parse::<i16>().ok()?);
        let significant = digits.trim_end_matches('0');
        if significant.is_empty() {
            return Some(Self { line, text, digits: 0, power: 0 });
        }
        let power = exponent + (digits.len() - significant.len()) as i32 - decimals.len() as i32;
        // A number that is too long for this type is refused when it meets its limit.
        Some(Self { line, text, digits: significant.parse().unwrap_or(u128::MAX), power })
    }

    pub fn to_whole(self) -> Option<usize> {
        self.times_ten_to(0)?.try_into().ok()
    }

    pub fn whole(self, what: &str, range: RangeInclusive<usize>) -> Result<usize, Failure> {
        self.to_whole().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            self.unexpected(&format!("{what}, a whole number from {least} to {most}"))
        })
    }

    pub fn unexpected(self, expected: &str) -> Failure {
        format!("line {}: expected {expected}, found \"{:.40}\"", self.line, self.text).into()
    }

    fn times_ten_to(self, power: i32) -> Option<u128> {
        if self.digits == 0 {
            return Some(0);
        }
        self.digits.checked_mul(10_u128.checked_pow((self.power + power).try_into().ok()?)?)
    }
}

/// The last decimal place that some numbers use, such as 0.01.
#[derive(Clone, Copy, Debug)]
pub struct Unit {
    decimals: i32,
    /// The line that has so many decimals.
    line: usize,
}

impl Unit {
    pub fn of<'a>(numbers: impl IntoIterator<Item = Number<'a>>) -> Self {
        match numbers.into_iter().min_by_key(|number| number.power) {
            Some(finest) => Self { decimals: (-finest.power).max(0), line: finest.line },
            None => Self { decimals: 0, line: 0 },
        }
    }

    /// How many units make the number. A sum of `terms` such counts cannot overflow.
    pub fn count(self, number: Number, terms: usize) -> Result<i64, Failure> {
        let most = i64::MAX / terms as i64;
        let count = number.times_ten_to(self.decimals).and_then(|count| count.try_into().ok());
        count.filter(|&count| count <= most).ok_or_else(|| match self {
            Self { decimals: 0, .. } => number.unexpected(&format!("a number up to {most}")),
            Self { decimals, line } => format!(
                "line {}: {:.40} is too large to add exactly to the {decimals} decimals of line \
                 {line}; round the numbers to {} digits in all",
                number.line,
                number.text,
                most.ilog10()
            )
            .into(),
        })
    }

    /// The decimal number that so many units make.
    pub fn show(self, count: u64) -> String {
        let decimals = self.decimals as usize;
        let digits = "0".repeat(decimals) + &count.to_string();
        let (whole, fraction) = digits.split_at(digits.len() - decimals);
        let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
        format!("{whole:0>1}{}{fraction}", if fraction.is_empty() { "" } else { "." })
    }
}
