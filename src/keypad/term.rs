//! Each count is a Fibonacci number times a power of two. `docs/keypad.md` derives the table.

use super::key::Key;

/// The count 2^`shift` · F(2·`half` + `offset`).
///
/// The index is kept in two parts, since at the largest fuel their sum passes `u64::MAX`.
#[derive(Clone, Copy)]
pub(super) struct Term {
    /// Half the fuel, rounded down.
    pub(super) half: u64,
    /// At most 4.
    pub(super) offset: u64,
    /// Within 1 of `half`.
    pub(super) shift: u64,
}

impl Term {
    /// `None` for a count of zero.
    #[inline]
    pub(super) fn new(fuel: u64, key: Key) -> Option<Self> {
        use Key::*;
        let (half, odd) = (fuel / 2, fuel % 2);
        let (shift, offset) = match key {
            _ if fuel == 0 => (0, 2),
            Zero => (half + odd, 2),
            One | Three | Seven | Nine => (half + odd - 1, 3),
            Two | Eight => (half, 1 + 2 * odd),
            Four | Six => (half, 2 + 2 * odd),
            Five => return None,
        };
        Some(Self { half, offset, shift })
    }

    /// The Fibonacci number's index, for a fuel that is not among the very largest.
    #[inline]
    pub(super) fn index(self) -> u64 {
        2 * self.half + self.offset
    }
}
