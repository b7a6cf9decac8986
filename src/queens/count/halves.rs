//! Builds all half boards on a set of columns, a few rows at a stage.

use super::stacks::{Stacks, WordList};
use crate::budget::{Budget, GaveUp};
use crate::cpu::Cpu;
use alloc::vec::Vec;

/// Which queens a half may have in its last row, next to the other half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LastRow {
    Any,
    /// On an odd board, the queen on the very centre.
    Centre,
    OffCentre,
}

/// The short stacks that every half of one board is made of.
pub(super) struct Parts {
    /// The stacks of 1, 2, … rows.
    by_height: Vec<Stacks>,
    /// On an odd board, the last part of the taller half, with and without the centre queen.
    centre: Option<(Stacks, Stacks)>,
}

/// The rows that each stage adds: at least two stages, as even as can be, the taller ones first.
fn heights(rows: u32) -> impl DoubleEndedIterator<Item = u32> {
    let stages: u32 = rows.div_ceil(Stacks::MAX_LOWER_ROWS).max(2);
    (0..stages).map(move |stage| (rows + stages - 1 - stage) / stages)
}

impl Parts {
    /// `size` must be at least 6.
    pub(super) fn new(size: u32, cpu: impl Cpu, budget: &Budget) -> Result<Self, GaveUp> {
        let all: u32 = (1 << size) - 1;
        let tallest: u32 = heights(size / 2).chain(heights(size.div_ceil(2))).max().unwrap_or(1);
        let mut by_height: Vec<Stacks> = [Stacks::row(size, all)].into();
        for shorter in 0..tallest as usize - 1 {
            by_height.push(by_height[shorter].on_top_of(&by_height[0], all, cpu, budget)?);
        }
        let last_height: usize = heights(size.div_ceil(2)).next_back().unwrap_or(2) as usize;
        let ending_in = |columns: u32| {
            by_height[last_height - 2].on_top_of(&Stacks::row(size, columns), all, cpu, budget)
        };
        let middle: u32 = 1 << (size / 2);
        let centre: Option<(Stacks, Stacks)> =
            if size % 2 == 1 { Some((ending_in(middle)?, ending_in(all ^ middle)?)) } else { None };
        Ok(Self { by_height, centre })
    }

    pub(super) fn bytes(&self) -> u64 {
        let centre = self.centre.iter().flat_map(|(with, without)| [with, without]);
        self.by_height.iter().chain(centre).map(Stacks::bytes).sum()
    }

    /// Lists in `words` every half with one row for each of `columns`.
    pub(super) fn list_halves(
        &self,
        (columns, last_row): (u32, LastRow),
        words: &mut WordList,
        cpu: impl Cpu,
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        let mut parts =
            heights(columns.count_ones()).map(|rows| &self.by_height[rows as usize - 1]);
        let (Some(first), Some(last)) = (parts.next(), parts.next_back()) else {
            unreachable!("a half has at least two stages");
        };
        let last: &Stacks = match (last_row, &self.centre) {
            (LastRow::Centre, Some((with, _))) => with,
            (LastRow::OffCentre, Some((_, without))) => without,
            _ => last,
        };
        let mut upper: Option<Stacks> = None;
        for part in parts {
            upper = Some(upper.as_ref().unwrap_or(first).on_top_of(part, columns, cpu, budget)?);
        }
        upper.as_ref().unwrap_or(first).list_on_top_of(last, columns, words, cpu, budget)
    }
}
