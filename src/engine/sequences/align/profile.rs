//! The score of each letter of `b` against each element of `a`, striped as Farrar does.
//!
//! The rows of a tile are dealt to the lanes in runs: lane 0 has the first `depth` rows, and so on.
//! Vector `k` of a column then holds row `k` of every run.

use super::scoring::{Scoring, TILE};
use crate::budget::{Budget, GaveUp};
use crate::cpu::{Lane, Scores};
use crate::engine::sequences::tiles::{Region, bytes_of};
use alloc::borrow::Cow;
use alloc::vec::Vec;

/// A larger profile is not kept, and each tile makes the part that it needs.
const MOST_KEPT_BYTES: u64 = 32 << 20;

pub(super) struct Profile<'a, L: Lane> {
    pub(super) scoring: &'a Scoring<'a>,
    /// The column of each letter, for each row of tiles in turn. It may be empty.
    kept: Vec<Scores<L>>,
}

/// The part of a profile that one tile needs.
pub(super) struct Columns<'a, L: Lane> {
    /// The vectors of a column.
    pub(super) depth: usize,
    /// The distinct columns, one after another.
    pub(super) vectors: Cow<'a, [Scores<L>]>,
    /// Which of those each column of the tile is.
    pub(super) letters: Cow<'a, [usize]>,
}

impl<'a, L: Lane> Profile<'a, L> {
    /// The most rows in a tile. Bytes have more, so that a column is long beside the work at its ends.
    pub(super) const HEIGHT: usize = if size_of::<L>() == 1 { 2 * TILE } else { TILE };

    pub(super) fn new(scoring: &'a Scoring<'a>, budget: &Budget) -> Result<Self, GaveUp> {
        let ([height, _], firsts) = (scoring.lens(), &scoring.b.firsts);
        let vectors: usize = height.div_ceil(L::COUNT).saturating_mul(firsts.len());
        let mut profile = Self { scoring, kept: Vec::new() };
        if bytes_of::<Scores<L>>(vectors) <= MOST_KEPT_BYTES {
            budget.hold_bytes(bytes_of::<Scores<L>>(vectors) + scoring.bytes())?;
            let mut kept: Vec<Scores<L>> = budget.reserved(vectors)?;
            for top in (0..height).step_by(Self::HEIGHT) {
                profile.push_columns(top, firsts.iter().copied(), &mut kept, budget)?;
            }
            profile.kept = kept;
        }
        Ok(profile)
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes_of::<Scores<L>>(self.kept.len())
    }

    /// What a thread holds for one tile: its columns, and the two that the kernel works in.
    pub(super) fn tile_bytes(&self) -> u64 {
        let made: usize = if self.kept.is_empty() { self.scoring.lens()[1].min(TILE) } else { 0 };
        bytes_of::<Scores<L>>((made + 2) * self.depth(0)) + bytes_of::<usize>(2 * made)
    }

    /// The rows of each lane in the row of tiles that starts at `top`.
    pub(super) fn depth(&self, top: usize) -> usize {
        (self.scoring.lens()[0] - top).min(Self::HEIGHT).div_ceil(L::COUNT)
    }

    pub(super) fn columns(
        &self,
        region: &Region,
        budget: &Budget,
    ) -> Result<Columns<'_, L>, GaveUp> {
        let (top, firsts) = (region.rows.start, &self.scoring.b.firsts);
        let (depth, letters) = (self.depth(top), &self.scoring.b.letters[region.columns.clone()]);
        if !self.kept.is_empty() {
            let vectors = Cow::Borrowed(&self.kept[top / L::COUNT * firsts.len()..]);
            return Ok(Columns { depth, vectors, letters: letters.into() });
        }
        let mut present: Vec<usize> = budget.reserved(letters.len())?;
        present.extend_from_slice(letters);
        present.sort_unstable();
        present.dedup();
        let mut vectors: Vec<Scores<L>> = budget.reserved(present.len() * depth)?;
        self.push_columns(top, present.iter().map(|&letter| firsts[letter]), &mut vectors, budget)?;
        let mut places: Vec<usize> = budget.reserved(letters.len())?;
        places.extend(letters.iter().map(|letter| present.partition_point(|other| other < letter)));
        Ok(Columns { depth, vectors: vectors.into(), letters: places.into() })
    }

    /// Scores the elements of `b` at `places` against the row of tiles that starts at `top`.
    fn push_columns(
        &self,
        top: usize,
        places: impl Iterator<Item = usize>,
        vectors: &mut Vec<Scores<L>>,
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        let Scoring { ref a, score_rows, best_pair, gaps, .. } = *self.scoring;
        let (letters, depth) =
            (&a.letters[top..a.letters.len().min(top + Self::HEIGHT)], self.depth(top));
        // The closure is asked about every letter of `a` or about every row, whichever are fewer.
        let is_by_letter: bool = a.firsts.len() <= letters.len();
        let mut asked: Cow<'_, [usize]> = Cow::Borrowed(&a.firsts);
        if !is_by_letter {
            let mut rows: Vec<usize> = budget.reserved(letters.len())?;
            rows.extend(top..top + letters.len());
            asked = rows.into();
        }
        // For each lane of each vector, the answer that it takes. The rows past the end of `a` take
        // one more, which cannot raise a cell.
        let mut answer_of = budget.filled(asked.len() as u16, depth * L::COUNT)?;
        for (lane, run) in letters.chunks(depth).enumerate() {
            for (row, &letter) in run.iter().enumerate() {
                let answer: usize = if is_by_letter { letter } else { lane * depth + row };
                answer_of[row * L::COUNT + lane] = answer as u16;
            }
        }

        let tilt: i64 = 2 * self.scoring.tilt();
        let narrow = |score: i64| L::nearest(score.max(gaps.useless_score()).min(best_pair) + tilt);
        let mut scores: Vec<i32> = budget.filled(0, asked.len())?;
        let mut answers: Vec<L> = budget.filled(narrow(i64::MIN), asked.len() + 1)?;
        for place in places {
            score_rows(&asked, place, &mut scores);
            answers.iter_mut().zip(&scores).for_each(|(to, &score)| *to = narrow(score.into()));
            let first: usize = vectors.len();
            vectors.resize(first + depth, Scores::default());
            for (vector, lanes) in vectors[first..].iter_mut().zip(answer_of.chunks_exact(L::COUNT))
            {
                vector.iter_mut().zip(lanes).for_each(|(to, &at)| *to = answers[usize::from(at)]);
            }
        }
        budget.check()
    }
}
