//! The four ways to slide.

use crate::sliding::Error;
use core::fmt;

/// The direction in which a *tile* slides. The blank moves in the [`opposite`](Self::opposite)
/// direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// The tile below the blank moves up.
    Up,
    /// The tile above the blank moves down.
    Down,
    /// The tile right of the blank moves left.
    Left,
    /// The tile left of the blank moves right.
    Right,
}

impl Direction {
    /// All four, in order.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// Returns the opposite direction, which undoes this move. It is also the direction in which
    /// the blank moves.
    ///
    /// ```
    /// use stagewise::sliding::Direction;
    ///
    /// assert_eq!(Direction::Up.opposite(), Direction::Down);
    /// ```
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub(in crate::sliding) const fn word(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// The cell whose tile would slide this way into `blank`. Cells count in reading order.
    #[inline]
    pub(in crate::sliding) fn source(
        self,
        blank: usize,
        width: usize,
        cells: usize,
    ) -> Option<usize> {
        match self {
            Self::Up => Some(blank + width).filter(|&cell| cell < cells),
            Self::Down => blank.checked_sub(width),
            Self::Left => Some(blank + 1).filter(|cell| cell % width != 0),
            Self::Right => (!blank.is_multiple_of(width)).then(|| blank - 1),
        }
    }

    /// The way that a tile goes from `source` into the neighbouring cell `blank`.
    pub(in crate::sliding) fn between(source: usize, blank: usize, width: usize) -> Self {
        match (source.abs_diff(blank) == width, source > blank) {
            (true, true) => Self::Up,
            (true, false) => Self::Down,
            (false, true) => Self::Left,
            (false, false) => Self::Right,
        }
    }
}

/// The direction's place in [`Direction::ALL`].
impl From<Direction> for usize {
    #[inline]
    fn from(direction: Direction) -> Self {
        direction as Self
    }
}

impl TryFrom<usize> for Direction {
    type Error = Error;

    #[inline]
    fn try_from(index: usize) -> Result<Self, Error> {
        Self::ALL.get(index).copied().ok_or(Error::NotADirection { index })
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}
