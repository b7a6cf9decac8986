//! The standard traits of a tally.

use super::Tally;
use crate::engine::rule::any_rule::{AnyRule, Steady};
use crate::engine::watch::Unwatched;
use crate::weight::Weight;
use alloc::borrow::Cow;
use alloc::vec;
use core::iter::FusedIterator;
use core::slice;

/// `Debug` and `Display` for a table of weights that has `iter`.
macro_rules! printed_as_table {
    ([$($generics:tt)*] $table:ty, $state:ty) => {
        impl<$($generics)*> core::fmt::Debug for $table
        where
            $state: core::fmt::Debug,
            W: core::fmt::Debug,
        {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_map().entries(self.iter()).finish()
            }
        }

        /// Prints a line of `state: weight` for each state. A precision applies to the weights.
        impl<$($generics)*> core::fmt::Display for $table
        where
            $state: core::fmt::Display,
            W: core::fmt::Display,
        {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                self.iter().enumerate().try_for_each(|(line, (state, weight))| {
                    write!(f, "{}{state}: ", if line == 0 { "" } else { "\n" })?;
                    weight.fmt(f)
                })
            }
        }
    };
}
pub(crate) use printed_as_table;

printed_as_table!([M: AnyRule<W>, W: Weight] Tally<M, W>, M::State);

impl<M: AnyRule<W>, W: Weight> Clone for Tally<M, W> {
    fn clone(&self) -> Self {
        self.with_weights(self.weights.clone(), 0)
    }
}

/// Tallies are equal when they give each state the same weight, whatever their step numbers.
///
/// Only steady moves have this, for only there do equal tallies have equal futures, which
/// [`Stage::cycle`](crate::Stage::cycle) and [`Stage::fixed_point`](crate::Stage::fixed_point)
/// rely on.
impl<M: AnyRule<W> + Steady, W: Weight + PartialEq> PartialEq for Tally<M, W> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self.iter().all(|(state, weight)| other.weights.get(state) == Some(weight))
    }
}

impl<M: AnyRule<W> + Steady, W: Weight + Eq> Eq for Tally<M, W> {}

/// Adds weight to some states, as when new ways begin between two steps.
impl<M: AnyRule<W>, W: Weight> Extend<(M::State, W)> for Tally<M, W> {
    fn extend<I: IntoIterator<Item = (M::State, W)>>(&mut self, more: I) {
        let one = W::one(&self.context);
        for (state, weight) in more {
            // The product brings a weight that was made under another context into this one.
            let weight = Cow::Owned(weight.times(&one, &self.context));
            self.weights.add(state, weight, &self.context, &mut Unwatched);
        }
    }
}

/// A tally at step 0 from starts with weights, for a rule of your own that has a default.
impl<M: AnyRule<W> + Default, W: Weight<Context = ()>> FromIterator<(M::State, W)> for Tally<M, W> {
    fn from_iter<I: IntoIterator<Item = (M::State, W)>>(starts: I) -> Self {
        Self::new(M::default(), starts, ())
    }
}

impl<'a, M: AnyRule<W>, W: Weight> IntoIterator for &'a Tally<M, W> {
    type Item = (&'a M::State, &'a W);
    type IntoIter = TallyIter<'a, M::State, W>;

    fn into_iter(self) -> Self::IntoIter {
        TallyIter(self.weights.entries().iter())
    }
}

impl<M: AnyRule<W>, W: Weight> IntoIterator for Tally<M, W> {
    type Item = (M::State, W);
    type IntoIter = TallyIntoIter<M::State, W>;

    fn into_iter(self) -> Self::IntoIter {
        TallyIntoIter::new(self.weights.into_entries())
    }
}

/// The states and weights of a borrowed [`Tally`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct TallyIter<'a, S, W>(slice::Iter<'a, (S, W)>);

impl<'a, S, W: Weight> Iterator for TallyIter<'a, S, W> {
    type Item = (&'a S, &'a W);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.find(|(_, weight)| !weight.is_zero()).map(|(state, weight)| (state, weight))
    }
}

impl<S, W: Weight> FusedIterator for TallyIter<'_, S, W> {}

/// The states and weights of a [`Tally`], owned.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct TallyIntoIter<S, W>(vec::IntoIter<(S, W)>);

impl<S, W> TallyIntoIter<S, W> {
    pub(crate) fn new(entries: vec::Vec<(S, W)>) -> Self {
        Self(entries.into_iter())
    }
}

impl<S, W: Weight> Iterator for TallyIntoIter<S, W> {
    type Item = (S, W);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.find(|(_, weight)| !weight.is_zero())
    }
}

impl<S, W: Weight> FusedIterator for TallyIntoIter<S, W> {}
