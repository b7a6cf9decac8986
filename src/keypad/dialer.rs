//! Any piece on any pad, as a rule.

use super::{Error, Numbers, Pad};
use crate::budget::Budget;
use crate::engine::Rule;
use crate::grid::{Leap, Square};
use core::iter;
use smallvec::SmallVec;

/// The straight directions, and then the diagonal ones.
const LINES: [(i64, i64); 8] =
    [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];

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
        let (lines, reach): (&[(i64, i64)], usize) = match self {
            Self::Leaper(leap) => return (leap.offsets().collect(), 1),
            Self::King => (&LINES, 1),
            Self::Rook => (&LINES[..4], usize::MAX),
            Self::Bishop => (&LINES[4..], usize::MAX),
            Self::Queen => (&LINES, usize::MAX),
        };
        (SmallVec::from_slice(lines), reach)
    }
}

impl From<Leap> for Piece {
    fn from(leap: Leap) -> Self {
        Self::Leaper(leap)
    }
}

/// A chess piece on a pad of your choice. The default is the knight on a telephone's pad.
///
/// Use it to list, rank or sample the numbers themselves, or to count for another piece or pad. It
/// is a [`Rule`] whose states are the keys, so the engine can answer any question about it.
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
    /// Creates a dialler that moves `piece` on `pad`. The piece can also be given as a [`Leap`].
    ///
    /// ```
    /// use stagewise::{Leap, keypad::{Dialer, Pad}};
    ///
    /// let camel = Dialer::new(Pad::phone(), Leap::new(1, 3)?);
    /// assert_eq!(camel.moves_from('0').collect::<String>(), "13");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(pad: Pad, piece: impl Into<Piece>) -> Self {
        Self { pad, piece: piece.into() }
    }

    /// Returns the pad.
    pub fn pad(&self) -> &Pad {
        &self.pad
    }

    /// Returns the piece.
    pub fn piece(&self) -> Piece {
        self.piece
    }

    /// Iterates over every pair of keys that are one move apart, in ascending order, each with its
    /// lower key first.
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

    /// Iterates over the keys that are one move from `key`, in ascending order. There are none if
    /// `key` is not on the pad.
    ///
    /// ```
    /// use stagewise::keypad::{Dialer, Pad, Piece};
    ///
    /// let rook = Dialer::new(Pad::phone(), Piece::Rook);
    /// assert_eq!(rook.moves_from('2').collect::<String>(), "01358");
    /// ```
    pub fn moves_from(&self, key: char) -> impl Iterator<Item = char> + use<> {
        let (directions, reach) = self.piece.lines();
        let line = |direction: (i64, i64)| {
            iter::successors(self.pad.square_of(key), move |at: &Square| at.offset(direction))
                .skip(1)
                .take(reach)
                .map_while(|square| self.pad.key_at(square))
        };
        let mut keys: SmallVec<[char; 16]> = SmallVec::new();
        for &direction in &directions {
            line(direction).for_each(|key| keys.push(key));
        }
        keys.sort_unstable();
        keys.into_iter()
    }

    /// Returns the numbers that start on one of `starts` and take exactly `fuel` moves, ready to be
    /// counted, listed, ranked or sampled.
    ///
    /// It keeps an exact count for each key at each move, so its memory grows with the square of
    /// the fuel.
    ///
    /// ```
    /// use stagewise::{Budget, keypad::Dialer};
    ///
    /// // Seven digits, of which the first is not 0 or 1.
    /// let numbers = Dialer::default().numbers(6, '2'..='9', &Budget::new())?;
    /// assert_eq!(numbers.count(), &952_u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a start is not on the pad, or if the budget runs out.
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
