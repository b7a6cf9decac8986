//! An order of a chunk's states in which the processor can predict the rule's branches.
//!
//! A hash leaves states in no useful order, and a rule that mispredicts at every state takes three
//! times as long. But a frontier method branches on the few bits that its step changes. So a few
//! moves show which bits those are, and the other states are taken in groups that agree on them.
//!
//! The order depends on the chunk and the rule alone, and so not on the threads or the machine.

use super::chunk::CHUNK;
use core::hash::{Hash, Hasher};

/// The neighbouring bits that the states of a group share.
const WINDOW: usize = 4;
const GROUPS: usize = 1 << WINDOW;

/// Sorts the places of the states from `first` on into groups, unless the changes that the sampled
/// moves make are spread too widely.
#[inline(never)]
pub(super) fn group<'s, S: Hash + 's>(
    states: &[S],
    sample: impl Iterator<Item = (&'s S, &'s S)>,
    first: usize,
    order: &mut [u16; CHUNK],
) {
    let changes = sample.map(|(from, to)| bits_of(from) ^ bits_of(to));
    let Some(shift) = busiest_window(changes) else { return };
    let (mut keys, states) = ([0_u8; CHUNK], &states[first..]);
    for (key, state) in keys.iter_mut().zip(states) {
        *key = (bits_of(state) >> shift) as u8;
    }
    let (mut groups, mut lens) = ([[0_u16; CHUNK]; GROUPS], [0; GROUPS]);
    for (place, &key) in (first as u16..).zip(&keys[..states.len()]) {
        let group = usize::from(key) % GROUPS;
        groups[group][lens[group] % CHUNK] = place;
        lens[group] += 1;
    }
    let mut end = first;
    for (group, len) in groups.iter().zip(lens) {
        order[end..][..len].copy_from_slice(&group[..len]);
        end += len;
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
