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
        // With φ the golden ratio, (2φ²)^k = 2^k F(2k-1) + 2^k F(2k) φ = a + bφ.
        let (mut a, mut b) = (odd.one(), 0);
        for bit in (0..u64::BITS - base.leading_zeros()).rev() {
            let (b_squared, ab) = (odd.mul(b, b), odd.mul(a, b));
            (a, b) = (odd.add(odd.mul(a, a), b_squared), odd.add(odd.add(ab, ab), b_squared));
            if base >> bit & 1 == 1 {
                let (sum, twice_b) = (odd.add(a, b), odd.add(b, b));
                a = odd.add(sum, sum);
                b = odd.add(a, twice_b);
            }
        }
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
