//! The tuned form: each count is a Fibonacci number times a power of two.

use super::{DialCounts, Error, Key, fibonacci};
use crate::weight::{Modulus, Residue};
use num_bigint::BigUint;

/// The most fuel for an exact count, which then has 36 million digits.
pub const MAX_EXACT_FUEL: u64 = 100_000_000;

/// The count 2^`shift` · F(2m + `offset`), where m is half the fuel, rounded down.
///
/// The index is kept in two parts, since at the largest fuel their sum passes `u64::MAX`.
#[derive(Clone, Copy)]
struct Term {
    shift: u64,
    offset: usize,
}

/// `None` for a count of zero. `docs/keypad.md` derives the table.
fn term(fuel: u64, key: Key) -> Option<Term> {
    use Key::*;
    let (m, p): (u64, u64) = (fuel / 2, fuel % 2);
    let (shift, offset): (u64, u64) = match key {
        _ if fuel == 0 => (0, 2),
        Zero => (m + p, 2),
        One | Three | Seven | Nine => (m + p - 1, 3),
        Two | Eight => (m, 1 + 2 * p),
        Four | Six => (m, 2 + 2 * p),
        Five => return None,
    };
    Some(Term { shift, offset: offset as usize })
}

/// F(2m) to F(2m + 4), from the first two.
fn window<T>(first: T, second: T, add: impl Fn(&T, &T) -> T) -> [T; 5] {
    let third: T = add(&first, &second);
    let fourth: T = add(&second, &third);
    let fifth: T = add(&third, &fourth);
    [first, second, third, fourth, fifth]
}

fn check_exact(fuel: u64) -> Result<(), Error> {
    if fuel > MAX_EXACT_FUEL {
        return Err(Error::TooMuchFuel { fuel, limit: MAX_EXACT_FUEL });
    }
    Ok(())
}

/// How many numbers a knight can dial from `key` in exactly `fuel` moves.
///
/// The key is a digit, as an integer or a `char`, or a [`Key`]. Fuel 0 dials one number, the key
/// itself.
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
/// The key is not a digit, or the fuel is above [`MAX_EXACT_FUEL`]. [`count_dials_mod`] takes any
/// fuel.
pub fn count_dials(
    fuel: u64,
    key: impl TryInto<Key, Error: Into<Error>>,
) -> Result<BigUint, Error> {
    let key: Key = key.try_into().map_err(Into::into)?;
    check_exact(fuel)?;
    let count = |term: Term| fibonacci::single(fuel / 2 * 2 + term.offset as u64) << term.shift;
    Ok(term(fuel, key).map(count).unwrap_or_default())
}

/// The exact counts from all ten keys and their total, for little more than the work of one.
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
/// The fuel is above [`MAX_EXACT_FUEL`].
pub fn dial_counts(fuel: u64) -> Result<DialCounts, Error> {
    check_exact(fuel)?;
    let (first, second) = fibonacci::pair(fuel / 2 * 2 + 1);
    let window: [BigUint; 5] = window(first, second, |a, b| a + b);
    let count = |term: Term| &window[term.offset] << term.shift;
    let by_key: [BigUint; 10] = Key::ALL.map(|key| term(fuel, key).map(count).unwrap_or_default());
    Ok(DialCounts { total: by_key.iter().sum(), by_key })
}

/// [`count_dials`] modulo any number from 1 up, for any fuel.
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
/// The key is not a digit, or the modulus is 0.
pub fn count_dials_mod(
    fuel: u64,
    key: impl TryInto<Key, Error: Into<Error>>,
    modulus: u64,
) -> Result<u64, Error> {
    let key: Key = key.try_into().map_err(Into::into)?;
    Ok(dial_counts_mod(fuel, modulus)?[key])
}

/// [`dial_counts`] modulo any number from 1 up, for any fuel.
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
/// The modulus is 0.
pub fn dial_counts_mod(fuel: u64, modulus: u64) -> Result<DialCounts<u64>, Error> {
    let m = Modulus::new(modulus)?;
    let (first, second) = fibonacci::pair_mod(fuel / 2 * 2, m);
    let window: [Residue; 5] = window(first, second, |&a, &b| m.add(a, b));
    let count = |term: Term| m.mul(window[term.offset], m.pow(m.residue(2), term.shift));
    let by_key: [Residue; 10] = Key::ALL.map(|key| term(fuel, key).map_or(m.residue(0), count));
    let total: Residue = by_key.iter().fold(m.residue(0), |sum, &count| m.add(sum, count));
    Ok(DialCounts { by_key: by_key.map(Residue::get), total: total.get() })
}
