//! The greatest common divisor, on which exact fractions spend most of their time.
//!
//! That of `num-bigint` passes over both numbers for each binary digit. Lehmer's method (Knuth,
//! volume 2, 4.5.2) finds many steps of Euclid's from the leading digits, and makes them in one pass.

use core::mem;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

/// With this many leading digits, every sum below fits in `i64`.
const LEADING_BITS: u64 = 62;

pub(super) fn gcd(a: &BigUint, b: &BigUint) -> BigUint {
    let (large, small) = if a >= b { (a, b) } else { (b, a) };
    if let Some(divisor) = gcd_with_word(large, small) {
        return divisor;
    }
    let (mut large, mut small) = (small.clone(), large % small);
    loop {
        if let Some(divisor) = gcd_with_word(&large, &small) {
            return divisor;
        }
        match leading_steps(&large, &small) {
            Some(rows) => [large, small] = rows.map(|row| combination(row, &large, &small)),
            None => {
                large %= &small;
                mem::swap(&mut large, &mut small);
            }
        }
    }
}

/// `None` unless `small` fits in a word.
fn gcd_with_word(large: &BigUint, small: &BigUint) -> Option<BigUint> {
    Some(match small.to_u64()? {
        0 => large.clone(),
        1 => BigUint::ONE,
        word => word.gcd(&large.to_u64().or_else(|| (large % word).to_u64())?).into(),
    })
}

/// The matrix of the steps that the leading digits decide, if they decide any.
fn leading_steps(large: &BigUint, small: &BigUint) -> Option<[[i64; 2]; 2]> {
    let shift = large.bits() - LEADING_BITS;
    let (mut x, mut y) = ((large >> shift).to_i64()?, (small >> shift).to_i64()?);
    let [[mut a, mut b], [mut c, mut d]] = [[1, 0], [0, 1]];
    // The true quotient lies between these two, whatever the digits that were left out.
    while let (Some(quotient), Some(other)) =
        ((x + a).checked_div(y + c), (x + b).checked_div(y + d))
        && quotient == other
    {
        (a, b, c, d) = (c, d, a - quotient * c, b - quotient * d);
        (x, y) = (y, x - quotient * y);
    }
    (b != 0).then_some([[a, b], [c, d]])
}

/// `a` × `large` + `b` × `small`, where the factors differ in sign and the result is not negative.
fn combination([a, b]: [i64; 2], large: &BigUint, small: &BigUint) -> BigUint {
    let (first, second) = (large * a.unsigned_abs(), small * b.unsigned_abs());
    if b <= 0 { first - second } else { second - first }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_binary_method() {
        let power = |base: u32, exponent: u32| BigUint::from(base).pow(exponent);
        let (mut fibonacci, mut next) = (BigUint::ZERO, BigUint::ONE);
        for n in 0..200 {
            let numbers = [
                fibonacci.clone(),
                next.clone(),
                power(2, n),
                power(2, n) - 1_u8,
                power(6, n) + 1_u8,
                power(7, 3 * n) + power(5, n),
                power(3, 2 * n) * power(11, n / 2),
            ];
            for (a, b) in numbers.iter().flat_map(|a| numbers.iter().map(move |b| (a, b))) {
                let shared = power(13, n % 40);
                assert_eq!(gcd(&(a * &shared), &(b * &shared)), a.gcd(b) * shared);
            }
            (fibonacci, next) = (next.clone(), fibonacci + next);
        }
    }
}
