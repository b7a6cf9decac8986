//! Breadth-first layers with one bit for each state.

use super::layers::{Layers, Memory, Remembers, all_or_nothing};
use crate::budget::{Budget, Gauge, GaveUp, owned_bytes};
use crate::engine::count::Tally;
use crate::engine::moves::{AnyRule, Steady, Step};
use crate::engine::table::{Dense, StateSet, Store};
use crate::weight::Weight;
use alloc::sync::Arc;
use alloc::vec::Vec;
use bitvec::vec::BitVec;
use core::hash::Hash;

impl<M: AnyRule<W, State: TryInto<usize>> + Steady, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    /// Like [`layers`](Self::layers), but records each state in `0..len` as one bit, and keeps no
    /// paths.
    ///
    /// A state is an integer, or any type whose values convert to distinct `usize`s. A state outside
    /// the range is no error: it goes to a hash table on the side.
    ///
    /// ```
    /// use stagewise::{Budget, Rule, rule};
    ///
    /// let (moves, budget) = (rule(|n: u32| [(n + 1) % 8, n * 2 % 8]), Budget::new());
    /// assert_eq!(moves.dense_layers([1], 8, &budget)?.sizes(&budget)?, [1, 1, 2, 3, 1]);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if `len` bits do not fit in the budget's memory.
    pub fn dense_layers(&self, len: usize, budget: &Budget) -> Result<Layers<M, W, Dense>, GaveUp> {
        let words: Vec<usize> = budget.filled(0, len.div_ceil(usize::BITS as usize))?;
        let too_many_bits = |_| GaveUp::Allocation { needed: len as u64 / 8 };
        let inside = BitVec::try_from_vec(words).map_err(too_many_bits)?;
        let (mut seen, gauge) =
            (Marks { inside, outside: StateSet::default() }, &mut budget.gauge());
        self.search_from(|current| {
            current.iter().try_for_each(|start| seen.mark(start, gauge).map(drop))?;
            Ok(Marked { seen, current })
        })
    }
}

#[derive(Clone)]
#[expect(missing_debug_implementations, reason = "users cannot name it")]
pub struct Marked<S> {
    seen: Marks<S>,
    current: Vec<S>,
}

#[derive(Clone)]
struct Marks<S> {
    inside: BitVec,
    outside: StateSet<S>,
}

impl<S: Clone + Eq + Hash + TryInto<usize>> Marks<S> {
    #[inline]
    fn index(&self, state: &S) -> Option<usize> {
        state.clone().try_into().ok().filter(|&index| index < self.inside.len())
    }

    /// Marks `state`, and tells whether it is new.
    #[inline]
    fn mark(&mut self, state: &S, gauge: &mut Gauge<'_>) -> Result<bool, GaveUp> {
        match self.index(state) {
            Some(index) => Ok(!self.inside.replace(index, true)),
            None => self.mark_outside(state, gauge),
        }
    }

    /// The caller counts a new state.
    #[cold]
    fn mark_outside(&mut self, state: &S, gauge: &mut Gauge<'_>) -> Result<bool, GaveUp> {
        let (_, is_new) = self.outside.meet(state.clone(), gauge)?;
        gauge.release(is_new.into(), 0);
        Ok(is_new)
    }
}

impl<M: AnyRule<W, State: TryInto<usize>>, W: Weight> Remembers<M, W> for Dense {
    type Memory = Marked<M::State>;
}

impl<M: AnyRule<W, State: TryInto<usize>>, W: Weight> Memory<M, W> for Marked<M::State> {
    fn states<'m>(&'m self) -> impl ExactSizeIterator<Item = &'m M::State>
    where
        M::State: 'm,
    {
        self.current.iter()
    }

    fn has_seen(&self, state: &M::State) -> bool {
        let outside = || self.seen.outside.contains(state);
        self.seen.index(state).map_or_else(outside, |index| self.seen.inside[index])
    }

    fn grow(&mut self, rule: &Arc<M>, _: u64, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        let Self { seen, current } = self;
        let outside = seen.outside.len();
        gauge.charge(current.len().max(outside), seen.inside.len() / 8)?;
        gauge.hold(current)?;
        gauge.hold_owned(current.iter().map(owned_bytes).sum())?;
        seen.outside.charge(gauge)?;
        let mut growing = (seen, Vec::new());
        let expand = |(seen, found): &mut (&mut Marks<M::State>, Vec<M::State>)| {
            current.iter().try_for_each(|state| {
                Step::new(&**rule, 0).expand(state, gauge, |next, gauge| {
                    // A state that is marked must be listed, so that the mark can be taken back.
                    gauge.reserve(found, 1)?;
                    if next.is_possible() && seen.mark(&next.to, gauge)? {
                        let charged = gauge.count(1).and(gauge.own_state(&next.to));
                        found.push(next.to);
                        charged?;
                    }
                    Ok(())
                })
            })
        };
        all_or_nothing(&mut growing, expand, |(seen, found)| {
            for state in found {
                seen.index(state).into_iter().for_each(|index| seen.inside.set(index, false));
            }
            seen.outside.truncate(outside);
        })?;
        *current = growing.1;
        Ok(())
    }
}
