//! A chess piece on a telephone keypad: how many numbers can it dial, and which?
//!
//! ```text
//! 1 2 3
//! 4 5 6
//! 7 8 9
//!   0
//! ```
//!
//! *Fuel* is the number of moves, so fuel 4 dials five digits, and fuel 0 dials the start key alone.
//!
//! ```
//! use stagewise::keypad::{self, Key};
//!
//! assert_eq!(keypad::count_dials(4, Key::One)?, 26_u32.into());
//! assert_eq!(keypad::count_dials_mod(10_u64.pow(18), 1, 1_000_000_007)?, 701_328_257);
//! assert_eq!(keypad::dial_counts(3)?.total(), 104_u32.into());
//! # Ok::<(), keypad::Error>(())
//! ```
//!
//! [`count_dials`] is the call that most users want. [`Dials`] works out the same counts one move at
//! a time, and shows how a count is built on the engine. [`Dialer`] takes any pad and piece, and can
//! list, rank and sample the numbers themselves. [`KnightMoves`] and [`KeySet`] give you the graph
//! for code of your own. The [manual](crate::guide::keypad) gives the formula behind the counts.

mod counts;
mod dialer;
mod dials;
mod fibonacci;
mod formula;
mod graph;
mod key;
mod key_set;
mod numbers;
mod pad;
mod pad_text;
mod remainders;
mod term;

pub use counts::{DialCounts, DialCountsIter};
pub use dialer::{Dialer, Piece};
pub use dials::Dials;
pub use formula::{MAX_EXACT_FUEL, count_dials, count_dials_mod, dial_counts, dial_counts_mod};
pub use graph::KnightMoves;
pub use key::Key;
pub use key_set::{KeySet, KeySetIter, KeySubsets};
pub use numbers::Numbers;
pub use pad::Pad;

use crate::budget::GaveUp;
use crate::weight::ZeroModulus;
use crate::{grid, text};
use alloc::string::String;
use core::convert::Infallible;

/// Why a keypad call gave no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The value is not one of the ten digits.
    #[error("{found} is not a key; the keys are 0 to 9")]
    NotAKey {
        /// The value given.
        found: String,
    },
    /// The pad has no such key.
    #[error("the pad has no key {key:?}")]
    NotOnPad {
        /// The key asked for.
        key: char,
    },
    /// An exact count would be too long to work out.
    #[error(
        "fuel {fuel} is above the limit of {limit} for an exact count; \
         count modulo a number instead, with count_dials_mod"
    )]
    TooMuchFuel {
        /// The fuel given.
        fuel: u64,
        /// [`MAX_EXACT_FUEL`].
        limit: u64,
    },
    /// The modulus is 0.
    #[error(transparent)]
    ZeroModulus(#[from] ZeroModulus),
    /// A square, size or leap was refused.
    #[error(transparent)]
    Grid(#[from] grid::Error),
    /// A pad could not be read.
    #[error(transparent)]
    Text(#[from] text::Error),
    /// The budget ran out.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
}

impl From<Infallible> for Error {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}
