//! How the calls of a chart or a lattice that take no budget say that they gave up.

use crate::budget::GaveUp;
use core::fmt;
use core::iter::FusedIterator;

/// Why a chart gave no tree, or a lattice no path.
///
/// ```
/// use stagewise::{Budget, GaveUp, engine::Missing, tree_rule};
///
/// // The only tree has 2^100 leaves.
/// let halves = tree_rule(|n: u32, ways| ways.add(true, (0..2).filter_map(|_| n.checked_sub(1))));
/// let budget = Budget::new().with_memory(1 << 20);
/// let chart = halves.chart(100, &budget)?;
/// let trees = chart.trees(&budget)?;
/// assert!(matches!(trees.unrank(0), Err(Missing::GaveUp(GaveUp::Memory { .. }))));
/// assert_eq!(trees.unrank(1), Err(Missing::NoSolution));
/// # Ok::<(), GaveUp>(())
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Missing {
    /// There is none, or none of that rank.
    #[error("there is no such tree or path")]
    NoSolution,
    /// There is one, but it could not be made.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
}

/// An iterator over the trees of a chart or the paths of a lattice, which makes each when it is asked.
///
/// It ends early if it outgrows the memory limit of the budget that made its chart or lattice, if
/// the system refuses it memory, or if the rule has changed. [`stopped_by`](Self::stopped_by) tells
/// that from the true end.
///
/// ```
/// use stagewise::{Budget, GaveUp, tree_rule, weight::MinPlus};
///
/// let bits = tree_rule(|n: u32, ways| {
///     (0..2).for_each(|bit| ways.add(MinPlus::new(bit), n.checked_sub(1)));
/// });
/// let budget = Budget::new().with_memory(1 << 20);
/// let (few, many) = (bits.chart(2, &budget)?, bits.chart(99, &budget)?);
///
/// let mut trees = few.best_trees();
/// assert_eq!((trees.by_ref().count(), trees.stopped_by()), (8, None));
/// let mut trees = many.best_trees();
/// assert!(trees.by_ref().count() > 100);
/// assert!(matches!(trees.stopped_by(), Some(GaveUp::Memory { .. })));
/// # Ok::<(), GaveUp>(())
/// ```
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Solutions<I> {
    /// It is dropped at its end, which frees what it holds.
    outcomes: Option<I>,
    stopped_by: Option<GaveUp>,
}

impl<I> Solutions<I> {
    pub(super) fn new(outcomes: I) -> Self {
        Self { outcomes: Some(outcomes), stopped_by: None }
    }

    /// The first item, or why there is none although there should be.
    pub(super) fn first<T>(self) -> Result<Option<T>, GaveUp>
    where
        I: Iterator<Item = Result<T, GaveUp>>,
    {
        self.outcomes.and_then(|mut outcomes| outcomes.next()).transpose()
    }

    /// Returns why the iterator ended before its last item, if it did.
    pub fn stopped_by(&self) -> Option<&GaveUp> {
        self.stopped_by.as_ref()
    }
}

impl<T, I: Iterator<Item = Result<T, GaveUp>>> Iterator for Solutions<I> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        match self.outcomes.as_mut()?.next() {
            Some(Ok(item)) => return Some(item),
            end => (self.outcomes, self.stopped_by) = (None, end.and_then(Result::err)),
        }
        None
    }
}

impl<T, I: Iterator<Item = Result<T, GaveUp>>> FusedIterator for Solutions<I> {}

impl<I> fmt::Debug for Solutions<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("stopped_by", &self.stopped_by).finish_non_exhaustive()
    }
}

impl From<Missing> for GaveUp {
    fn from(missing: Missing) -> Self {
        match missing {
            Missing::NoSolution => Self::NoPath,
            Missing::GaveUp(cause) => cause,
        }
    }
}
