//! One thread's work of adding up the moves into a part, within the cache.

use super::chunk::{CHUNK, Chunk, Chunks};
use super::column::{Shape, bring_forward};
use super::part::Part;
use crate::budget::{Gauge, GaveUp};
use crate::engine::table::{Transfer, hash};
use crate::weight::Weight;
use alloc::vec::Vec;
use core::hash::Hash;

/// More moves than this are added up on the way, so that those into few states need little room.
const MOST_WAITING: usize = 1 << 15;
const SLOTS_FOR_A_MOVE: usize = 4;

pub(super) struct Merger<S, W> {
    moves: Chunk<S, W>,
    /// The states that were left when the moves were last added up.
    merged: usize,
    slots: Vec<u32>,
    /// For each move, the place of the first one with the same target.
    firsts: Vec<u32>,
    /// Two lists of places, which each pass uses in its own way.
    lists: [Vec<u32>; 2],
}

impl<S: Eq + Hash, W: Weight> Merger<S, W> {
    pub(super) fn new() -> Self {
        let (moves, lists) = (Chunk::new(None), Default::default());
        Self { moves, merged: 0, slots: Vec::new(), firsts: Vec::new(), lists }
    }

    pub(super) fn charge(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        self.moves.charge(gauge)?;
        self.lists.iter().chain([&self.slots, &self.firsts]).try_for_each(|list| gauge.hold(list))
    }

    /// Starts from the states that earlier rounds have left in `part`, and takes them out of it.
    pub(super) fn begin(
        &mut self,
        part: &mut Part<S, W>,
        shape: Shape,
        pool: &Chunks<S, W>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        self.moves.reset(shape);
        for chunk in part.iter_mut() {
            self.moves.take_from(chunk, 0..chunk.len(), gauge)?;
        }
        pool.all().append(part);
        self.merged = self.moves.len();
        Ok(())
    }

    /// Takes the first `len` moves of `chunk`.
    pub(super) fn take(
        &mut self,
        chunk: &mut Chunk<S, W>,
        len: usize,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        if self.moves.len() + len > MOST_WAITING.max(2 * self.merged) {
            self.add_up(context, gauge)?;
        }
        self.moves.take_from(chunk, 0..len, gauge)
    }

    /// Puts each state in `part` once, in the order of their arrival.
    pub(super) fn finish(
        &mut self,
        part: &mut Part<S, W>,
        pool: &Chunks<S, W>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        self.add_up(context, gauge)?;
        for first in (0..self.moves.len()).step_by(CHUNK).rev() {
            let (mut chunk, places) =
                (pool.empty_chunk(self.moves.weights.shape()), first..self.moves.len());
            chunk.take_from(&mut self.moves, places, gauge)?;
            part.push(chunk);
        }
        part.reverse();
        Ok(())
    }

    fn add_up(&mut self, context: &W::Context, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        let len = self.moves.len();
        for list in self.lists.iter_mut().chain([&mut self.firsts]) {
            gauge.resize(list, len.max(list.len()), 0)?;
        }
        let slots = slots_for(len).max(self.slots.len());
        gauge.resize(&mut self.slots, slots, 0)?;
        let firsts = &mut self.firsts[..len];
        find_firsts(&self.moves.states, firsts, &mut self.slots, &mut self.lists);

        let [new, repeated] = &mut self.lists;
        let (new, repeated) = split_places(firsts, new, repeated);
        gauge.count(new.len() - self.merged)?;
        let transfers = repeated.iter().map(|&from| Transfer { from, to: firsts[from as usize] });
        self.moves.weights.add_within(transfers, context, gauge)?;
        self.moves.weights.bring_forward(new);
        bring_forward(&mut self.moves.states, new);
        self.moves.remove(new.len()..len, gauge);
        self.merged = new.len();
        gauge.tick()
    }
}

fn slots_for(moves: usize) -> usize {
    (SLOTS_FOR_A_MOVE * moves).next_power_of_two()
}

/// Finds where each state first occurs, with no branch that depends on the states.
///
/// The places are written to their slots from the last to the first, so the first in each slot
/// stays, and no slot is ever cleared. States that lost their slot to another go round again, with
/// other slots. Equal states win or lose together.
#[inline(never)]
fn find_firsts<S: Eq + Hash>(
    states: &[S],
    firsts: &mut [u32],
    slots: &mut [u32],
    [hashes, lost]: &mut [Vec<u32>; 2],
) {
    let (hashes, lost) = (&mut hashes[..states.len()], &mut lost[..states.len()]);
    let mask = slots_for(states.len()) - 1;
    let slots = &mut slots[..=mask];
    for (place, (state, its_hash)) in states.iter().zip(&mut *hashes).enumerate().rev() {
        *its_hash = hash(state) as u32;
        slots[*its_hash as usize & mask] = place as u32;
    }
    let mut left = 0;
    for (place, ((state, &hash), first)) in
        states.iter().zip(&*hashes).zip(&mut *firsts).enumerate()
    {
        *first = slots[hash as usize & mask];
        lost[left] = place as u32;
        left += usize::from(states[*first as usize] != *state);
    }
    let mut factor: u64 = 1;
    while left > 0 {
        factor = factor.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mask = slots_for(left) - 1;
        let slot_of = |place: u32| {
            (u64::from(hashes[place as usize]).wrapping_mul(factor) >> 32) as usize & mask
        };
        lost[..left].iter().rev().for_each(|&place| slots[slot_of(place)] = place);
        for turn in 0..core::mem::take(&mut left) {
            let place = lost[turn];
            let first = slots[slot_of(place)];
            (firsts[place as usize], lost[left]) = (first, place);
            // A state that is not even equal to itself must not go round for ever.
            left +=
                usize::from((first != place) & (states[first as usize] != states[place as usize]));
        }
    }
}

/// The places that are their own firsts, and the others. No processor could predict which is which.
#[inline(never)]
fn split_places<'l>(
    firsts: &[u32],
    new: &'l mut [u32],
    repeated: &'l mut [u32],
) -> (&'l [u32], &'l [u32]) {
    let mut news = 0;
    for (place, &first) in firsts.iter().enumerate() {
        (new[news], repeated[place - news]) = (place as u32, place as u32);
        news += usize::from(first == place as u32);
    }
    (&new[..news], &repeated[..firsts.len() - news])
}
