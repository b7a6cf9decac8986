//! A rule at one step number, and the product along one of its moves.

use super::any_rule::AnyRule;
use crate::budget::{Gauge, GaveUp};
use crate::weight::Weight;
use crate::weight::wide::noticed_product;
use alloc::borrow::Cow;
use core::marker::PhantomData;
use core::mem::needs_drop;

/// One move out of a state.
pub(crate) struct Move<S, W> {
    pub(crate) to: S,
    /// Its place among the moves out of that state.
    pub(crate) choice: usize,
    /// `None` stands for one, and spares a product.
    pub(crate) weight: Option<W>,
}

impl<S, W: Weight> Move<S, W> {
    /// A move of weight zero is on no path.
    #[inline]
    pub(crate) fn is_possible(&self) -> bool {
        !self.weight.as_ref().is_some_and(W::is_zero)
    }
}

/// The weight of a path of weight `so_far` that goes on by a move of weight `factor`.
///
/// A float that underflows is left out of its normal range, where the caller can look for it.
#[inline(always)]
pub(crate) fn extended<'w, W: Weight>(
    so_far: &'w W,
    factor: Option<&W>,
    context: &W::Context,
) -> Cow<'w, W> {
    match factor {
        Some(factor) => Cow::Owned(noticed_product(so_far, factor, context)),
        None => Cow::Borrowed(so_far),
    }
}

/// A copy of a weight that owns nothing, which can stay in registers while a table is written.
#[inline]
pub(crate) fn at_hand<W: Weight>(weight: &W) -> Cow<'_, W> {
    if needs_drop::<W>() { Cow::Borrowed(weight) } else { Cow::Owned(weight.clone()) }
}

/// A rule at one step number.
#[expect(missing_debug_implementations, reason = "users cannot name it")]
pub struct Step<'a, M, W> {
    rule: &'a M,
    number: u64,
    weight: PhantomData<fn() -> W>,
}

impl<'a, M: AnyRule<W>, W: Weight> Step<'a, M, W> {
    pub(crate) fn new(rule: &'a M, number: u64) -> Self {
        Self { rule, number, weight: PhantomData }
    }

    /// Hands each move out of `state` to `visit`.
    #[inline(always)]
    pub(crate) fn for_each(self, state: &M::State, mut visit: impl FnMut(Move<M::State, W>)) {
        let mut choice = 0;
        self.rule.spread(
            self.number,
            state,
            #[inline(always)]
            |to, weight| {
                visit(Move { to, choice, weight });
                choice += 1;
            },
        );
    }

    /// Whether some move that can be made leads to a state that passes.
    #[inline]
    pub(crate) fn any(self, state: &M::State, passes: impl Fn(&M::State) -> bool) -> bool {
        let mut is_found = false;
        self.for_each(state, |next| is_found = is_found || next.is_possible() && passes(&next.to));
        is_found
    }

    /// A rule cannot be stopped among its moves, so those that come after a failure are dropped.
    #[inline(always)]
    pub(crate) fn try_for_each(
        self,
        state: &M::State,
        mut visit: impl FnMut(Move<M::State, W>) -> Result<(), GaveUp>,
    ) -> Result<(), GaveUp> {
        let (mut has_failed, mut outcome) = (false, Ok(()));
        self.for_each(
            state,
            #[inline(always)]
            |next| {
                if !has_failed && let Err(cause) = visit(next) {
                    (has_failed, outcome) = (true, Err(cause));
                }
            },
        );
        if has_failed { outcome } else { Ok(()) }
    }

    /// Hands each move out of `state` to `arrive`, and then asks whether the call may go on.
    #[inline(always)]
    pub(crate) fn expand(
        self,
        state: &M::State,
        gauge: &mut Gauge<'_>,
        mut arrive: impl FnMut(Move<M::State, W>, &mut Gauge<'_>) -> Result<(), GaveUp>,
    ) -> Result<(), GaveUp> {
        self.try_for_each(
            state,
            #[inline(always)]
            |next| arrive(next, gauge),
        )?;
        gauge.tick()
    }
}

impl<M, W> Clone for Step<'_, M, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M, W> Copy for Step<'_, M, W> {}
