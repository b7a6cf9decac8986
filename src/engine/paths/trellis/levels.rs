//! The levels of a trellis, and where its moves lead.
//!
//! The weights of the moves are not stored: the rule is asked again. Writing them down would take
//! longer than most rules do, and twenty times the memory for a model of twenty states.

use crate::engine::moves::{AnyRule, Move, Step};
use crate::engine::paths::unrolled::Unrolled;
use crate::engine::table::Edges;
use crate::weight::Weight;
use alloc::vec::Vec;
use core::hash::Hash;

#[derive(Clone)]
pub(super) struct Shape<S> {
    pub(super) levels: Unrolled<S>,
    /// Each row holds the places in the next level to which the moves out of one node lead.
    pub(super) rows: Edges<()>,
    /// The first row of each level but the last. Levels whose moves are alike share their rows.
    pub(super) first_rows: Vec<u32>,
}

impl<S: Clone + Eq + Hash> Shape<S> {
    /// A report of progress costs as much as several moves, so most narrow levels make none.
    #[inline]
    pub(super) fn is_worth_a_report(&self, level: usize) -> bool {
        level.is_multiple_of(64) || self.levels.nodes(level).len() >= 64
    }

    /// The moves out of a level, which must not be the last.
    #[inline]
    pub(super) fn moves_from<'a, M: AnyRule<W, State = S>, W: Weight>(
        &'a self,
        level: usize,
        step: Step<'a, M, W>,
    ) -> LevelMoves<'a, M, W> {
        let (states, first_row) = (self.levels.states(level), self.first_rows[level] as usize);
        LevelMoves { step, states, rows: &self.rows, first_row }
    }
}

pub(super) struct LevelMoves<'a, M: AnyRule<W>, W: Weight> {
    step: Step<'a, M, W>,
    states: &'a [M::State],
    rows: &'a Edges<()>,
    first_row: usize,
}

impl<M: AnyRule<W>, W: Weight> LevelMoves<'_, M, W> {
    /// Shows `visit` each move out of a place, to one of the `width` places of the next level.
    #[inline]
    pub(super) fn for_each(
        &self,
        place: usize,
        width: usize,
        mut visit: impl FnMut(Move<usize, W>),
    ) {
        let row = self.rows.targets(self.first_row + place);
        self.step.for_each(&self.states[place], |Move { choice, weight, .. }| {
            if let Some(to) = row.get(choice).map(|&to| to as usize).filter(|&to| to < width) {
                visit(Move { to, choice, weight });
            }
        });
    }
}

/// Tells whether every state of a level moves to every state of the next, in order. Levels that
/// share their rows are checked once.
#[derive(Default)]
pub(super) struct Completeness(Option<(u32, bool)>);

impl Completeness {
    #[inline]
    pub(super) fn of<S: Clone + Eq + Hash>(&mut self, shape: &Shape<S>, level: usize) -> bool {
        let first_row = shape.first_rows[level];
        if let Some((_, is_complete)) = self.0.filter(|&(row, _)| row == first_row) {
            return is_complete;
        }
        let width = |level: usize| shape.levels.nodes(level).len();
        let mut rows = (0..width(level)).map(|row| shape.rows.targets(first_row as usize + row));
        let is_complete = rows.all(|row| row.iter().copied().eq(0..width(level + 1) as u32));
        self.0 = Some((first_row, is_complete));
        is_complete
    }
}
