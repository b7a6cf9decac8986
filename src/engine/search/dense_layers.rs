//! Breadth-first layers with one bit for each state.

use super::{all_or_nothing, describe_layer};
use crate::budget::{Budget, GaveUp};
use crate::engine::rule::any_rule::{AnyRule, Steady};
use crate::engine::stage::Stage;
use crate::engine::state_map::StateSet;
use crate::engine::step::Step;
use crate::engine::tally::Tally;
use crate::engine::watch::{Unwatched, Watch, listed_bytes};
use crate::weight::Weight;
use alloc::sync::Arc;
use alloc::vec::Vec;
use bitvec::vec::BitVec;
use core::fmt;
use core::hash::Hash;

/// [`Layers`](crate::engine::Layers) that mark seen states in a bit set, made by
/// [`Rule::dense_layers`](crate::Rule::dense_layers) or [`Tally::dense_layers`].
///
/// A state is an integer, or any type whose values convert to distinct `usize`s. A state outside
/// `0..len` is no error: it goes to a hash table on the side.
///
/// ```
/// use stagewise::{Budget, Rule, rule};
///
/// let budget = Budget::new();
/// let flips = rule(|bits: u32| (0..10).map(move |bit| bits ^ 1 << bit));
/// let sizes = flips.dense_layers([0], 1 << 10, &budget)?.sizes(&budget)?;
/// assert_eq!(sizes, [1, 10, 45, 120, 210, 252, 210, 120, 45, 10, 1]);
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
pub struct DenseLayers<M: AnyRule<W>, W: Weight = bool> {
    rule: Arc<M>,
    seen: Marks<M::State>,
    current: Vec<M::State>,
    depth: u64,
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
    fn mark(&mut self, state: &S, watch: &mut impl Watch) -> bool {
        match self.index(state) {
            Some(index) => !self.inside.replace(index, true),
            None => self.mark_outside(state, watch),
        }
    }

    #[cold]
    fn mark_outside(&mut self, state: &S, watch: &mut impl Watch) -> bool {
        let is_new = self.outside.meet(state.clone(), &mut Unwatched).1;
        watch.charge(0, usize::from(is_new) * StateSet::<S>::ENTRY_BYTES);
        is_new
    }

    /// Clears the marks of the states that were marked last.
    fn unmark(&mut self, latest: &[S]) {
        let mut outside_len: usize = self.outside.len();
        for state in latest {
            match self.index(state) {
                Some(index) => self.inside.set(index, false),
                None => outside_len -= 1,
            }
        }
        self.outside.truncate(outside_len);
    }
}

impl<M: AnyRule<W, State: TryInto<usize>> + Steady, W: Weight> Tally<M, W> {
    /// Like [`layers`](Self::layers), but records each state in `0..len` as one bit, and keeps no
    /// paths.
    ///
    /// ```
    /// use stagewise::{Budget, weighted_rule};
    ///
    /// let budget = Budget::new();
    /// let ring = weighted_rule(|at: u8| [((at + 1) % 6, 0.5), ((at + 5) % 6, 0.5)]);
    /// assert_eq!(ring.tally([0]).dense_layers(6, &budget)?.sizes(&budget)?, [1, 2, 2, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if `len` bits do not fit in the budget's memory.
    pub fn dense_layers(&self, len: usize, budget: &Budget) -> Result<DenseLayers<M, W>, GaveUp> {
        DenseLayers::new(Arc::clone(&self.moves), self.starts(), len, budget)
    }
}

breadth_first!(DenseLayers, [State: TryInto<usize>]);

impl<M: AnyRule<W, State: TryInto<usize>>, W: Weight> DenseLayers<M, W> {
    pub(crate) fn new(
        rule: Arc<M>,
        starts: impl IntoIterator<Item = M::State>,
        len: usize,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let words: Vec<usize> = budget.filled(0, len.div_ceil(usize::BITS as usize))?;
        let too_many_bits = |_| GaveUp::Allocation { needed: len as u64 / 8 };
        let inside = BitVec::try_from_vec(words).map_err(too_many_bits)?;
        let mut seen = Marks { inside, outside: StateSet::default() };
        let current = starts.into_iter().filter(|start| seen.mark(start, &mut Unwatched)).collect();
        Ok(Self { rule, seen, current, depth: 0 })
    }

    /// Returns the states of this layer, in the order in which they were found.
    ///
    /// ```
    /// use stagewise::{Budget, Rule, Stage, rule};
    ///
    /// let flips = rule(|bits: u32| (0..3).map(move |bit| bits ^ 1 << bit));
    /// let layer = flips.dense_layers([0], 8, &Budget::new())?.after(2);
    /// assert!(layer.states().eq(&[0b011, 0b101, 0b110]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn states(&self) -> impl ExactSizeIterator<Item = &M::State> {
        self.current.iter()
    }

    /// Returns whether `state` is in this layer or an earlier one.
    ///
    /// ```
    /// use stagewise::{Budget, Rule, Stage, rule};
    ///
    /// let flips = rule(|bits: u32| (0..3).map(move |bit| bits ^ 1 << bit));
    /// let layer = flips.dense_layers([0], 8, &Budget::new())?.after(2);
    /// assert!(layer.has_seen(&0b001) && !layer.has_seen(&0b111));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn has_seen(&self, state: &M::State) -> bool {
        let outside = || self.seen.outside.contains(state);
        self.seen.index(state).map_or_else(outside, |index| self.seen.inside[index])
    }

    fn step<G: Watch>(&mut self, watch: &mut G) -> Result<(), G::Stop> {
        let (state_bytes, outside) = (listed_bytes::<M::State>(), self.seen.outside.len());
        let marks_bytes = self.seen.inside.len() / 8 + outside * StateSet::<M::State>::ENTRY_BYTES;
        watch.charge(self.len().max(outside), self.len() * state_bytes + marks_bytes);
        let mut growing = (&mut self.seen, Vec::with_capacity(self.current.len()));
        let expand = |(seen, found): &mut (&mut Marks<M::State>, Vec<M::State>)| {
            self.current.iter().try_for_each(|state| {
                Step::new(&*self.rule, 0).expand(state, watch, |next, watch| {
                    if next.is_possible() && seen.mark(&next.to, watch) {
                        watch.charge(1, state_bytes);
                        found.push(next.to);
                    }
                })
            })
        };
        all_or_nothing(&mut growing, expand, |(seen, found)| seen.unmark(found))?;
        self.current = growing.1;
        Ok(())
    }
}

impl<M: AnyRule<W>, W: Weight> Clone for DenseLayers<M, W> {
    fn clone(&self) -> Self {
        Self {
            rule: Arc::clone(&self.rule),
            seen: self.seen.clone(),
            current: self.current.clone(),
            depth: self.depth,
        }
    }
}

impl<M: AnyRule<W>, W: Weight> fmt::Debug for DenseLayers<M, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe_layer(f, "DenseLayers", self.depth, self.current.len())
    }
}
