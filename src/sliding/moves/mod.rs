//! A list of moves.

pub(super) mod direction;

use super::Direction;
use alloc::vec::Vec;
use core::ops::Deref;

/// Says whether a written direction describes the motion of the tile or of the blank. Programs
/// differ on this, and the letters alone do not show which is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mover {
    /// Directions describe the tile's motion, as they do everywhere in this crate.
    #[default]
    Tile,
    /// Directions describe the blank's motion.
    Blank,
}

/// A sequence of moves, each the direction in which a tile slides. It dereferences to a slice of
/// [`Direction`]s.
///
/// It is printed as `R2D3`. Parsing also accepts `rrddd` and `right right down 3`, in upper or
/// lower case. To read moves that are written as tile numbers, use
/// [`Position::parse_moves`](super::Position::parse_moves).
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
    /// Returns the sequence that undoes this one.
    ///
    /// ```
    /// use stagewise::sliding::Moves;
    ///
    /// assert_eq!("R2D".parse::<Moves>()?.reversed().to_string(), "UL2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
