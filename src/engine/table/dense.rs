//! The table of the dense stores: an array of weights, with a hash table for the states that it has
//! no slot for.

use super::indexer::{Indexer, IsDense};
use super::state_map::StateMap;
use super::store::{Store, Table, Tables};
use crate::budget::{Gauge, GaveUp, owned_bytes};
use crate::weight::Weight;
use crate::weight::wide::is_out_of_range;
use alloc::borrow::{Cow, ToOwned};
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::Hash;
use core::mem;

#[derive(Clone)]
pub(crate) struct Slots<S, W, X> {
    pub(crate) indexer: X,
    pub(crate) weights: Vec<W>,
    /// If the indexer keeps states, that of each slot whose weight is not zero.
    pub(crate) states: Vec<Option<S>>,
}

impl<S: Clone + Eq + Hash, W: Weight, X: Indexer<S>> Slots<S, W, X> {
    /// It has no array until it is first cleared.
    pub(crate) fn new(indexer: X) -> Self {
        Self { indexer, weights: Vec::new(), states: Vec::new() }
    }

    pub(crate) fn bytes_each() -> usize {
        size_of::<W>() + if X::keeps_states() { size_of::<Option<S>>() } else { 0 }
    }

    /// Makes every slot vacant, and charges for them all.
    #[inline]
    pub(crate) fn clear(
        &mut self,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        if self.weights.is_empty() {
            return self.allocate(context, gauge);
        }
        let zero = W::zero(context);
        if mem::needs_drop::<W>() {
            // `clone_from` keeps the room that a weight has on the heap. It is slow, so the weights
            // that are zero already are skipped.
            let used = self.weights.iter_mut().filter(|weight| !weight.is_zero());
            used.for_each(|weight| weight.clone_from(&zero));
        } else {
            self.weights.fill(zero);
        }
        if mem::needs_drop::<S>() {
            self.states.fill(None);
        }
        gauge.charge(0, self.weights.len() * Self::bytes_each())
    }

    #[cold]
    fn allocate(&mut self, context: &W::Context, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        let len = self.indexer.slots();
        self.states = gauge.filled(None, if X::keeps_states() { len } else { 0 })?;
        self.weights = gauge.filled(W::zero(context), len)?;
        Ok(())
    }

    #[inline]
    pub(crate) fn charge(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        gauge.charge(0, self.weights.len() * Self::bytes_each())?;
        if mem::needs_drop::<S>() {
            gauge.hold_owned(self.states.iter().flatten().map(owned_bytes).sum())?;
        }
        gauge.hold_weights(&self.weights)
    }

    #[inline(always)]
    pub(crate) fn state(&self, row: usize, column: usize) -> Option<Cow<'_, S>> {
        if X::keeps_states() {
            return self.states[row * self.indexer.row_len() + column].as_ref().map(Cow::Borrowed);
        }
        self.indexer.state(row, column).map(Cow::Owned)
    }

    #[inline(always)]
    pub(crate) fn state_at(&self, slot: usize) -> Option<Cow<'_, S>> {
        let row = self.indexer.row_of(slot);
        self.state(row, slot - row * self.indexer.row_len())
    }

    /// The states whose weight is not zero, by ascending index.
    #[inline]
    pub(crate) fn entries(&self) -> impl DoubleEndedIterator<Item = (Cow<'_, S>, &W)> {
        self.weights.chunks(self.indexer.row_len().max(1)).enumerate().flat_map(
            move |(row, weights)| {
                (weights.iter().enumerate().filter(|(_, weight)| !weight.is_zero()))
                    .filter_map(move |(column, weight)| Some((self.state(row, column)?, weight)))
            },
        )
    }

    /// The slot of a state whose weight is not zero.
    #[inline]
    pub(crate) fn find(&self, state: &S) -> Option<usize> {
        let index = self.indexer.index(state)?;
        let is_its_own = || !X::keeps_states() || self.states[index].as_ref() == Some(state);
        (!self.weights.get(index)?.is_zero() && is_its_own()).then_some(index)
    }
}

/// The array is made only when it is needed. Until then the entries are `outside`, in its order.
#[derive(Clone)]
#[expect(missing_debug_implementations, reason = "users cannot name it")]
pub struct DenseTable<S, W, X> {
    pub(crate) slots: Slots<S, W, X>,
    /// The states past the array's end, and those whose slot another state has taken.
    pub(crate) outside: StateMap<S, W>,
}

impl<S: Clone + Eq + Hash, W: Weight, X: Indexer<S>> DenseTable<S, W, X> {
    /// A table without its array, whose states are in the array's order.
    fn of_few(
        indexer: X,
        mut entries: Vec<(S, W)>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        entries.sort_by_key(|(state, _)| {
            indexer.index(state).map_or(usize::MAX, |at| at.min(indexer.slots()))
        });
        let outside = StateMap::summed(entries, context, gauge)?;
        Ok(Self { slots: Slots::new(indexer), outside })
    }

    /// Makes the array, and moves into it the states that it has slots for.
    #[cold]
    pub(crate) fn spread_out(
        &mut self,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let mut table =
            Self { slots: Slots::new(self.slots.indexer.clone()), outside: StateMap::default() };
        table.slots.clear(context, gauge)?;
        for (state, weight) in self.outside.weights() {
            table.add(state.clone(), Cow::Borrowed(weight), context, gauge)?;
        }
        *self = table;
        Ok(())
    }

    pub(crate) fn add(
        &mut self,
        state: S,
        weight: Cow<'_, W>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let Slots { indexer, weights, states } = &mut self.slots;
        add_to_slot((indexer, weights, states), &mut self.outside, state, weight, context, gauge)
    }
}

/// It takes the parts of the slots one by one, so that the array's bounds can stay in registers.
#[inline(always)]
pub(crate) fn add_to_slot<S: Eq + Hash, W: Weight, X: Indexer<S>>(
    (indexer, weights, states): (&X, &mut [W], &mut [Option<S>]),
    outside: &mut StateMap<S, W>,
    state: S,
    weight: Cow<'_, W>,
    context: &W::Context,
    gauge: &mut Gauge<'_>,
) -> Result<(), GaveUp> {
    if let Some(index) = indexer.index(&state)
        && let Some(sum) = weights.get_mut(index)
    {
        if !X::keeps_states() || !sum.is_zero() && states[index].as_ref() == Some(&state) {
            return gauge.plus(sum, &weight, context);
        }
        if sum.is_zero() && (outside.is_empty() || !outside.contains(&state)) {
            gauge.own_state(&state)?;
            states[index] = Some(state);
            return gauge.plus(sum, &weight, context);
        }
    }
    add_outside(outside, state, weight.into_owned(), context, gauge)
}

#[cold]
#[inline(never)]
fn add_outside<S: Eq + Hash, W: Weight>(
    outside: &mut StateMap<S, W>,
    state: S,
    weight: W,
    context: &W::Context,
    gauge: &mut Gauge<'_>,
) -> Result<(), GaveUp> {
    outside.add(state, Cow::Owned(weight), context, gauge)
}

impl<S: Clone + Eq + Hash, X: Indexer<S> + IsDense> Store<S> for X {}

impl<S: Clone + Eq + Hash, X: Indexer<S> + IsDense> Tables<S> for X {
    type Table<W: Weight> = DenseTable<S, W, X>;

    fn table<W: Weight>(
        &self,
        entries: impl IntoIterator<Item = (S, W)>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<DenseTable<S, W, X>, GaveUp> {
        // Past this share of the slots, the array is smaller than a hash table.
        let (mut entries, few) = (entries.into_iter().peekable(), self.slots() / 16);
        let first = gauge.collect(entries.by_ref().take(few))?;
        let mut table = DenseTable::of_few(self.clone(), first, context, gauge)?;
        if entries.peek().is_some() {
            table.spread_out(context, gauge)?;
        }
        entries
            .try_for_each(|(state, weight)| table.add(state, Cow::Owned(weight), context, gauge))?;
        Ok(table)
    }
}

impl<S: Clone + Eq + Hash, W: Weight, X: Indexer<S>> Table<S, W> for DenseTable<S, W, X> {
    #[inline]
    fn held(&self) -> usize {
        self.slots.indexer.slots() + self.outside.len()
    }

    #[inline]
    fn charge(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        self.slots.charge(gauge)?;
        if self.outside.is_empty() { Ok(()) } else { self.outside.charge_with_weights(gauge) }
    }

    /// It has no early exit, so that the compiler can vectorise it.
    fn has_float_out_of_range(&self) -> bool {
        let inside =
            self.slots.weights.iter().fold(false, |any, weight| any | is_out_of_range(weight));
        inside || self.outside.weights().any(|(_, weight)| is_out_of_range(weight))
    }

    fn get<Q>(&self, state: &Q) -> Option<Cow<'_, W>>
    where
        S: Borrow<Q>,
        Q: Eq + Hash + ToOwned<Owned: Into<S>> + ?Sized,
    {
        let inside =
            self.slots.find(&state.to_owned().into()).map(|index| &self.slots.weights[index]);
        inside.or_else(|| self.outside.get(state)).map(Cow::Borrowed)
    }

    #[inline]
    fn entries<'t>(&'t self) -> impl Iterator<Item = (Cow<'t, S>, Cow<'t, W>)>
    where
        S: 't,
        W: 't,
    {
        let outside = self.outside.weights().map(|(state, weight)| (Cow::Borrowed(state), weight));
        self.slots.entries().chain(outside).map(|(state, weight)| (state, Cow::Borrowed(weight)))
    }
}
