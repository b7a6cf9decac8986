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

/// Deals books and tickets uniformly at random, counts them, and ranks and unranks them.
///
/// Creating a dealer takes a few milliseconds, so keep it. Clones share its tables, and threads can
/// share a dealer. The books that a given generator deals, and the order of the ranks, are the same
/// in every release.
///
/// There are about 2²⁵⁸ books, so a generator with a 256-bit seed, such as that of a `Seed`, cannot
/// reach all of them. No practical test can detect this. If every book must be possible, pass a
/// generator that draws from the operating system.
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
/// # Method
///
/// A book is dealt as a template of filled and vacant cells, and then the numbers in it.
///
/// First give each ticket one number in every column. The columns then have (3, 4, 4, 4, 4, 4, 4,
/// 4, 5) extra numbers left. Each ticket takes six of those, at most two from any column, which it
/// can do in 1,554 ways. The dynamic program deals one ticket per stage, and its state is the
/// sorted list of the extras that remain. The weight of a choice is its number of row layouts,
/// divided by the factorials of its column counts. Both depend only on k, the number of columns
/// that get three numbers:
///
/// | k | 0 | 1 | 2 | 3 |
/// |---|---|---|---|---|
/// | layouts | 1,710 | 639 | 240 | 90 |
/// | weight, in lowest terms | 2,565 | 639 | 160 | 40 |
///
/// `Dealer::new` computes these figures with the engine, and sums the weights of all the ways to
/// finish a book from each state. To deal, it chooses each ticket's column counts in proportion to
/// those sums, picks a layout uniformly, and shuffles each column. Every random choice uses exact
/// integer arithmetic.
///
/// The same sums count the books, as the simpler `Deals` does, and give each book a rank. Books are
/// ordered ticket by ticket. Tickets are ordered by their column counts, then by their layout, and
/// then by the numbers in each column from left to right.
#[doc(alias("ticket generator"))]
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
    /// Creates a dealer for these column ranges. Its tables take less than a megabyte.
    ///
    /// ```
    /// use stagewise::housie::{Columns, Dealer};
    ///
    /// let book = Dealer::new(Columns::Tens).unrank_book(0).unwrap();
    /// assert_eq!(book.columns(), Columns::Tens);
    /// ```
    pub fn new(columns: Columns) -> Self {
        let tables =
            Tables::new(columns, &Budget::new()).expect("the tables take under a megabyte");
        Self { columns, tables: Arc::new(tables) }
    }

    /// Returns the column ranges of the books that this dealer deals.
    pub fn columns(&self) -> Columns {
        self.columns
    }

    /// Deals a book, chosen uniformly at random from all valid books.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::housie::{Dealer, check_books};
    /// use stagewise::Seed;
    ///
    /// let (dealer, mut rng) = (Dealer::default(), Seed::new("example").rng());
    /// let book = dealer.book(&mut rng);
    /// assert!(check_books(&book.to_string(), None)?.is_valid());
    /// assert_ne!(dealer.book(&mut rng), book);
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn book(&self, rng: &mut (impl Rng + ?Sized)) -> Book {
        self.book_template(rng).fill(rng)
    }

    /// Deals the layout of a book without its numbers.
    ///
    /// Each layout is chosen in proportion to the number of books that have it, so following this
    /// with [`fill`](BookTemplate::fill) gives a uniformly random book.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::housie::Dealer;
    /// use stagewise::Seed;
    ///
    /// let (dealer, seed) = (Dealer::default(), Seed::new("example"));
    /// let mut rng = seed.rng();
    /// assert_eq!(dealer.book_template(&mut rng).fill(&mut rng), dealer.book(&mut seed.rng()));
    /// # }
    /// ```
    pub fn book_template(&self, rng: &mut (impl Rng + ?Sized)) -> BookTemplate {
        BookTemplate {
            tickets: self.tables.stages.sample(&self.tables.shapes, rng),
            columns: self.columns,
        }
    }

    /// Deals a single ticket, chosen uniformly at random from all valid tickets. Taking one ticket
    /// from a random book would not be uniform.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::housie::{Columns, Dealer, Ticket};
    /// use stagewise::Seed;
    ///
    /// let ticket = Dealer::default().ticket(&mut Seed::new("example").rng());
    /// assert_eq!(Ticket::new(*ticket.rows(), Columns::Classic), Ok(ticket));
    /// # }
    /// ```
    pub fn ticket(&self, rng: &mut (impl Rng + ?Sized)) -> Ticket {
        self.ticket_at(below_u128(rng, self.ticket_count().into()) as u64)
    }

    /// Returns the number of valid books. Books that differ only in the order of their tickets or
    /// rows count separately.
    ///
    /// ```
    /// use stagewise::housie::Dealer;
    ///
    /// assert_eq!(Dealer::default().book_count().to_string().len(), 78);
    /// ```
    pub fn book_count(&self) -> BigUint {
        self.tables.stages.completions(self.tables.stages.start)
    }

    /// Returns the number of valid single tickets.
    ///
    /// ```
    /// use stagewise::housie::Dealer;
    ///
    /// assert_eq!(Dealer::default().ticket_count(), 3_669_688_706_217_187_500);
    /// ```
    pub fn ticket_count(&self) -> u64 {
        self.tables.tickets_before[self.tables.shapes.all.len()]
    }

    /// Returns the rank of a book: its serial number among all books, from 0. Returns `None` if its
    /// column ranges are not this dealer's.
    ///
    /// ```
    /// use stagewise::housie::Dealer;
    ///
    /// let dealer = Dealer::default();
    /// let book = dealer.unrank_book(1_000).unwrap();
    /// assert_eq!(dealer.rank_book(&book), Some(1_000_u32.into()));
    /// ```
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

    /// Returns the book with this rank, or `None` unless the rank is from 0 to below
    /// [`book_count`](Self::book_count). This is the inverse of [`rank_book`](Self::rank_book).
    ///
    /// ```
    /// use stagewise::housie::Dealer;
    ///
    /// let dealer = Dealer::default();
    /// assert!(dealer.unrank_book(dealer.book_count() - 1_u32).is_some());
    /// assert!(dealer.unrank_book(dealer.book_count()).is_none());
    /// ```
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

    /// Returns the rank of a ticket: its serial number among all tickets, from 0. Returns `None` if
    /// the ticket is not valid under this dealer's column ranges.
    ///
    /// ```
    /// use stagewise::housie::{Dealer, Ticket};
    ///
    /// let ticket: Ticket = "1 . 21 . 41 . 61 . 81
    ///                       2 12 . 32 . 52 . 72 .
    ///                       . 13 23 33 43 . . . 90".parse()?;
    /// // The rank stores a whole ticket in one `u64`.
    /// let dealer = Dealer::default();
    /// assert_eq!(dealer.unrank_ticket(dealer.rank_ticket(&ticket).unwrap()), Some(ticket));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rank_ticket(&self, ticket: &Ticket) -> Option<u64> {
        let (shape, layout) = self.tables.shapes.find(ticket.template());
        Some(self.tables.tickets_before[shape] + Pool::full(self.columns).take(ticket, layout)?)
    }

    /// Returns the ticket with this rank, or `None` unless the rank is below
    /// [`ticket_count`](Self::ticket_count). This is the inverse of
    /// [`rank_ticket`](Self::rank_ticket).
    ///
    /// ```
    /// use stagewise::housie::Dealer;
    ///
    /// let dealer = Dealer::default();
    /// assert_ne!(dealer.unrank_ticket(0), dealer.unrank_ticket(1));
    /// assert_eq!(dealer.unrank_ticket(dealer.ticket_count()), None);
    /// ```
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
