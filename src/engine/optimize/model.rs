//! What the search knows of a problem.

use super::sum::Sum;
use crate::budget::GaveUp;
use crate::engine::moves::AnyRule;
use crate::engine::moves::Step;
use crate::engine::table::hash;
use crate::weight::Tropical;
use core::hash::Hash;
use core::marker::PhantomData;

/// A rule and its closures under one type parameter.
pub(super) trait Model: Sync {
    type State: Clone + Eq + Hash + Send + Sync;
    type Weight: Tropical;
    type Rule: AnyRule<Self::Weight, State = Self::State>;

    /// The step that follows `depth` moves.
    fn step(&self, depth: u64) -> Step<'_, Self::Rule, Self::Weight>;

    fn accepts(&self, state: &Self::State) -> bool;

    fn has_bound(&self) -> bool;

    /// The bound on what is still to come, or `None` at a dead end. Without a bound it is zero,
    /// which ranks states by their cost and proves nothing.
    fn rest(&self, state: &Self::State) -> Result<Option<SumOf<Self>>, GaveUp>;

    fn hash_key(&self, state: &Self::State) -> u64;

    fn have_one_key(&self, a: &Self::State, b: &Self::State) -> bool;

    /// Whether `a` can do all that `b` can. They have one key.
    fn dominates(&self, a: &Self::State, b: &Self::State) -> bool;
}

pub(super) type SumOf<P> = Sum<<P as Model>::Weight>;

pub(super) struct Closures<'a, M, W, A, B, K, D> {
    pub(super) weight: PhantomData<fn() -> W>,
    pub(super) rule: &'a M,
    pub(super) first_step: u64,
    pub(super) accept: &'a A,
    pub(super) bound: Option<&'a B>,
    pub(super) dominance: Option<&'a (K, D)>,
}

impl<M, W, A, B, E, K, Q, D> Model for Closures<'_, M, W, A, B, K, D>
where
    M: AnyRule<W, State: Send + Sync> + Sync,
    W: Tropical,
    A: Fn(&M::State) -> bool + Sync,
    B: Fn(&M::State) -> E + Sync,
    E: Into<W>,
    K: Fn(&M::State) -> Q + Sync,
    Q: Eq + Hash,
    D: Fn(&M::State, &M::State) -> bool + Sync,
{
    type State = M::State;
    type Weight = W;
    type Rule = M;

    #[inline]
    fn step(&self, depth: u64) -> Step<'_, M, W> {
        Step::new(self.rule, self.first_step.saturating_add(depth))
    }

    #[inline]
    fn accepts(&self, state: &M::State) -> bool {
        (self.accept)(state)
    }

    #[inline]
    fn has_bound(&self) -> bool {
        self.bound.is_some()
    }

    #[inline]
    fn rest(&self, state: &M::State) -> Result<Option<Sum<W>>, GaveUp> {
        self.bound.map_or(Ok(Some(Sum::ZERO)), |bound| Sum::of_bound(bound(state).into()))
    }

    #[inline]
    fn hash_key(&self, state: &M::State) -> u64 {
        self.dominance.map_or_else(|| hash(state), |(key, _)| hash(&key(state)))
    }

    #[inline]
    fn have_one_key(&self, a: &M::State, b: &M::State) -> bool {
        self.dominance.map_or_else(|| a == b, |(key, _)| key(a) == key(b))
    }

    #[inline]
    fn dominates(&self, a: &M::State, b: &M::State) -> bool {
        // Equal states merge even if the test is a strict one.
        self.dominance.is_none_or(|(_, dominates)| dominates(a, b) || a == b)
    }
}
