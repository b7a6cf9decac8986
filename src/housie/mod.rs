//! Deals, prints, calls and audits games of Housie, also known as tambola or 90-ball bingo.
//!
//! A [`Ticket`] has 3 rows and 9 columns. Each row holds five numbers, and each column holds one to
//! three, in ascending order from the top. A [`Book`] is six tickets that together hold each number
//! from 1 to 90 once. Every valid book is dealt with exactly the same probability.
//!
//! ```
//! # #[cfg(feature = "seed")] {
//! use stagewise::housie::{Columns, Dealer, Prize};
//! use stagewise::Seed;
//!
//! let dealer = Dealer::new(Columns::Classic);
//! let book = dealer.book(&mut Seed::new("example").rng());
//! println!("{book}");
//!
//! // Every book has a rank, which is its serial number among all books.
//! assert_eq!(dealer.unrank_book(dealer.rank_book(&book).unwrap()), Some(book));
//! assert!(Prize::FullHouse.ticket_odds(60).to_f64() < 0.002);
//! # }
//! ```
//!
//! | You want | Use |
//! |---|---|
//! | random books and tickets, their counts and their ranks | [`Dealer`] |
//! | numbered books from a seed, with ids and no repeated ticket | `Game` (feature `seed`) |
//! | books on paper or in a file | `Printer` (feature `std`), and [`check_books`] to read them back |
//! | a draw that players can audit | `Caller`, `GameFile`, `audit` (feature `seed`) |
//! | claims, winners and odds | [`Prize`], [`Hall`] |
//!
//! [`Deals`] shows how the books are counted with the engine. The [manual](crate::guide::housie)
//! takes a host through a whole evening, and explains why the dealing is uniform.

#![doc(alias("tambola", "bingo", "90-ball bingo"))]

mod deal;
mod deals;
mod error;
mod play;
#[cfg(feature = "std")]
mod print;
mod read;
mod ticket;

pub use deal::Dealer;
#[cfg(feature = "seed")]
pub use deal::game::Game;
pub use deals::Deals;
pub use error::Error;
#[cfg(feature = "seed")]
pub use play::caller::{Caller, Commitment, Secret, audit};
pub use play::calls::Calls;
#[cfg(all(feature = "seed", feature = "std"))]
pub use play::game_file::GameFile;
pub use play::hall::{Hall, Win};
pub use play::odds::Odds;
pub use play::pattern::Pattern;
pub use play::prize::{Claim, Prize, Shortfall};
#[cfg(feature = "std")]
pub use print::{Format, Paper, Printer};
pub use read::check::{Finding, Report, check_books, check_tickets};
pub use ticket::Ticket;
pub use ticket::book::Book;
pub use ticket::book_set::BookSet;
pub use ticket::columns::Columns;
pub use ticket::fault::Fault;
pub use ticket::fingerprint::Fingerprint;
pub use ticket::id::{MAX_BOOKS, TicketId};
pub use ticket::template::{BookTemplate, TicketTemplate};

const ROWS: usize = 3;
const COLUMNS: usize = 9;
const NUMBERS_IN_A_ROW: usize = 5;
const NUMBERS_ON_A_TICKET: usize = ROWS * NUMBERS_IN_A_ROW;
const TICKETS_IN_A_BOOK: usize = 6;
const BALLS: usize = 90;
