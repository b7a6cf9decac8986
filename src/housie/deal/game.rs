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
    /// Book `number` of every [`Game`] with this seed, directly.
    ///
    /// It depends on the seed, the number and the columns alone, in every release.
    pub fn numbered_book(&self, seed: Seed, number: u32) -> Book {
        self.book(&mut seed.derive(STREAM).rng_on(number.into()))
    }

    /// The ticket with this id in every [`Game`] with this seed, directly.
    pub fn numbered_ticket(&self, seed: Seed, id: TicketId) -> Ticket {
        self.numbered_book(seed, id.book).tickets[usize::from(id.ticket) - 1]
    }

    /// The fingerprint of every [`Game`] with this seed and these columns, in every release.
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

/// The books 1 to N of a seed, checked so that no two tickets hold the same fifteen numbers.
///
/// It stores no books: each is dealt again when it is asked for. A larger game with the same seed
/// starts with the same books, so you can print more later.
///
/// ```
/// use stagewise::housie::{Dealer, Game};
/// use stagewise::{Budget, Seed};
///
/// let game = Game::new(Dealer::default(), Seed::new("spring fair"), 300, &Budget::new())?;
/// let reprint = game.ticket("T023-6-1".parse()?)?;
/// assert_eq!(reprint, game.book(23)?.tickets()[5]);
/// # Ok::<(), stagewise::housie::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    dealer: Dealer,
    seed: Seed,
    stream: Seed,
    books: u32,
}

impl Game {
    /// Deals every book once, at one step each, to check it. That takes 48 bytes a book.
    ///
    /// # Errors
    ///
    /// The number of books is not from 1 to [`MAX_BOOKS`], the budget ran out, or two tickets hold
    /// the same numbers. That happens with about 0.3% of seeds at a million books, and a hundredth
    /// of that at a tenth of the books. No book is ever dealt again to avoid it; choose another seed.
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

    /// The seed.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The book with this number, from 1.
    ///
    /// # Errors
    ///
    /// The game has no such book.
    pub fn book(&self, number: u32) -> Result<Book, Error> {
        check_book(number.into(), self.books).map(|number| self.deal(number))
    }

    /// The ticket with this id.
    ///
    /// # Errors
    ///
    /// The game has no such book.
    pub fn ticket(&self, id: TicketId) -> Result<Ticket, Error> {
        Ok(self.book(id.book)?.tickets[usize::from(id.ticket) - 1])
    }

    /// Each book with its number, in order.
    pub fn books(
        &self,
    ) -> impl ExactSizeIterator<Item = (u32, Book)> + DoubleEndedIterator + Clone {
        (1..self.books + 1).map(|number| (number, self.deal(number)))
    }

    /// The books of `set`, each with its number, in order. Give a [`Hall`](crate::housie::Hall)
    /// those that were sold, and no other book can win.
    ///
    /// ```
    /// use stagewise::housie::{Dealer, Game};
    /// use stagewise::{Budget, Seed};
    ///
    /// let game = Game::new(Dealer::default(), Seed::new("spring fair"), 30, &Budget::new())?;
    /// assert_eq!(game.books_in(&"1-10, 25".parse()?)?.last(), Some((25, game.book(25)?)));
    /// # Ok::<(), stagewise::housie::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The game does not have them all.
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
