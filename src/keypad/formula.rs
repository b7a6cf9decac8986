//! The counts from their formula.
//!
//! By symmetry there are four kinds of key that can move: a corner *a* (1, 3, 7, 9), a middle *b*
//! (2, 8), a side *c* (4, 6) and zero *z*. The count from a key is the sum of its neighbours'
//! counts at one unit less fuel:
//!
//! ```text
//! a' = b + c      b' = 2a      c' = 2a + z      z' = 2c
//! ```
//!
//! So *b* and *c* lead only to *a* and *z*, and the other way round. Two steps give
//!
//! ```text
//! b'' = 2(b + c)      c'' = 2(b + 2c)
//! ```
//!
//! Apart from the factor 2, that is two steps of the Fibonacci recurrence, which take (F(k),
//! F(k+1)) to (F(k+2), F(k+3)). At fuel 0, (b, c) = (1, 1) = (F(1), F(2)), and at fuel 1 it is (2,
//! 3) = (F(3), F(4)). That gives the rows of the manual's table for the middles and sides. One more
//! step, a' = b + c and z' = 2c, gives the other two rows.
//!
//! A count is therefore one Fibonacci number, shifted left. That number is found by fast doubling,
//! with two squarings for each bit of its index:
//!
//! ```text
//! F(2k+1) = 4F(k)² − F(k−1)² + 2(−1)^k      F(2k−1) = F(k)² + F(k−1)²      F(2k) = F(2k+1) − F(2k−1)
//! ```
//!
//! The last doubling works on the largest numbers and needs only one of its results, which takes a
//! single product:
//!
//! ```text
//! F(2k) = F(k) (F(k) + 2F(k−1))      F(2k+1) = (2F(k) + F(k−1)) (2F(k) − F(k−1)) + 2(−1)^k
//! ```
//!
//! Up to fuel 106 every count fits in a `u128`, and the doubling is done in machine words.
//!
//! For a count modulo a number, the power of two and the Fibonacci number are found together. With
//! φ the golden ratio, (2φ²)^m = 2^m F(2m−1) + 2^m F(2m) φ, and that power takes three products for
//! each bit of the fuel. They are Montgomery products modulo the odd part of the modulus, so they
//! need no division. The Chinese remainder theorem then joins the result with the count modulo the
//! remaining power of two.

use super::counts::DialCounts;
use super::key::Key;
use super::remainders::Remainders;
use super::term::Term;
use super::{Error, fibonacci};
use crate::weight::Modulus;
use num_bigint::BigUint;

/// The largest fuel for which [`count_dials`] gives an exact count. That count has 36 million
/// digits.
pub const MAX_EXACT_FUEL: u64 = 100_000_000;

/// The most fuel at which every count fits in a `u128`.
const MOST_FUEL_IN_TWO_WORDS: u64 = 106;

#[inline]
fn exact(term: Term, fuel: u64) -> BigUint {
    if fuel <= MOST_FUEL_IN_TWO_WORDS {
        (fibonacci::in_two_words(term.index()) << term.shift).into()
    } else {
        fibonacci::single(term.index()) << term.shift
    }
}

#[inline]
fn check_exact(fuel: u64) -> Result<(), Error> {
    if fuel > MAX_EXACT_FUEL {
        return Err(Error::TooMuchFuel { fuel, limit: MAX_EXACT_FUEL });
    }
    Ok(())
}

/// Counts the numbers that a knight can dial on a telephone keypad, starting on `key` and making
/// exactly `fuel` moves.
///
/// The key is a digit, given as an integer, a `char` or a [`Key`]. With fuel 0 the knight dials one
/// number, which is the key itself.
///
/// The count takes about log₂(`fuel`) multiplications, and up to fuel 106 they are all in machine
/// words. For a fuel in the millions, turn on the feature `fast-bigint` and print the count with
/// [`to_decimal`](crate::to_decimal).
///
/// ```
/// use stagewise::{count_dials, keypad::Key};
///
/// assert_eq!(count_dials(4, 1)?, 26_u32.into());
/// assert_eq!(count_dials(4, '1')?, count_dials(4, Key::One)?);
/// assert_eq!(count_dials(100, 1)?.to_string(), "844717965965394256507071038618599424");
/// assert!(count_dials(4, 10).is_err());
/// # Ok::<(), stagewise::keypad::Error>(())
/// ```
///
/// # Errors
///
/// Fails if the key is not a digit, or if the fuel is above [`MAX_EXACT_FUEL`]. [`count_dials_mod`]
/// takes any fuel.
#[doc(alias("knight dialer", "knight dialler", "phone keypad"))]
pub fn count_dials(
    fuel: u64,
    key: impl TryInto<Key, Error: Into<Error>>,
) -> Result<BigUint, Error> {
    let key: Key = key.try_into().map_err(Into::into)?;
    check_exact(fuel)?;
    Ok(Term::new(fuel, key).map_or(BigUint::ZERO, |term| exact(term, fuel)))
}

/// Returns the exact counts from all ten keys, and their total.
///
/// Use this in place of several calls of [`count_dials`]. It costs little more than one of them.
///
/// ```
/// use stagewise::keypad::{Key, dial_counts};
///
/// let counts = dial_counts(2)?;
/// assert_eq!((&counts[Key::Zero], counts.total()), (&6_u32.into(), 46_u32.into()));
/// # Ok::<(), stagewise::keypad::Error>(())
/// ```
///
/// # Errors
///
/// Fails if the fuel is above [`MAX_EXACT_FUEL`].
pub fn dial_counts(fuel: u64) -> Result<DialCounts, Error> {
    check_exact(fuel)?;
    let by_key = if fuel <= MOST_FUEL_IN_TWO_WORDS {
        Key::ALL.map(|key| Term::new(fuel, key).map_or(BigUint::ZERO, |term| exact(term, fuel)))
    } else {
        let (first, second) = fibonacci::pair(fuel / 2 * 2 + 2);
        let third = &first + &second;
        let fourth = &second + &third;
        let by_offset = [first, second, third, fourth];
        let count = |term: Term| &by_offset[term.offset as usize - 1] << term.shift;
        Key::ALL.map(|key| Term::new(fuel, key).map_or(BigUint::ZERO, count))
    };
    Ok(by_key.into())
}

/// Returns the remainder of [`count_dials`] on division by `modulus`.
///
/// The fuel can be any `u64`, and the modulus any number from 1 up, prime or not. The call takes
/// three multiplications for each bit of the fuel, and allocates nothing.
///
/// ```
/// use stagewise::keypad::count_dials_mod;
///
/// assert_eq!(count_dials_mod(100, 1, 1_000)?, 424);
/// # Ok::<(), stagewise::keypad::Error>(())
/// ```
///
/// # Errors
///
/// Fails if the key is not a digit, or if the modulus is 0.
pub fn count_dials_mod(
    fuel: u64,
    key: impl TryInto<Key, Error: Into<Error>>,
    modulus: u64,
) -> Result<u64, Error> {
    let key: Key = key.try_into().map_err(Into::into)?;
    Ok(Remainders::new(fuel, Modulus::new(modulus)?).count(key))
}

/// Returns the remainders of [`dial_counts`] on division by `modulus`.
///
/// The fuel can be any `u64`, and the modulus any number from 1 up.
///
/// ```
/// use stagewise::keypad::dial_counts_mod;
///
/// assert_eq!(dial_counts_mod(4_999, 1_000_000_007)?.total(), 406_880_451);
/// # Ok::<(), stagewise::keypad::Error>(())
/// ```
///
/// # Errors
///
/// Fails if the modulus is 0.
pub fn dial_counts_mod(fuel: u64, modulus: u64) -> Result<DialCounts<u64>, Error> {
    let modulus = Modulus::new(modulus)?;
    let remainders = Remainders::new(fuel, modulus);
    let by_key = Key::ALL.map(|key| remainders.count(key));
    let sum: u128 = by_key.into_iter().map(u128::from).sum();
    Ok(DialCounts { by_key, total: (sum % u128::from(modulus.get())) as u64 })
}
