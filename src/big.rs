//! Products and decimal digits of long numbers.
//!
//! `num-bigint` stops at Toom's method, where ten times the digits take thirty times as long. With
//! the feature `fast-bigint`, long numbers are copied to `dashu-int`, which has an FFT.

use alloc::string::{String, ToString};
use num_bigint::{BigInt, BigUint};

#[cfg(feature = "fast-bigint")]
mod fast {
    use alloc::vec::Vec;
    use dashu_int::UBig;
    use num_bigint::BigUint;

    /// Below this length the copies cost more than they gain.
    pub(super) const FEWEST_BITS: u64 = 8_192;

    pub(super) fn import(number: &BigUint) -> UBig {
        let words: Vec<[u8; 8]> = number.iter_u64_digits().map(u64::to_le_bytes).collect();
        UBig::from_le_bytes(words.as_flattened())
    }

    pub(super) fn export(number: &UBig) -> BigUint {
        BigUint::from_bytes_le(&number.to_le_bytes())
    }
}

#[inline]
pub(crate) fn product(a: &BigUint, b: &BigUint) -> BigUint {
    #[cfg(feature = "fast-bigint")]
    if a.bits().min(b.bits()) >= fast::FEWEST_BITS {
        return fast::export(&(fast::import(a) * fast::import(b)));
    }
    a * b
}

#[inline]
pub(crate) fn signed_product(a: &BigInt, b: &BigInt) -> BigInt {
    BigInt::from_biguint(a.sign() * b.sign(), product(a.magnitude(), b.magnitude()))
}

/// Returns the decimal digits of a count, exactly as `to_string` does.
///
/// Use it for counts of more than about 10,000 digits. With the feature `fast-bigint` it takes
/// close to linear time, which `to_string` does not. Without the feature the two are the same.
///
/// ```
/// let digits = stagewise::to_decimal(&stagewise::count_dials(100_000, 1)?);
/// assert_eq!((digits.len(), &digits[..10]), (35_951, "1738825977"));
/// # Ok::<(), stagewise::keypad::Error>(())
/// ```
#[doc(alias("to_string", "digits", "radix conversion"))]
pub fn to_decimal(count: &BigUint) -> String {
    #[cfg(feature = "fast-bigint")]
    if count.bits() >= fast::FEWEST_BITS {
        return fast::import(count).to_string();
    }
    count.to_string()
}

/// The number with these ASCII digits, by halves, since `num-bigint` reads in quadratic time.
pub(crate) fn from_decimal(digits: &[u8]) -> BigUint {
    if digits.len() <= 2_000 {
        return BigUint::parse_bytes(digits, 10).unwrap_or_default();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    product(&from_decimal(high), &power_of_ten(low.len())) + from_decimal(low)
}

fn power_of_ten(exponent: usize) -> BigUint {
    if exponent == 0 {
        return BigUint::ONE;
    }
    let root = power_of_ten(exponent / 2);
    product(&root, &root) * if exponent.is_multiple_of(2) { 1_u32 } else { 10 }
}
