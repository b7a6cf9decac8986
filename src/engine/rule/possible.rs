//! A rule without its weights.

use super::any_rule::{AnyRule, sealed::Sealed};
use crate::weight::Weight;
use alloc::sync::Arc;
use core::marker::PhantomData;

/// The moves of a rule whose weight is not zero.
pub(crate) struct Possible<M, W>(Arc<M>, PhantomData<fn() -> W>);

impl<M, W> Possible<M, W> {
    pub(crate) fn new(rule: Arc<M>) -> Self {
        Self(rule, PhantomData)
    }
}

impl<M, W> Sealed for Possible<M, W> {}

impl<M: AnyRule<W>, W: Weight> AnyRule<bool> for Possible<M, W> {
    type State = M::State;
    const IS_STEADY: bool = M::IS_STEADY;
    const HAS_WEIGHTS: bool = false;

    #[inline]
    fn spread(&self, step: u64, state: &M::State, mut emit: impl FnMut(M::State, Option<bool>)) {
        self.0.spread(step, state, |next, weight| {
            if !weight.as_ref().is_some_and(W::is_zero) {
                emit(next, None);
            }
        });
    }
}
