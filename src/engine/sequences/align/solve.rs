//! Sweeps the table of an alignment, and finds where the best one ends.

use super::alignment::Trace;
use super::kernel::{Edge, Peak, Width, fill};
use super::profile::Profile;
use super::scoring::{Mode, Scoring, TILE};
use super::traceback::{Filled, Traceback, history_bytes};
use crate::budget::{Budget, GaveUp};
use crate::cpu::Lane;
use crate::engine::sequences::tiles::{Checkpoints, Frame, Tile, Tiling};

/// What is wanted of an alignment: its score, or its whole trace.
pub(super) trait Answer: Sized {
    fn find<L: Width>(table: Table<'_, L>, budget: &Budget) -> Result<Self, GaveUp>;
}

/// A table that is ready to be swept.
pub(super) struct Table<'a, L: Width> {
    profile: Profile<'a, L>,
    tiling: Tiling<Edge>,
    frame: Frame<Edge>,
}

/// Answers in the narrowest lanes that hold every value.
pub(super) fn solve<R: Answer>(scoring: &Scoring<'_>, budget: &Budget) -> Result<R, GaveUp> {
    let longest: usize = scoring.lens()[0].max(scoring.lens()[1]);
    if scoring.spread(longest) > i64::MOST.into() {
        return Err(GaveUp::Overflow);
    }
    // The local score of unrelated sequences fits in a byte, and that of others soon shows it does not.
    if scoring.mode == Mode::Local && scoring.best_pair.max(scoring.gaps.open) < 64 {
        match R::find(Table::<i8>::new(scoring, budget)?, budget) {
            Err(GaveUp::Overflow) => {}
            answer => return answer,
        }
    }
    match scoring.spread(longest.min(TILE).next_multiple_of(i16::COUNT)) {
        spread if spread < i16::MOST.into() => R::find(Table::<i16>::new(scoring, budget)?, budget),
        spread if spread < i32::MOST.into() => R::find(Table::<i32>::new(scoring, budget)?, budget),
        _ => R::find(Table::<i64>::new(scoring, budget)?, budget),
    }
}

impl<'a, L: Width> Table<'a, L> {
    fn new(scoring: &'a Scoring<'a>, budget: &Budget) -> Result<Self, GaveUp> {
        let profile: Profile<'a, L> = Profile::new(scoring, budget)?;
        let (tile_bytes, other_bytes) = (profile.tile_bytes(), profile.bytes() + scoring.bytes());
        let tiling =
            Tiling { shape: [Profile::<L>::HEIGHT, TILE], band: None, tile_bytes, other_bytes };
        let border = |i: usize, j: usize| {
            let score: i64 = scoring.border(i, j);
            let gap: i64 = if scoring.mode == Mode::Local { 0 } else { score - scoring.gaps.open };
            Edge { score, gap }
        };
        let frame = Frame::whole(scoring.lens(), border, budget)?;
        Ok(Self { profile, tiling, frame })
    }

    /// The best score in the last row and column of a swept frame where the mode may end, and its cell.
    fn best_end(&self) -> (i64, (usize, usize)) {
        let (scoring, Frame { top, left, .. }) = (self.profile.scoring, &self.frame);
        let (height, width) = (left.len(), top.len());
        let in_last_row = |j: usize| {
            (j.checked_sub(1).map_or(scoring.border(height, 0), |j| top[j].score), (height, j))
        };
        let last_column = (1..).zip(left).map(|(i, edge)| (edge.score, (i, width)));
        let first_best =
            |best: (i64, _), other: (i64, _)| if other.0 > best.0 { other } else { best };
        let in_row = || (1..=width).map(in_last_row).fold(in_last_row(0), first_best);
        match scoring.mode {
            Mode::Global => in_last_row(width),
            Mode::Infix => in_row(),
            Mode::Semiglobal => last_column.fold(in_row(), first_best),
            Mode::Local => (0, (0, 0)),
        }
    }
}

/// Keeps the first of the highest peaks, which no path of the same score leads to.
#[inline]
fn keep_higher(best: &mut Option<Peak>, peak: Option<Peak>) {
    if peak.as_ref().map(|peak| peak.score) > best.as_ref().map(|best| best.score) {
        *best = peak;
    }
}

impl Answer for i64 {
    fn find<L: Width>(mut table: Table<'_, L>, budget: &Budget) -> Result<Self, GaveUp> {
        let fill = |tile: Tile<'_, Edge>| fill(&table.profile, tile, None, budget);
        let mut best: Option<Peak> = None;
        table.tiling.sweep(
            &mut table.frame,
            &fill,
            &mut |_, peak| keep_higher(&mut best, peak),
            budget,
        )?;
        Ok(best.map_or_else(|| table.best_end().0, |peak| peak.score))
    }
}

impl Answer for Trace {
    fn find<L: Width>(mut table: Table<'_, L>, budget: &Budget) -> Result<Self, GaveUp> {
        let profile: &Profile<'_, L> = &table.profile;
        table.tiling.other_bytes += history_bytes(profile);
        // Most walks start in the last tile, so that one is kept and not filled twice.
        let fill = |tile: Tile<'_, Edge>| {
            if [tile.region.rows.end, tile.region.columns.end] != profile.scoring.lens() {
                return Ok((fill(profile, tile, None, budget)?, None));
            }
            Filled::new(profile, tile, None, budget).map(|(peak, filled)| (peak, Some(filled)))
        };
        let (mut best, mut last): (Option<Peak>, Option<Filled<L>>) = (None, None);
        let keep = &mut |(peak, filled)| {
            keep_higher(&mut best, peak);
            last = filled;
        };
        let checkpoints = Checkpoints::sweep(table.tiling, &mut table.frame, &fill, keep, budget)?;
        let (score, end) = table.best_end();
        drop(table.frame);
        let mut traceback = Traceback { profile, checkpoints, budget, held: last };
        match best {
            Some(peak) => {
                let end: (usize, usize) = traceback.cell_of(&peak)?;
                traceback.walk_from(end, peak.score)
            }
            None => traceback.walk_from(end, score),
        }
    }
}
