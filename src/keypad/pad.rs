//! A layout of keys.

use super::Key;
use crate::grid::{Size, Square};
use alloc::collections::BTreeMap;

/// Keys on a grid, each named by one character.
///
/// As text, each row ends in a line break or `/`, spaces do not count, and `_` is a gap. Every
/// other character is a key, also `*` and `#`. A comma or the like that comes twice parts cells.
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
    pub(super) fn new(size: Size, squares: BTreeMap<char, Square>) -> Self {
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
