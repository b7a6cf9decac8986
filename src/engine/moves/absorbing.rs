//! A rule in which some states stay put.

use super::any_rule::{AnyRule, Captures, Sealed, Steady};
use crate::weight::Weight;
use alloc::sync::Arc;
use core::fmt;

/// The moves of [`Tally::absorbing`](crate::Tally::absorbing).
pub struct Absorbing<M, P> {
    pub(crate) moves: Arc<M>,
    pub(crate) has_ended: P,
}

impl<M: Sealed, P> Sealed for Absorbing<M, P> {
    const CAPTURES: Captures = if size_of::<P>() == 0 { M::CAPTURES } else { Captures::Unknown };

    fn checksum_of_inputs(&self) -> Option<u32> {
        self.moves.checksum_of_inputs()
    }
}

impl<M: Steady, P> Steady for Absorbing<M, P> {}

impl<M: AnyRule<W>, W: Weight, P: Fn(&M::State) -> bool> AnyRule<W> for Absorbing<M, P> {
    type State = M::State;
    const IS_STEADY: bool = M::IS_STEADY;
    const HAS_WEIGHTS: bool = M::HAS_WEIGHTS;

    #[inline]
    fn spread(&self, step: u64, state: &M::State, mut emit: impl FnMut(M::State, Option<W>)) {
        if (self.has_ended)(state) {
            emit(state.clone(), None);
        } else {
            self.moves.spread(step, state, emit);
        }
    }
}

impl<M, P> fmt::Debug for Absorbing<M, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Absorbing").finish_non_exhaustive()
    }
}
