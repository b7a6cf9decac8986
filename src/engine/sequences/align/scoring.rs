//! What an alignment is scored by, and the lanes that those scores need.

use crate::budget::{Budget, GaveUp};
use crate::engine::sequences::tiles::bytes_of;
use alloc::vec::Vec;
use core::hash::Hash;
use foldhash::fast::FixedState;
use hashbrown::HashMap;

/// The most rows and columns of a tile.
pub(super) const TILE: usize = 1024;

/// Which elements at the ends of the sequences an alignment may leave out for nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Global,
    Infix,
    Semiglobal,
    Local,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Gaps {
    pub(super) open: i64,
    pub(super) extend: i64,
}

impl Gaps {
    #[inline]
    pub(super) fn cost(self, len: usize) -> i64 {
        if len == 0 { 0 } else { self.open + (len - 1) as i64 * self.extend }
    }

    /// A pair that scores this or less is worse than two gaps, so no best alignment has it.
    #[inline]
    pub(super) fn useless_score(self) -> i64 {
        -2 * self.open - 1
    }
}

/// Scores some elements of `a` against one of `b`. It hides the user's types from the kernels,
/// which are then compiled once for every closure.
pub(super) type ScoreRows<'a> = &'a (dyn Fn(&[usize], usize, &mut [i32]) + Sync);

/// The distinct elements of a sequence, which are called its letters.
pub(super) struct Alphabet {
    /// The letter of each element.
    pub(super) letters: Vec<usize>,
    /// The place at which each letter first stands.
    pub(super) firsts: Vec<usize>,
}

impl Alphabet {
    pub(super) fn of<T: Eq + Hash>(sequence: &[T], budget: &Budget) -> Result<Self, GaveUp> {
        /// The room for letters at first, which holds the amino acids.
        const FEW: usize = 28;
        /// With the spare places of the map, and the old map that it grows from.
        const BYTES_OF_A_LETTER: u64 = 48;
        let (mut letters, mut firsts) = (budget.reserved(sequence.len())?, Vec::new());
        let mut known: HashMap<&T, usize, FixedState> = HashMap::default();
        for (place, element) in sequence.iter().enumerate() {
            if let Some(&letter) = known.get(element) {
                letters.push(letter);
                continue;
            }
            if firsts.len() == firsts.capacity() {
                let more: usize = firsts.len().max(FEW);
                let needed: u64 = 2 * more as u64 * BYTES_OF_A_LETTER;
                budget.hold_bytes(needed + bytes_of::<usize>(sequence.len()))?;
                let refused = || GaveUp::Allocation { needed };
                known.try_reserve(more).map_err(|_| refused())?;
                firsts.try_reserve_exact(more).map_err(|_| refused())?;
            }
            known.insert(element, firsts.len());
            letters.push(firsts.len());
            firsts.push(place);
        }
        Ok(Self { letters, firsts })
    }

    #[inline]
    fn bytes(&self) -> u64 {
        bytes_of::<usize>(self.letters.len() + self.firsts.capacity())
    }
}

/// An alignment problem without the types of its elements.
pub(super) struct Scoring<'a> {
    pub(super) a: Alphabet,
    pub(super) b: Alphabet,
    pub(super) score_rows: ScoreRows<'a>,
    /// No pair scores more, and it is not negative.
    pub(super) best_pair: i64,
    pub(super) gaps: Gaps,
    pub(super) mode: Mode,
}

impl Scoring<'_> {
    #[inline]
    pub(super) fn lens(&self) -> [usize; 2] {
        [self.a.letters.len(), self.b.letters.len()]
    }

    #[inline]
    pub(super) fn bytes(&self) -> u64 {
        self.a.bytes() + self.b.bytes()
    }

    /// What the kernel adds to a score for each row and column.
    #[inline]
    pub(super) fn tilt(&self) -> i64 {
        if self.mode == Mode::Local { 0 } else { self.gaps.extend }
    }

    /// How far any value within `side` rows and columns of a cell can be from that cell's score.
    ///
    /// Two gaps lead from the cell to the other, which bounds the fall. A path to the other can be
    /// diverted by a gap to the cell, and loses at most `side` pairs, which bounds the rise. The rest
    /// allows for the tilt, for unfinished gaps and for a useless pair.
    #[inline]
    pub(super) fn spread(&self, side: usize) -> i128 {
        let each: i64 = self.best_pair + 3 * self.gaps.extend;
        side as i128 * i128::from(each) + i128::from(6 * self.gaps.open + 1)
    }

    /// The cell of the first row or column.
    #[inline]
    pub(super) fn border(&self, i: usize, j: usize) -> i64 {
        match self.mode {
            Mode::Global => -self.gaps.cost(i + j),
            Mode::Infix => -self.gaps.cost(i),
            Mode::Semiglobal | Mode::Local => 0,
        }
    }
}
