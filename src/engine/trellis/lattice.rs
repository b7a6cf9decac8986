//! The levels of a weighted trellis, and where its moves lead.
//!
//! The weights of the moves are not stored: the rule is asked again. Writing them down would take
//! longer than most rules do, and twenty times the memory for a model of twenty states.

use super::unrolled::Unrolled;
use crate::engine::edges::Edges;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::step::{Move, Step};
use crate::engine::watch::Unwatched;
use crate::weight::Weight;
use alloc::sync::Arc;
use alloc::vec::Vec;

pub(super) struct Lattice<M: AnyRule<W>, W: Weight> {
    pub(super) rule: Arc<M>,
    pub(super) context: W::Context,
    pub(super) first_step: u64,
    pub(super) levels: Unrolled<M::State>,
    /// Each row holds the places in the next level to which the moves out of one node lead.
    pub(super) rows: Edges<()>,
    /// The first row of each level but the last. Levels whose moves are alike share their rows.
    pub(super) first_rows: Vec<u32>,
}

impl<M: AnyRule<W>, W: Weight> Lattice<M, W> {
    #[inline]
    pub(super) fn step(&self, level: usize) -> Step<'_, M, W> {
        let (rule, number) = self.rule_at(level);
        Step::new(rule, number)
    }

    /// The rule, and the number of the step out of a level.
    #[inline]
    pub(super) fn rule_at(&self, level: usize) -> (&M, u64) {
        (&self.rule, self.first_step.saturating_add(level as u64))
    }

    /// A report of progress costs as much as several moves, so most narrow levels make none.
    #[inline]
    pub(super) fn is_worth_a_report(&self, level: usize) -> bool {
        level.is_multiple_of(64) || self.levels.nodes(level).len() >= 64
    }

    /// The moves out of a level, which must not be the last.
    #[inline]
    pub(super) fn moves_from(&self, level: usize) -> LevelMoves<'_, M, W> {
        let (step, states) = (self.step(level), self.levels.states(level));
        LevelMoves { step, states, rows: &self.rows, first_row: self.first_rows[level] as usize }
    }
}

impl<M: AnyRule<W>, W: Weight> Clone for Lattice<M, W> {
    fn clone(&self) -> Self {
        Self {
            rule: Arc::clone(&self.rule),
            context: self.context.clone(),
            first_step: self.first_step,
            levels: self.levels.clone(),
            rows: self.rows.clone(),
            first_rows: self.first_rows.clone(),
        }
    }
}

pub(super) struct LevelMoves<'a, M: AnyRule<W>, W: Weight> {
    step: Step<'a, M, W>,
    states: &'a [M::State],
    rows: &'a Edges<()>,
    first_row: usize,
}

impl<M: AnyRule<W>, W: Weight> LevelMoves<'_, M, W> {
    /// Shows `visit` each move out of a place, with the value that `next_level` has for its target.
    #[inline]
    pub(super) fn for_each<'v, V>(
        &self,
        place: usize,
        next_level: &'v [V],
        mut visit: impl FnMut(Move<usize, W>, &'v V),
    ) {
        let row = self.rows.targets(self.first_row + place);
        let Ok(()) = self.step.expand(&self.states[place], &mut Unwatched, |next, _| {
            if let Some(&to) = row.get(next.choice)
                && let Some(value) = next_level.get(to as usize)
            {
                visit(Move { to: to as usize, choice: next.choice, weight: next.weight }, value);
            }
        });
    }
}
