//! Every `serde` type comes back from a self-describing binary format and from a compact one.

use serde::{Serialize, de::DeserializeOwned};
use stagewise::knight::chessboard::{ChessSquare, File, Rank};
use stagewise::{Budget, Leap, Path, Rule, Seed, Size, Square};
use stagewise::{housie, keypad, knight, queens, rule, sliding};
use std::fmt::Debug;

/// What the two formats give back.
fn reloaded<T: DeserializeOwned>(value: &impl Serialize) -> [T; 2] {
    let cbor = cbor4ii::serde::to_vec(Vec::new(), value).unwrap();
    let compact = postcard::to_allocvec(value).unwrap();
    [cbor4ii::serde::from_slice(&cbor).unwrap(), postcard::from_bytes(&compact).unwrap()]
}

#[track_caller]
fn assert_comes_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    assert!(reloaded::<T>(&value).iter().all(|loaded| *loaded == value), "{value:?}");
}

#[test]
fn small_values_come_back() {
    let stored: serde_json::Value =
        serde_json::from_str(include_str!("../golden/serde-values-v1.json")).unwrap();
    macro_rules! check {
        ($($value:ty),*) => {$(
            assert_comes_back(stored[stringify!($value)].as_str().unwrap().parse::<$value>().unwrap());
        )*};
    }
    check!(Leap, Size, Square, Seed, keypad::Key, keypad::Pad, queens::Shard);
    check!(housie::Book, housie::Calls, housie::Columns, housie::Commitment, housie::Pattern);
    check!(housie::Prize, housie::Ticket, housie::TicketId, sliding::Direction, sliding::Goal);
    assert_comes_back((
        "c2".parse::<ChessSquare>().unwrap(),
        "c2".parse::<ChessSquare>().unwrap().attacks(),
    ));
    assert_comes_back(("c".parse::<File>().unwrap(), "2".parse::<Rank>().unwrap()));
    assert_comes_back("1 3".parse::<keypad::KeySet>().unwrap());
    assert_comes_back(keypad::dial_counts_mod(9, 1_000).unwrap());
    assert_comes_back(housie::Dealer::default().fingerprint(Seed::new("a")));
    assert_comes_back(queens::count_shard(8, "1/2".parse().unwrap(), &Budget::new()).unwrap());
}

/// A reader of a stream lends strings only up to some kilobytes.
#[test]
fn values_with_long_texts_come_back() {
    let goal = sliding::Goal::Snail.position("40x40".parse().unwrap()).unwrap();
    assert_comes_back(
        goal.random_walk(Seed::new("a").rng()).take(9_000).collect::<sliding::Moves>(),
    );
    assert_comes_back(format!("{goal}goal: first").parse::<sliding::Puzzle>().unwrap());
    assert_comes_back((sliding::Goal::Custom(goal.clone()), goal));
    assert_comes_back((queens::Board::new(64).unwrap(), queens::any(2_000).unwrap().unwrap()));
    let board = knight::Board::new("70".parse().unwrap()).unwrap();
    assert_comes_back((board.tour(None, &Budget::new()).unwrap().into_walk().unwrap(), board));
    assert_comes_back(keypad::dial_counts(2_000).unwrap());
    assert_comes_back(housie::BookSet::new((1..2_000).map(|n| 2 * n..=2 * n)).unwrap());
}

#[test]
fn the_engines_results_come_back() {
    let (steps, budget) = (rule(|x: u8| [(x + 1) % 5, (x + 2) % 5]), Budget::new());
    let path: Path<u8> = steps.paths([0], 4, |_| true, &budget).unwrap().unrank(5).unwrap();
    assert_comes_back(path);
    let tally = stagewise::Stage::after(steps.tally::<f64>([0]), 3);
    let entries: Vec<(u8, f64)> = tally.iter().map(|(&state, &ways)| (state, ways)).collect();
    assert_eq!(reloaded::<Vec<(u8, f64)>>(&tally), [entries.clone(), entries]);
    assert_comes_back(tally.graph(&budget).unwrap());
}

#[test]
fn weights_come_back() {
    use stagewise::weight::*;

    let modulus: Modulus = "1000000007".parse().unwrap();
    assert_comes_back((
        modulus,
        "5".parse::<Mod<7>>().unwrap(),
        "9".parse::<Checked<u64>>().unwrap(),
    ));
    assert_comes_back(rule(|x: u8| [x, x]).tally_mod([0], 7).map(|tally| tally.total()).unwrap());
    assert_comes_back((MinPlus::new(-3_i32), MaxPlus::new(0.1_f64), Prob::new(0.3)));
    assert_comes_back(format!("1/1{}", "0".repeat(5_000)).parse::<Fraction>().unwrap());
    assert_comes_back([(0, 1.5), (9, 2.0)].into_iter().collect::<Polynomial<f64>>());
    assert_comes_back(Counted::with_ways(MinPlus::new(4_u32), stagewise::BigUint::from(3_u32)));
}
