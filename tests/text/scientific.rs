//! A spreadsheet's `1E+00` is a whole number.

use stagewise::housie::{BookSet, Calls, Ticket};
use stagewise::keypad::{DialCounts, Key, KeySet, dial_counts};
use stagewise::knight::{self, Walk};
use stagewise::sliding::{Mover, Position};
use stagewise::{Leap, Size, Square, queens};
use std::fmt::{Debug, Display};
use std::str::FromStr;

/// The text with each number as a spreadsheet's two formats and NumPy's `savetxt` write it.
fn respelt(text: &str) -> [String; 3] {
    [(None, 'E'), (Some(2), 'E'), (Some(18), 'e')].map(|(decimals, e)| {
        let spell = |run: &[u8]| {
            let run: &str = str::from_utf8(run).unwrap();
            let Ok(number) = run.parse::<u32>() else { return run.to_owned() };
            let short: String = match decimals {
                Some(decimals) => format!("{number:.decimals$e}"),
                None => format!("{number:e}"),
            };
            short.replace('e', &format!("{e}+0"))
        };
        let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        runs.map(spell).collect()
    })
}

#[track_caller]
fn assert_same<T: FromStr<Err: Display> + PartialEq + Debug>(texts: &[&str]) {
    let read = |text: &str| text.parse::<T>().unwrap_or_else(|error| panic!("{text:?}: {error}"));
    for clean in texts {
        respelt(clean).iter().for_each(|text| assert_eq!(read(text), read(clean), "{text:?}"));
    }
}

#[test]
fn values_read_the_same() {
    assert_same::<Square>(&["3,14", "(0, 7)"]);
    assert_same::<Size>(&["12", "4x10"]);
    assert_same::<Leap>(&["1,2"]);
    assert_same::<queens::Shard>(&["3/64"]);
    assert_same::<Key>(&["0", "7"]);
    assert_same::<KeySet>(&["1, 3"]);
    let counts: String = dial_counts(2).unwrap().to_string();
    assert_same::<DialCounts>(&[&counts]);
    assert_same::<DialCounts<u64>>(&[&counts]);
}

#[test]
fn boards_and_walks_read_the_same() {
    let matrix: &str = "0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0";
    let queens = ["1,3,0,2", "1\n3\n0\n2", "4\n1 3 0 2", "4\n.Q../..../..../....", matrix];
    assert_same::<queens::Board>(&queens);
    assert_same::<knight::Board>(&["leap,1,3\n....\n....", "size: 10x1\n.........."]);
    assert_same::<Walk>(&["0,0\n2,1", "1,4,7,10\n12,9,2,5\n3,6,11,8", "0 -1 -1\n-1 -1 1"]);
}

#[test]
fn sliding_positions_and_moves_read_the_same() {
    let wide: &str = "1,2,3,4\n5,6,7,8\n9,10,0,11";
    assert_same::<Position>(&[wide, "2\n1 2\n0 3", "1 2 0 3", "1\n2\n0", "size: 4\n1 2 0 3"]);
    let position: Position = wide.parse().unwrap();
    for tiles in respelt("10,9") {
        assert_eq!(position.parse_moves(&tiles, Mover::Tile).unwrap(), "RR".parse().unwrap());
    }
}

#[test]
fn tickets_and_calls_read_the_same() {
    assert_same::<Calls>(&["17\n90\n4", "1,50,10"]);
    assert_same::<BookSet>(&["1-120, 150"]);
    assert_same::<Ticket>(&["1,,20,,40,,60,,80\n,10,,30,,50,,70,81\n2,11,21,31,41,,,,"]);
}

#[test]
fn a_fraction_or_a_huge_number_is_refused() {
    for (text, cause) in [
        ("1.25E+01", "a number from 1 to 90"),
        ("1E-01", "a number from 1 to 90"),
        ("1E+", "a number from 1 to 90"),
        ("1E+99", "1E+99 is too large"),
    ] {
        let error: String = text.parse::<Calls>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
