//! The counts modulo any number, with one division in all.
//!
//! A modulus is an odd number times a power of two. Montgomery's multiplication serves the odd
//! part, wrapping arithmetic serves the rest, and the Chinese remainder theorem joins the two.

use super::fibonacci;
use super::key::Key;
use super::term::Term;
use crate::weight::Modulus;

/// What the ten counts at one fuel share.
pub(super) struct Remainders {
    fuel: u64,
    odd: Montgomery,
    /// The bits below the modulus's power of two.
    low_bits: u64,
    /// One less than half the fuel, since no term has fewer factors of two.
    base: u64,
    /// 2^`base` · F(2·`base`), and the same with the next Fibonacci number, modulo the odd part.
    scaled: (u64, u64),
}

impl Remainders {
    pub(super) fn new(fuel: u64, modulus: Modulus) -> Self {
        let twos = modulus.get().trailing_zeros();
        let odd = Montgomery::new(modulus.get() >> twos);
        let base = (fuel / 2).saturating_sub(1);
        let (a, b) = if odd.modulus < 1 << 56 {
            // No value passes 16 times the modulus, which leaves a product room to reduce them all.
            power(base, odd, |a, b| a + b)
        } else {
            power(base, odd, |a, b| odd.add(a, b))
        };
        Self { fuel, odd, low_bits: (1 << twos) - 1, base, scaled: (b, odd.add(a, b)) }
    }

    pub(super) fn count(&self, key: Key) -> u64 {
        let Some(term) = Term::new(self.fuel, key) else { return 0 };
        let odd = self.odd;
        let further = 2 * (term.half - self.base) + term.offset;
        let (count, _) = (0..further).fold(self.scaled, |(at, next), _| (next, odd.add(at, next)));
        let count = (self.base..term.shift).fold(count, |count, _| odd.add(count, count));
        let by_odd = odd.mul(count, 1);
        let by_word = match term.shift {
            ..64 => fibonacci::wrapping_pair(term.index()).0 << term.shift,
            _ => 0,
        };
        let laps = by_word.wrapping_sub(by_odd).wrapping_mul(odd.inverse) & self.low_bits;
        by_odd + laps * odd.modulus
    }
}

/// With φ the golden ratio, the a and b of (2φ²)^k = a + bφ. They are 2^k F(2k-1) and 2^k F(2k).
#[inline]
fn power(k: u64, odd: Montgomery, add: impl Fn(u64, u64) -> u64) -> (u64, u64) {
    let one = odd.one();
    let (mut a, mut b) = (one, 0);
    for bit in (0..u64::BITS - k.leading_zeros()).rev() {
        let (b_squared, ab) = (odd.mul(b, b), odd.mul(a, b));
        (a, b) = (add(odd.mul(a, a), b_squared), add(add(ab, ab), b_squared));
        if k >> bit & 1 == 1 {
            let (sum, twice_b) = (add(a, b), add(b, b));
            a = add(sum, sum);
            b = add(a, twice_b);
        }
    }
    (odd.mul(a, one), odd.mul(b, one))
}

/// Arithmetic modulo an odd number, on values that are kept multiplied by 2⁶⁴.
#[derive(Clone, Copy)]
struct Montgomery {
    modulus: u64,
    /// The modulus's inverse modulo 2⁶⁴.
    inverse: u64,
}

impl Montgomery {
    fn new(modulus: u64) -> Self {
        // An odd number is its own inverse to three bits, and each Newton step doubles them.
        let refine = |x: u64, _| x.wrapping_mul(2_u64.wrapping_sub(modulus.wrapping_mul(x)));
        Self { modulus, inverse: (0..5).fold(modulus, refine) }
    }

    fn one(self) -> u64 {
        self.modulus.wrapping_neg() % self.modulus
    }

    #[inline]
    fn add(self, a: u64, b: u64) -> u64 {
        self.sub(a, self.modulus - b)
    }

    #[inline]
    fn sub(self, a: u64, b: u64) -> u64 {
        let (difference, borrowed) = a.overflowing_sub(b);
        // The borrow is as good as random, so a branch would be mispredicted half of the time.
        core::hint::select_unpredictable(
            borrowed,
            difference.wrapping_add(self.modulus),
            difference,
        )
    }

    /// `a` · `b` / 2⁶⁴.
    #[inline]
    fn mul(self, a: u64, b: u64) -> u64 {
        let product = u128::from(a) * u128::from(b);
        let multiple = (product as u64).wrapping_mul(self.inverse);
        let same_low_word = u128::from(multiple) * u128::from(self.modulus);
        self.sub((product >> 64) as u64, (same_low_word >> 64) as u64)
    }
}
