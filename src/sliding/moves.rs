//! A list of moves, and its text forms.

use super::{Direction, Error};
use crate::text::Span;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;
use core::str::FromStr;

/// The most moves that a text may spell. A repeat count could otherwise ask for any amount of memory.
const MOST_TYPED_MOVES: u64 = 100_000_000;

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
/// It prints as `R2D3`. It also reads `rrddd` and `right right down 3`, in either case.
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

impl Mover {
    fn convert(self, direction: Direction) -> Direction {
        if self == Self::Blank { direction.opposite() } else { direction }
    }
}

impl Moves {
    /// Reads directions that name the motion of `mover`.
    ///
    /// # Errors
    ///
    /// The text holds something else, or spells more than 10⁸ moves.
    pub fn parse(text: &str, mover: Mover) -> Result<Self, Error> {
        let skip_gap =
            |span| Span::take_while(span, |c| c.is_whitespace() || ",;\u{feff}".contains(c)).1;
        let (mut rest, mut moves): (Span, Vec<Direction>) = (skip_gap(Span::new(text)), Vec::new());
        while !rest.is_empty() {
            let starts_with = |word: &str| {
                rest.as_str()
                    .get(..word.len())
                    .is_some_and(|start| start.eq_ignore_ascii_case(word))
            };
            let direction: Option<Direction> =
                Direction::ALL.into_iter().find(|way| starts_with(&way.word()[..1]));
            let direction: Direction =
                direction.ok_or_else(|| rest.unexpected("a direction: U, D, L, R or its word"))?;
            let (name, after) = rest.split_at(if starts_with(direction.word()) {
                direction.word().len()
            } else {
                1
            });
            let (count, after) = after.trim().take_while(|c| c.is_ascii_digit());
            let count: u64 = if count.is_empty() { 1 } else { count.number(MOST_TYPED_MOVES)? };
            if moves.len() as u64 + count > MOST_TYPED_MOVES {
                return Err(name.unexpected("the end, after at most 10^8 moves").into());
            }
            moves.extend(core::iter::repeat_n(mover.convert(direction), count as usize));
            rest = skip_gap(after);
        }
        Ok(Self(moves))
    }

    /// The moves as `R2D3`, naming the motion of `mover`.
    pub fn display(&self, mover: Mover) -> impl fmt::Display {
        Spelling(self, mover)
    }

    /// The moves that undo these.
    #[must_use]
    pub fn reversed(&self) -> Self {
        self.iter().rev().map(|direction| direction.opposite()).collect()
    }
}

struct Spelling<'a>(&'a [Direction], Mover);

impl fmt::Display for Spelling<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chunk_by(PartialEq::eq).try_for_each(|run| {
            f.write_str(["U", "D", "L", "R"][self.1.convert(run[0]) as usize])?;
            if run.len() > 1 { write!(f, "{}", run.len()) } else { Ok(()) }
        })
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Spelling(self, Mover::Tile).fmt(f)
    }
}

/// Reads the tiles' directions.
impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, Mover::Tile)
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
