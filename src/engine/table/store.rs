//! What every store of weights can do.

use super::indexer::Indexer;
use super::state_map::StateMap;
use crate::budget::{Gauge, GaveUp};
use crate::weight::Weight;
use crate::weight::wide::is_out_of_range;
use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::Hash;
use core::{fmt, iter, slice};
use once_cell::race::OnceBox;

/// A store in which a [`Tally`](crate::Tally) can answer every question. The trait is sealed.
#[diagnostic::on_unimplemented(note = "only the searches by cost can follow `within`")]
pub trait Store<S: Clone + Eq + Hash>: Tables<S> {}

/// The usual store: a hash table that keeps its states in the order of their arrival.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Hashed;

impl<S> Indexer<S> for Hashed {}

/// A store's table, for any type of weight.
pub trait Tables<S: Clone + Eq + Hash>: Indexer<S> {
    type Table<W: Weight>: Table<S, W>;

    /// Adds up the weights of a state that comes twice.
    fn table<W: Weight>(
        &self,
        entries: impl IntoIterator<Item = (S, W)>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self::Table<W>, GaveUp>;

    /// A table as it was saved, given its numbers of parts and of entries.
    fn restored<W: Weight>(
        &self,
        entries: impl IntoIterator<Item = (S, W)>,
        _sizes: (usize, u64),
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self::Table<W>, GaveUp> {
        self.table(entries, context, gauge)
    }
}

pub trait Table<S: Clone + Eq + Hash, W: Weight>: Clone {
    /// The entries that a step visits, including those of weight zero.
    fn held(&self) -> usize;

    /// The parts into which the states are split by hash, or 0.
    #[cfg(feature = "checkpoint")]
    fn parts(&self) -> usize {
        0
    }

    /// Charges for the memory of a table that is already there.
    fn charge(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp>;

    fn get<Q>(&self, state: &Q) -> Option<Cow<'_, W>>
    where
        S: Borrow<Q>,
        Q: Eq + Hash + ToOwned<Owned: Into<S>> + ?Sized;

    /// The states whose weight is not zero.
    fn entries<'t>(&'t self) -> impl Iterator<Item = (Cow<'t, S>, Cow<'t, W>)>
    where
        S: 't,
        W: 't;

    /// The hash table that holds every entry, if there is one.
    fn as_map(&mut self) -> Option<&mut StateMap<S, W>> {
        None
    }

    fn has_float_out_of_range(&self) -> bool {
        self.entries().any(|(_, weight)| is_out_of_range(&*weight))
    }

    /// The entries, if the table stores them as pairs. Some may have the weight zero.
    fn as_pairs(&self) -> Option<&[(S, W)]> {
        None
    }
}

/// Borrowed states and weights, without those of weight zero.
pub(crate) type Entries<'t, S, W> =
    iter::FilterMap<slice::Iter<'t, (S, W)>, fn(&'t (S, W)) -> Option<(&'t S, &'t W)>>;

/// The entries of a table that does not store them as pairs, written out when they are first lent.
pub(crate) struct Listing<S, W>(OnceBox<Vec<(S, W)>>);

impl<S, W: Weight> Listing<S, W> {
    pub(crate) fn new() -> Self {
        Self(OnceBox::new())
    }

    pub(crate) fn lend<'t>(
        &'t self,
        pairs: Option<&'t [(S, W)]>,
        list: impl FnOnce() -> Vec<(S, W)>,
    ) -> Entries<'t, S, W> {
        let pairs = pairs.unwrap_or_else(|| self.0.get_or_init(|| Box::new(list())));
        pairs.iter().filter_map(|(state, weight)| (!weight.is_zero()).then_some((state, weight)))
    }
}

/// Prints a line of `state: weight` for each entry. A precision applies to the weights.
pub(crate) fn write_table(
    f: &mut fmt::Formatter<'_>,
    entries: impl Iterator<Item = (impl fmt::Display, impl fmt::Display)>,
) -> fmt::Result {
    entries.enumerate().try_for_each(|(line, (state, weight))| {
        write!(f, "{}{state}: ", if line == 0 { "" } else { "\n" })?;
        weight.fmt(f)
    })
}
