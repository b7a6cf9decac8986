//! Follows every ticket in play, and finds all the winners at each call.

use super::pattern::Marks;
use super::ticket_id::check_book;
use super::{BALLS, Book, Calls, Error, MAX_BOOKS, Prize, TICKETS_IN_A_BOOK, TicketId};
use crate::Budget;
use alloc::vec::Vec;
use core::fmt;

/// A prize, the call that first completed it, and every ticket that it completed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Win {
    prize: Prize,
    call: usize,
    tickets: Vec<TicketId>,
}

impl Win {
    /// The prize.
    pub fn prize(&self) -> &Prize {
        &self.prize
    }

    /// The call that won it, from 1.
    pub fn call(&self) -> usize {
        self.call
    }

    /// The winning tickets, in the order of their books. More than one is a tie.
    pub fn tickets(&self) -> &[TicketId] {
        &self.tickets
    }
}

/// All the books in play, marked as the numbers are called.
///
/// A call marks exactly one ticket of each book, so it costs one look-up a book for each open prize.
///
/// ```
/// # #[cfg(feature = "seed")] {
/// use stagewise::housie::{Dealer, Game, Hall, Prize};
/// use stagewise::{Budget, Seed};
///
/// let budget = Budget::new();
/// let game = Game::new(Dealer::default(), Seed::new("spring fair"), 300, &budget).unwrap();
/// let mut hall = Hall::new(game.books(), [Prize::AnyLine, Prize::FullHouse], &budget).unwrap();
/// for number in 1..=90 {
///     for win in hall.call(number).unwrap() {
///         println!("call {}: {} for {}", win.call(), win.prize(), win.tickets()[0]);
///     }
/// }
/// assert_eq!(hall.wins().len(), 2);
/// # }
/// ```
#[derive(Clone)]
pub struct Hall {
    book_numbers: Vec<u32>,
    /// For each ball and then each book: the ticket that holds it, times 16, and its place there.
    places: Vec<u8>,
    marks: Vec<[Marks; TICKETS_IN_A_BOOK]>,
    /// The prizes not yet won, each with its truth table.
    open: Vec<(Prize, Vec<bool>)>,
    wins: Vec<Win>,
    calls: Calls,
}

impl Hall {
    /// A hall before the first call, with these numbered books and prizes. It takes about 110 bytes
    /// and one step a book.
    ///
    /// # Errors
    ///
    /// A book's number is not from 1 to [`MAX_BOOKS`], or the budget ran out.
    pub fn new(
        books: impl IntoIterator<Item = (u32, Book), IntoIter: ExactSizeIterator>,
        prizes: impl IntoIterator<Item = Prize>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let books = books.into_iter();
        let len: usize = books.len();
        let mut places: Vec<u8> = budget.filled(0, len.saturating_mul(BALLS))?;
        let (mut book_numbers, mut meter): (Vec<u32>, _) = (budget.reserved(len)?, budget.meter());
        for (index, (number, book)) in books.take(len).enumerate() {
            meter.step()?;
            book_numbers.push(check_book(number.into(), MAX_BOOKS)?);
            for (ticket, first_place) in book.tickets.iter().zip((0..).step_by(16)) {
                for (ball, place) in ticket.numbers().into_iter().zip(first_place..) {
                    places[usize::from(ball - 1) * len + index] = place;
                }
            }
        }
        let with_table = |prize: Prize| {
            let table: Vec<bool> = prize.pattern().truth_table();
            (prize, table)
        };
        let (marks, open) = (
            budget.filled([0; TICKETS_IN_A_BOOK], len)?,
            prizes.into_iter().map(with_table).collect(),
        );
        Ok(Self { book_numbers, places, marks, open, wins: Vec::new(), calls: Calls::default() })
    }

    /// Marks a number, and gives the prizes that it wins.
    ///
    /// # Errors
    ///
    /// The number is out of range, or was called before. Nothing is marked then.
    pub fn call(&mut self, number: u8) -> Result<&[Win], Error> {
        self.calls.push(number)?;
        let places: &[u8] = &self.places[usize::from(number - 1) * self.marks.len()..];
        for (marks, &place) in self.marks.iter_mut().zip(places) {
            marks[usize::from(place / 16)] |= 1 << (place % 16);
        }
        let earlier_wins: usize = self.wins.len();
        self.open.retain(|(prize, is_complete)| {
            let marked = self.marks.iter().zip(places).zip(&self.book_numbers);
            let winners = marked.filter(|&((marks, &place), _)| {
                is_complete[usize::from(marks[usize::from(place / 16)])]
            });
            let tickets: Vec<TicketId> = winners
                .map(|((_, place), &book)| TicketId { book, ticket: place / 16 + 1 })
                .collect();
            let is_open: bool = tickets.is_empty();
            self.wins.extend((!is_open).then(|| Win {
                prize: prize.clone(),
                call: self.calls.0.len(),
                tickets,
            }));
            is_open
        });
        Ok(&self.wins[earlier_wins..])
    }

    /// The calls so far.
    pub fn calls(&self) -> &Calls {
        &self.calls
    }

    /// The prizes won so far, in the order in which they were.
    pub fn wins(&self) -> &[Win] {
        &self.wins
    }
}

impl fmt::Debug for Hall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hall")
            .field("books", &self.book_numbers.len())
            .field("calls", &self.calls)
            .field("wins", &self.wins)
            .finish_non_exhaustive()
    }
}
