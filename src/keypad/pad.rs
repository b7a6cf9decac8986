//! A layout of keys, and its text form.

use super::{Error, Key};
use crate::text::{self, Span};
use crate::{Size, Square};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

const GAP: char = '_';

/// Keys on a grid, each named by one character.
///
/// As text, each row ends in a line break or `/`, spaces do not count, and `_` is a gap. Every
/// other character is a key, also `*` and `#`.
///
/// ```
/// use stagewise::{Square, keypad::Pad};
///
/// let pad: Pad = "123/456/789/*0#".parse()?;
/// assert_eq!(pad.square_of('#'), Some(Square::new(2, 0)));
/// assert_eq!("1 2 3\n4 5 6\n7 8 9\n_ 0 _".parse(), Ok(Pad::phone()));
/// # Ok::<(), stagewise::keypad::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pad {
    size: Size,
    squares: BTreeMap<char, Square>,
    keys: BTreeMap<Square, char>,
}

impl Pad {
    fn new(size: Size, squares: BTreeMap<char, Square>) -> Self {
        Self { size, keys: squares.iter().map(|(&key, &square)| (square, key)).collect(), squares }
    }

    /// The telephone's ten digits.
    pub fn phone() -> Self {
        Self::new(Size::at_least_one(3, 4), Key::ALL.map(|key| (key.into(), key.square())).into())
    }

    /// The width and height, with the gaps.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The keys, in ascending order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = char> {
        self.squares.keys().copied()
    }

    /// Where `key` sits, if the pad has it.
    pub fn square_of(&self, key: char) -> Option<Square> {
        self.squares.get(&key).copied()
    }

    /// The key on `square`, if there is one.
    pub fn key_at(&self, square: Square) -> Option<char> {
        self.keys.get(&square).copied()
    }
}

impl FromStr for Pad {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = Span::new(text);
        let rows: Vec<Span> = (text.lines().flat_map(|line| line.split(|c| c == '/')))
            .filter(|row| !row.trim().is_empty())
            .collect();
        let expected: usize = rows.first().map_or(0, |row| row.symbols().count());
        let side = |len: usize| u32::try_from(len).map_err(|_| text.too_large(u32::MAX.into()));
        let size = Size::at_least_one(side(expected)?, side(rows.len())?);
        let mut squares: BTreeMap<char, Square> = BTreeMap::new();
        for (row, y) in rows.iter().zip((0..size.height()).rev()) {
            let found: usize = row.symbols().count();
            if found != expected {
                return Err(text::Error::RaggedRow { at: row.location(), found, expected }.into());
            }
            for ((key, span), x) in row.symbols().zip(0..) {
                if key != GAP && squares.insert(key, Square::new(x, y)).is_some() {
                    return Err(span.unexpected("a key not used before, or _ for a gap").into());
                }
            }
        }
        if squares.is_empty() {
            return Err(text.trim().unexpected("a pad with at least one key").into());
        }
        Ok(Self::new(size, squares))
    }
}

impl fmt::Display for Pad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in (0..self.size.height()).rev() {
            for x in 0..self.size.width() {
                let end: char = if x + 1 == self.size.width() { '\n' } else { ' ' };
                write!(f, "{}{end}", self.key_at(Square::new(x, y)).unwrap_or(GAP))?;
            }
        }
        Ok(())
    }
}
