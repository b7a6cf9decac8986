//! The paths of a trellis, best first.
//!
//! As in Eppstein's algorithm, a path is a list of *detours*, between which it takes the best way
//! on. Each path is an earlier one with one more detour, or with a worse last detour. His heaps need
//! differences of weights, which not every weight has, so `best_ways` groups the detours instead.

mod best_ways;

use super::weighted::{Hop, Node, Trellis};
use crate::engine::moves::AnyRule;
use crate::engine::table::Path;
use crate::weight::{Ranked, Selective, Weight};
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use best_ways::{BestWays, Detours, Group};
use core::cmp::Ordering;
use core::fmt;
use core::iter::{self, FusedIterator};

impl<M: AnyRule<W>, W: Ranked> Trellis<M, W> {
    /// Returns an iterator over all the paths with their weights, from the best to the worst.
    ///
    /// With probabilities, the best path is the likeliest, so the first is the Viterbi path. With
    /// [`MinPlus`](crate::weight::MinPlus) it is the cheapest. No path comes twice, and paths that
    /// tie come in the same order in every run. A move with a negative probability is never made.
    ///
    /// The call makes one more pass over the trellis. After that, finding a path takes time and
    /// memory that grow with the logarithm of its length. Building the [`Path`] takes linear time,
    /// and `skip` and `nth` do not build the paths that they pass over.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// let hops =
    ///     weighted_rule(|at: u32| [1, 2].map(|hop| (at + hop, MinPlus::new(hop * (at + 1)))));
    /// let trips = hops.tally([0]).trellis(2, |_| true, &Budget::new())?;
    /// let best: Vec<_> =
    ///     trips.best_paths().map(|(path, cost)| format!("{path}: {cost}")).collect();
    /// assert_eq!(best, ["0 -> 1 -> 2: 3", "0 -> 2 -> 3: 5", "0 -> 1 -> 3: 5", "0 -> 2 -> 4: 8"]);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[doc(alias(
        "viterbi",
        "k best",
        "n best",
        "list viterbi",
        "k shortest paths",
        "eppstein",
        "k-best",
        "n-best"
    ))]
    pub fn best_paths(&self) -> BestPaths<'_, M, W> {
        let ways = BestWays::new(self);
        let starts = ways.starts();
        let mut paths = BestPaths {
            ways,
            found: Vec::new(),
            waiting: BinaryHeap::new(),
            queued: 0,
            last: None,
        };
        paths.queue(starts, None);
        paths
    }
}

/// The iterator of [`Trellis::best_paths`].
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct BestPaths<'a, M: AnyRule<W>, W: Ranked> {
    ways: BestWays<'a, M, W>,
    found: Vec<Found>,
    waiting: BinaryHeap<Waiting<W::Score>>,
    queued: u64,
    /// The weight of the path before.
    last: Option<W::Score>,
}

/// A path: the one that it leaves, where it does so, and by which hop. A start leaves none.
struct Found {
    parent: Option<usize>,
    at: Option<Node>,
    hop: Hop,
}

/// Some detours from the path `parent`, ordered by the best path that one of them gives.
struct Waiting<V: Weight> {
    group: Group<V>,
    parent: Option<usize>,
    serial: u64,
    context: V::Context,
}

impl<M: AnyRule<W>, W: Ranked> BestPaths<'_, M, W> {
    fn queue(&mut self, group: Group<W::Score>, parent: Option<usize>) {
        if !group.best.is_zero() {
            let context = self.ways.context().clone();
            self.waiting.push(Waiting { group, parent, serial: self.queued, context });
            self.queued += 1;
        }
    }

    /// Adds the next path to `found`, and gives its weight.
    fn advance(&mut self) -> Option<W::Score> {
        let Waiting { mut group, parent, .. } = self.waiting.pop()?;
        let (at, after) = loop {
            match group.detours {
                Detours::At { node, after } => break (node, after),
                Detours::Along(span) => {
                    let (best, others) = self.ways.split(span, group.before);
                    others.into_iter().for_each(|other| self.queue(other, parent));
                    group = best;
                }
            }
        };
        let (turn, worse) = self.ways.take(at, after, &group.before)?;
        self.queue(worse, parent);
        self.found.push(Found { parent, at, hop: turn.hop });
        let so_far = group.before.times(&turn.factor, self.ways.context());
        for onward in self.ways.detours_from(turn.hop.to, so_far) {
            self.queue(onward, Some(self.found.len() - 1));
        }
        // Floats that are multiplied in another order can round to a little more than the last.
        let weight = match self.last.take() {
            Some(last)
                if !group.best.has_overflowed()
                    && group.best.is_better(&last, self.ways.context()) =>
            {
                last
            }
            _ => group.best,
        };
        self.last = Some(weight.clone());
        Some(weight)
    }

    fn newest_path(&self) -> Path<M::State> {
        let earlier = |found: &&Found| found.parent.map(|parent| &self.found[parent]);
        let mut detours: Vec<&Found> = iter::successors(self.found.last(), earlier).collect();
        let start = detours.pop().map(|found| found.hop);
        let hops = iter::successors(start, |hop| {
            let detour = detours.pop_if(|found| found.at == Some(hop.to));
            detour.map(|found| found.hop).or_else(|| self.ways.best_hop(hop.to))
        });
        self.ways.trellis.path_along(hops)
    }
}

impl<M: AnyRule<W>, W: Ranked> Iterator for BestPaths<'_, M, W> {
    type Item = (Path<M::State>, W);

    fn next(&mut self) -> Option<Self::Item> {
        let weight = self.advance()?;
        Some((self.newest_path(), W::from_score(weight)))
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        (0..skipped).try_for_each(|_| self.advance().map(drop))?;
        self.next()
    }
}

impl<M: AnyRule<W>, W: Ranked> FusedIterator for BestPaths<'_, M, W> {}

impl<M: AnyRule<W>, W: Ranked> fmt::Debug for BestPaths<'_, M, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BestPaths").field("found", &self.found.len()).finish_non_exhaustive()
    }
}

/// The better is the greater, and of two that tie the one that has waited longer.
impl<V: Selective> Ord for Waiting<V> {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.group.best == other.group.best {
            other.serial.cmp(&self.serial)
        } else if self.group.best.is_better(&other.group.best, &self.context) {
            Ordering::Greater
        } else {
            Ordering::Less
        }
    }
}

impl<V: Selective> PartialOrd for Waiting<V> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<V: Selective> PartialEq for Waiting<V> {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

impl<V: Selective> Eq for Waiting<V> {}
