//! The dense store: an array of weights, with a hash table for the states that it has no slot for.

use crate::budget::{Budget, GaveUp};
use crate::engine::coordinates::{ByCoordinates, Coordinates};
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::state_map::StateMap;
use crate::engine::step::Step;
use crate::engine::watch::{Unwatched, Watch};
use crate::weight::Weight;
use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::hash::Hash;

mod sealed {
    pub trait Sealed<S> {
        /// Whether an index cannot be turned back into its state, which must then be stored.
        const KEEPS_STATES: bool;

        fn index(&self, state: &S) -> Option<usize>;

        fn state(&self, index: usize, kept: &[S]) -> Option<S>;
    }
}

/// How a [`DenseTally`](super::DenseTally) numbers its states: [`ByConversion`], [`ByCoordinates`],
/// or a function from a state to a `usize`. The trait is sealed.
pub trait Indexer<S>: sealed::Sealed<S> {}

impl<S, X: sealed::Sealed<S>> Indexer<S> for X {}

/// The [`Indexer`] of [`Tally::dense`](super::Tally::dense), for states that convert to a `usize`
/// and back.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ByConversion;

impl<S: Clone + TryInto<usize> + TryFrom<usize>> sealed::Sealed<S> for ByConversion {
    const KEEPS_STATES: bool = false;

    #[inline]
    fn index(&self, state: &S) -> Option<usize> {
        state.clone().try_into().ok()
    }

    #[inline]
    fn state(&self, index: usize, _: &[S]) -> Option<S> {
        S::try_from(index).ok()
    }
}

impl<S: Coordinates<N>, const N: usize> sealed::Sealed<S> for ByCoordinates<N> {
    const KEEPS_STATES: bool = false;

    #[inline]
    fn index(&self, state: &S) -> Option<usize> {
        self.index_of(state)
    }

    #[inline]
    fn state(&self, index: usize, _: &[S]) -> Option<S> {
        Some(self.state_at(index))
    }
}

/// The [`Indexer`] of a [`Sweep`](crate::engine::Sweep) that hashes its states.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ByHash;

impl<S> sealed::Sealed<S> for ByHash {
    const KEEPS_STATES: bool = false;

    fn index(&self, _: &S) -> Option<usize> {
        None
    }

    fn state(&self, _: usize, _: &[S]) -> Option<S> {
        None
    }
}

impl<S: Clone, F: Fn(&S) -> usize> sealed::Sealed<S> for F {
    const KEEPS_STATES: bool = true;

    #[inline]
    fn index(&self, state: &S) -> Option<usize> {
        Some(self(state))
    }

    #[inline]
    fn state(&self, index: usize, kept: &[S]) -> Option<S> {
        kept.get(index).cloned()
    }
}

#[derive(Clone)]
pub(crate) struct Slots<S, W> {
    pub(crate) weights: Vec<W>,
    /// The state in each slot whose weight is not zero, if the indexer cannot tell.
    pub(crate) states: Vec<S>,
    /// The states past the array's end, and those whose slot another state has taken.
    pub(crate) outside: StateMap<S, W>,
}

impl<S: Clone + Eq + Hash, W: Weight> Slots<S, W> {
    pub(crate) fn bytes_each<X: Indexer<S>>() -> usize {
        size_of::<W>() + if X::KEEPS_STATES { size_of::<S>() } else { 0 }
    }

    /// Room for `len` slots. Its memory is not touched until it is first cleared.
    pub(crate) fn reserved<X: Indexer<S>>(len: usize, budget: &Budget) -> Result<Self, GaveUp> {
        let states = budget.reserved(if X::KEEPS_STATES { len } else { 0 })?;
        Ok(Self { weights: budget.reserved(len)?, states, outside: StateMap::default() })
    }

    /// Makes `len` vacant slots. `filler` is any state, to stand in those that must hold one.
    pub(crate) fn clear(&mut self, len: usize, filler: Option<&S>, context: &W::Context) {
        // Filling keeps the room that a weight has on the heap.
        self.weights.fill(W::zero(context));
        self.weights.resize(len, W::zero(context));
        if let Some(filler) = filler {
            self.states.resize(len, filler.clone());
        }
        if !self.outside.is_empty() {
            self.outside.clear();
        }
    }

    /// Makes `len` slots that hold these weights and no others.
    pub(crate) fn start_from<X: Indexer<S>>(
        &mut self,
        starts: &StateMap<S, W>,
        len: usize,
        indexer: &X,
        context: &W::Context,
    ) {
        self.clear(len, starts.states().next().filter(|_| X::KEEPS_STATES), context);
        let mut add = self.adder(indexer, context);
        for (state, weight) in starts.weights() {
            add(state.clone(), Cow::Borrowed(weight), &mut Unwatched);
        }
    }

    /// The states in the array whose weight is not zero, by ascending index.
    #[inline]
    pub(crate) fn inside<X: Indexer<S>>(&self, indexer: &X) -> impl Iterator<Item = (S, &W)> {
        (self.weights.iter().enumerate().filter(|(_, weight)| !weight.is_zero()))
            .filter_map(|(index, weight)| Some((indexer.state(index, &self.states)?, weight)))
    }

    pub(crate) fn iter<X: Indexer<S>>(&self, indexer: &X) -> impl Iterator<Item = (S, &W)> {
        self.inside(indexer).chain(self.outside.weights().map(|(state, w)| (state.clone(), w)))
    }

    pub(crate) fn get<X: Indexer<S>>(&self, indexer: &X, state: &S) -> Option<&W> {
        let is_its_own = |&index: &usize| !X::KEEPS_STATES || self.states.get(index) == Some(state);
        let inside = indexer.index(state).filter(is_its_own).and_then(|i| self.weights.get(i));
        inside.filter(|weight| !weight.is_zero()).or_else(|| self.outside.get(state))
    }

    /// A function that adds weight to a state.
    #[inline]
    pub(crate) fn adder<X: Indexer<S>, G: Watch>(
        &mut self,
        indexer: &X,
        context: &W::Context,
    ) -> impl FnMut(S, Cow<'_, W>, &mut G) {
        adder(&mut self.weights, &mut self.states, &mut self.outside, indexer, context)
    }

    /// Adds to `next` the weight that one step carries out of these states.
    #[inline]
    pub(crate) fn carry_to<M: AnyRule<W, State = S>, X: Indexer<S>, G: Watch>(
        &self,
        next: &mut Self,
        step: Step<'_, M, W>,
        indexer: &X,
        context: &W::Context,
        watch: &mut G,
    ) -> Result<(), G::Stop> {
        let (states, outside) = (next.states.as_mut_slice(), &mut next.outside);
        self.carry_inside(&mut next.weights, (states, outside), step, indexer, context, watch)?;
        if self.outside.is_empty() {
            return Ok(());
        }
        step.carry(self.outside.weights(), context, watch, next.adder(indexer, context))
    }

    /// With `weights` as an argument, the compiler knows that writing them changes nothing that the
    /// rule reads, and can keep that in registers.
    #[inline(never)]
    fn carry_inside<M: AnyRule<W, State = S>, X: Indexer<S>, G: Watch>(
        &self,
        weights: &mut [W],
        (states, outside): (&mut [S], &mut StateMap<S, W>),
        step: Step<'_, M, W>,
        indexer: &X,
        context: &W::Context,
        watch: &mut G,
    ) -> Result<(), G::Stop> {
        step.carry(
            self.inside(indexer),
            context,
            watch,
            adder(weights, states, outside, indexer, context),
        )
    }
}

/// It holds the parts of the store apart, so that the array's bounds stay in registers.
#[inline(always)]
fn adder<S: Eq + Hash, W: Weight, X: Indexer<S>, G: Watch>(
    weights: &mut [W],
    states: &mut [S],
    outside: &mut StateMap<S, W>,
    indexer: &X,
    context: &W::Context,
) -> impl FnMut(S, Cow<'_, W>, &mut G) {
    #[inline(always)]
    move |state, weight, watch| {
        if let Some(index) = indexer.index(&state)
            && let Some(sum) = weights.get_mut(index)
        {
            if !X::KEEPS_STATES || !sum.is_zero() && states[index] == state {
                return watch.plus(sum, &weight, context);
            }
            if sum.is_zero() && (outside.is_empty() || !outside.contains(&state)) {
                states[index] = state;
                return watch.plus(sum, &weight, context);
            }
        }
        add_outside(outside, state, weight.into_owned(), context, watch);
    }
}

#[cold]
#[inline(never)]
fn add_outside<S: Eq + Hash, W: Weight>(
    outside: &mut StateMap<S, W>,
    state: S,
    weight: W,
    context: &W::Context,
    watch: &mut impl Watch,
) {
    outside.add(state, Cow::Owned(weight), context, watch);
}
