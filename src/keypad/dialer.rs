//! Any piece on any pad, as a rule.

use super::{Error, Numbers, Pad};
use crate::budget::Budget;
use crate::engine::Rule;
use crate::grid::{Leap, Square};
use core::iter;
use smallvec::SmallVec;

const STRAIGHT: [(i64, i64); 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];
const DIAGONAL: [(i64, i64); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

/// How a piece moves on a pad. A leaper jumps over gaps; a sliding piece stops at them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// Jumps by one leap, as the knight does.
    Leaper(Leap),
    /// Steps to any of the eight keys around it.
    King,
    /// Slides along rows and columns.
    Rook,
    /// Slides along diagonals.
    Bishop,
    /// Slides along rows, columns and diagonals.
    Queen,
}

impl Piece {
    /// The leaper of chess.
    pub const KNIGHT: Self = Self::Leaper(Leap::KNIGHT);

    /// The directions, and how many times in a row the piece may go in one.
    fn lines(self) -> (SmallVec<[(i64, i64); 8]>, usize) {
        let both = || STRAIGHT.into_iter().chain(DIAGONAL).collect();
        match self {
            Self::Leaper(leap) => (leap.offsets().collect(), 1),
            Self::King => (both(), 1),
            Self::Rook => (STRAIGHT.into_iter().collect(), usize::MAX),
            Self::Bishop => (DIAGONAL.into_iter().collect(), usize::MAX),
            Self::Queen => (both(), usize::MAX),
        }
    }
}

impl From<Leap> for Piece {
    fn from(leap: Leap) -> Self {
        Self::Leaper(leap)
    }
}

/// A piece on a pad. The default is the knight on the telephone's pad.
///
/// It is a [`Rule`] over the keys, so the whole engine works on it.
///
/// ```
/// use stagewise::{BigUint, Budget, Rule, Stage};
/// use stagewise::keypad::{Dialer, Piece};
///
/// let king = Dialer::new("123/456/789/*0#".parse()?, Piece::King);
/// assert_eq!((&king).tally::<BigUint>(['1']).after(2).total(), 18_u32.into());
///
/// let first: Vec<String> = king.numbers(2, ['1'], &Budget::new())?.iter().take(3).collect();
/// assert_eq!(first, ["121", "123", "124"]);
/// # Ok::<(), stagewise::keypad::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dialer {
    pad: Pad,
    piece: Piece,
}

impl Dialer {
    /// Puts `piece` on `pad`.
    pub fn new(pad: Pad, piece: impl Into<Piece>) -> Self {
        Self { pad, piece: piece.into() }
    }

    /// The pad.
    pub fn pad(&self) -> &Pad {
        &self.pad
    }

    /// The piece.
    pub fn piece(&self) -> Piece {
        self.piece
    }

    /// Every pair of keys one move apart, in ascending order, each with its lower key first.
    ///
    /// ```
    /// use stagewise::keypad::{Dialer, Piece};
    ///
    /// let bishop = Dialer::new("12/34".parse()?, Piece::Bishop);
    /// assert_eq!(bishop.edges().collect::<Vec<_>>(), [('1', '4'), ('2', '3')]);
    /// # Ok::<(), stagewise::keypad::Error>(())
    /// ```
    pub fn edges(&self) -> impl Iterator<Item = (char, char)> {
        let moves = |from: char| self.moves_from(from).map(move |to| (from, to));
        self.pad.keys().flat_map(moves).filter(|(from, to)| from < to)
    }

    /// The keys one move from `key`, in ascending order. There are none if it is not on the pad.
    pub fn moves_from(&self, key: char) -> impl Iterator<Item = char> + use<> {
        let (directions, reach) = self.piece.lines();
        let line = |direction: (i64, i64)| {
            iter::successors(self.pad.square_of(key), move |at: &Square| at.offset(direction))
                .skip(1)
                .take(reach)
                .map_while(|square| self.pad.key_at(square))
        };
        let mut keys: SmallVec<[char; 16]> = directions.into_iter().flat_map(line).collect();
        keys.sort_unstable();
        keys.into_iter()
    }

    /// The numbers that start on one of `starts` and take exactly `fuel` moves.
    ///
    /// # Errors
    ///
    /// A start is not on the pad, or the budget ran out: memory grows with the square of the fuel.
    pub fn numbers(
        &self,
        fuel: u64,
        starts: impl IntoIterator<Item: Into<char>>,
        budget: &Budget,
    ) -> Result<Numbers, Error> {
        let mut starts: SmallVec<[char; 16]> = starts.into_iter().map(Into::into).collect();
        if let Some(&key) = starts.iter().find(|&&key| self.pad.square_of(key).is_none()) {
            return Err(Error::NotOnPad { key });
        }
        starts.sort_unstable();
        starts.dedup();
        Ok(Numbers(self.paths(starts, fuel, |_| true, budget)?))
    }
}

impl Default for Dialer {
    fn default() -> Self {
        Self::new(Pad::phone(), Piece::KNIGHT)
    }
}

/// Successors come in ascending order. A character that is not on the pad has none.
impl Rule for Dialer {
    type State = char;

    fn successors(&self, &key: &char, emit: impl FnMut(char)) {
        self.moves_from(key).for_each(emit);
    }
}
