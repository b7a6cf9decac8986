//! A step rule made steady, by putting the step number in the state.

use super::any_rule::{AnyRule, Sealed, Steady};
use crate::weight::Weight;
use alloc::sync::Arc;

pub(crate) struct Timed<M>(pub(crate) Arc<M>);

impl<M> Sealed for Timed<M> {}

impl<M> Steady for Timed<M> {}

impl<M: AnyRule<W>, W: Weight> AnyRule<W> for Timed<M> {
    type State = (M::State, u64);
    const IS_STEADY: bool = true;
    const HAS_WEIGHTS: bool = M::HAS_WEIGHTS;

    #[inline]
    fn spread(
        &self,
        _: u64,
        (state, step): &Self::State,
        mut emit: impl FnMut(Self::State, Option<W>),
    ) {
        self.0.spread(*step, state, |next, weight| emit((next, step.saturating_add(1)), weight));
    }
}
