//! Numbers the tickets of one shape that can be made from the numbers not yet dealt.

use super::shapes::{Shape, Shapes};
use crate::housie::{COLUMNS, Columns, ROWS, Ticket};
use smallvec::SmallVec;

/// The numbers that each column has left, in ascending order.
pub(super) struct Pool([SmallVec<[u8; 11]>; COLUMNS]);

fn choose(from: usize, count: usize) -> u64 {
    num_integer::binomial(from as u64, count as u64)
}

impl Pool {
    pub(super) fn full(columns: Columns) -> Self {
        Self(columns.ranges().map(Iterator::collect))
    }

    pub(super) fn tickets(&self, shape: &Shape, shapes: &Shapes) -> u64 {
        let in_columns = self
            .0
            .iter()
            .zip(shape.extras)
            .map(|(left, extras)| choose(left.len(), usize::from(extras) + 1));
        in_columns.product::<u64>() * u64::from(shapes.layouts(shape.kind))
    }

    /// Takes a ticket's numbers out, and gives its rank among those of its shape.
    ///
    /// The layout counts most, then each column's numbers from the left. `None` if the pool lacks one.
    pub(super) fn take(&mut self, ticket: &Ticket, layout: u32) -> Option<u64> {
        let mut rank: u64 = layout.into();
        for (column, left) in self.0.iter_mut().enumerate() {
            let numbers: SmallVec<[u8; ROWS]> =
                ticket.0.iter().map(|row| row[column]).filter(|&n| n != 0).collect();
            rank *= choose(left.len(), numbers.len());
            for (index, number) in numbers.iter().enumerate() {
                rank += choose(left.binary_search(number).ok()?, index + 1);
            }
            left.retain(|number| !numbers.contains(number));
        }
        Some(rank)
    }

    /// The inverse of [`take`](Self::take).
    pub(super) fn take_by_rank(&mut self, shape: &Shape, mut rank: u64, shapes: &Shapes) -> Ticket {
        let mut chosen: [SmallVec<[u8; ROWS]>; COLUMNS] = Default::default();
        for ((left, chosen), extras) in self.0.iter_mut().zip(&mut chosen).zip(shape.extras).rev() {
            let ways: u64 = choose(left.len(), usize::from(extras) + 1);
            let mut within: u64 = rank % ways;
            rank /= ways;
            for count in (1..=usize::from(extras) + 1).rev() {
                let place: usize =
                    (0..left.len()).rfind(|&place| choose(place, count) <= within).unwrap_or(0);
                within -= choose(place, count);
                chosen.push(left.remove(place));
            }
        }
        let slots: [[bool; COLUMNS]; ROWS] = shapes.template(shape, rank as u32).rows();
        let mut next_in = |column: usize| chosen[column].pop().unwrap_or(0);
        Ticket(slots.map(|row| {
            core::array::from_fn(|column| if row[column] { next_in(column) } else { 0 })
        }))
    }
}
