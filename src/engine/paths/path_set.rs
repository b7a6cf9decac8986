//! A set of paths that can be counted, listed, ranked and sampled.

use super::PathIter;
use crate::budget::{Gauge, GaveUp};
use crate::engine::table::{Edges, Path};
use crate::random;
use crate::weight::Weight;
use alloc::vec::Vec;
use bitvec::vec::BitVec;
use core::hash::Hash;
use num_bigint::BigUint;
use rand_core::Rng;

/// A set of paths that you can count, list, rank and sample, however many there are.
///
/// [`Rule::paths`](crate::Rule::paths), [`Rule::shortest_paths`](crate::Rule::shortest_paths) and
/// the similar methods of [`Tally`](crate::Tally) make one. It holds the states and the moves
/// between them, and builds a path only when you ask for it.
///
/// Paths are ordered first by their start, in the order in which you gave the starts, and then move
/// by move, in the order in which the rule gives successors. A path comes before any longer path
/// that begins with it. Ranks count from 0.
///
/// ```
/// use stagewise::{BigUint, Budget, Rule, rule};
///
/// // Mountain ranges: 100 moves up or down, from sea level back to it, and never below.
/// let slopes = rule(|height: u32| [height + 1].into_iter().chain(height.checked_sub(1)));
/// let ranges = slopes.paths([0], 100, |&height| height == 0, &Budget::new())?;
/// assert_eq!(ranges.count().to_string(), "1978261657756160653623774456");
///
/// let rank = BigUint::from(10_u32).pow(27);
/// let range = ranges.unrank(rank.clone()).unwrap();
/// assert_eq!(ranges.rank(&range), Some(rank));
/// assert_eq!(ranges.iter().next().unwrap().states()[50], 50);
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
#[derive(Clone, Debug)]
pub struct Paths<S> {
    pub(super) dag: Dag<S>,
    /// How many paths go on from each node, or end there. No edge leads to a node with none.
    counts: Vec<BigUint>,
    count: BigUint,
    moves: Option<usize>,
}

/// Nodes and edges without a cycle, and the nodes at which paths may start and end.
#[derive(Clone, Debug)]
pub(crate) struct Dag<S> {
    pub(crate) states: Vec<S>,
    pub(crate) edges: Edges<()>,
    pub(crate) starts: Vec<usize>,
    pub(crate) ends: BitVec,
}

/// A way into a node: which start or which move it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hop {
    pub(super) node: usize,
    pub(super) choice: usize,
}

impl<S> Paths<S> {
    /// Counts the paths by a pass over the nodes in an order that has each after its targets.
    /// `moves` is the length of every path, if they all have one.
    pub(crate) fn new(
        mut dag: Dag<S>,
        backwards: impl Iterator<Item = usize>,
        moves: Option<usize>,
        mut gauge: Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let mut counts = gauge.filled(BigUint::ZERO, dag.states.len())?;
        for node in backwards {
            let mut count = BigUint::from(u8::from(dag.ends[node]));
            dag.edges.retain(node, |target| {
                count += &counts[target];
                !counts[target].is_zero()
            });
            counts[node] = gauge.keep(count)?;
            gauge.tick()?;
        }
        let count: BigUint = dag.starts.iter().map(|&start| &counts[start]).sum();
        gauge.budget().report(1, 1);
        Ok(Self { dag, counts, moves: moves.filter(|_| !count.is_zero()), count })
    }

    /// The hops that go on from a node, or those into the starts, from the choice `first` on.
    pub(super) fn hops(&self, from: Option<usize>, first: usize) -> impl Iterator<Item = Hop> {
        let starts = self.dag.starts.get(first..).filter(|_| from.is_none()).unwrap_or_default();
        let edges = from.into_iter().flat_map(move |node| self.dag.edges.from_choice(node, first));
        (starts.iter().zip(first..).map(|(&node, choice)| Hop { node, choice }))
            .filter(|hop| !self.counts[hop.node].is_zero())
            .chain(edges.map(|edge| Hop { node: edge.target, choice: edge.choice }))
    }

    pub(super) fn path_along(&self, hops: &[Hop]) -> Path<S>
    where
        S: Clone,
    {
        Path::new(hops.iter().map(|hop| (self.dag.states[hop.node].clone(), hop.choice)))
    }
}

impl<S: Clone + Eq + Hash> Paths<S> {
    /// Returns the exact number of paths.
    pub fn count(&self) -> &BigUint {
        &self.count
    }

    /// Returns the number of moves in each path.
    ///
    /// It is `None` if there is no path, or if the paths were chosen by cost and so may differ in
    /// length.
    pub fn moves(&self) -> Option<usize> {
        self.moves
    }

    /// Returns an iterator over the paths in order. It builds each path when you ask for it.
    pub fn iter(&self) -> PathIter<'_, S> {
        PathIter::new(self)
    }

    /// Returns the path at position `rank`, or `None` if there are not that many.
    ///
    /// The time depends on the length of the path and not on the rank.
    #[doc(alias("kth", "nth"))]
    pub fn unrank(&self, rank: impl TryInto<BigUint>) -> Option<Path<S>> {
        let mut rank = rank.try_into().ok().filter(|rank| rank < self.count())?;
        let mut hops: Vec<Hop> = Vec::new();
        loop {
            let hop = self.hops(hops.last().map(|hop| hop.node), 0).find(|hop| {
                let is_inside = rank < self.counts[hop.node];
                if !is_inside {
                    rank -= &self.counts[hop.node];
                }
                is_inside
            })?;
            hops.push(hop);
            if self.dag.ends[hop.node] {
                if rank.is_zero() {
                    return Some(self.path_along(&hops));
                }
                rank -= 1_u32;
            }
        }
    }

    /// Returns the position of `path` in the order, or `None` if it is not one of these paths.
    ///
    /// A path remembers which of the starts it came from. If it was found from a different list of
    /// starts, look up its states with [`through`](Self::through) first.
    pub fn rank(&self, path: &Path<S>) -> Option<BigUint> {
        let (mut rank, mut at) = (BigUint::ZERO, None);
        for (state, choice) in path.hops() {
            rank += u8::from(at.is_some_and(|node| self.dag.ends[node]));
            let hop = self.hops(at, 0).find(|hop| {
                let is_taken = hop.choice == choice && self.dag.states[hop.node] == *state;
                if !is_taken {
                    rank += &self.counts[hop.node];
                }
                is_taken
            })?;
            at = Some(hop.node);
        }
        self.dag.ends[at?].then_some(rank)
    }

    /// Returns the first of these paths that visits exactly `states`, or `None` if none does.
    ///
    /// ```
    /// use stagewise::{Budget, Rule, rule};
    ///
    /// let paths = rule(|n: u32| [n + 1, n + 2]).paths([0], 2, |_| true, &Budget::new())?;
    /// assert_eq!(paths.rank(&paths.through(&[0, 2, 3]).unwrap()), Some(2_u32.into()));
    /// assert_eq!(paths.through(&[0, 3, 4]), None);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    pub fn through(&self, states: &[S]) -> Option<Path<S>> {
        let mut hops: Vec<Hop> = Vec::with_capacity(states.len());
        for state in states {
            let at = hops.last().map(|hop| hop.node);
            hops.push(self.hops(at, 0).find(|hop| self.dag.states[hop.node] == *state)?);
        }
        self.dag.ends[hops.last()?.node].then(|| self.path_along(&hops))
    }

    /// Draws a path uniformly at random, or returns `None` if there is no path.
    ///
    /// Every path is exactly as likely as every other, however many there are.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::{Budget, Rule, Seed, rule};
    ///
    /// let loops =
    ///     rule(|x: i32| [x - 1, x + 1]).paths([0], 50, |&x| x == 0, &Budget::new()).unwrap();
    /// let path = loops.sample(&mut Seed::new("example").rng()).unwrap();
    /// assert_eq!(path.states().last(), Some(&0));
    /// # }
    /// ```
    #[doc(alias("uniform sampling"))]
    pub fn sample(&self, rng: &mut (impl Rng + ?Sized)) -> Option<Path<S>> {
        if self.count.is_zero() {
            return None;
        }
        self.unrank(random::below_big(rng, self.count()))
    }
}
