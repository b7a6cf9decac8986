//! The paths of a trellis, best first.
//!
//! As in Eppstein's algorithm, a path is a list of *detours*, between which it takes the best way
//! on. Each path is an earlier one with one more detour, or with a worse last detour. His heaps need
//! differences of weights, which not every weight has, so `best_ways` groups the detours instead.

mod best_ways;

use super::weighted::{Hop, Node, Trellis};
use crate::budget::{Backstop, Gauge, GaveUp};
use crate::engine::moves::AnyRule;
use crate::engine::table::Path;
use crate::weight::{Ranked, Selective, Weight};
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use best_ways::{BestWays, Detours, Group};
use core::cmp::Ordering;
use core::fmt;
use core::iter::{self, FusedIterator};
use core::mem::needs_drop;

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
    /// The iterator's tables take up to a few times the trellis's own memory. It also remembers the
    /// paths so far, and ends early if those outgrow the memory limit of the trellis's budget, or if the
    /// system refuses it memory. [`stopped_by`](BestPaths::stopped_by) tells that from the true end.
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
        BestPaths { ranking: Ranking::new(self).map_err(Some), backstop: Backstop::default() }
    }
}

/// The iterator of [`Trellis::best_paths`].
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct BestPaths<'a, M: AnyRule<W>, W: Ranked> {
    /// `Err` once the iterator has ended, with the cause if it ended early.
    ranking: Result<Ranking<'a, M, W>, Option<GaveUp>>,
    backstop: Backstop,
}

struct Ranking<'a, M: AnyRule<W>, W: Ranked> {
    ways: BestWays<'a, M, W>,
    found: Vec<Found>,
    waiting: BinaryHeap<Waiting<W::Score>>,
    queued: u64,
    /// The weight of the path before.
    last: Option<W::Score>,
    gauge: Gauge<'a>,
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

impl<'a, M: AnyRule<W>, W: Ranked> Ranking<'a, M, W> {
    fn new(trellis: &'a Trellis<M, W>) -> Result<Self, GaveUp> {
        let ((ways, starts), gauge) = (BestWays::new(trellis)?, trellis.budget.gauge());
        let (found, waiting, queued, last) = Default::default();
        let mut ranking = Self { ways, found, waiting, queued, last, gauge };
        ranking.queue(starts, None).map(|()| ranking)
    }

    fn queue(&mut self, group: Group<W::Score>, parent: Option<usize>) -> Result<(), GaveUp> {
        if !group.best.is_zero() {
            let (before, best) = (self.gauge.keep(group.before)?, self.gauge.keep(group.best)?);
            let (group, context) = (Group { before, best, ..group }, self.ways.context().clone());
            self.gauge.reserve_in_heap(&mut self.waiting, 1)?;
            self.waiting.push(Waiting { group, parent, serial: self.queued, context });
            self.queued += 1;
        }
        Ok(())
    }

    /// Adds the next path to `found`, and gives its weight.
    fn advance(&mut self) -> Result<Option<W::Score>, GaveUp> {
        let Some(Waiting { mut group, parent, .. }) = self.waiting.pop() else { return Ok(None) };
        self.gauge.forget(&group.before);
        self.gauge.forget(&group.best);
        let (at, after) = loop {
            match group.detours {
                Detours::At { node, after } => break (node, after),
                Detours::Along(span) => {
                    let (best, others) = self.ways.split(span, group.before);
                    others.into_iter().try_for_each(|other| self.queue(other, parent))?;
                    group = best;
                }
            }
        };
        let (turn, worse) =
            self.ways.take(at, after, &group.before).ok_or(GaveUp::UnstableMoves)?;
        self.queue(worse, parent)?;
        self.gauge.push(&mut self.found, Found { parent, at, hop: turn.hop })?;
        let so_far = group.before.times(&turn.factor, self.ways.context());
        for onward in self.ways.detours_from(turn.hop.to, so_far)? {
            self.queue(onward, Some(self.found.len() - 1))?;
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
        Ok(Some(weight))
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

impl<M: AnyRule<W>, W: Ranked> BestPaths<'_, M, W> {
    /// Returns why the iterator ended before its last path, if it did.
    ///
    /// ```
    /// use stagewise::{Budget, GaveUp, weight::MinPlus, weighted_rule};
    ///
    /// let bits = weighted_rule(|()| [0, 1].map(|cost| ((), MinPlus::new(cost))));
    /// let trellis = bits.tally([()]).trellis(99, |_| true, &Budget::new().with_memory(1 << 20))?;
    /// let mut paths = trellis.best_paths();
    /// assert!(paths.by_ref().count() > 100);
    /// assert!(matches!(paths.stopped_by(), Some(GaveUp::Memory { .. })));
    /// # Ok::<(), GaveUp>(())
    /// ```
    pub fn stopped_by(&self) -> Option<&GaveUp> {
        self.ranking.as_ref().err()?.as_ref()
    }
}

impl<M: AnyRule<W>, W: Ranked> Iterator for BestPaths<'_, M, W> {
    type Item = (Path<M::State>, W);

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        let ranking = self.ranking.as_mut().ok()?;
        // What the caller allocates between two paths is not the ranking's.
        if needs_drop::<W::Score>() {
            ranking.gauge.resume(self.backstop);
        }
        let mut advance = || ranking.advance().map_err(Some)?.ok_or(None);
        let weight = (0..skipped).try_for_each(|_| advance().map(drop)).and_then(|()| advance());
        if needs_drop::<W::Score>() {
            self.backstop = ranking.gauge.pause();
        }
        match weight {
            Ok(weight) => return Some((ranking.newest_path(), W::from_score(weight))),
            Err(cause) => self.ranking = Err(cause),
        }
        None
    }
}

impl<M: AnyRule<W>, W: Ranked> FusedIterator for BestPaths<'_, M, W> {}

impl<M: AnyRule<W>, W: Ranked> fmt::Debug for BestPaths<'_, M, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BestPaths").field("stopped_by", &self.stopped_by()).finish_non_exhaustive()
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
