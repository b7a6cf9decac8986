//! The standard traits of a tally.

use super::tally::{Tally, in_context, owned};
use crate::budget::unlimited;
use crate::engine::moves::{AnyRule, Steady};
use crate::engine::table::{Entries, Store, Table, Tables, write_table};
use crate::weight::Weight;
use alloc::borrow::Cow;
use alloc::vec::{self, Vec};
use core::fmt;

impl<M: AnyRule<W, State: fmt::Debug>, W: Weight + fmt::Debug, K: Tables<M::State>> fmt::Debug
    for Tally<M, W, K>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.table.entries()).finish()
    }
}

/// Prints a line of `state: weight` for each state. A precision applies to the weights.
impl<M: AnyRule<W, State: fmt::Display>, W: Weight + fmt::Display, K: Store<M::State>> fmt::Display
    for Tally<M, W, K>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_table(f, self.table.entries())
    }
}

impl<M: AnyRule<W>, W: Weight, K: Tables<M::State>> Clone for Tally<M, W, K> {
    fn clone(&self) -> Self {
        let shown = Self::of_parts(self.parts_after(0), self.store.clone(), self.table.clone());
        Self { wide: self.wide.clone(), limit: self.limit.clone(), ..shown }
    }
}

/// Tallies are equal when they give each state the same weight, whatever their step numbers.
///
/// Only steady moves have this, for only there do equal tallies have equal futures, which
/// [`Stage::cycle`](crate::Stage::cycle) and [`Stage::fixed_point`](crate::Stage::fixed_point)
/// rely on.
impl<M: AnyRule<W> + Steady, W: Weight + PartialEq, K: Store<M::State>> PartialEq
    for Tally<M, W, K>
{
    fn eq(&self, other: &Self) -> bool {
        let is_same = |(state, weight): (M::State, W)| {
            other.table.get(&state).is_some_and(|other| *other == weight)
        };
        self.len() == other.len() && owned(&self.table).all(is_same)
    }
}

impl<M: AnyRule<W> + Steady, W: Weight + Eq, K: Store<M::State>> Eq for Tally<M, W, K> {}

/// Adds weight to some states, as when new paths begin between two steps.
impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Extend<(M::State, W)> for Tally<M, W, K> {
    fn extend<I: IntoIterator<Item = (M::State, W)>>(&mut self, more: I) {
        let context = self.context.clone();
        let mut more =
            more.into_iter().map(|(state, weight)| (state, in_context(&weight, &context)));
        match self.table.as_map().filter(|_| self.wide.is_none()) {
            Some(map) => unlimited(|gauge| {
                more.try_for_each(|(state, weight)| {
                    map.add(state, Cow::Owned(weight), &context, gauge)
                })
            }),
            None => self.rebuild(|state, _| Some(state.into_owned()), more),
        }
    }
}

/// A tally at step 0 from starts with weights, for a rule of your own that has a default.
impl<M: AnyRule<W> + Default, W: Weight<Context = ()>> FromIterator<(M::State, W)> for Tally<M, W> {
    fn from_iter<I: IntoIterator<Item = (M::State, W)>>(starts: I) -> Self {
        Self::new(M::default(), starts, ())
    }
}

impl<'a, M: AnyRule<W>, W: Weight, K: Store<M::State>> IntoIterator for &'a Tally<M, W, K> {
    type Item = (&'a M::State, &'a W);
    type IntoIter = Entries<'a, M::State, W>;

    fn into_iter(self) -> Self::IntoIter {
        self.lend()
    }
}

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> IntoIterator for Tally<M, W, K> {
    type Item = (M::State, W);
    type IntoIter = vec::IntoIter<(M::State, W)>;

    fn into_iter(self) -> Self::IntoIter {
        Vec::from_iter(owned(&self.table)).into_iter()
    }
}
