//! A layout of keys.

use super::Key;
use crate::grid::{Size, Square};
use alloc::vec::Vec;

/// A layout of keys on a grid, each named by one character.
///
/// To make one, parse it from text. Each row ends in a line break or `/`, spaces are ignored, and
/// `_` is a gap. Every other character is a key, including `*` and `#`. A comma or similar mark
/// that occurs more than once is taken to separate the keys.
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
    /// Each key with its square, in the order of the keys.
    squares: Vec<(char, Square)>,
    /// What is on each square, a1 first.
    keys: Vec<Option<char>>,
}

impl Pad {
    /// `squares` must be sorted, and have no key twice.
    pub(super) fn new(size: Size, squares: Vec<(char, Square)>) -> Self {
        let mut keys: Vec<Option<char>> = alloc::vec![None; size.area() as usize];
        squares.iter().for_each(|&(key, square)| keys[size.index(square)] = Some(key));
        Self { size, squares, keys }
    }

    /// Returns the pad of a telephone, with its ten digits and without `*` and `#`.
    ///
    /// ```
    /// assert_eq!(stagewise::keypad::Pad::phone(), "123/456/789/_0_".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn phone() -> Self {
        Self::new(Size::at_least_one(3, 4), Key::ALL.map(|key| (key.into(), key.square())).into())
    }

    /// Returns the width and height of the grid, gaps included.
    ///
    /// ```
    /// assert_eq!(stagewise::keypad::Pad::phone().size().to_string(), "3x4");
    /// ```
    pub fn size(&self) -> Size {
        self.size
    }

    /// Iterates over the keys in ascending order.
    ///
    /// ```
    /// let calculator: stagewise::keypad::Pad = "789/456/123/0_.".parse()?;
    /// assert_eq!(calculator.keys().collect::<String>(), ".0123456789");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn keys(&self) -> impl ExactSizeIterator<Item = char> {
        self.squares.iter().map(|&(key, _)| key)
    }

    /// Returns where `key` sits, or `None` if the pad has no such key.
    ///
    /// ```
    /// use stagewise::{Square, keypad::Pad};
    ///
    /// assert_eq!(Pad::phone().square_of('0'), Some(Square::new(1, 0)));
    /// assert_eq!(Pad::phone().square_of('#'), None);
    /// ```
    pub fn square_of(&self, key: char) -> Option<Square> {
        let place: usize = self.squares.binary_search_by_key(&key, |&(key, _)| key).ok()?;
        Some(self.squares[place].1)
    }

    /// Returns the key on `square`, or `None` for a gap or a square off the pad.
    ///
    /// ```
    /// use stagewise::{Square, keypad::Pad};
    ///
    /// let bottom_row = [0, 1, 2].map(|x| Pad::phone().key_at(Square::new(x, 0)));
    /// assert_eq!(bottom_row, [None, Some('0'), None]);
    /// ```
    pub fn key_at(&self, square: Square) -> Option<char> {
        self.size.contains(square).then(|| self.keys[self.size.index(square)])?
    }
}
