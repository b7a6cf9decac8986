//! A set of paths that can be counted, listed, ranked and sampled.

use super::any_rule::AnyRule;
use super::trellis::{Edge, Trellis};
use super::{Path, Rule};
use crate::{Budget, GaveUp, random};
use alloc::vec::Vec;
use core::hash::Hash;
use core::iter::FusedIterator;
use num_bigint::BigUint;
use rand_core::Rng;

/// Every path of one length, in order, without a list of them.
///
/// [`Rule::paths`] and [`Rule::shortest_paths`] make one. Paths are ordered by their start, in the
/// order given, and then move by move, in the order in which the rule emits successors. Ranks
/// count from 0.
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
    trellis: Trellis<S>,
}

impl<S: Clone + Eq + Hash> Paths<S> {
    pub(super) fn of_length(
        rule: &impl AnyRule<bool, State = S>,
        starts: impl IntoIterator<Item = S>,
        moves: u64,
        accept: impl FnMut(&S) -> bool,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        Trellis::of_length(rule, starts, moves, accept, budget).map(|trellis| Self { trellis })
    }

    pub(super) fn shortest(
        rule: &impl Rule<State = S>,
        starts: impl IntoIterator<Item = S>,
        accept: impl FnMut(&S) -> bool,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        Trellis::shortest(rule, starts, accept, budget).map(|trellis| Self { trellis })
    }

    /// The exact number of paths.
    pub fn count(&self) -> &BigUint {
        self.trellis.count()
    }

    /// The number of moves in each path, or `None` if there is no path.
    pub fn moves(&self) -> Option<usize> {
        self.trellis.depth().checked_sub(1)
    }

    /// The paths in order, each built when it is asked for.
    pub fn iter(&self) -> PathIter<'_, S> {
        let mut paths = PathIter { trellis: &self.trellis, untried: Vec::new() };
        paths.descend();
        paths
    }

    /// The path at `rank`, or `None` if there are not that many.
    pub fn unrank(&self, rank: impl TryInto<BigUint>) -> Option<Path<S>> {
        let mut rank: BigUint = rank.try_into().ok().filter(|rank| rank < self.count())?;
        let edges = self.follow(|level, edge| {
            let through: &BigUint = self.trellis.paths_from(level, edge);
            let found: bool = rank < *through;
            if !found {
                rank -= through;
            }
            found
        });
        edges.map(|edges| path_along(&self.trellis, edges))
    }

    /// The rank of `path`, or `None` if it is not one of these paths.
    ///
    /// A path knows which of the starts it came from. If it was found from another list of starts,
    /// look its states up with [`through`](Self::through) first.
    pub fn rank(&self, path: &Path<S>) -> Option<BigUint> {
        if Some(path.moves()) != self.moves() {
            return None;
        }
        let hops: Vec<(&S, usize)> = path.hops().collect();
        let mut rank = BigUint::ZERO;
        self.follow(|level, edge| {
            let found: bool = hops[level] == (self.trellis.state(level, edge), edge.choice);
            if !found {
                rank += self.trellis.paths_from(level, edge);
            }
            found
        })?;
        Some(rank)
    }

    /// The first of these paths that visits exactly `states`, or `None` if none does.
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
        if states.is_empty() || states.len() != self.trellis.depth() {
            return None;
        }
        let edges = self.follow(|level, edge| *self.trellis.state(level, edge) == states[level]);
        edges.map(|edges| path_along(&self.trellis, edges))
    }

    /// One path, each exactly as likely as any other, or `None` if there is no path.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::{Budget, Rule, Seed, rule};
    ///
    /// let loops = rule(|x: i32| [x - 1, x + 1]).paths([0], 50, |&x| x == 0, &Budget::new()).unwrap();
    /// let path = loops.sample(&mut Seed::new("example").rng()).unwrap();
    /// assert_eq!(path.states().last(), Some(&0));
    /// # }
    /// ```
    pub fn sample(&self, rng: &mut (impl Rng + ?Sized)) -> Option<Path<S>> {
        self.moves()?;
        self.unrank(random::below_big(rng, self.count()))
    }

    /// Goes down the trellis, at each level by the first edge that `take` accepts.
    fn follow(&self, mut take: impl FnMut(usize, Edge) -> bool) -> Option<Vec<Edge>> {
        let mut edges: Vec<Edge> = Vec::with_capacity(self.trellis.depth());
        for level in 0..self.trellis.depth() {
            let options: &[Edge] = self.trellis.edges_into(level, edges.last().copied());
            edges.push(*options.iter().find(|&&edge| take(level, edge))?);
        }
        Some(edges)
    }
}

fn path_along<S: Clone>(trellis: &Trellis<S>, edges: impl IntoIterator<Item = Edge>) -> Path<S> {
    let hop = |(level, edge): (usize, Edge)| (trellis.state(level, edge).clone(), edge.choice);
    Path::new(edges.into_iter().enumerate().map(hop))
}

impl<'a, S: Clone + Eq + Hash> IntoIterator for &'a Paths<S> {
    type Item = Path<S>;
    type IntoIter = PathIter<'a, S>;

    fn into_iter(self) -> PathIter<'a, S> {
        self.iter()
    }
}

/// The iterator of [`Paths::iter`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct PathIter<'a, S> {
    trellis: &'a Trellis<S>,
    /// For each level, the edge of the coming path and the edges after it.
    untried: Vec<&'a [Edge]>,
}

impl<S> PathIter<'_, S> {
    /// Completes the coming path by first edges. The trellis has no dead ends.
    fn descend(&mut self) {
        for level in self.untried.len()..self.trellis.depth() {
            let last: Option<Edge> = self.untried.last().map(|edges| edges[0]);
            self.untried.push(self.trellis.edges_into(level, last));
        }
    }
}

impl<S: Clone> Iterator for PathIter<'_, S> {
    type Item = Path<S>;

    fn next(&mut self) -> Option<Path<S>> {
        self.untried.first()?;
        let path: Path<S> = path_along(self.trellis, self.untried.iter().map(|edges| edges[0]));
        while let Some(edges) = self.untried.pop() {
            if edges.len() > 1 {
                self.untried.push(&edges[1..]);
                self.descend();
                break;
            }
        }
        Some(path)
    }
}

impl<S: Clone> FusedIterator for PathIter<'_, S> {}
