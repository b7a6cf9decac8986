//! Follows every ticket in play, and finds all the winners at each call.

use super::calls::Calls;
use super::pattern::Marks;
use super::prize::Prize;
use crate::budget::{Budget, GaveUp};
use crate::housie::ticket::id::check_book;
use crate::housie::{BALLS, Book, Error, MAX_BOOKS, TICKETS_IN_A_BOOK, TicketId};
use alloc::vec::Vec;
use bitvec::vec::BitVec;
use core::fmt;

/// A prize that has been won in a [`Hall`], with the call that won it and all the winning tickets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Win {
    prize: Prize,
    call: usize,
    tickets: Vec<TicketId>,
}

impl Win {
    /// Returns the prize that was won.
    pub fn prize(&self) -> &Prize {
        &self.prize
    }

    /// Returns the call that won the prize, counting from 1.
    pub fn call(&self) -> usize {
        self.call
    }

    /// Returns the winning tickets, in the order in which their books were given to the hall. There
    /// are several if the prize was tied.
    pub fn tickets(&self) -> &[TicketId] {
        &self.tickets
    }
}

/// Marks every ticket in play as the numbers are called, and finds the first winners of each prize.
///
/// Use a hall to follow a whole game. To judge one ticket, [`Prize::claim`] is enough. A number
/// appears on exactly one ticket of each book, so a call costs one table look-up per book for each
/// prize that is still open.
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
#[doc(alias("bingo hall", "winners"))]
#[derive(Clone)]
pub struct Hall {
    blocks: Vec<Block>,
    /// The prizes not yet won, each with its truth table.
    open: Vec<(Prize, Vec<bool>)>,
    wins: Vec<Win>,
    calls: Calls,
}

const BOOKS_IN_A_BLOCK: usize = 1_024;

/// Some books, laid out so that a call reads one run of bytes.
#[derive(Clone)]
struct Block {
    book_numbers: Vec<u32>,
    /// For each ball and then each book: the ticket that holds it, times 16, and its place there.
    places: Vec<u8>,
    marks: Vec<[Marks; TICKETS_IN_A_BOOK]>,
}

impl Block {
    const BYTES_A_BOOK: usize = BALLS + size_of::<(u32, [Marks; TICKETS_IN_A_BOOK])>();

    fn new(books: &[(u32, Book)], budget: &Budget) -> Result<Self, GaveUp> {
        let mut places: Vec<u8> = budget.filled(0, books.len() * BALLS)?;
        for (index, (_, book)) in books.iter().enumerate() {
            for (ticket, first_place) in book.tickets.iter().zip((0..).step_by(16)) {
                for (ball, place) in ticket.numbers().into_iter().zip(first_place..) {
                    places[usize::from(ball - 1) * books.len() + index] = place;
                }
            }
        }
        let book_numbers: Vec<u32> = books.iter().map(|&(number, _)| number).collect();
        Ok(Self {
            book_numbers,
            places,
            marks: budget.filled([0; TICKETS_IN_A_BOOK], books.len())?,
        })
    }

    fn mark(&mut self, number: u8) {
        let places: &[u8] = &self.places[usize::from(number - 1) * self.marks.len()..];
        for (marks, &place) in self.marks.iter_mut().zip(places) {
            marks[usize::from(place / 16)] |= 1 << (place % 16);
        }
    }

    /// Adds the tickets that a truth table does not call complete, and would with `number` marked.
    fn find_waiting(&self, number: u8, is_complete: &[bool], waiting: &mut Vec<(TicketId, u8)>) {
        let places: &[u8] = &self.places[usize::from(number - 1) * self.marks.len()..];
        for ((marks, &place), &book) in self.marks.iter().zip(places).zip(&self.book_numbers) {
            let marks: usize = marks[usize::from(place / 16)].into();
            if is_complete[marks | 1 << (place % 16)] && !is_complete[marks] {
                waiting.push((TicketId { book, ticket: place / 16 + 1 }, number));
            }
        }
    }

    /// Adds the tickets that hold `number`, and whose marks a truth table calls complete.
    fn find_complete(&self, number: u8, is_complete: &[bool], tickets: &mut Vec<TicketId>) {
        let places: &[u8] = &self.places[usize::from(number - 1) * self.marks.len()..];
        for ((marks, &place), &book) in self.marks.iter().zip(places).zip(&self.book_numbers) {
            if is_complete[usize::from(marks[usize::from(place / 16)])] {
                tickets.push(TicketId { book, ticket: place / 16 + 1 });
            }
        }
    }
}

impl Hall {
    /// Creates a hall with these numbered books and these prizes, before the first call.
    ///
    /// The hall holds about 110 bytes per book and 32 KiB per prize. Each book costs one step of
    /// the budget.
    ///
    /// ```
    /// use stagewise::housie::{Dealer, Error, Hall, Prize};
    /// use stagewise::Budget;
    ///
    /// let book = Dealer::default().unrank_book(0).unwrap();
    /// let twice = Hall::new([(1, book), (1, book)], [Prize::FullHouse], &Budget::new());
    /// assert_eq!(twice.unwrap_err(), Error::RepeatedBook { book: 1 });
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if a book's number appears twice or is not from 1 to [`MAX_BOOKS`], or if
    /// the budget runs out.
    pub fn new(
        books: impl IntoIterator<Item = (u32, Book)>,
        prizes: impl IntoIterator<Item = Prize>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (mut books, mut blocks) = (books.into_iter().peekable(), Vec::new());
        let bytes_for = |books: usize| (books as u64).saturating_mul(Block::BYTES_A_BOOK as u64);
        budget.hold_bytes(bytes_for(books.size_hint().0))?;
        let (mut is_taken, mut held): (BitVec, u64) = (BitVec::new(), 0);
        while books.peek().is_some() {
            let some: Vec<(u32, Book)> = books.by_ref().take(BOOKS_IN_A_BLOCK).collect();
            budget.spend(some.len() as u64)?;
            held += bytes_for(some.len());
            for &(book, _) in &some {
                let index: usize = check_book(book.into(), MAX_BOOKS)? as usize;
                is_taken.resize(is_taken.len().max(index + 1), false);
                if is_taken.replace(index, true) {
                    return Err(Error::RepeatedBook { book });
                }
            }
            budget.hold_bytes(held + is_taken.len() as u64 / 8)?;
            blocks.push(Block::new(&some, budget)?);
        }
        let with_table = |prize: Prize| {
            let table: Vec<bool> = prize.pattern().truth_table();
            held += table.len() as u64;
            budget.hold_bytes(held).map(|()| (prize, table))
        };
        let open = prizes.into_iter().map(with_table).collect::<Result<_, GaveUp>>()?;
        Ok(Self { blocks, open, wins: Vec::new(), calls: Calls::default() })
    }

    /// Marks a number on every ticket, and returns the prizes that this call wins.
    ///
    /// ```
    /// use stagewise::housie::{Dealer, Hall, Prize, TicketId};
    /// use stagewise::Budget;
    ///
    /// let book = Dealer::default().unrank_book(0).unwrap();
    /// let mut hall = Hall::new([(23, book)], [Prize::TopLine], &Budget::new())?;
    /// let top_row = &book.tickets()[0].numbers()[..5];
    /// for &number in &top_row[..4] {
    ///     assert!(hall.call(number)?.is_empty());
    /// }
    /// assert_eq!(hall.call(top_row[4])?[0].tickets(), [TicketId::new(23, 1)?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error, and marks nothing, if the number is not from 1 to 90 or has already been
    /// called.
    pub fn call(&mut self, number: u8) -> Result<&[Win], Error> {
        self.calls.push(number)?;
        self.blocks.iter_mut().for_each(|block| block.mark(number));
        let earlier_wins: usize = self.wins.len();
        self.open.retain(|(prize, is_complete)| {
            let mut tickets: Vec<TicketId> = Vec::new();
            self.blocks
                .iter()
                .for_each(|block| block.find_complete(number, is_complete, &mut tickets));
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

    /// Returns each ticket that is one call away from `prize`, with the number that it needs,
    /// sorted by ticket. A ticket that any of several numbers would complete is listed once for
    /// each of them.
    ///
    /// This costs one table look-up per book for each number that has not been called. The prize
    /// does not have to be one of the hall's own.
    ///
    /// ```
    /// use stagewise::housie::{Dealer, Hall, Prize, TicketId};
    ///
    /// let book = Dealer::default().unrank_book(0).unwrap();
    /// let mut hall = Hall::new([(23, book)], [], &stagewise::Budget::new())?;
    /// let numbers = book.tickets()[0].numbers();
    /// for &number in &numbers[..4] {
    ///     hall.call(number)?;
    /// }
    /// assert_eq!(hall.waiting(&Prize::TopLine), [(TicketId::new(23, 1)?, numbers[4])]);
    /// # Ok::<(), stagewise::housie::Error>(())
    /// ```
    #[doc(alias("one away", "one to go", "1TG"))]
    pub fn waiting(&self, prize: &Prize) -> Vec<(TicketId, u8)> {
        let (is_complete, mut waiting) = (prize.pattern().truth_table(), Vec::new());
        for number in (1..=BALLS as u8).filter(|&number| self.calls.call_of(number).is_none()) {
            self.blocks
                .iter()
                .for_each(|block| block.find_waiting(number, &is_complete, &mut waiting));
        }
        waiting.sort_unstable();
        waiting
    }

    /// Returns the numbers called so far.
    pub fn calls(&self) -> &Calls {
        &self.calls
    }

    /// Returns the prizes won so far, in the order in which they were won.
    ///
    /// ```
    /// use stagewise::housie::{Dealer, Hall, Prize};
    /// use stagewise::Budget;
    ///
    /// let book = Dealer::default().unrank_book(0).unwrap();
    /// let mut hall = Hall::new([(23, book)], [Prize::TopLine], &Budget::new())?;
    /// for number in book.tickets()[0].numbers() {
    ///     hall.call(number)?;
    /// }
    /// let win = &hall.wins()[0];
    /// assert_eq!((win.prize(), win.call()), (&Prize::TopLine, 5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn wins(&self) -> &[Win] {
        &self.wins
    }
}

impl fmt::Debug for Hall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hall")
            .field("books", &self.blocks.iter().map(|block| block.marks.len()).sum::<usize>())
            .field("calls", &self.calls)
            .field("wins", &self.wins)
            .finish_non_exhaustive()
    }
}
