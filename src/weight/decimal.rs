//! Decimal numbers of any length.

use core::fmt;
use num_bigint::BigUint;

/// The number `digits` × 10^`power`.
#[derive(Clone)]
pub(super) struct Decimal {
    pub(super) digits: BigUint,
    pub(super) power: i128,
}

impl Decimal {
    /// Reads `25`, `0.25`, `.25` or `2.5e-1`, with no minus sign.
    pub(super) fn read(text: &str) -> Option<Self> {
        let text = text.strip_prefix('+').unwrap_or(text);
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = [whole, decimals].concat();
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let power = exponent.parse::<i128>().ok()?.checked_sub(decimals.len() as i128)?;
        Some(Self { digits: digits.parse().ok()?, power })
    }
}

/// Pads a number to the width that `f` asks for. `Formatter::pad` would cut it to the precision.
pub(super) fn pad_number(f: &mut fmt::Formatter<'_>, is_negative: bool, size: &str) -> fmt::Result {
    f.pad_integral(!is_negative, "", size)
}
