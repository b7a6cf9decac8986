//! Housie books beside guess-and-check, and the time of set-up and of a call.

#[path = "../tests/oracle/housie.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod oracle;
mod support;

use stagewise::housie::{Dealer, Game, Hall, Prize};
use stagewise::{Budget, Seed};
use std::hint::black_box;
use std::time::Duration;
use support::{median, report, time};

const BOOKS: u32 = 100_000;

fn main() {
    let mut setups: Vec<Duration> = (0..21).map(|_| time(Dealer::default).1).collect();
    println!("set-up: {:.2?}", median(&mut setups));

    let (seed, budget) = (Seed::new("bench"), Budget::new());
    let game = Game::new(Dealer::default(), seed, BOOKS, &budget).unwrap();
    let (mut ours, mut guessing, mut rng) = (Vec::new(), Duration::ZERO, seed.rng());
    for _ in 0..20 {
        ours.push(time(|| game.books().for_each(|book| _ = black_box(book))).1 / BOOKS);
        guessing += time(|| oracle::guess_and_check(&mut rng)).1 / 20;
    }
    let a_book: Duration = median(&mut ours);
    report("one book of a game / guess and check", a_book, guessing);
    println!("books a second: {:.0}", 1.0 / a_book.as_secs_f64());

    let prizes = [
        Prize::EarlyFive,
        Prize::TopLine,
        Prize::MiddleLine,
        Prize::BottomLine,
        Prize::AnyLine,
        Prize::TwoLines,
        Prize::Corners,
        Prize::FullHouse,
    ];
    let mut hall = Hall::new(game.books(), prizes, &budget).unwrap();
    let slowest: Option<Duration> = (1..=90_u32)
        .map(|n| time(|| hall.call((n * 37 % 91) as u8).map(<[_]>::len).unwrap()).1)
        .max();
    println!("slowest call, 600,000 tickets and 8 prizes: {:.2?}", slowest.unwrap());
}
