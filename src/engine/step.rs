//! The one step: every algorithm asks a rule for its moves here, under one watch on the budget.

use super::rule::any_rule::AnyRule;
use super::watch::Watch;
use crate::weight::Weight;
use alloc::borrow::Cow;
use core::borrow::Borrow;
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

/// The weight of a way of weight `so_far` that goes on by a move of weight `factor`.
#[inline]
pub(crate) fn extended<'w, W: Weight>(
    so_far: &'w W,
    factor: Option<&W>,
    context: &W::Context,
) -> Cow<'w, W> {
    match factor {
        Some(factor) => Cow::Owned(so_far.times(factor, context)),
        None => Cow::Borrowed(so_far),
    }
}

/// A copy of a weight that owns nothing, which can stay in registers while a table is written.
#[inline]
pub(crate) fn at_hand<W: Weight>(weight: &W) -> Cow<'_, W> {
    if needs_drop::<W>() { Cow::Borrowed(weight) } else { Cow::Owned(weight.clone()) }
}

/// A rule at one step number.
pub(crate) struct Step<'a, M, W> {
    rule: &'a M,
    number: u64,
    weight: PhantomData<fn() -> W>,
}

impl<'a, M: AnyRule<bool>> Step<'a, M, bool> {
    /// The first step of a rule without weights.
    pub(crate) fn plain(rule: &'a M) -> Self {
        Self::new(rule, 0)
    }
}

impl<'a, M: AnyRule<W>, W: Weight> Step<'a, M, W> {
    pub(crate) fn new(rule: &'a M, number: u64) -> Self {
        Self { rule, number, weight: PhantomData }
    }

    pub(crate) fn later(self, steps: u64) -> Self {
        Self::new(self.rule, self.number.saturating_add(steps))
    }

    /// Hands each move out of `state` to `arrive`, which charges the watch for what it keeps.
    ///
    /// A rule cannot be stopped among its moves, so those that come past a limit are dropped.
    #[inline]
    pub(crate) fn expand<G: Watch>(
        self,
        state: &M::State,
        watch: &mut G,
        arrive: impl FnMut(Move<M::State, W>, &mut G),
    ) -> Result<(), G::Stop> {
        self.expand_unless(G::is_over, state, watch, arrive)
    }

    /// Like [`Self::expand`], where nothing but a weight's heap can grow.
    #[inline]
    pub(crate) fn expand_in_place<G: Watch>(
        self,
        state: &M::State,
        watch: &mut G,
        arrive: impl FnMut(Move<M::State, W>, &mut G),
    ) -> Result<(), G::Stop> {
        self.expand_unless(|watch| needs_drop::<W>() && watch.is_over(), state, watch, arrive)
    }

    #[inline(always)]
    fn expand_unless<G: Watch>(
        self,
        is_full: impl Fn(&G) -> bool,
        state: &M::State,
        watch: &mut G,
        mut arrive: impl FnMut(Move<M::State, W>, &mut G),
    ) -> Result<(), G::Stop> {
        let mut choice = 0;
        self.rule.spread(
            self.number,
            state,
            #[inline(always)]
            |to, weight| {
                if !is_full(watch) {
                    arrive(Move { to, choice, weight }, watch);
                }
                choice += 1;
            },
        );
        watch.tick()
    }

    /// Carries the weight of each of some states along its moves, and has `add` store it.
    #[inline(always)]
    pub(crate) fn carry<'w, G: Watch>(
        self,
        stage: impl Iterator<Item = (impl Borrow<M::State>, &'w W)>,
        context: &W::Context,
        watch: &mut G,
        mut add: impl FnMut(M::State, Cow<'_, W>, &mut G),
    ) -> Result<(), G::Stop>
    where
        W: 'w,
    {
        for (state, weight) in stage {
            self.expand(
                state.borrow(),
                watch,
                #[inline(always)]
                |next, watch| {
                    add(next.to, extended(weight, next.weight.as_ref(), context), watch);
                },
            )?;
        }
        Ok(())
    }
}

impl<M, W> Clone for Step<'_, M, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M, W> Copy for Step<'_, M, W> {}
