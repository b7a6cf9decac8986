//! A count for each key.

use super::Error;
use super::key::Key;
use crate::big::from_decimal;
use crate::text::{self, Page, Span};
use core::iter::Zip;
use core::ops::Index;
use core::str::FromStr;
use core::{array, fmt, slice};
use num_bigint::BigUint;

/// The number of dials from each of the ten keys, and from all of them together.
///
/// Index it with a [`Key`], or iterate over it. The counts are exact, or `u64` remainders. It prints
/// and reads as a line of `key: count` for each key, and one of `total: count`.
///
/// ```
/// use stagewise::keypad::{Key, KeySet, dial_counts};
///
/// let counts = dial_counts(3)?;
/// let best: KeySet = counts.iter().filter(|&(_, count)| *count == counts[Key::Four]).map(|(key, _)| key).collect();
/// assert_eq!(best.to_string(), "{4, 6}");
/// assert!(counts.to_string().ends_with("8: 10\n9: 10\ntotal: 104"));
/// # Ok::<(), stagewise::keypad::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DialCounts<T = BigUint> {
    pub(super) by_key: [T; 10],
    pub(super) total: T,
}

impl<T> DialCounts<T> {
    /// The count over all ten start keys.
    pub fn total(&self) -> T
    where
        T: Clone,
    {
        self.total.clone()
    }

    /// The counts for the keys 0 to 9.
    pub fn into_array(self) -> [T; 10] {
        self.by_key
    }

    /// The counts for the keys 0 to 9, borrowed.
    pub const fn as_array(&self) -> &[T; 10] {
        &self.by_key
    }

    /// The keys from 0 to 9, each with its count.
    pub fn iter(&self) -> WithKeys<slice::Iter<'_, T>> {
        self.into_iter()
    }

    /// Converts the ten counts, and then the total.
    ///
    /// ```
    /// let digits = stagewise::keypad::dial_counts(100)?.map(|count| count.to_string().len());
    /// assert_eq!((digits.as_array()[..2].to_vec(), digits.total()), (vec![37, 36], 37));
    /// # Ok::<(), stagewise::keypad::Error>(())
    /// ```
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> DialCounts<U> {
        DialCounts { by_key: self.by_key.map(&mut convert), total: convert(self.total) }
    }
}

impl<T> Index<Key> for DialCounts<T> {
    type Output = T;

    fn index(&self, key: Key) -> &T {
        &self.by_key[usize::from(key)]
    }
}

type WithKeys<I> = Zip<array::IntoIter<Key, 10>, I>;

impl<T> IntoIterator for DialCounts<T> {
    type Item = (Key, T);
    type IntoIter = WithKeys<array::IntoIter<T, 10>>;

    fn into_iter(self) -> Self::IntoIter {
        Key::ALL.into_iter().zip(self.by_key)
    }
}

impl<'a, T> IntoIterator for &'a DialCounts<T> {
    type Item = (Key, &'a T);
    type IntoIter = WithKeys<slice::Iter<'a, T>>;

    fn into_iter(self) -> Self::IntoIter {
        Key::ALL.into_iter().zip(&self.by_key)
    }
}

impl<T> AsRef<[T]> for DialCounts<T> {
    fn as_ref(&self) -> &[T] {
        &self.by_key
    }
}

impl<T> From<DialCounts<T>> for [T; 10] {
    fn from(counts: DialCounts<T>) -> Self {
        counts.by_key
    }
}

/// From the counts for the keys 0 to 9.
impl From<[BigUint; 10]> for DialCounts {
    fn from(by_key: [BigUint; 10]) -> Self {
        Self { total: by_key.iter().sum(), by_key }
    }
}

/// The counts of a key that comes twice are added, and a key that never comes has 0. So a
/// [`Tally`](crate::Tally) of [`KnightMoves`](super::KnightMoves) collects into this.
impl FromIterator<(Key, BigUint)> for DialCounts {
    fn from_iter<I: IntoIterator<Item = (Key, BigUint)>>(counts: I) -> Self {
        let mut by_key = [BigUint::ZERO; 10];
        counts.into_iter().for_each(|(key, count)| by_key[key.index()] += count);
        by_key.into()
    }
}

/// A width or another option applies to the counts.
impl<T: fmt::Display> fmt::Display for DialCounts<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (key, count) in self {
            write!(f, "{key}: ")?;
            count.fmt(f)?;
            writeln!(f)?;
        }
        f.write_str("total: ")?;
        self.total.fmt(f)
    }
}

/// The total must be the sum of the counts.
impl FromStr for DialCounts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = read_digits(Span::new(text))?;
        let counts = Self::from(digits.by_key.map(|count| from_decimal(count.as_str().as_bytes())));
        if counts.total != from_decimal(digits.total.as_str().as_bytes()) {
            return Err(digits.total.unexpected("the sum of the ten counts").into());
        }
        Ok(counts)
    }
}

/// The modulus is not known, so the total is taken on trust.
impl FromStr for DialCounts<u64> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = read_digits(Span::new(text))?;
        let mut by_key = [0; 10];
        for (key, count) in &digits {
            by_key[key.index()] = count.number(u64::MAX)?;
        }
        Ok(Self { by_key, total: digits.total.number(u64::MAX)? })
    }
}

fn read_digits(text: Span<'_>) -> Result<DialCounts<Span<'_>>, text::Error> {
    let items = Page::plain(text.value(), true).items()?;
    let mut words = items.flat_map(|item| item.split(|c| c == ':')).filter(|word| !word.is_empty());
    let mut counts = [text; 11];
    let labels = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "total"];
    for (label, count) in labels.into_iter().zip(&mut counts) {
        let found = words.next().unwrap_or(text.end());
        if !found.is(label) {
            return Err(found.unexpected("the keys 0 to 9 and then total, each with its count"));
        }
        *count = words.next().unwrap_or(text.end());
        if !count.is_digits() {
            return Err(count.unexpected("a count in plain digits"));
        }
    }
    let [by_key @ .., total] = counts;
    match words.next() {
        Some(extra) => Err(extra.unexpected("nothing after the total")),
        None => Ok(DialCounts { by_key, total }),
    }
}
