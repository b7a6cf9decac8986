//! Fibonacci numbers by fast doubling, with F(0) = 0 and F(1) = 1.

use crate::weight::{Modulus, Residue};
use num_bigint::BigUint;

/// F(n - 1) and F(n), for two squarings at each bit of `n`.
pub(super) fn pair(n: u64) -> (BigUint, BigUint) {
    if n == 0 {
        return (BigUint::ONE, BigUint::ZERO);
    }
    let k: u64 = n / 2;
    let (before, at) = pair(k);
    let (before_squared, at_squared): (BigUint, BigUint) = (&before * &before, &at * &at);
    // F(2k+1) = 4F(k)² - F(k-1)² + 2(-1)^k, and F(2k-1) = F(k)² + F(k-1)².
    let above: BigUint = add_two_signed(&at_squared << 2_u8, k) - &before_squared;
    let below: BigUint = at_squared + before_squared;
    let even: BigUint = &above - &below;
    if n.is_multiple_of(2) { (below, even) } else { (even, above) }
}

/// F(n), for `n >= 2`. The last doubling, which is most of the work, needs only one product.
pub(super) fn single(n: u64) -> BigUint {
    let k: u64 = n / 2;
    let (before, at) = pair(k);
    if n.is_multiple_of(2) {
        ((before << 1_u8) + &at) * at
    } else {
        let twice: BigUint = at << 1_u8;
        add_two_signed((&twice + &before) * (twice - before), k)
    }
}

/// `value` + 2(-1)^k.
fn add_two_signed(value: BigUint, k: u64) -> BigUint {
    if k.is_multiple_of(2) { value + 2_u32 } else { value - 2_u32 }
}

/// F(n) and F(n + 1) modulo `m`.
pub(super) fn pair_mod(n: u64, m: Modulus) -> (Residue, Residue) {
    if n == 0 {
        return (m.residue(0), m.residue(1));
    }
    let (at, after) = pair_mod(n / 2, m);
    let even: Residue = m.mul(at, m.sub(m.add(after, after), at));
    let odd: Residue = m.add(m.mul(at, at), m.mul(after, after));
    if n.is_multiple_of(2) { (even, odd) } else { (odd, m.add(even, odd)) }
}
