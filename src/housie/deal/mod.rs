//! Exactly fair books and tickets, their counts and their serial numbers.

#[cfg(feature = "seed")]
pub(super) mod game;
mod pool;
mod shapes;
mod stages;

use super::{Book, BookTemplate, Columns, Ticket};
use crate::budget::{Budget, GaveUp};
use crate::random::below_u128;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use num_bigint::BigUint;
use num_integer::Integer;
use pool::Pool;
use rand_core::Rng;
use shapes::{Shape, Shapes};
use stages::{Left, Stages, after};

/// Deals books and tickets so that every valid one is exactly as likely as any other.
///
/// It takes a few milliseconds to build. Clones share the tables, and threads may share a dealer.
/// What a given generator deals, and the order of the serial numbers, never change.
///
/// ```
/// use stagewise::housie::{Columns, Dealer};
///
/// let dealer = Dealer::new(Columns::Classic);
/// assert_eq!(dealer.ticket_count(), 3_669_688_706_217_187_500);
/// assert_eq!(dealer.book_count().to_string().len(), 78);
///
/// let book = dealer.unrank_book(123_456_789).unwrap();
/// assert_eq!(dealer.rank_book(&book), Some(123_456_789_u32.into()));
/// ```
///
/// There are about 2²⁵⁸ books, so a generator with a 256-bit seed, such as that of a `Seed`, cannot
/// reach them all. No test can show the difference, but if you need every book to be possible, pass
/// a generator that draws from the operating system.
#[derive(Clone)]
pub struct Dealer {
    columns: Columns,
    tables: Arc<Tables>,
}

struct Tables {
    shapes: Shapes,
    stages: Stages,
    /// For each shape, the single tickets of the shapes before it. The last entry is all of them.
    tickets_before: Vec<u64>,
}

impl Tables {
    fn new(columns: Columns, budget: &Budget) -> Result<Self, GaveUp> {
        let shapes = Shapes::new(budget)?;
        let (pool, mut sum): (Pool, u64) = (Pool::full(columns), 0);
        let sums = shapes.all.iter().map(|shape| {
            sum += pool.tickets(shape, &shapes);
            sum
        });
        let tickets_before: Vec<u64> = [0].into_iter().chain(sums).collect();
        Ok(Self { stages: Stages::new(columns, &shapes, budget)?, shapes, tickets_before })
    }

    /// Each shape that a ticket can have next, what it leaves, and the weight of the ways through it.
    fn moves(&self, left: Left) -> impl Iterator<Item = (&Shape, Left, u128)> {
        self.shapes.all.iter().filter_map(move |shape| {
            let next: Left = after(left, shape)?;
            Some((
                shape,
                next,
                self.stages.weights[usize::from(shape.kind)] * self.stages.ways(next),
            ))
        })
    }

    /// How many books `weight` stands for, out of the ways on from `left`.
    fn books_in(&self, weight: u128, left: Left) -> BigUint {
        self.stages.completions(left) * weight / self.stages.ways(left)
    }
}

impl Dealer {
    /// Builds the tables for these columns.
    pub fn new(columns: Columns) -> Self {
        let tables =
            Tables::new(columns, &Budget::new()).expect("the tables take under a megabyte");
        Self { columns, tables: Arc::new(tables) }
    }

    /// Which numbers its columns hold.
    pub fn columns(&self) -> Columns {
        self.columns
    }

    /// A book, each as likely as any other.
    pub fn book(&self, rng: &mut (impl Rng + ?Sized)) -> Book {
        self.book_template(rng).fill(rng)
    }

    /// The template of a fair book. Each is as likely as the share of all books that it has, so
    /// [`fill`](BookTemplate::fill) then gives every book equally often.
    pub fn book_template(&self, rng: &mut (impl Rng + ?Sized)) -> BookTemplate {
        BookTemplate {
            tickets: self.tables.stages.sample(&self.tables.shapes, rng),
            columns: self.columns,
        }
    }

    /// A single ticket, each as likely as any other. A ticket torn from a fair book is not.
    pub fn ticket(&self, rng: &mut (impl Rng + ?Sized)) -> Ticket {
        self.ticket_at(below_u128(rng, self.ticket_count().into()) as u64)
    }

    /// The number of books. The order of a book's tickets and of their rows counts.
    pub fn book_count(&self) -> BigUint {
        self.tables.stages.completions(self.tables.stages.start)
    }

    /// The number of single tickets.
    pub fn ticket_count(&self) -> u64 {
        self.tables.tickets_before[self.tables.shapes.all.len()]
    }

    /// A book's serial number, from 0, or `None` if its columns are not this dealer's.
    pub fn rank_book(&self, book: &Book) -> Option<BigUint> {
        let (tables, mut pool): (&Tables, Pool) = (&self.tables, Pool::full(self.columns));
        let (mut left, mut rank): (Left, BigUint) = (tables.stages.start, BigUint::ZERO);
        for ticket in &book.tickets {
            let (index, layout) = tables.shapes.find(ticket.template());
            let shape: &Shape = &tables.shapes.all[index];
            let earlier = tables.moves(left).take_while(|(other, ..)| other.extras < shape.extras);
            rank += tables.books_in(earlier.map(|(.., weight)| weight).sum(), left);
            left = after(left, shape).filter(|_| book.columns == self.columns)?;
            rank += tables.stages.completions(left) * pool.take(ticket, layout)?;
        }
        Some(rank)
    }

    /// The book with this serial number, or `None` if there are not that many.
    pub fn unrank_book(&self, rank: impl TryInto<BigUint>) -> Option<Book> {
        let mut rank: BigUint = rank.try_into().ok().filter(|rank| *rank < self.book_count())?;
        let (tables, mut pool): (&Tables, Pool) = (&self.tables, Pool::full(self.columns));
        let (mut left, mut tickets): (Left, Vec<Ticket>) = (tables.stages.start, Vec::new());
        while left != Left::default() {
            let target: u128 = (&rank * tables.stages.ways(left) / tables.stages.completions(left))
                .try_into()
                .ok()?;
            let mut through: u128 = 0;
            let (shape, next, weight) = tables.moves(left).find(|&(.., weight)| {
                through += weight;
                through > target
            })?;
            rank -= tables.books_in(through - weight, left);
            let (within_shape, rest) = rank.div_rem(&tables.stages.completions(next));
            tickets.push(pool.take_by_rank(shape, within_shape.try_into().ok()?, &tables.shapes));
            (left, rank) = (next, rest);
        }
        Some(Book { tickets: tickets.try_into().ok()?, columns: self.columns })
    }

    /// A ticket's serial number, from 0, or `None` if it is not valid under this dealer's columns.
    pub fn rank_ticket(&self, ticket: &Ticket) -> Option<u64> {
        let (shape, layout) = self.tables.shapes.find(ticket.template());
        Some(self.tables.tickets_before[shape] + Pool::full(self.columns).take(ticket, layout)?)
    }

    /// The ticket with this serial number, or `None` if there are not that many.
    pub fn unrank_ticket(&self, rank: u64) -> Option<Ticket> {
        (rank < self.ticket_count()).then(|| self.ticket_at(rank))
    }

    fn ticket_at(&self, rank: u64) -> Ticket {
        let Tables { shapes, tickets_before, .. } = &*self.tables;
        let shape: usize = tickets_before.partition_point(|&before| before <= rank) - 1;
        Pool::full(self.columns).take_by_rank(
            &shapes.all[shape],
            rank - tickets_before[shape],
            shapes,
        )
    }
}

impl Default for Dealer {
    fn default() -> Self {
        Self::new(Columns::default())
    }
}

impl fmt::Debug for Dealer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dealer").field("columns", &self.columns).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_derived_figures_match_the_reference() {
        let tables = Dealer::default().tables;
        assert_eq!(tables.shapes.all.len(), 1_554);
        assert_eq!([0, 1, 2, 3].map(|kind| tables.shapes.layouts(kind)), [1_710, 639, 240, 90]);
        assert_eq!(tables.stages.weights, [2_565, 639, 160, 40]);
        let layouts = tables.shapes.all.iter().map(|shape| tables.shapes.layouts(shape.kind));
        assert_eq!(layouts.sum::<u32>(), 735_210);
    }
}
