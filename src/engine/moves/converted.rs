//! The same moves with another type of weight.

use super::any_rule::{AnyRule, Sealed, Steady};
use crate::weight::{Ranked, Weight, Wide};
use alloc::sync::Arc;
use core::marker::PhantomData;

pub trait Conversion {
    type From: Weight;
    type To: Weight;
    fn convert(weight: Self::From) -> Self::To;

    /// The same for a weight that may be too small to show.
    fn convert_wide(weight: &Wide<Self::From>) -> Self::To {
        Self::convert(weight.narrow())
    }
}

#[expect(missing_debug_implementations, reason = "users cannot name it")]
pub struct Converted<M, C>(Arc<M>, PhantomData<fn() -> C>);

impl<M, C> Converted<M, C> {
    pub(crate) fn new(rule: &Arc<M>) -> Self {
        Self(Arc::clone(rule), PhantomData)
    }
}

impl<M, C> Sealed for Converted<M, C> {}
impl<M: Steady, C> Steady for Converted<M, C> {}

impl<M: AnyRule<C::From>, C: Conversion> AnyRule<C::To> for Converted<M, C> {
    type State = M::State;
    const IS_STEADY: bool = M::IS_STEADY;
    const HAS_WEIGHTS: bool = M::HAS_WEIGHTS;

    #[inline(always)]
    fn spread(&self, step: u64, state: &M::State, mut emit: impl FnMut(M::State, Option<C::To>)) {
        self.0.spread(
            step,
            state,
            #[inline(always)]
            |to, weight| emit(to, weight.map(C::convert)),
        );
    }
}

/// To a weight whose floats cannot underflow.
#[expect(missing_debug_implementations, reason = "users cannot name it")]
pub struct ToWide<W>(W);

pub(crate) type Widened<M, W> = Converted<M, ToWide<W>>;

impl<W: Weight> Conversion for ToWide<W> {
    type From = W;
    type To = Wide<W>;

    #[inline(always)]
    fn convert(weight: W) -> Wide<W> {
        Wide::new(&weight)
    }

    fn convert_wide(weight: &Wide<W>) -> Wide<W> {
        weight.clone()
    }
}

/// To the weight whose sum is the better of two.
pub(crate) struct ToScore<W>(W);

impl<W: Ranked> Conversion for ToScore<W> {
    type From = W;
    type To = W::Score;

    #[inline(always)]
    fn convert(weight: W) -> W::Score {
        weight.into_score()
    }

    fn convert_wide(weight: &Wide<W>) -> W::Score {
        weight.score()
    }
}

/// To whether a move can be made.
#[cfg(feature = "rayon")]
pub(crate) struct ToPossible<W>(W);

#[cfg(feature = "rayon")]
impl<W: Weight> Conversion for ToPossible<W> {
    type From = W;
    type To = bool;

    #[inline(always)]
    fn convert(weight: W) -> bool {
        !weight.is_zero()
    }
}
