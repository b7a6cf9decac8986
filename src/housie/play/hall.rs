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
    /// A hall before the first call, with these numbered books and prizes. It takes about 110 bytes
    /// and one step a book, and 32 KiB a prize.
    ///
    /// # Errors
    ///
    /// A book's number comes twice or is not from 1 to [`MAX_BOOKS`], or the budget ran out.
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

    /// Marks a number, and gives the prizes that it wins.
    ///
    /// # Errors
    ///
    /// The number is out of range, or was called before. Nothing is marked then.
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

    /// Each ticket that is one call from `prize`, with the number that it waits for, in the order of
    /// their ids. A ticket that any of several numbers would complete comes once for each.
    ///
    /// It takes one look-up a book for each number that is yet to be called. The prize need not be
    /// one of the hall's.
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
    #[doc(alias("one_away", "one_to_go", "1TG"))]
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
            .field("books", &self.blocks.iter().map(|block| block.marks.len()).sum::<usize>())
            .field("calls", &self.calls)
            .field("wins", &self.wins)
            .finish_non_exhaustive()
    }
}
