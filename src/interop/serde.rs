//! Each value is stored as the text that it prints, so loading checks all that parsing does.

use crate::grid::{Leap, Size, Square};
use crate::{housie, keypad, knight, queens, sliding};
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
    queens::Board: "a board",
    queens::Shard: "a shard",
    queens::Solution: "a solution",
    knight::Board: "a board",
    knight::Walk: "a walk",
    knight::chessboard::Bitboard: "a set of squares",
    knight::chessboard::ChessSquare: "a square",
    knight::chessboard::File: "a file",
    knight::chessboard::Rank: "a rank",
    housie::Book: "a book",
    housie::BookSet: "a set of books",
    housie::Fingerprint: "a fingerprint",
    housie::Calls: "the calls",
    housie::Columns: "the columns",
    housie::Pattern: "a pattern",
    housie::Prize: "a prize",
    housie::Ticket: "a ticket",
    housie::TicketId: "a ticket id",
    sliding::Direction: "a direction",
    sliding::Goal: "a goal",
    sliding::Moves: "the moves",
    sliding::Position: "a position",
    sliding::Puzzle: "a puzzle",
}

#[cfg(feature = "seed")]
as_text! {
    crate::seed::Seed: "a seed",
    housie::Commitment: "a commitment",
}
