//! Gotoh's recurrence over one tile, a column at a time, in Farrar's striped layout.
//!
//! One pass down a column finds every path but those whose last gap comes down from an earlier lane.
//! A running maximum across the lanes then gives the *carry*: the best such gap into each lane. As
//! Snytsar suggests, the next column applies it as it reads, so there is no second pass.
//!
//! A gap across never opens from a gap down, because the other order scores the same.

use super::column::{Carries, Fall, Pass};
use super::profile::{Columns, Profile};
use super::scoring::{Gaps, Mode, Scoring};
use crate::budget::{Budget, GaveUp};
use crate::cpu::{Cpu, Lane, Lanes, Scores, with_best_cpu};
use crate::engine::sequences::tiles::{Region, Tile};
use alloc::vec::Vec;

/// The peak of a local alignment is looked for once in this many columns.
const COLUMNS_BETWEEN_PEAKS: usize = 16;

/// A cell on the edge of a tile.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) score: i64,
    /// The best score at the next cell across the edge, of a path that reaches it by a gap.
    pub(super) gap: i64,
}

/// The best score of a local alignment in a tile, and the few columns in which it first appears.
pub(super) struct Peak {
    pub(super) score: i64,
    pub(super) region: Region,
}

/// How the lanes of one tile stand for scores.
///
/// They are relative to its corner, so the length of the sequences does not decide their width. In a
/// local alignment, a score of 0 is the least value of a lane if it is in reach at all, and so sums
/// stop there for nothing. In any other, each row and column adds the cost of extending a gap, and so
/// gaps extend for nothing.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    origin: i64,
    tilt: i64,
    /// What a gap loses in a lane as it goes down one row.
    pub(super) fade: i64,
}

impl Scale {
    #[inline(always)]
    pub(super) fn new<L: Lane>(scoring: &Scoring<'_>, corner: Edge) -> Self {
        let least: i64 = if scoring.mode == Mode::Local { -L::LEAST.into() } else { i64::MIN };
        // Bytes hold only whole scores, which never need more than their range.
        let origin: i64 = if size_of::<L>() == 1 { least } else { corner.score.max(least) };
        Self { origin, tilt: scoring.tilt(), fade: scoring.gaps.extend - scoring.tilt() }
    }

    /// The value for a score at a cell that is `distance` rows and columns from the corner.
    #[inline(always)]
    pub(super) fn value<L: Lane>(self, score: i64, distance: usize) -> L {
        L::wrapping_from(score - self.origin + self.tilt * distance as i64)
    }

    #[inline(always)]
    pub(super) fn score(self, value: i64, distance: usize) -> i64 {
        value + self.origin - self.tilt * distance as i64
    }

    /// The value of a cell in a finished column, whose last vector is its carry.
    #[inline(always)]
    pub(super) fn carried<L: Lane>(self, column: &[Scores<L>], lane: usize, row: usize) -> i64 {
        let carry: i64 = column[column.len() - 1][lane].into() - self.fade * row as i64;
        carry.max(column[row][lane].into())
    }
}

/// What one tile is filled from, and into.
pub(super) struct Work<'a, L: Lane> {
    tile: Tile<'a, Edge>,
    columns: &'a Columns<'a, L>,
    gaps: Gaps,
    scale: Scale,
    /// The latest column, and then its carry.
    scores: &'a mut [Scores<L>],
    /// For each row, the best score of a gap into the next column.
    across: &'a mut [Scores<L>],
    /// Takes each finished column.
    history: Option<&'a mut Vec<Scores<L>>>,
}

/// A width of lane that every processor has a kernel for.
pub(super) trait Width: Lane {
    fn run<const LOCAL: bool>(work: Work<'_, Self>) -> Option<Peak>;
}

macro_rules! widths {
    ($($lane:ty),*) => {$(
        impl Width for $lane {
            fn run<const LOCAL: bool>(work: Work<'_, Self>) -> Option<Peak> {
                with_best_cpu!(|cpu| cpu.run(
                    #[inline(always)]
                    || work.fill::<_, LOCAL>(cpu)
                ))
            }
        }
    )*};
}

widths!(i8, i16, i32, i64);

/// Fills a tile. For a local alignment it returns the first peak above 0, and fails with
/// [`GaveUp::Overflow`] if that reaches the top of the lanes.
pub(super) fn fill<L: Width>(
    profile: &Profile<'_, L>,
    tile: Tile<'_, Edge>,
    history: Option<&mut Vec<Scores<L>>>,
    budget: &Budget,
) -> Result<Option<Peak>, GaveUp> {
    let (scoring, columns) = (profile.scoring, &profile.columns(&tile.region, budget)?);
    let mut vectors: Vec<Scores<L>> = budget.filled(Scores::default(), 2 * columns.depth + 1)?;
    let (across, scores) = vectors.split_at_mut(columns.depth);
    let scale: Scale = Scale::new::<L>(scoring, tile.corner);
    let work = Work { tile, columns, gaps: scoring.gaps, scale, scores, across, history };
    // Bytes serve only local alignments, so their other kernel is never compiled.
    if const { size_of::<L>() > 1 } && scoring.mode != Mode::Local {
        return Ok(L::run::<false>(work));
    }
    match L::run::<true>(work) {
        Some(peak) if scale.value::<L>(peak.score, 0) == L::MOST => Err(GaveUp::Overflow),
        peak => Ok(peak),
    }
}

impl<L: Lane> Work<'_, L> {
    #[inline(always)]
    fn fill<V: Lanes<L>, const LOCAL: bool>(mut self, lanes: V) -> Option<Peak> {
        self.read_left_edge();
        let (depth, scale) = (self.columns.depth, self.scale);
        let (vectors, letters) = (&*self.columns.vectors, &*self.columns.letters);
        let (height, width) = (self.tile.left.len(), self.tile.top.len());
        let (last_lane, last_row) = ((height - 1) / depth, (height - 1) % depth);
        let least = lanes.repeat(L::LEAST);
        let carries = Carries::<L, V, LOCAL>::new(lanes, scale.fade * depth as i64);
        let last_fall = Fall::new(lanes, scale.fade * (depth - 1) as i64);
        let mut pass = Pass {
            open: lanes.repeat(L::nearest(scale.tilt - self.gaps.open)),
            extend: lanes.repeat(L::nearest(-scale.fade)),
            diagonal: least,
            down: least,
            carry: least,
            highest: least,
        };
        let (mut corner, mut peak): (L, Option<Peak>) =
            (scale.value(self.tile.corner.score, 0), None);
        let mut last = lanes.read(&self.scores[depth - 1]);
        for (column, &letter) in letters.iter().enumerate() {
            (pass.diagonal, pass.down) = (lanes.shift(last, 1, corner), least);
            let pairs: &[Scores<L>] = &vectors[letter * depth..][..depth];
            for ((score, across), pair) in self.scores.iter_mut().zip(&mut *self.across).zip(pairs)
            {
                lanes.turn(
                    &mut pass,
                    #[inline(always)]
                    move |pass| pass.step::<L, LOCAL>(lanes, pair, score, across),
                );
            }

            let edge: Edge = self.tile.top[column];
            corner = scale.value(edge.score, column + 1);
            let carry = carries.of(pass.down, scale.value(edge.gap, column + 2));
            (pass.carry, last) = (carry, lanes.read(&self.scores[depth - 1]));
            last = lanes.max(last, if LOCAL { last_fall.of(lanes, carry) } else { carry });
            self.scores[depth] = lanes.write(carry);
            if let Some(history) = &mut self.history {
                history.extend_from_slice(self.scores);
            }
            // The gap is wrong if the last run is short, but then no tile lies below.
            let passing: i64 = self.scores[depth][L::COUNT - 1].into() - scale.fade * depth as i64;
            let gap: i64 = passing.max(lanes.write(pass.down)[L::COUNT - 1].into());
            self.tile.top[column] = Edge {
                score: scale
                    .score(scale.carried(self.scores, last_lane, last_row), height + column + 1),
                gap: scale.score(gap, height + column + 2),
            };

            if LOCAL && ((column + 1).is_multiple_of(COLUMNS_BETWEEN_PEAKS) || column + 1 == width)
            {
                let value: L = lanes.write(pass.highest).iter().copied().fold(L::LEAST, L::max);
                self.keep_peak(&mut peak, value, column);
                if value == L::MOST {
                    return peak;
                }
            }
        }
        self.write_right_edge();
        peak
    }

    /// The rows past the end of `a` repeat its last.
    fn read_left_edge(&mut self) {
        let (left, depth, scale) = (&*self.tile.left, self.columns.depth, self.scale);
        for (row, (score, across)) in self.scores.iter_mut().zip(&mut *self.across).enumerate() {
            for lane in 0..L::COUNT {
                let place: usize = (lane * depth + row).min(left.len() - 1);
                score[lane] = scale.value(left[place].score, place + 1);
                across[lane] = scale.value(left[place].gap, place + 2);
            }
        }
    }

    fn write_right_edge(&mut self) {
        let (depth, scale, width) = (self.columns.depth, self.scale, self.tile.top.len());
        for (lane, run) in self.tile.left.chunks_mut(depth).enumerate() {
            for (row, edge) in run.iter_mut().enumerate() {
                let distance: usize = lane * depth + row + 1 + width;
                edge.score = scale.score(scale.carried(self.scores, lane, row), distance);
                edge.gap = scale.score(self.across[row][lane].into(), distance + 1);
            }
        }
    }

    #[inline(always)]
    fn keep_peak(&self, peak: &mut Option<Peak>, value: L, column: usize) {
        let score: i64 = self.scale.score(value.into(), 0);
        if score > peak.as_ref().map_or(0, |peak| peak.score) {
            let Region { rows, columns } = self.tile.region.clone();
            let first: usize = columns.start + column - column % COLUMNS_BETWEEN_PEAKS;
            let region = Region { rows, columns: first..columns.start + column + 1 };
            *peak = Some(Peak { score, region });
        }
    }
}
