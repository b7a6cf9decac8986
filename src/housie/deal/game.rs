//! Numbered books from one seed.

use super::Dealer;
use crate::budget::{Budget, GaveUp};
use crate::housie::ticket::fault;
use crate::housie::ticket::id::check_book;
use crate::housie::{
    Book, BookSet, Error, Fingerprint, MAX_BOOKS, TICKETS_IN_A_BOOK, Ticket, TicketId,
};
use crate::seed::Seed;
use crate::sort::sort_within;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::hash::BuildHasher;
use foldhash::quality::FixedState;

/// Names the stream of books. Another way to deal would need another name, and this one would stay.
const STREAM: &str = "stagewise housie books 1";

impl Dealer {
    /// Returns the book with this number in any [`Game`] that has this seed, without dealing the
    /// books before it.
    ///
    /// The book depends only on the seed, the number and the column ranges, and it is the same in
    /// every release.
    ///
    /// ```
    /// use stagewise::housie::{Dealer, Game};
    /// use stagewise::{Budget, Seed};
    ///
    /// let game = Game::new(Dealer::default(), Seed::new("spring fair"), 30, &Budget::new())?;
    /// assert_eq!(Dealer::default().numbered_book(game.seed(), 23), game.book(23)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn numbered_book(&self, seed: Seed, number: u32) -> Book {
        self.book(&mut seed.derive(STREAM).rng_on(number.into()))
    }

    /// Returns the ticket with this id in any [`Game`] that has this seed. Use it to reprint a
    /// ticket or to judge a claim without creating the game.
    ///
    /// ```
    /// use stagewise::housie::Dealer;
    /// use stagewise::Seed;
    ///
    /// let id = "T023-6-1".parse()?;
    /// let ticket = Dealer::default().numbered_ticket(Seed::new("spring fair"), id);
    /// assert_eq!(ticket.numbers()[..5], [13, 20, 46, 57, 71]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn numbered_ticket(&self, seed: Seed, id: TicketId) -> Ticket {
        self.numbered_book(seed, id.book).tickets[usize::from(id.ticket) - 1]
    }

    /// Returns the [`Fingerprint`] of the books that this dealer deals from `seed`. It is the same
    /// in every release.
    ///
    /// ```
    /// use stagewise::{Seed, housie::Dealer};
    ///
    /// let fingerprint = |seed| Dealer::default().fingerprint(Seed::new(seed));
    /// assert_ne!(fingerprint("spring fair"), fingerprint("spring fiar"));
    /// ```
    pub fn fingerprint(&self, seed: Seed) -> Fingerprint {
        let purpose = alloc::format!("stagewise housie fingerprint 1 {}", self.columns());
        let bytes: [u8; 32] = seed.derive(&purpose).to_bytes();
        Fingerprint::of_bits(u64::from_le_bytes(core::array::from_fn(|place| bytes[place])))
    }
}

/// The books numbered 1 to N that a seed deals, checked so that no two tickets hold the same
/// fifteen numbers.
///
/// A game stores no books, and deals each one again when you ask for it. A larger game with the
/// same seed starts with the same books, so you can print more of them later.
///
/// ```
/// use stagewise::housie::{Dealer, Game};
/// use stagewise::{Budget, Seed};
///
/// let game = Game::new(Dealer::default(), Seed::new("spring fair"), 300, &Budget::new())?;
/// let reprint = game.ticket("T023-6-1".parse()?)?;
/// assert_eq!(reprint, game.book(23)?.tickets()[5]);
/// assert_eq!(game.books().len(), 300);
/// assert_eq!(game.books_in(&"1-10, 25".parse()?)?.last(), Some((25, game.book(25)?)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    dealer: Dealer,
    seed: Seed,
    stream: Seed,
    books: u32,
}

impl Game {
    /// Creates a game with this many books.
    ///
    /// Every book is dealt once, to check that no ticket is repeated. That costs one step of the
    /// budget per book, and 48 bytes per book until the call returns.
    ///
    /// # Errors
    ///
    /// Returns an error if `books` is not from 1 to [`MAX_BOOKS`], if the budget runs out, or if
    /// two tickets hold the same numbers. About 0.3% of seeds repeat a ticket within a million
    /// books, and about 0.003% within 100,000. No book is ever dealt again to avoid a repeat, so
    /// choose another seed.
    pub fn new(dealer: Dealer, seed: Seed, books: u32, budget: &Budget) -> Result<Self, Error> {
        let game = Self {
            dealer,
            seed,
            stream: seed.derive(STREAM),
            books: check_book(books.into(), MAX_BOOKS)?,
        };
        match first_repeat(|| game.books(), budget)? {
            Some([first, second]) => Err(Error::RepeatedTicket { first, second }),
            None => Ok(game),
        }
    }

    /// Returns the seed from which the books are dealt.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Returns the book with this number, counting from 1.
    ///
    /// # Errors
    ///
    /// Returns an error if the game has no book with this number.
    pub fn book(&self, number: u32) -> Result<Book, Error> {
        check_book(number.into(), self.books).map(|number| self.deal(number))
    }

    /// Returns the ticket with this id.
    ///
    /// # Errors
    ///
    /// Returns an error if the ticket's book is not in the game.
    pub fn ticket(&self, id: TicketId) -> Result<Ticket, Error> {
        Ok(self.book(id.book)?.tickets[usize::from(id.ticket) - 1])
    }

    /// Returns each book with its number, in ascending order. This is the form that a `Printer` and
    /// a [`Hall`](crate::housie::Hall) take.
    pub fn books(
        &self,
    ) -> impl ExactSizeIterator<Item = (u32, Book)> + DoubleEndedIterator + Clone {
        (1..self.books + 1).map(|number| (number, self.deal(number)))
    }

    /// Returns the books in `set`, each with its number, in ascending order. If you give a
    /// [`Hall`](crate::housie::Hall) only the books that were sold, no other book can win.
    ///
    /// # Errors
    ///
    /// Returns an error if the set contains a book that is not in the game.
    pub fn books_in(
        &self,
        set: &BookSet,
    ) -> Result<impl Iterator<Item = (u32, Book)> + Clone, Error> {
        set.iter().next_back().map(|last| check_book(last.into(), self.books)).transpose()?;
        Ok(set.iter().map(|number| (number, self.deal(number))))
    }

    fn deal(&self, number: u32) -> Book {
        self.dealer.book(&mut self.stream.rng_on(number.into()))
    }
}

/// Sorts a short hash of each ticket, and deals the books again only if two hashes agree.
fn first_repeat<I: ExactSizeIterator<Item = (u32, Book)>>(
    books: impl Fn() -> I,
    budget: &Budget,
) -> Result<Option<[TicketId; 2]>, GaveUp> {
    let set_of = |ticket: &Ticket| fault::set_of(&ticket.0);
    let hash = |set: u128| FixedState::default().hash_one(set);
    let total: usize = books().len();
    let mut hashes: Vec<u64> = budget.reserved(total * TICKETS_IN_A_BOOK)?;
    let mut meter = budget.meter();
    for (number, book) in books() {
        budget.report(number.into(), total as u64);
        meter.step()?;
        hashes.extend(book.tickets.iter().map(set_of).map(hash));
    }
    sort_within(&mut hashes, |&hash| hash, budget)?;
    let suspects: Vec<u64> =
        hashes.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();

    let mut seen: BTreeMap<u128, TicketId> = BTreeMap::new();
    for (number, book) in books().take_while(|_| !suspects.is_empty()) {
        meter.step()?;
        for (set, ticket) in book.tickets.iter().map(set_of).zip(1..) {
            let second = TicketId { book: number, ticket };
            if suspects.binary_search(&hash(set)).is_ok()
                && let Some(first) = seen.insert(set, second)
            {
                return Ok(Some([first, second]));
            }
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_numbers_are_a_repeat_even_in_other_rows() {
        let dealer = Dealer::default();
        let mut books: Vec<_> =
            (1..=50).map(|n| (n, dealer.numbered_book(Seed::new("a"), n))).collect();
        assert_eq!(first_repeat(|| books.iter().copied(), &Budget::new()), Ok(None));
        books[40].1.tickets[1] = books[6].1.tickets[4];
        books[40].1.tickets[1].0.swap(0, 2);
        let expected = [TicketId { book: 7, ticket: 5 }, TicketId { book: 41, ticket: 2 }];
        assert_eq!(first_repeat(|| books.iter().copied(), &Budget::new()), Ok(Some(expected)));
    }
}
