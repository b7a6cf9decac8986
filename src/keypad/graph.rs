//! The knight's moves between the ten keys.

use super::key::Key;
use super::key_set::KeySet;
use crate::engine::Rule;
use crate::grid::Leap;

const ATTACKS: [KeySet; 10] = {
    let (mut sets, mut pair) = ([KeySet::EMPTY; 10], 0);
    while let Some(from) = Key::from_digit(pair / 8) {
        let (dx, dy) = Leap::KNIGHT.eight_ways()[pair as usize % 8];
        if let Some(to) = from.offset(dx as i32, dy as i32) {
            sets[from.index()].insert(to);
        }
        pair += 1;
    }
    sets
};

impl Key {
    /// Returns the set of keys that are a knight's move away.
    ///
    /// ```
    /// use stagewise::keypad::{Key, KeySet};
    ///
    /// const FROM_THE_SIDES: KeySet = Key::Four.attacks().union(Key::Six.attacks());
    /// assert_eq!(FROM_THE_SIDES.to_string(), "{0, 1, 3, 7, 9}");
    /// ```
    #[inline]
    pub const fn attacks(self) -> KeySet {
        ATTACKS[self.index()]
    }

    /// Iterates over the keys that are a knight's move away, in ascending order.
    ///
    /// ```
    /// use stagewise::keypad::Key;
    ///
    /// assert!(Key::Zero.neighbors().eq([Key::Four, Key::Six]));
    /// ```
    pub fn neighbors(self) -> impl Iterator<Item = Self> + Clone {
        self.attacks().iter()
    }
}

/// The graph of the knight's moves between the ten keys.
///
/// It is a [`Rule`], so the engine can answer any question about it. To use it in a graph library,
/// take its [`edges`](Self::edges).
///
/// ```
/// use stagewise::{BigUint, Rule, Stage, keypad::{Key, KnightMoves}};
///
/// let ends = KnightMoves.tally::<BigUint>([Key::One]).after(4);
/// assert_eq!((ends.total(), ends.get(&Key::One)), (26_u32.into(), 7_u32.into()));
/// ```
///
/// For another pad or piece, use a [`Dialer`](super::Dialer).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct KnightMoves;

impl KnightMoves {
    /// Iterates over the ten edges in ascending order, each with its lower key first.
    ///
    /// ```
    /// use stagewise::keypad::KnightMoves;
    ///
    /// let edges: Vec<String> = KnightMoves.edges().map(|(a, b)| format!("{a}{b}")).collect();
    /// assert_eq!(edges.join(" "), "04 06 16 18 27 29 34 38 49 67");
    /// ```
    pub fn edges(self) -> impl Iterator<Item = (Key, Key)> + Clone {
        let onward =
            |from: Key| from.neighbors().filter(move |&to| to > from).map(move |to| (from, to));
        Key::ALL.into_iter().flat_map(onward)
    }
}

impl Rule for KnightMoves {
    type State = Key;

    fn successors(&self, key: &Key, emit: impl FnMut(Key)) {
        key.neighbors().for_each(emit);
    }
}
