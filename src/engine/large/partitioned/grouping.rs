//! An order of a chunk's states in which the processor can predict the rule's branches.
//!
//! A hash leaves states in no useful order, and a rule that mispredicts at every state takes three
//! times as long. But a frontier method branches on the few bits that its step changes. So a few
//! moves show which bits those are, and the other states are taken in groups that agree on them.
//!
//! The order depends on the chunk and the rule alone, and so not on the threads or the machine.

use super::chunk::CHUNK;
use core::hash::{Hash, Hasher};
use core::ops::Range;
use core::{iter, mem};

/// The neighbouring bits that the states of a group share.
const WINDOW: usize = 4;
const GROUPS: usize = 1 << WINDOW;
const END: u16 = u16::MAX;

/// The states of a chunk, as a linked list for each group.
pub(super) struct Groups {
    first: [u16; GROUPS],
    next: [u16; CHUNK],
}

impl Groups {
    /// Groups the states at `places`, unless the changes that the sampled moves make are spread too widely.
    pub(super) fn new<'s, S: Hash + 's>(
        states: &[S],
        places: Range<usize>,
        sample: impl Iterator<Item = (&'s S, &'s S)>,
    ) -> Option<Self> {
        let shift = busiest_window(sample.map(|(from, to)| bits_of(from) ^ bits_of(to)))?;
        let mut groups = Self { first: [END; GROUPS], next: [END; CHUNK] };
        for place in places.rev() {
            let first = &mut groups.first[(bits_of(&states[place]) >> shift) as usize % GROUPS];
            groups.next[place] = mem::replace(first, place as u16);
        }
        Some(groups)
    }

    /// The places of the states, a group at a time.
    pub(super) fn places(&self) -> impl Iterator<Item = usize> {
        let (mut firsts, mut coming) = (self.first.iter(), END);
        iter::from_fn(move || {
            while coming == END {
                coming = *firsts.next()?;
            }
            let place = usize::from(coming);
            coming = self.next[place];
            Some(place)
        })
    }
}

/// The lowest bit of the window that has the most changes, if that is half of them or more.
fn busiest_window(changes: impl Iterator<Item = u128>) -> Option<usize> {
    let (mut in_window, mut total) = ([0_u16; u128::BITS as usize], 0);
    // A move that changes many bits, as a shift does, says nothing of where the rule looks.
    for mut changed in changes.filter(|changed| changed.count_ones() as usize <= 2 * WINDOW) {
        while changed != 0 {
            let bit = changed.trailing_zeros() as usize;
            in_window[(bit + 1).saturating_sub(WINDOW)..=bit]
                .iter_mut()
                .for_each(|count| *count += 1);
            (changed, total) = (changed & (changed - 1), total + 1);
        }
    }
    let most = in_window.into_iter().max().filter(|&most| most > 0 && 2 * most >= total)?;
    in_window.iter().position(|&count| count == most)
}

/// The last 128 bits that a state's `Hash` writes.
#[inline(always)]
fn bits_of(state: &impl Hash) -> u128 {
    let mut bits = Bits(0);
    state.hash(&mut bits);
    bits.0
}

struct Bits(u128);

macro_rules! shift_in {
    ($($method:ident $integer:ty as $unsigned:ty),*) => {$(
        #[inline]
        fn $method(&mut self, value: $integer) {
            self.0 = self.0.unbounded_shl(<$unsigned>::BITS) | value as $unsigned as u128;
        }
    )*};
}

impl Hasher for Bits {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().rev().take(16).rev().for_each(|&byte| self.write_u8(byte));
    }

    shift_in!(write_u8 u8 as u8, write_u16 u16 as u16, write_u32 u32 as u32, write_u64 u64 as u64);
    shift_in!(write_u128 u128 as u128, write_usize usize as u64, write_isize isize as u64);

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}
