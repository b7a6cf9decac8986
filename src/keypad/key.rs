//! The ten keys, and the knight's moves between them.

use super::Error;
use crate::grid::{Leap, Square};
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

    /// The key's digit.
    pub const fn digit(self) -> u8 {
        self as u8
    }

    /// Where the key sits on the pad, which is 3 wide and 4 high.
    pub const fn square(self) -> Square {
        match (self as u32).checked_sub(1) {
            Some(place) => Square::new(place % 3, 3 - place / 3),
            None => Square::new(1, 0),
        }
    }

    /// The keys a knight's move away, in ascending order.
    pub fn neighbors(self) -> impl Iterator<Item = Self> + Clone {
        let is_a_leap_away =
            move |other: &Self| Leap::between(self.square(), other.square()) == Some(Leap::KNIGHT);
        Self::ALL.into_iter().filter(is_a_leap_away)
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

impl From<Key> for char {
    fn from(key: Key) -> Self {
        Self::from(b'0' + key.digit())
    }
}

impl FromStr for Key {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let key: Span = Span::new(text).value();
        match key.as_str().as_bytes() {
            &[digit] => char::from(digit).try_into(),
            _ => Err(Error::NotAKey { found: format!("{:?}", key.quote()) }),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.digit().fmt(f)
    }
}
