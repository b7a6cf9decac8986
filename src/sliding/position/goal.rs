//! The usual goals.

use super::{Position, check_size};
use crate::grid::Size;
use crate::sliding::Error;
use crate::text::Span;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

/// The arrangement that counts as solved. It is printed and parsed as `last`, `first`, `snail` or a
/// position.
///
/// ```
/// use stagewise::sliding::Goal;
///
/// assert_eq!(Goal::Snail.position("3x3".parse()?)?.to_string(), "1 2 3\n8 _ 4\n7 6 5\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The tiles in reading order, and then the blank.
    #[default]
    BlankLast,
    /// The blank at the top left, and then the tiles in reading order.
    BlankFirst,
    /// The tiles in a clockwise spiral from the top left, with the blank at its end.
    Snail,
    /// A position of your own.
    Custom(Position),
}

impl Goal {
    /// Returns the solved position on a board of this size.
    ///
    /// ```
    /// use stagewise::sliding::Goal;
    /// use stagewise::Size;
    ///
    /// assert_eq!(Goal::BlankFirst.position(Size::new(3, 2)?)?.tiles(), [0, 1, 2, 3, 4, 5]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if a side is longer than [`MAX_SIDE`](crate::sliding::MAX_SIDE), or if a
    /// custom goal has a different size.
    pub fn position(&self, size: Size) -> Result<Position, Error> {
        let cells: u32 = check_size(size)? as u32;
        match self {
            Self::BlankLast => Ok(Position::trusted(size, (1..cells).chain([0]))),
            Self::BlankFirst => Ok(Position::trusted(size, 0..cells)),
            Self::Snail => Ok(Position::trusted(size, snail(size))),
            Self::Custom(goal) if goal.size() == size => Ok(goal.clone()),
            Self::Custom(goal) => Err(Error::WrongSize { found: size, expected: goal.size() }),
        }
    }
}

fn snail(size: Size) -> Vec<u32> {
    let mut tiles: Vec<u32> = vec![0; size.area() as usize];
    let (mut at, mut heading) = (crate::grid::Square::default(), (1, 0));
    for tile in 1..size.area() as u32 {
        tiles[size.index(at)] = tile;
        let ahead = |heading| {
            at.offset(heading).filter(|&next| size.contains(next) && tiles[size.index(next)] == 0)
        };
        if ahead(heading).is_none() {
            heading = (-heading.1, heading.0);
        }
        at = ahead(heading).unwrap_or(at);
    }
    tiles
}

const NAMES: [(Goal, &str); 3] =
    [(Goal::BlankLast, "last"), (Goal::BlankFirst, "first"), (Goal::Snail, "snail")];

impl Goal {
    /// Parses the name of a goal, or a position. If `size` is given, a flat list of tiles takes
    /// that shape.
    ///
    /// ```
    /// use stagewise::sliding::Goal;
    /// use stagewise::Size;
    ///
    /// assert_eq!(Goal::parse("snail", None)?, Goal::Snail);
    /// let custom = Goal::parse("5 4 3 2 1 0", Some(Size::new(3, 2)?))?;
    /// assert_eq!(custom, Goal::Custom("5 4 3/2 1 0".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if the text is neither a name nor a position, or if the position has a
    /// different size.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Error> {
        Self::read(Span::new(text), size)
    }

    pub(in crate::sliding) fn read(text: Span<'_>, size: Option<Size>) -> Result<Self, Error> {
        let word: Span = text.trim_padding().value();
        match NAMES.into_iter().find(|(_, name)| word.is(name)) {
            Some((goal, _)) => Ok(goal),
            None if !word.as_str().chars().all(|c| c.is_alphabetic() || c == ' ') => {
                Position::read(text, size).map(Self::Custom)
            }
            None => Err(word.unexpected("last, first, snail or a position").into()),
        }
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Custom(position) => position.fmt(f),
            named => {
                NAMES.iter().filter(|(goal, _)| goal == named).try_for_each(|(_, name)| f.pad(name))
            }
        }
    }
}

impl From<Position> for Goal {
    fn from(position: Position) -> Self {
        Self::Custom(position)
    }
}
