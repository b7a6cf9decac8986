//! A list of moves.

pub(super) mod direction;

use super::Direction;
use alloc::vec::Vec;
use core::ops::Deref;

/// Whose motion a written direction names. Programs differ, and the letters do not tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mover {
    /// The tile's, as everywhere in this crate.
    #[default]
    Tile,
    /// The blank's.
    Blank,
}

/// A list of the ways that tiles slide. It derefs to a slice of [`Direction`]s.
///
/// It prints as `R2D3`. It also reads `rrddd` and `right right down 3`, in either case. For tile
/// numbers, see [`Position::parse_moves`](super::Position::parse_moves).
///
/// ```
/// use stagewise::sliding::{Mover, Moves};
///
/// let moves: Moves = "r r down 3".parse()?;
/// assert_eq!((moves.len(), moves.to_string()), (5, "R2D3".into()));
/// assert_eq!(Moves::parse("L2U3", Mover::Blank)?, moves);
/// assert_eq!(moves.display(Mover::Blank).to_string(), "L2U3");
/// # Ok::<(), stagewise::sliding::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves(pub(super) Vec<Direction>);

impl Moves {
    /// The moves that undo these.
    #[must_use]
    pub fn reversed(&self) -> Self {
        self.iter().rev().map(|direction| direction.opposite()).collect()
    }
}

impl Deref for Moves {
    type Target = [Direction];

    fn deref(&self) -> &[Direction] {
        &self.0
    }
}

impl FromIterator<Direction> for Moves {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        Self(directions.into_iter().collect())
    }
}

impl From<Moves> for Vec<Direction> {
    fn from(moves: Moves) -> Self {
        moves.0
    }
}

impl From<Vec<Direction>> for Moves {
    fn from(directions: Vec<Direction>) -> Self {
        Self(directions)
    }
}

impl Extend<Direction> for Moves {
    fn extend<I: IntoIterator<Item = Direction>>(&mut self, directions: I) {
        self.0.extend(directions);
    }
}

impl IntoIterator for Moves {
    type Item = Direction;
    type IntoIter = alloc::vec::IntoIter<Direction>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Moves {
    type Item = &'a Direction;
    type IntoIter = core::slice::Iter<'a, Direction>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
