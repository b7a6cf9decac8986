//! Pairwise alignment with affine gaps.

mod alignment;
mod column;
mod kernel;
mod profile;
mod scoring;
mod solve;
mod traceback;

pub use alignment::{Alignment, Operation};

use super::tiles::bytes_of;
use crate::budget::{Budget, GaveUp};
use core::fmt;
use core::hash::Hash;
use scoring::{Alphabet, Gaps, Mode, Scoring};
use solve::{Answer, solve};

/// States the alignment of two slices, where a pair of elements scores `score(x, y)`.
///
/// The best alignment has the greatest total of its pairs' scores, less the costs of its gaps.
///
/// ```
/// use stagewise::{Budget, align};
///
/// let (a, b) = (b"TTGATTACAGATTACA", b"GATTACACCGATCACAGG");
/// let dna = align(a, b, |x, y| if x == y { 2 } else { -3 }).with_gaps(5, 1);
/// let budget = Budget::new();
///
/// let found = dna.local(&budget)?;
/// assert_eq!((found.score(), found.ranges()), (17, (2..16, 0..16)));
/// assert_eq!(found.cigar(), "7=2D3=1X3=");
/// assert_eq!(found.to_string(), "GATTACA--GATTACA\n\
///                                |||||||  |||.|||\n\
///                                GATTACACCGATCACA");
/// assert_eq!(dna.global_score(&budget)?, 5);
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
///
/// To align text that is not ASCII, collect its `chars()` first.
///
/// `score` is asked about distinct elements, and not for each cell, so a substitution matrix is as
/// fast as a test of equality. It must give equal elements the same score each time. To
/// forbid a pair, score it below the cost of two gaps, as with `i32::MIN`. Totals are exact, whatever the lengths.
///
/// The time is that of `a.len() * b.len()` cells, each about a step of the budget, and the memory
/// is linear. With the feature `rayon`, long sequences use every core. Of several best alignments, the
/// same one is found on every machine.
///
/// It is fastest while the best score of a pair and three extensions add up to about 30 or less,
/// and needs wider lanes above that. When nearly all elements differ, as the lines of a file do, it
/// calls the score two or three times for each cell. Vectors are chosen at run time only for AVX2;
/// elsewhere both `align` and `wavefront` get what the compiler makes for the target.
pub fn align<'a, T, F>(a: &'a [T], b: &'a [T], score: F) -> Aligner<'a, T, F>
where
    F: Fn(&T, &T) -> i32,
{
    Aligner { a, b, score, gaps: Gaps { open: 1, extend: 1 } }
}

/// Two slices with their scores, ready to be aligned. [`align`] makes one, and has an example.
///
/// | Alignment | Its score alone | What may be left out for nothing |
/// |---|---|---|
/// | [`global`](Self::global) | [`global_score`](Self::global_score) | nothing |
/// | [`infix`](Self::infix) | [`infix_score`](Self::infix_score) | both ends of `b` |
/// | [`semiglobal`](Self::semiglobal) | [`semiglobal_score`](Self::semiglobal_score) | the start of either, and the end of either |
/// | [`local`](Self::local) | [`local_score`](Self::local_score) | both ends of both |
///
/// # Errors
///
/// Each of these fails if the budget runs out, if a gap [costs more to extend than to
/// open](GaveUp::GapCosts), or if a total could [leave `i64`](GaveUp::Overflow).
#[must_use = "nothing is aligned until you ask for an alignment or a score"]
pub struct Aligner<'a, T, F> {
    a: &'a [T],
    b: &'a [T],
    score: F,
    gaps: Gaps,
}

impl<'a, T: Eq + Hash + Sync, F: Fn(&T, &T) -> i32 + Sync> Aligner<'a, T, F> {
    /// Makes a gap of k elements cost `open + (k - 1) * extend`. Otherwise each element costs 1.
    ///
    /// Some programs, such as BLAST, charge `open + k * extend`. Their 11 and 1 are 12 and 1 here.
    pub fn with_gaps(self, open: u32, extend: u32) -> Self {
        Self { gaps: Gaps { open: open.into(), extend: extend.into() }, ..self }
    }

    /// Aligns the whole of both slices, as Needleman and Wunsch do.
    pub fn global(&self, budget: &Budget) -> Result<Alignment<'a, T>, GaveUp> {
        self.alignment(Mode::Global, budget)
    }

    /// Aligns the whole of `a` with the best part of `b`, such as a read with a genome.
    pub fn infix(&self, budget: &Budget) -> Result<Alignment<'a, T>, GaveUp> {
        self.alignment(Mode::Infix, budget)
    }

    /// Aligns the slices with free end gaps, so that they may overlap or one may hold the other. If
    /// no overlap scores above 0, the alignment is empty.
    pub fn semiglobal(&self, budget: &Budget) -> Result<Alignment<'a, T>, GaveUp> {
        self.alignment(Mode::Semiglobal, budget)
    }

    /// Aligns the best part of each slice, as Smith and Waterman do. If no pair scores above 0, the
    /// alignment is empty.
    pub fn local(&self, budget: &Budget) -> Result<Alignment<'a, T>, GaveUp> {
        self.alignment(Mode::Local, budget)
    }

    /// Returns the score of [`global`](Self::global), in less time and memory.
    pub fn global_score(&self, budget: &Budget) -> Result<i64, GaveUp> {
        self.answer(Mode::Global, budget)
    }

    /// Returns the score of [`infix`](Self::infix), in less time and memory.
    pub fn infix_score(&self, budget: &Budget) -> Result<i64, GaveUp> {
        self.answer(Mode::Infix, budget)
    }

    /// Returns the score of [`semiglobal`](Self::semiglobal), in less time and memory.
    pub fn semiglobal_score(&self, budget: &Budget) -> Result<i64, GaveUp> {
        self.answer(Mode::Semiglobal, budget)
    }

    /// Returns the score of [`local`](Self::local), in less time and memory.
    pub fn local_score(&self, budget: &Budget) -> Result<i64, GaveUp> {
        self.answer(Mode::Local, budget)
    }

    fn alignment(&self, mode: Mode, budget: &Budget) -> Result<Alignment<'a, T>, GaveUp> {
        Ok(Alignment::new(self.a, self.b, self.answer(mode, budget)?))
    }

    fn answer<R: Answer>(&self, mode: Mode, budget: &Budget) -> Result<R, GaveUp> {
        let Self { a, b, ref score, gaps } = *self;
        if gaps.extend > gaps.open {
            return Err(GaveUp::GapCosts);
        }
        budget.hold_bytes(bytes_of::<usize>(a.len().saturating_add(b.len())))?;
        let (in_a, in_b) = (Alphabet::of(a, budget)?, Alphabet::of(b, budget)?);
        let mut best_pair: i32 = 0;
        for &j in &in_b.firsts {
            budget.spend(in_a.firsts.len() as u64)?;
            best_pair = in_a.firsts.iter().map(|&i| score(&a[i], &b[j])).fold(best_pair, i32::max);
        }
        let score_rows = &|rows: &[usize], column: usize, scores: &mut [i32]| {
            let y: &T = &b[column];
            scores.iter_mut().zip(rows).for_each(|(pair, &i)| *pair = score(&a[i], y));
        };
        let best_pair: i64 = best_pair.into();
        solve(&Scoring { a: in_a, b: in_b, score_rows, best_pair, gaps, mode }, budget)
    }
}

impl<T, F> fmt::Debug for Aligner<'_, T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Aligner")
            .field("lengths", &(self.a.len(), self.b.len()))
            .field("gaps", &self.gaps)
            .finish_non_exhaustive()
    }
}
