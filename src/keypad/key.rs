//! The ten keys.

use super::Error;
use crate::grid::Square;
use crate::text::Span;
use alloc::format;
use alloc::string::ToString;
use core::fmt;
use core::str::FromStr;

/// A key of the telephone keypad. It converts from its digit, as an integer or a `char`.
///
/// ```
/// use stagewise::keypad::Key;
///
/// assert_eq!(Key::try_from('4')?.neighbors().collect::<Vec<_>>(), [Key::Zero, Key::Three, Key::Nine]);
/// assert_eq!(Key::Five.neighbors().count(), 0);
/// # Ok::<(), stagewise::keypad::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "each name says it all")]
pub enum Key {
    Zero,
    One,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
}

impl Key {
    /// The keys from 0 to 9.
    pub const ALL: [Self; 10] = {
        use Key::*;
        [Zero, One, Two, Three, Four, Five, Six, Seven, Eight, Nine]
    };

    /// Returns the key with this digit, or `None` if the digit is above 9.
    ///
    /// ```
    /// use stagewise::keypad::Key;
    ///
    /// assert_eq!((Key::from_digit(7), Key::from_digit(10)), (Some(Key::Seven), None));
    /// ```
    #[inline]
    pub const fn from_digit(digit: u8) -> Option<Self> {
        if digit < 10 { Some(Self::ALL[digit as usize]) } else { None }
    }

    #[inline]
    pub(super) const fn wrapping(index: usize) -> Self {
        Self::ALL[index % 10]
    }

    /// Returns the key on a square of the pad, or `None` if there is no key there.
    ///
    /// ```
    /// use stagewise::{Square, keypad::Key};
    ///
    /// assert_eq!(Key::from_square(Square::new(0, 3)), Some(Key::One));
    /// assert_eq!(Key::from_square(Square::new(0, 0)), None);
    /// ```
    pub const fn from_square(square: Square) -> Option<Self> {
        match (square.x(), square.y()) {
            (1, 0) => Some(Self::Zero),
            (x @ 0..3, y @ 1..4) => Self::from_digit((10 + x - 3 * y) as u8),
            _ => None,
        }
    }

    /// Returns the key's digit as a `usize`, to index your own tables.
    ///
    /// ```
    /// use stagewise::keypad::Key;
    ///
    /// let letters = ["", "", "abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz"];
    /// assert_eq!(letters[Key::Seven.index()], "pqrs");
    /// ```
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Returns the key's digit.
    ///
    /// ```
    /// use stagewise::keypad::Key;
    ///
    /// assert_eq!(Key::One.neighbors().map(Key::digit).collect::<Vec<_>>(), [6, 8]);
    /// ```
    pub const fn digit(self) -> u8 {
        self as u8
    }

    /// Returns where the key sits on the pad, which is 3 squares wide and 4 high.
    ///
    /// ```
    /// use stagewise::{Square, keypad::Key};
    ///
    /// assert_eq!((Key::Zero.square(), Key::Three.square()), (Square::new(1, 0), Square::new(2, 3)));
    /// ```
    pub const fn square(self) -> Square {
        match (self as u32).checked_sub(1) {
            Some(place) => Square::new(place % 3, 3 - place / 3),
            None => Square::new(1, 0),
        }
    }

    /// Returns the key that is `columns` to the right and `rows` up, if there is one.
    ///
    /// ```
    /// use stagewise::keypad::Key;
    ///
    /// assert_eq!((Key::Zero.offset(1, 2), Key::Zero.offset(1, 0)), (Some(Key::Six), None));
    /// ```
    pub const fn offset(self, columns: i32, rows: i32) -> Option<Self> {
        let (x, y) = (self.square().x(), self.square().y());
        Self::from_square(Square::new(x.wrapping_add_signed(columns), y.wrapping_add_signed(rows)))
    }

    /// Returns the key's mirror image, in which left and right change places. A key and its image
    /// have the same counts.
    ///
    /// ```
    /// use stagewise::keypad::Key;
    ///
    /// assert_eq!((Key::One.flip_column(), Key::Eight.flip_column()), (Key::Three, Key::Eight));
    /// ```
    #[doc(alias("mirror"))]
    #[must_use]
    pub const fn flip_column(self) -> Self {
        Self::ALL[self.index() + 2 - 2 * self.square().x() as usize]
    }
}

macro_rules! key_from_integer {
    ($($integer:ty),*) => {$(
        impl TryFrom<$integer> for Key {
            type Error = Error;

            fn try_from(digit: $integer) -> Result<Self, Error> {
                let key = usize::try_from(digit).ok().and_then(|index| Self::ALL.get(index));
                key.copied().ok_or_else(|| Error::NotAKey { found: digit.to_string() })
            }
        }
    )*};
}

key_from_integer!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

impl TryFrom<char> for Key {
    type Error = Error;

    fn try_from(digit: char) -> Result<Self, Error> {
        let not_a_key = || Error::NotAKey { found: format!("{digit:?}") };
        digit.to_digit(10).ok_or_else(not_a_key)?.try_into()
    }
}

impl From<Key> for usize {
    fn from(key: Key) -> Self {
        key as Self
    }
}

impl From<Key> for u8 {
    fn from(key: Key) -> Self {
        key.digit()
    }
}

impl From<Key> for Square {
    fn from(key: Key) -> Self {
        key.square()
    }
}

impl From<Key> for char {
    fn from(key: Key) -> Self {
        Self::from(b'0' + key.digit())
    }
}

impl FromStr for Key {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let key: Span = Span::new(text).value();
        match (key.as_str().as_bytes(), key.whole_number()) {
            (&[digit], _) => char::from(digit).try_into(),
            // Digits alone, such as 01, may be two keys.
            (_, Some(number)) if !key.is_digits() => number.try_into(),
            _ => Err(Error::NotAKey { found: format!("{:?}", key.quote()) }),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.digit().fmt(f)
    }
}
