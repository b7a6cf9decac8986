//! One finished stage of a beam, and the choices that led to it.

use super::model::{Model, SumOf};
use super::sum::better;
use crate::budget::{GaveUp, owned_bytes, uncharged};
use crate::engine::table::{Arena, Link};
use alloc::vec::Vec;

/// A link with the room to grow.
pub(super) const LINK_BYTES: usize = 3 * size_of::<Link>() / 2;

/// Of earlier stages only the links are kept, and only those that still lead here. The states of
/// a path are found again by making its moves.
pub(super) struct Layer<P: Model> {
    pub(super) states: Vec<P::State>,
    pub(super) costs: Vec<SumOf<P>>,
    /// The best estimate of any state.
    pub(super) best: Option<SumOf<P>>,
    pub(super) depth: u64,
    /// Its last nodes are the states'.
    pub(super) history: Arena,
    /// The length of the history when it was last rid of dead ends.
    swept_len: usize,
}

impl<P: Model> Layer<P> {
    pub(super) const STATE_BYTES: usize = size_of::<P::State>() + size_of::<SumOf<P>>();

    pub(super) fn new() -> Self {
        let (states, costs, history) = Default::default();
        Self { states, costs, best: None, depth: 0, history, swept_len: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    pub(super) fn bytes(&self) -> usize {
        // Clearing the history of unused links takes a `u32` for each link.
        self.len() * Self::STATE_BYTES + self.history.len() * (LINK_BYTES + size_of::<u32>())
    }

    /// What the states own on the heap.
    pub(super) fn owned_bytes(&self) -> usize {
        self.states.iter().map(owned_bytes).sum()
    }

    pub(super) fn first_node(&self) -> usize {
        self.history.len() - self.len()
    }

    /// The whole layer. What stays here is only the history, for the next stage to add to.
    pub(super) fn set_aside(&mut self) -> Result<Self, GaveUp> {
        let (states, costs, history) =
            (Vec::new(), Vec::new(), self.history.try_clone(&mut uncharged())?);
        let rest = Self { states, costs, history, swept_len: 0, ..*self };
        Ok(core::mem::replace(self, rest))
    }

    /// Drops the states, and makes room for the `len` of the next stage.
    pub(super) fn begin_next(&mut self, len: usize) -> Result<(), GaveUp> {
        renew(&mut self.states, len)?;
        renew(&mut self.costs, len)?;
        self.history.reserve(len, &mut uncharged())?;
        self.best = None;
        self.depth += 1;
        Ok(())
    }

    #[inline]
    pub(super) fn push(&mut self, state: P::State, cost: SumOf<P>, estimate: SumOf<P>, link: Link) {
        self.states.push(state);
        self.costs.push(cost);
        self.history.push_reserved(link);
        self.best = better(self.best, Some(estimate));
    }

    /// A sweep waits until the history has grown by a share, so that its cost is spread thinly.
    pub(super) fn is_due_for_sweep(&self) -> bool {
        self.history.len() > self.swept_len + self.swept_len / 2 + 256
    }

    /// Forgets the ways that have died out. It numbers the nodes anew.
    pub(super) fn sweep(&mut self) -> Result<(), GaveUp> {
        self.history.keep_ancestors(self.first_node(), &mut uncharged())?;
        self.swept_len = self.history.len();
        Ok(())
    }
}

/// Empties a list and gives it room for `len` items, without holding two blocks at once.
fn renew<T>(items: &mut Vec<T>, len: usize) -> Result<(), GaveUp> {
    items.clear();
    if items.capacity() < len || items.capacity() / 2 > len.max(64) {
        *items = Vec::new();
        uncharged().reserve_to(items, len + len / 8)?;
    }
    Ok(())
}
