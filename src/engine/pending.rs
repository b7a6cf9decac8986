//! Weighted moves that wait to be stored together.

use super::rule::any_rule::AnyRule;
use super::step::Step;
use super::watch::Watch;
use crate::budget::{Gauge, GaveUp};
use crate::weight::Weight;
use alloc::vec::Vec;
use core::mem::needs_drop;

/// Each move has its target, a note `T` about that, and the place of its source.
pub(crate) struct Pending<M: AnyRule<W>, W: Weight, T> {
    moves: Vec<(M::State, T, u32)>,
    /// Empty for a rule without weights.
    weights: Vec<Option<W>>,
}

impl<M: AnyRule<W>, W: Weight, T> Pending<M, W, T> {
    const FULL: usize = 128;

    pub(crate) fn new() -> Self {
        Self { moves: Vec::new(), weights: Vec::new() }
    }

    #[cfg(feature = "rayon")]
    pub(crate) fn len(&self) -> usize {
        self.moves.len()
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.moves.len() >= Self::FULL
    }

    #[inline]
    pub(crate) fn notes(&self) -> impl Iterator<Item = &T> {
        self.moves.iter().map(|(_, note, _)| note)
    }

    /// Adds the moves out of the state at the place `source`.
    #[inline(always)]
    pub(crate) fn gather(
        &mut self,
        step: Step<'_, M, W>,
        state: &M::State,
        source: usize,
        note: impl Fn(&M::State) -> T,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        step.expand(state, gauge, |next, gauge| {
            if self.moves.len() == self.moves.capacity() {
                self.grow(gauge);
            }
            let note = note(&next.to);
            self.moves.push((next.to, note, source as u32));
            if M::HAS_WEIGHTS {
                self.weights.push(next.weight.map(|weight| gauge.keep(weight)));
            }
        })
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, gauge: &mut Gauge<'_>) {
        gauge.charge(0, size_of_val(self.moves.as_slice()) + size_of_val(self.weights.as_slice()));
        self.moves.reserve(Self::FULL);
    }

    /// Hands over each move's target, note, source and weight, in order.
    #[inline(always)]
    pub(crate) fn try_drain(
        &mut self,
        gauge: &mut Gauge<'_>,
        mut store: impl FnMut(M::State, T, usize, Option<&W>, &mut Gauge<'_>),
    ) -> Result<(), GaveUp> {
        let mut weights = self.weights.drain(..);
        for (to, note, source) in self.moves.drain(..) {
            let weight = if M::HAS_WEIGHTS { weights.next().flatten() } else { None };
            gauge.resize(weight.as_ref().map_or(0, W::heap_bytes), 0);
            store(to, note, source as usize, weight.as_ref(), gauge);
            if needs_drop::<W>() {
                gauge.check()?;
            }
        }
        gauge.check()
    }
}
