//! How many numbers a ticket has in each column, and the layouts that allow it.

use crate::budget::{Budget, GaveUp};
use crate::engine::step_rule;
use crate::housie::{COLUMNS, NUMBERS_IN_A_ROW, NUMBERS_ON_A_TICKET, ROWS, TicketTemplate};
use alloc::vec::Vec;
use core::array::from_fn;

/// Each column of a ticket has one number, and up to two *extras*.
pub(super) const EXTRAS: u8 = (NUMBERS_ON_A_TICKET - COLUMNS) as u8;
/// A ticket has from none to three columns of three numbers.
pub(super) const KINDS: usize = EXTRAS as usize / 2 + 1;

/// One way to share a ticket's extras between the columns.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) extras: [u8; COLUMNS],
    /// The columns with three numbers. Shapes of one kind differ only in the order of their columns.
    pub(super) kind: u8,
    /// Where each column stands when they are sorted, the fullest first.
    places: [u8; COLUMNS],
}

impl Shape {
    fn new(extras: [u8; COLUMNS]) -> Self {
        let goes_before = |a: usize, b: usize| (extras[b], a) < (extras[a], b);
        let places = from_fn(|column| {
            (0..COLUMNS).filter(|&other| goes_before(other, column)).count() as u8
        });
        Self { extras, kind: extras.iter().filter(|&&extras| extras == 2).count() as u8, places }
    }
}

pub(super) struct Shapes {
    /// In ascending order of their extras.
    pub(super) all: Vec<Shape>,
    /// For each kind, the filled rows of its sorted columns, in ascending order.
    layouts: [Vec<[u8; COLUMNS]>; KINDS],
}

impl Shapes {
    pub(super) fn new(budget: &Budget) -> Result<Self, GaveUp> {
        let take_extras = step_rule(|taken: u8, _| taken..=EXTRAS.min(taken + 2));
        let ways = take_extras.paths([0], COLUMNS as u64, |&taken| taken == EXTRAS, budget)?;
        let all: Vec<Shape> =
            ways.iter().map(|way| Shape::new(from_fn(|c| way.choices()[c] as u8))).collect();
        let mut layouts: [Vec<[u8; COLUMNS]>; KINDS] = Default::default();
        for shape in all.iter().filter(|shape| shape.extras.iter().rev().is_sorted()) {
            layouts[usize::from(shape.kind)] = layouts_of(shape.extras, budget)?;
        }
        Ok(Self { all, layouts })
    }

    pub(super) fn layouts(&self, kind: u8) -> u32 {
        self.layouts[usize::from(kind)].len() as u32
    }

    #[inline]
    pub(super) fn template(&self, shape: &Shape, layout: u32) -> TicketTemplate {
        let sorted: &[u8; COLUMNS] = &self.layouts[usize::from(shape.kind)][layout as usize];
        TicketTemplate(shape.places.map(|place| sorted[usize::from(place)]))
    }

    /// The places of a template's shape and of its layout.
    pub(super) fn find(&self, template: TicketTemplate) -> (usize, u32) {
        let extras: [u8; COLUMNS] = template.counts().map(|count| count - 1);
        let index: usize = self.all.partition_point(|shape| shape.extras < extras);
        let mut sorted = [0_u8; COLUMNS];
        for (place, rows) in self.all[index].places.into_iter().zip(template.0) {
            sorted[usize::from(place)] = rows;
        }
        let layouts: &[[u8; COLUMNS]] = &self.layouts[usize::from(self.all[index].kind)];
        (index, layouts.partition_point(|layout| *layout < sorted) as u32)
    }
}

/// One column a step. The state is the numbers in each row so far, and the last column's rows.
fn layouts_of(extras: [u8; COLUMNS], budget: &Budget) -> Result<Vec<[u8; COLUMNS]>, GaveUp> {
    let fill_column = step_rule(|(in_row, _): ([u8; ROWS], u8), column| {
        let choices = (1_u8..1 << ROWS)
            .filter(move |rows| rows.count_ones() == u32::from(extras[column]) + 1);
        choices.map(move |rows| (from_fn(|row| in_row[row] + (rows >> row & 1)), rows))
    });
    let is_full = |(in_row, _): &([u8; ROWS], u8)| *in_row == [NUMBERS_IN_A_ROW as u8; ROWS];
    let ways = fill_column.paths([([0; ROWS], 0)], COLUMNS as u64, is_full, budget)?;
    Ok(ways.iter().map(|way| from_fn(|column| way.states()[column + 1].1)).collect())
}
