//! Housie books beside guess-and-check, and the time of set-up and of a call.

#[path = "../tests/oracle/housie.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod oracle;
mod support;

use oracle::{Rows, classic_column};
use stagewise::housie::{Dealer, Game, Hall, Prize};
use stagewise::rand_core::Rng;
use stagewise::{Budget, Seed};
use std::hint::black_box;
use std::time::Duration;
use support::{median, report, time};

const BOOKS: u32 = 100_000;

/// The plain way to a valid book: guess eighteen rows of five slots until they fit, then fill them.
///
/// It makes every template equally likely, and so it is biased between books.
fn guess_and_check(rng: &mut impl Rng) -> [Rows; 6] {
    let patterns: Vec<u32> = (0..512).filter(|slots: &u32| slots.count_ones() == 5).collect();
    // Each slot in a byte of its own, so that one sum counts all the columns.
    let spread: Vec<u128> = patterns
        .iter()
        .map(|slots| (0..9).map(|c| u128::from(slots >> c & 1) << (8 * c)).sum())
        .collect();
    let needed: u128 = (1..=90).map(|number| 1 << (8 * classic_column(number))).sum();
    let mut below = |bound: usize| ((u64::from(rng.next_u32()) * bound as u64) >> 32) as usize;
    let rows = loop {
        let rows: [usize; 18] = std::array::from_fn(|_| below(patterns.len()));
        let is_full =
            |three: &[usize]| three.iter().fold(0, |all, &row| all | patterns[row]) == 511;
        if rows.iter().map(|&row| spread[row]).sum::<u128>() == needed
            && rows.chunks(3).all(is_full)
        {
            break rows.map(|row| patterns[row]);
        }
    };
    let mut book = [[[0; 9]; 3]; 6];
    for column in 0..9 {
        let mut left: Vec<u8> =
            (1..=90).filter(|&number| classic_column(number) == column).collect();
        for (ticket, slots) in book.iter_mut().zip(rows.chunks(3)) {
            let filled = || (0..3).filter(|&row| slots[row] >> column & 1 == 1);
            let mut drawn: Vec<u8> =
                filled().map(|_| left.swap_remove(below(left.len()))).collect();
            drawn.sort();
            filled().zip(drawn).for_each(|(row, number)| ticket[row][column] = number);
        }
    }
    book
}

fn main() {
    let mut setups: Vec<Duration> = (0..21).map(|_| time(Dealer::default).1).collect();
    println!("set-up: {:.2?}", median(&mut setups));

    let (seed, budget) = (Seed::new("bench"), Budget::new());
    let game = Game::new(Dealer::default(), seed, BOOKS, &budget).unwrap();
    let (mut ours, mut guessing, mut rng) = (Vec::new(), Duration::ZERO, seed.rng());
    for _ in 0..20 {
        ours.push(time(|| game.books().for_each(|book| _ = black_box(book))).1 / BOOKS);
        guessing += time(|| guess_and_check(&mut rng)).1 / 20;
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
