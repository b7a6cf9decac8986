//! Paths as trees whose ways have one part.

use crate::budget::{Gauge, GaveUp};
use crate::engine::error::ModelError;
use crate::engine::moves::{AnyRule, Origin, ToWide};
use crate::engine::table::{Path, Store};
use crate::engine::trees::forest::{Forest, Recurrence, Way, Ways};
use crate::engine::trees::tree::Tree;
use crate::weight::wide::has_floats;
use crate::weight::{Weight, Wide};
use alloc::sync::Arc;

/// A state, or `None` for the root.
pub(super) type Link<M, W> = Option<<M as AnyRule<W>>::State>;

/// The moves of the root lead to the starts. Way 0 of every state ends the path there,
/// with weight zero if it may not, and each later way is a move.
pub(super) struct Chains<M: AnyRule<W>, W: Weight, A, K> {
    pub(super) origin: Origin<M, W>,
    pub(super) accept: Arc<A>,
    pub(super) store: K,
}

pub(super) type ChainForest<M, W, A, K> = Forest<Chains<M, W, A, K>, Link<M, W>, W>;

impl<M, W, A, K> Chains<M, W, A, K>
where
    M: AnyRule<W>,
    W: Weight,
    A: Fn(&M::State) -> bool,
    K: Store<M::State>,
{
    pub(super) fn into_forest(
        self,
        gauge: Gauge<'_>,
    ) -> Result<ChainForest<M, W, A, K>, ModelError<M::State>> {
        let context = self.origin.context.clone();
        Forest::new(self, None, context, gauge).map_err(|error| {
            ModelError::new(error.cause().clone(), error.states().iter().flatten().cloned())
        })
    }

    /// The weight of the paths that the root leaves out, because their starts are too light to show.
    pub(super) fn total_of_hidden_starts(
        &self,
        gauge: &Gauge<'_>,
    ) -> Result<Option<Wide<W>>, ModelError<M::State>> {
        if const { !has_floats::<W>() } || self.origin.wide_starts.is_empty() {
            return Ok(None);
        }
        let mut gauge = gauge.clone();
        let mut origin =
            self.origin.converted::<ToWide<W>>(self.origin.context.clone(), &mut gauge)?;
        origin.starts.iter_mut().for_each(|(_, weight)| *weight = weight.hidden_sizes());
        let hidden = Chains { origin, accept: Arc::clone(&self.accept), store: self.store.clone() };
        Ok(Some(hidden.into_forest(gauge)?.total()))
    }
}

impl<M, W, A, K> Recurrence for Chains<M, W, A, K>
where
    M: AnyRule<W>,
    W: Weight,
    A: Fn(&M::State) -> bool,
    K: Store<M::State>,
{
    type State = Link<M, W>;
    type Weight = W;

    #[inline(always)]
    fn ways(&self, state: Self::State, ways: &mut Ways<'_, Self::State, W>) {
        let context = &self.origin.context;
        let is_end = state.as_ref().is_some_and(&*self.accept);
        ways.add(if is_end { W::one(context) } else { W::zero(context) }, []);
        match state {
            Some(state) => self.origin.step(0).for_each(&state, |next| {
                ways.add(next.weight.unwrap_or_else(|| W::one(context)), [Some(next.to)]);
            }),
            None => (self.origin.states().zip(self.origin.weights()))
                .for_each(|(start, weight)| ways.add(weight, [Some(start)])),
        }
    }

    fn cells(&self) -> usize {
        self.store.slots()
    }

    #[inline(always)]
    fn cell(&self, state: &Self::State) -> Option<usize> {
        self.store.index(state.as_ref()?)
    }

    #[inline]
    fn state_of(&self, cell: usize) -> Option<Self::State> {
        if K::keeps_states() {
            return None;
        }
        let row = self.store.row_of(cell);
        self.store.state(row, cell - row * self.store.row_len()).map(Some)
    }
}

impl<M: AnyRule<W>, W: Weight, A, K: Clone> Clone for Chains<M, W, A, K> {
    fn clone(&self) -> Self {
        let (origin, accept) = (self.origin.clone(), Arc::clone(&self.accept));
        Self { origin, accept, store: self.store.clone() }
    }
}

pub(super) fn to_path<S: core::hash::Hash>(
    chain: Tree<Option<S>>,
    mut gauge: Gauge<'_>,
) -> Result<Path<S>, GaveUp> {
    let mut nodes = chain.into_chain().rev().peekable();
    let hops = core::iter::from_fn(|| Some((nodes.next()?.0?, nodes.peek()?.1 - 1)));
    Path::from_reversed(hops, &mut gauge)
}

/// The states and choices of the chain that [`to_path`] turns into this path.
pub(super) fn to_nodes<S: Clone>(path: &Path<S>) -> impl Iterator<Item = (Option<S>, usize)> {
    let states = [None].into_iter().chain(path.iter().cloned().map(Some));
    states.zip(path.hops().map(|(_, choice)| choice.saturating_add(1)).chain([0]))
}

pub(super) fn to_move<S>(way: Way<Option<S>>) -> Option<Way<S>> {
    let Way { choice, parts, marginal } = way;
    Some(Way {
        choice: choice.checked_sub(1)?,
        parts: parts.into_iter().flatten().collect(),
        marginal,
    })
}
