//! Gotoh's recurrence over one tile, a column at a time, in Farrar's striped layout.
//!
//! One pass down a column finds every path but those whose last gap comes down from an earlier lane.
//! A running maximum across the lanes then gives the *carry*: the best such gap into each lane. As
//! Snytsar suggests, the next column applies it as it reads, so there is no second pass.
//!
//! A gap across never opens from a gap down, because the other order scores the same.

use super::profile::{Columns, Profile};
use super::scoring::{Gaps, Mode, Scoring};
use crate::budget::{Budget, GaveUp};
use crate::cpu::{Cpu, Lane, Lanes, Portable, Scores, with_best_cpu};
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

/// A width of lane, with the best instructions for it.
pub(super) trait Width: Lane {
    fn run<const LOCAL: bool>(work: Work<'_, Self>) -> Option<Peak>;
}

macro_rules! widths {
    ($($lane:ty: |$cpu:ident| $lanes:expr;)*) => {$(
        impl Width for $lane {
            fn run<const LOCAL: bool>(work: Work<'_, Self>) -> Option<Peak> {
                with_best_cpu!(|$cpu| $cpu.run(
                    #[inline(always)]
                    || work.fill::<_, LOCAL>($lanes)
                ))
            }
        }
    )*};
}

widths! {
    i8: |cpu| cpu;
    i16: |cpu| cpu;
    i32: |cpu| Portable;
    i64: |cpu| Portable;
}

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
    if size_of::<L>() > 1 && scoring.mode != Mode::Local {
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
        let open = lanes.repeat(L::nearest(scale.tilt - self.gaps.open));
        let extend = lanes.repeat(L::nearest(-scale.fade));
        let fade = |gap: V::Vector| if LOCAL { lanes.saturating_add(gap, extend) } else { gap };
        let carries = Carries::<L, V, LOCAL>::new(lanes, scale.fade * depth as i64);

        let (mut highest, mut peak) = (least, None::<Peak>);
        let (mut corner, mut carry): (L, V::Vector) =
            (scale.value(self.tile.corner.score, 0), least);
        let mut last = lanes.read(&self.scores[depth - 1]);
        let last_fall = Fall::new(lanes, scale.fade * (depth - 1) as i64);
        for (column, &letter) in letters.iter().enumerate() {
            let (mut diagonal, mut down) = (lanes.shift(last, 1, corner), least);
            let pairs: &[Scores<L>] = &vectors[letter * depth..][..depth];
            for ((score, across), pair) in self.scores.iter_mut().zip(&mut *self.across).zip(pairs)
            {
                let gap = lanes.read(across);
                let best = lanes.max(lanes.saturating_add(diagonal, lanes.read(pair)), gap);
                let opened = lanes.saturating_add(best, open);
                if LOCAL {
                    highest = lanes.max(highest, best);
                }
                diagonal = lanes.max(lanes.read(score), carry);
                last = lanes.max(best, down);
                (*score, *across) = (lanes.write(last), lanes.write(lanes.max(fade(gap), opened)));
                (carry, down) = (fade(carry), lanes.max(fade(down), opened));
            }

            let edge: Edge = self.tile.top[column];
            corner = scale.value(edge.score, column + 1);
            carry = carries.of(down, scale.value(edge.gap, column + 2));
            last = lanes.max(last, if LOCAL { last_fall.of(lanes, carry) } else { carry });
            self.scores[depth] = lanes.write(carry);
            if let Some(history) = &mut self.history {
                history.extend_from_slice(self.scores);
            }
            // The gap is wrong if the last run is short, but then no tile lies below.
            let passing: i64 = self.scores[depth][L::COUNT - 1].into() - scale.fade * depth as i64;
            let gap: i64 = passing.max(lanes.write(down)[L::COUNT - 1].into());
            self.tile.top[column] = Edge {
                score: scale
                    .score(scale.carried(self.scores, last_lane, last_row), height + column + 1),
                gap: scale.score(gap, height + column + 2),
            };

            if LOCAL && ((column + 1).is_multiple_of(COLUMNS_BETWEEN_PEAKS) || column + 1 == width)
            {
                let value: L = lanes.write(highest).iter().copied().fold(L::LEAST, L::max);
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

/// A loss that may span the whole range of a lane, and so is taken in two parts.
#[derive(Clone, Copy)]
struct Fall<V>([V; 2]);

impl<V: Copy> Fall<V> {
    #[inline(always)]
    fn new<L: Lane>(lanes: impl Lanes<L, Vector = V>, loss: i64) -> Self {
        let first: L = L::nearest(-loss);
        Self([lanes.repeat(first), lanes.repeat(L::nearest(-loss - first.into()))])
    }

    #[inline(always)]
    fn of<L: Lane>(self, lanes: impl Lanes<L, Vector = V>, vector: V) -> V {
        let lower: V = lanes.saturating_add(vector, self.0[0]);
        // Wider lanes are chosen so that no loss within a tile needs the second part.
        if size_of::<L>() == 1 { lanes.saturating_add(lower, self.0[1]) } else { lower }
    }
}

/// Finds the best gap into each lane from those out of each, by doubling the distance.
struct Carries<L: Lane, V: Lanes<L>, const FADES: bool> {
    lanes: V,
    /// What a gap loses through 1, 2, 4, 8 and 16 lanes.
    falls: [Fall<V::Vector>; 5],
}

impl<L: Lane, V: Lanes<L>, const FADES: bool> Carries<L, V, FADES> {
    #[inline(always)]
    fn new(lanes: V, loss_in_a_lane: i64) -> Self {
        let mut falls = [Fall::new(lanes, 0); 5];
        for (power, fall) in falls.iter_mut().enumerate() {
            *fall = Fall::new(lanes, loss_in_a_lane << power);
        }
        Self { lanes, falls }
    }

    #[inline(always)]
    fn of(&self, leaving: V::Vector, from_above: L) -> V::Vector {
        let lanes: V = self.lanes;
        let mut carry = lanes.shift(leaving, 1, from_above);
        // Where scores are low, no gap outlasts a lane.
        if FADES && lanes.are_equal(self.falls[0].of(lanes, carry), lanes.repeat(L::LEAST)) {
            return carry;
        }
        for power in 0..L::COUNT.ilog2() as usize {
            let passed = lanes.shift(carry, 1 << power, L::LEAST);
            carry =
                lanes.max(carry, if FADES { self.falls[power].of(lanes, passed) } else { passed });
        }
        carry
    }
}
