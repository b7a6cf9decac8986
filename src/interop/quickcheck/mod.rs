//! Generators of valid values for `quickcheck`.

#[cfg(feature = "housie")]
mod housie;
#[cfg(feature = "knight")]
mod knight;
#[cfg(feature = "queens")]
mod queens;
#[cfg(feature = "sliding")]
mod sliding;

use crate::grid::{Leap, Size, Square};
use crate::keypad::{Key, KeySet};
use core::convert::Infallible;
use quickcheck::{Arbitrary, Gen};
use rand_core::{TryRng, utils};

/// Lets the crate's own fair draws use a generator of `quickcheck`.
struct Draws<'a>(&'a mut Gen);

impl TryRng for Draws<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        // Arbitrary integers favour their extremes, and arbitrary bits do not.
        Ok((0..32).fold(0, |word, _| word << 1 | u32::from(bool::arbitrary(self.0))))
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

fn below(g: &mut Gen, bound: usize) -> u32 {
    (u64::arbitrary(g) % bound.clamp(1, 1 << 30) as u64) as u32
}

/// A number below the generator's size.
fn small(g: &mut Gen) -> u32 {
    below(g, g.size())
}

impl Arbitrary for Square {
    fn arbitrary(g: &mut Gen) -> Self {
        Self::new(small(g), small(g))
    }
}

impl Arbitrary for Size {
    fn arbitrary(g: &mut Gen) -> Self {
        Self::at_least_one(small(g) + 1, small(g) + 1)
    }
}

impl Arbitrary for Leap {
    fn arbitrary(g: &mut Gen) -> Self {
        Self::new(small(g), small(g)).unwrap_or(Self::KNIGHT)
    }
}

impl Arbitrary for Key {
    fn arbitrary(g: &mut Gen) -> Self {
        Self::ALL[below(g, Self::ALL.len()) as usize]
    }
}

impl Arbitrary for KeySet {
    fn arbitrary(g: &mut Gen) -> Self {
        Self::FULL.iter().filter(|_| bool::arbitrary(g)).collect()
    }
}

/// A size whose area is about the generator's size.
fn small_size(g: &mut Gen) -> Size {
    let longest: usize = g.size().isqrt().min(100) + 1;
    Size::at_least_one(below(g, longest) + 1, below(g, longest) + 1)
}
