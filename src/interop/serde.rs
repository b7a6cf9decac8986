//! Each value is stored as the text that it prints, so loading checks all that parsing does.

use crate::grid::{Leap, Size, Square};
use crate::keypad;
use core::fmt;
use core::marker::PhantomData;
use core::str::FromStr;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

struct Parser<T>(&'static str, PhantomData<T>);

impl<T: FromStr<Err: fmt::Display>> de::Visitor<'_> for Parser<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} as a string", self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

macro_rules! as_text {
    ($($value:ty: $name:literal),* $(,)?) => {$(
        impl Serialize for $value {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $value {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                // Some formats lend only short strings.
                deserializer.deserialize_string(Parser($name, PhantomData))
            }
        }
    )*};
}

as_text! {
    Leap: "a leap",
    Size: "a size",
    Square: "a square",
    keypad::DialCounts: "dial counts",
    keypad::DialCounts<u64>: "dial counts",
    keypad::Key: "a key",
    keypad::KeySet: "a set of keys",
    keypad::Pad: "a pad",
}

#[cfg(feature = "queens")]
as_text! {
    crate::queens::Board: "a board",
    crate::queens::Shard: "a shard",
    crate::queens::Solution: "a solution",
}

#[cfg(feature = "knight")]
as_text! {
    crate::knight::Board: "a board",
    crate::knight::Walk: "a walk",
    crate::knight::chessboard::Bitboard: "a set of squares",
    crate::knight::chessboard::ChessSquare: "a square",
    crate::knight::chessboard::File: "a file",
    crate::knight::chessboard::Rank: "a rank",
}

#[cfg(feature = "housie")]
as_text! {
    crate::housie::Book: "a book",
    crate::housie::BookSet: "a set of books",
    crate::housie::Fingerprint: "a fingerprint",
    crate::housie::Calls: "the calls",
    crate::housie::Columns: "the columns",
    crate::housie::Pattern: "a pattern",
    crate::housie::Prize: "a prize",
    crate::housie::Ticket: "a ticket",
    crate::housie::TicketId: "a ticket id",
}

#[cfg(feature = "sliding")]
as_text! {
    crate::sliding::Direction: "a direction",
    crate::sliding::Goal: "a goal",
    crate::sliding::Moves: "the moves",
    crate::sliding::Position: "a position",
    crate::sliding::Puzzle: "a puzzle",
}

#[cfg(feature = "seed")]
as_text!(crate::seed::Seed: "a seed");

#[cfg(all(feature = "housie", feature = "seed"))]
as_text!(crate::housie::Commitment: "a commitment");
