//! Walks back from the end of an alignment, filling again each tile that the path crosses.
//!
//! A tile keeps only the best score of each cell. That is enough to follow an affine gap, because
//! the walk knows what the gap must score at each cell, and so where it can have opened.

use super::alignment::{Operation, Trace};
use super::kernel::{Edge, Peak, Scale, Width, fill};
use super::profile::Profile;
use super::scoring::{Gaps, Mode, TILE};
use crate::budget::{Budget, GaveUp};
use crate::cpu::Scores;
use crate::engine::sequences::tiles::{Checkpoints, Frame, Region, Tile, bytes_of};
use alloc::vec::Vec;

pub(super) struct Traceback<'a, L: Width> {
    pub(super) profile: &'a Profile<'a, L>,
    pub(super) checkpoints: Checkpoints<Edge>,
    pub(super) budget: &'a Budget,
    pub(super) held: Option<Filled<L>>,
}

/// A tile with the score of every cell.
pub(super) struct Filled<L: Width> {
    frame: Frame<Edge>,
    scale: Scale,
    /// The rows of each lane. A column of `history` has that many vectors, and then its carry.
    depth: usize,
    history: Vec<Scores<L>>,
}

/// The vectors in the history of the largest tile.
fn history_len<L: Width>(profile: &Profile<'_, L>) -> usize {
    profile.scoring.lens()[1].min(TILE) * (profile.depth(0) + 1)
}

/// What a traceback holds beside the checkpoints: one tile with its frame, and the operations.
pub(super) fn history_bytes<L: Width>(profile: &Profile<'_, L>) -> u64 {
    let [height, width] = profile.scoring.lens();
    let frame: u64 = bytes_of::<Edge>(height.min(Profile::<L>::HEIGHT) + width.min(TILE));
    bytes_of::<Scores<L>>(history_len(profile)) + 2 * frame + bytes_of::<Operation>(height + width)
}

impl<L: Width> Traceback<'_, L> {
    /// The first cell with the score of a peak, by column and then by row.
    pub(super) fn cell_of(&mut self, peak: &Peak) -> Result<(usize, usize), GaveUp> {
        let Region { rows, columns } = peak.region.clone();
        let tile: &Filled<L> = self.tile_of(rows.end, columns.end)?;
        let wanted: L = tile.scale.value(peak.score, 0);
        let holds = |vector: &Scores<L>| vector.iter().fold(false, |is, &n| is | (n == wanted));
        let mut likely =
            (columns.start + 1..=columns.end).filter(|&j| tile.column(j).iter().any(holds));
        let row_of =
            |j: usize| (rows.start + 1..=rows.end).find(|&i| tile.score(i, j) == peak.score);
        likely.find_map(|j| Some((row_of(j)?, j))).ok_or(GaveUp::UnstableScores)
    }

    /// The alignment that ends at a cell with this score. Every pair in it is a `Match` as yet.
    pub(super) fn walk_from(mut self, end: (usize, usize), score: i64) -> Result<Trace, GaveUp> {
        let scoring = self.profile.scoring;
        let Gaps { open, extend } = scoring.gaps;
        let mut operations: Vec<Operation> = self.budget.reserved(end.0 + end.1)?;
        // The path up to cell `(i, j)` scores `rest`, and ends with `gap` if that is known.
        let ((mut i, mut j), mut rest, mut gap) = (end, score, None::<Operation>);
        while i > 0 && j > 0 && !(scoring.mode == Mode::Local && rest == 0 && gap.is_none()) {
            let tile: &Filled<L> = self.tile_of(i, j)?;
            if gap.is_none() {
                let (before, mut pair) = (tile.score(i - 1, j - 1), [0]);
                (scoring.score_rows)(&[i - 1], j - 1, &mut pair);
                if before + i64::from(pair[0]) == rest {
                    operations.push(Operation::Match);
                    (i, j, rest) = (i - 1, j - 1, before);
                    continue;
                }
            }
            let operation = gap.unwrap_or_else(|| tile.gap_that_ends_at(i, j, scoring.gaps));
            operations.push(operation);
            (i, j) = if operation == Operation::Insertion { (i - 1, j) } else { (i, j - 1) };
            let opens_here: bool = tile.score(i, j) - open == rest;
            (rest, gap) =
                if opens_here { (rest + open, None) } else { (rest + extend, Some(operation)) };
        }
        if gap.is_some() {
            return Err(GaveUp::UnstableScores);
        }
        if matches!(scoring.mode, Mode::Global | Mode::Infix) {
            operations.resize(operations.len() + core::mem::take(&mut i), Operation::Insertion);
        }
        if scoring.mode == Mode::Global {
            operations.resize(operations.len() + core::mem::take(&mut j), Operation::Deletion);
        }
        operations.reverse();
        Ok(Trace { score, ranges: (i..end.0, j..end.1), operations })
    }

    #[inline]
    fn tile_of(&mut self, i: usize, j: usize) -> Result<&Filled<L>, GaveUp> {
        let stale: Option<Filled<L>> = self.held.take_if(|tile| !tile.frame.region.owns(i, j));
        match self.held {
            Some(ref tile) => Ok(tile),
            None => {
                let tile: Filled<L> = self.refill((i, j), stale.map(|tile| tile.history))?;
                Ok(self.held.insert(tile))
            }
        }
    }

    fn refill(
        &mut self,
        cell: (usize, usize),
        spare: Option<Vec<Scores<L>>>,
    ) -> Result<Filled<L>, GaveUp> {
        let (profile, budget) = (self.profile, self.budget);
        let fill_edges = |tile: Tile<'_, Edge>| fill(profile, tile, None, budget);
        let mut frame: Frame<Edge> = self.checkpoints.frame_at(cell, &fill_edges, budget)?;
        budget.spend(self.checkpoints.tiling().cells_in(&frame.region))?;
        Ok(Filled::new(profile, frame.as_tile(), spare, budget)?.1)
    }
}

impl<L: Width> Filled<L> {
    /// Fills a tile as [`fill`] does. It uses the room of a `spare` history if there is one.
    pub(super) fn new(
        profile: &Profile<'_, L>,
        tile: Tile<'_, Edge>,
        spare: Option<Vec<Scores<L>>>,
        budget: &Budget,
    ) -> Result<(Option<Peak>, Self), GaveUp> {
        let frame: Frame<Edge> = tile.to_frame(budget)?;
        let mut history = spare.map_or_else(|| budget.reserved(history_len(profile)), Ok)?;
        history.clear();
        let peak: Option<Peak> = fill(profile, tile, Some(&mut history), budget)?;
        let scale: Scale = Scale::new::<L>(profile.scoring, frame.corner);
        Ok((peak, Self { depth: profile.depth(frame.region.rows.start), frame, scale, history }))
    }

    #[inline]
    fn column(&self, j: usize) -> &[Scores<L>] {
        &self.history[(j - 1 - self.frame.region.columns.start) * (self.depth + 1)..][..=self.depth]
    }

    /// The score of a cell in the tile or on its edges.
    #[inline(never)]
    fn score(&self, i: usize, j: usize) -> i64 {
        let Region { rows, columns } = &self.frame.region;
        let (row, column) = (i - rows.start, j - columns.start);
        if let Some(edge) = self.frame.edge(row, column) {
            return edge.score;
        }
        let lane = ((row - 1) as u32 / self.depth as u32) as usize;
        let value: i64 = self.scale.carried(self.column(j), lane, row - 1 - lane * self.depth);
        self.scale.score(value, row + column)
    }

    /// The kind of the shortest gap that gives a cell its score, when no pair does.
    fn gap_that_ends_at(&self, i: usize, j: usize, gaps: Gaps) -> Operation {
        let Region { rows, columns } = &self.frame.region;
        let (row, column, score) = (i - rows.start, j - columns.start, self.score(i, j));
        for len in 1..row.min(column) {
            if self.score(i - len, j) - gaps.cost(len) == score {
                return Operation::Insertion;
            }
            if self.score(i, j - len) - gaps.cost(len) == score {
                return Operation::Deletion;
            }
        }
        // Only a gap that comes through the nearer edge is left on that side, and the edge knows it.
        let enters = |edge: Edge, len: usize| edge.gap - (len - 1) as i64 * gaps.extend == score;
        let is_insertion: bool = if row <= column {
            enters(self.frame.top[column - 1], row)
        } else {
            !enters(self.frame.left[row - 1], column)
        };
        if is_insertion { Operation::Insertion } else { Operation::Deletion }
    }
}
