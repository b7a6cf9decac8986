//! A tally in arrays.

use super::any_rule::AnyRule;
use super::state_map::StateMap;
use super::watch::{Watch, stage_by_steps};
use super::{Stage, Tally};
use crate::weight::{Weight, sum};
use crate::{Budget, GaveUp};
use alloc::borrow::Cow;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::Hash;
use core::{fmt, mem};

/// A [`Tally`] that indexes arrays where the other hashes, made by [`Tally::dense`].
///
/// A state is an integer, or any type that converts to a `usize` and back to itself. Each step
/// visits all of `0..len`, so this pays when a good share of those states is in use. A state
/// outside the range is no error: it goes to a hash table on the side.
///
/// ```
/// use stagewise::{BigUint, Budget, Rule, Stage, rule};
///
/// // Rolls of 30 dice, by their sum modulo 7.
/// let dice = rule(|sum: u8| (1..=6).map(move |face| (sum + face) % 7));
/// let dense = dice.tally::<BigUint>([0]).dense(7, &Budget::new())?.after(30);
/// assert_eq!(dense.get(&0), dice.tally::<BigUint>([0]).after(30).get(&0));
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
pub struct DenseTally<M: AnyRule<W>, W: Weight> {
    moves: Arc<M>,
    context: W::Context,
    steps: u64,
    weights: Slots<M::State, W>,
    spare: Slots<M::State, W>,
}

#[derive(Clone)]
struct Slots<S, W> {
    inside: Vec<W>,
    outside: StateMap<S, W>,
}

impl<S, W> Slots<S, W>
where
    S: Clone + Eq + Hash + TryInto<usize> + TryFrom<usize>,
    W: Weight,
{
    fn iter(&self) -> impl Iterator<Item = (S, &W)> {
        let inside = self.inside.iter().enumerate().filter(|(_, weight)| !weight.is_zero());
        let outside = self.outside.entries().iter().filter(|(_, weight)| !weight.is_zero());
        inside
            .filter_map(|(index, weight)| Some((S::try_from(index).ok()?, weight)))
            .chain(outside.map(|(state, weight)| (state.clone(), weight)))
    }
}

/// Takes the two stores apart, so that the array's bounds stay in registers.
#[inline]
fn add<S: Clone + Eq + Hash + TryInto<usize>, W: Weight>(
    (inside, outside): (&mut [W], &mut StateMap<S, W>),
    state: S,
    weight: Cow<'_, W>,
    context: &W::Context,
) {
    match state.clone().try_into().ok().and_then(|index| inside.get_mut(index)) {
        Some(slot) => slot.plus(&weight, context),
        None => add_outside(outside, state, &weight, context),
    }
}

#[cold]
fn add_outside<S: Eq + Hash, W: Weight>(
    outside: &mut StateMap<S, W>,
    state: S,
    weight: &W,
    context: &W::Context,
) {
    outside.add(state, Cow::Borrowed(weight), context);
}

impl<M: AnyRule<W, State: TryInto<usize> + TryFrom<usize>>, W: Weight> DenseTally<M, W> {
    pub(super) fn new(tally: Tally<M, W>, len: usize, budget: &Budget) -> Result<Self, GaveUp> {
        let Tally { moves, context, steps, weights: starts, .. } = tally;
        budget.hold(len, 2 * size_of::<W>())?;
        let zeros = || -> Result<Slots<M::State, W>, GaveUp> {
            Ok(Slots { inside: budget.filled(W::zero(&context), len)?, outside: <_>::default() })
        };
        let (mut weights, spare) = (zeros()?, zeros()?);
        for (state, weight) in starts.into_entries() {
            add((&mut weights.inside, &mut weights.outside), state, Cow::Owned(weight), &context);
        }
        Ok(Self { moves, context, steps, weights, spare })
    }

    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The weight of one state: zero, if no way leads to it.
    pub fn get(&self, state: &M::State) -> W {
        let index: Option<usize> = state.clone().try_into().ok();
        let inside: Option<&W> = index.and_then(|index| self.weights.inside.get(index));
        let found: Option<&W> = inside.or_else(|| self.weights.outside.get(state));
        found.cloned().unwrap_or_else(|| W::zero(&self.context))
    }

    /// The sum of all the weights.
    pub fn total(&self) -> W {
        self.total_where(|_| true)
    }

    /// The sum of the weights of the states that `accept`s.
    pub fn total_where(&self, mut accept: impl FnMut(&M::State) -> bool) -> W {
        sum(self.iter().filter(|(state, _)| accept(state)).map(|(_, w)| w), &self.context)
    }

    /// The states and their weights: those in `0..len` in ascending order, then any others.
    pub fn iter(&self) -> impl Iterator<Item = (M::State, &W)> {
        self.weights.iter()
    }

    /// The number of states whose weight is not zero. It takes a pass over them.
    pub fn len(&self) -> usize {
        self.iter().count()
    }

    /// Whether every way has died out.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    fn step<B: Watch>(&mut self, watch: B) -> Result<(), B::Stop> {
        let bytes_each: usize = 2 * StateMap::<M::State, W>::ENTRY_BYTES;
        let (moves, context, step): (&M, &W::Context, u64) =
            (&self.moves, &self.context, self.steps);
        let (inside, outside) = (self.spare.inside.as_mut_slice(), &mut self.spare.outside);
        inside.fill(W::zero(context));
        outside.clear();
        for (index, weight) in self.weights.inside.iter().enumerate() {
            watch.poll(index, outside.len(), bytes_each)?;
            if !weight.is_zero()
                && let Ok(state) = M::State::try_from(index)
            {
                moves.spread(step, &state, weight, context, |state, weight| {
                    add((inside, outside), state, weight, context);
                });
            }
        }
        for (expanded, (state, weight)) in self.weights.outside.entries().iter().enumerate() {
            watch.poll(expanded, outside.len(), bytes_each)?;
            if !weight.is_zero() {
                moves.spread(step, state, weight, context, |state, weight| {
                    add((inside, outside), state, weight, context);
                });
            }
        }
        watch.allow(outside.len(), bytes_each)?;
        watch.allow_weights(
            inside.iter().chain(outside.entries().iter().map(|(_, weight)| weight)),
        )?;
        mem::swap(&mut self.weights, &mut self.spare);
        self.steps = self.steps.saturating_add(1);
        Ok(())
    }
}

impl<M: AnyRule<W, State: TryInto<usize> + TryFrom<usize>>, W: Weight> Stage for DenseTally<M, W> {
    stage_by_steps!();
}

impl<M: AnyRule<W>, W: Weight> Clone for DenseTally<M, W> {
    fn clone(&self) -> Self {
        Self {
            moves: Arc::clone(&self.moves),
            context: self.context.clone(),
            steps: self.steps,
            weights: self.weights.clone(),
            spare: self.spare.clone(),
        }
    }
}

impl<M, W> fmt::Debug for DenseTally<M, W>
where
    M: AnyRule<W, State: TryInto<usize> + TryFrom<usize> + fmt::Debug>,
    W: Weight + fmt::Debug,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
