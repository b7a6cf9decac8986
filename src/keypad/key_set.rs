//! A set of keys in one word.

use super::Error;
use super::key::Key;
use crate::grid::word_set::word_set;
use crate::text::{Page, Span};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

/// A set of the ten keys, held in one word.
///
/// It has the operators and set methods of the knight's `Bitboard`. It prints as a list of digits,
/// and parses from one.
///
/// ```
/// use stagewise::keypad::{Key, KeySet};
///
/// let shared = Key::Four.attacks() & Key::Six.attacks();
/// assert_eq!(shared, Key::Zero.into());
/// assert_eq!((Key::Four.attacks() - shared).to_string(), "{3, 9}");
/// assert_eq!(!"1 2 3 4 6 7 8 9".parse::<KeySet>()?, [Key::Zero, Key::Five].into());
/// # Ok::<(), stagewise::keypad::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KeySet(u16);

word_set! {
    KeySet(u16) of 10 Key,
    iterators KeySetIter and KeySubsets,
    example "use stagewise::keypad::{Key, KeySet};\n\n\
        let [a, b, c] = [Key::One, Key::Four, Key::Nine];"
}

impl KeySet {
    /// Creates the set with these bits, where bit 0 is the key 0. Returns `None` if a bit above the
    /// tenth is set.
    ///
    /// ```
    /// use stagewise::keypad::{Key, KeySet};
    ///
    /// assert_eq!(KeySet::from_bits(0b101), Some([Key::Zero, Key::Two].into()));
    /// assert_eq!(KeySet::from_bits(1 << 10), None);
    /// ```
    pub const fn from_bits(bits: u16) -> Option<Self> {
        if bits <= Self::FULL.0 { Some(Self(bits)) } else { None }
    }

    /// Moves every key `columns` to the right and `rows` up, and drops those that land on no key.
    ///
    /// ```
    /// use stagewise::keypad::KeySet;
    ///
    /// assert_eq!("7 8 2".parse::<KeySet>()?.shift(0, -1).to_string(), "{0, 5}");
    /// # Ok::<(), stagewise::keypad::Error>(())
    /// ```
    #[must_use]
    pub const fn shift(mut self, columns: i32, rows: i32) -> Self {
        let mut moved = Self::EMPTY;
        while let Some(key) = self.pop_first() {
            if let Some(landing) = key.offset(columns, rows) {
                moved.insert(landing);
            }
        }
        moved
    }

    /// Returns the set's mirror image, in which left and right change places.
    ///
    /// ```
    /// use stagewise::keypad::Key;
    ///
    /// assert_eq!(Key::Four.attacks().flip_columns(), Key::Six.attacks());
    /// ```
    #[doc(alias("mirror"))]
    #[must_use]
    pub const fn flip_columns(mut self) -> Self {
        let mut image = Self::EMPTY;
        while let Some(key) = self.pop_first() {
            image.insert(key.flip_column());
        }
        image
    }
}

impl fmt::Display for KeySet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits: Vec<String> = self.iter().map(|key| key.to_string()).collect();
        f.pad(&alloc::format!("{{{}}}", digits.join(", ")))
    }
}

impl FromStr for KeySet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let whole = Span::new(text).value();
        if whole.is_empty() {
            return Err(whole.unexpected("a set of keys, such as {1, 3} or {}").into());
        }
        Page::plain(whole, true).items()?.map(|digit| digit.as_str().parse::<Key>()).collect()
    }
}
