//! A count for each key.

use super::Error;
use super::key::Key;
use crate::big::from_decimal;
use crate::text::{self, Page, Span};
use core::iter::{FusedIterator, Zip};
use core::ops::Index;
use core::str::FromStr;
use core::{array, fmt};
use num_bigint::BigUint;

/// How many numbers can be dialled from each of the ten keys, and from all of them together.
///
/// [`dial_counts`](super::dial_counts) gives exact counts, and
/// [`dial_counts_mod`](super::dial_counts_mod) gives `u64` remainders. Index the result with a
/// [`Key`], or iterate over it. It prints as one line of `key: count` for each key and a last line
/// of `total: count`, and parses from that form.
///
/// ```
/// use stagewise::keypad::{Key, dial_counts};
///
/// let counts = dial_counts(3)?;
/// assert_eq!(counts[Key::Four], 16_u32.into());
/// assert!(counts.to_string().ends_with("8: 10\n9: 10\ntotal: 104"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DialCounts<T = BigUint> {
    pub(super) by_key: [T; 10],
    pub(super) total: T,
}

impl<T> DialCounts<T> {
    /// Returns the count over all ten start keys.
    ///
    /// ```
    /// assert_eq!(stagewise::keypad::dial_counts(1)?.total(), 20_u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn total(&self) -> T
    where
        T: Clone,
    {
        self.total.clone()
    }

    /// Returns the counts for the keys 0 to 9.
    ///
    /// ```
    /// let counts = stagewise::keypad::dial_counts_mod(1, 1_000)?;
    /// assert_eq!(counts.into_array(), [2, 2, 2, 2, 3, 0, 3, 2, 2, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn into_array(self) -> [T; 10] {
        self.by_key
    }

    /// Borrows the counts for the keys 0 to 9.
    ///
    /// ```
    /// let counts = stagewise::keypad::dial_counts(4)?;
    /// assert_eq!(counts.as_array().iter().max(), Some(&32_u32.into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn as_array(&self) -> &[T; 10] {
        &self.by_key
    }

    /// Iterates over the keys from 0 to 9, each with its count.
    ///
    /// ```
    /// use stagewise::keypad::{KeySet, dial_counts};
    ///
    /// let counts = dial_counts(3)?;
    /// let above_ten = counts.iter().filter(|&(_, count)| *count > 10_u32.into());
    /// assert_eq!(above_ten.map(|(key, _)| key).collect::<KeySet>().to_string(), "{0, 4, 6}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn iter(&self) -> DialCountsIter<&T> {
        self.into_iter()
    }

    /// Converts each of the ten counts, and then the total, with `convert`.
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

/// An iterator over the keys of a [`DialCounts`], each with its count or a reference to it.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct DialCountsIter<T>(Zip<array::IntoIter<Key, 10>, array::IntoIter<T, 10>>);

impl<T> Iterator for DialCountsIter<T> {
    type Item = (Key, T);

    fn next(&mut self) -> Option<(Key, T)> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<T> DoubleEndedIterator for DialCountsIter<T> {
    fn next_back(&mut self) -> Option<(Key, T)> {
        self.0.next_back()
    }
}

impl<T> ExactSizeIterator for DialCountsIter<T> {}

impl<T> FusedIterator for DialCountsIter<T> {}

impl<T> IntoIterator for DialCounts<T> {
    type Item = (Key, T);
    type IntoIter = DialCountsIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        DialCountsIter(Key::ALL.into_iter().zip(self.by_key))
    }
}

impl<'a, T> IntoIterator for &'a DialCounts<T> {
    type Item = (Key, &'a T);
    type IntoIter = DialCountsIter<&'a T>;

    fn into_iter(self) -> Self::IntoIter {
        DialCountsIter(Key::ALL.into_iter().zip(self.by_key.each_ref()))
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

/// Parsing fails unless the total is the sum of the ten counts.
impl FromStr for DialCounts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = read_digits(Span::new(text))?;
        let read = |count: Span| match count.whole_number() {
            Some(small) if small < u128::MAX => BigUint::from(small),
            _ => from_decimal(count.as_str().as_bytes()),
        };
        let counts = Self::from(digits.by_key.map(read));
        if counts.total != read(digits.total) {
            return Err(digits.total.unexpected("the sum of the ten counts").into());
        }
        Ok(counts)
    }
}

/// The text does not give the modulus, so the total cannot be checked.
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
        if !found.is(label) && found.whole_number().is_none_or(|key| label.parse() != Ok(key)) {
            return Err(found.unexpected("the keys 0 to 9 and then total, each with its count"));
        }
        *count = words.next().unwrap_or(text.end());
        if !count.is_digits() && count.whole_number().is_none_or(|count| count == u128::MAX) {
            return Err(count.unexpected("a count in plain digits"));
        }
    }
    let [by_key @ .., total] = counts;
    match words.next() {
        Some(extra) => Err(extra.unexpected("nothing after the total")),
        None => Ok(DialCounts { by_key, total }),
    }
}
