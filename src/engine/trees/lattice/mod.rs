//! The questions about the paths of every length through a rule without cycles.

mod chains;

use super::answers::{Missing, Solutions};
use super::forest::{Counts, Uses, Way};
use crate::budget::{Budget, GaveUp};
use crate::engine::count::Tally;
use crate::engine::error::ModelError;
use crate::engine::moves::{AnyRule, Steady};
use crate::engine::table::{Hashed, Path, Store};
use crate::weight::wide::has_floats;
use crate::weight::{Proportional, Ranked, Weight, Wide};
use alloc::sync::Arc;
use alloc::vec::Vec;
use chains::{ChainForest, Chains, Link, to_move, to_nodes, to_path};
use core::fmt;
use num_bigint::BigUint;
use rand_core::Rng;

/// The paths of every length from the starts to the accepted states, with their weights.
///
/// [`Tally::lattice`] makes one.
///
/// | You want | Call |
/// |---|---|
/// | the best cost, the likelihood or the partition function | [`total`](Self::total) |
/// | the same from a later state | [`backward`](Self::backward) |
/// | the best path, and the next best | [`best_path`](Self::best_path), [`best_paths`](Self::best_paths) |
/// | the number of paths, the k-th, a uniform sample | [`count`](Self::count), [`paths`](Self::paths) |
/// | the probability of each state and each move | [`marginals`](Self::marginals) |
/// | a path drawn in proportion to its weight | [`sample`](Self::sample) |
///
/// ```
/// use stagewise::{Budget, weighted_rule};
///
/// // From 0 to 3 in hops of 1 or 2.
/// let hops = weighted_rule(|at: u32| {
///     [(at + 1, 0.5), (at + 2, 0.75)].into_iter().filter(|&(to, _)| to <= 3)
/// });
/// let budget = Budget::new();
/// let lattice = hops.tally([0]).lattice(|&at| at == 3, &budget)?;
///
/// assert_eq!(lattice.total(), 0.125 + 0.375 + 0.375);
/// assert_eq!(lattice.backward(&1), 0.25 + 0.75);
/// assert_eq!(lattice.best_path()?.unwrap().0.states(), [0, 1, 3]);
///
/// let best = Vec::from_iter(lattice.best_paths().map(|(path, w)| format!("{path}: {w}")));
/// assert_eq!(best, ["0 -> 1 -> 3: 0.375", "0 -> 2 -> 3: 0.375", "0 -> 1 -> 2 -> 3: 0.125"]);
/// assert_eq!(lattice.count(&budget)?, 3_u32.into());
/// assert_eq!(lattice.paths(&budget)?.unrank(2).unwrap().states(), [0, 2, 3]);
/// assert_eq!(format!("{:.3}", lattice.marginals(&budget)?.get(&1)), "0.571");
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
pub struct Lattice<M: AnyRule<W>, W: Weight, A, K = Hashed> {
    forest: ChainForest<M, W, A, K>,
}

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    /// Gathers the paths of every length to a state for which `accept` returns true. The moves must
    /// have no cycle.
    ///
    /// The [`Lattice`] gives the best paths in order, their number, marginals and samples. It takes
    /// time in proportion to the moves, and memory in proportion to the states, which it keeps in
    /// the tally's kind of store. A path may go on through an accepted state. If you need only the
    /// weights or one best path, a [`sweep`](Self::sweep) is faster.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MaxPlus, weighted_rule};
    ///
    /// // All the best alignments, where a match scores 1, a mismatch -1 and a gap -2.
    /// let (a, b) = (b"GATTTACA", b"GATTACA");
    /// let edits = weighted_rule(|(i, j): (usize, usize)| {
    ///     let pair = if a.get(i) == b.get(j) { 1 } else { -1 };
    ///     [((i + 1, j + 1), pair), ((i + 1, j), -2), ((i, j + 1), -2)]
    ///         .into_iter()
    ///         .filter(|&((i, j), _)| i <= a.len() && j <= b.len())
    ///         .map(|(to, score)| (to, MaxPlus::new(score)))
    /// });
    /// let lattice = edits.tally([(0, 0)]).lattice(|&at| at == (8, 7), &Budget::new())?;
    /// let best = lattice.best_paths().take_while(|(_, score)| *score == lattice.total());
    /// assert_eq!((lattice.total(), best.count()), (MaxPlus::new(5), 3));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the moves have a cycle, and then shows it, or if the budget runs out, where each
    /// state costs one step. It also fails if the total overflows, is too small for `f64`, or depends
    /// on NaN or on a negative `Prob`. If there is no path, the call succeeds and the total is zero.
    #[doc(alias("dag", "word lattice", "nbest", "n best", "all optimal alignments"))]
    pub fn lattice<A: Fn(&M::State) -> bool>(
        &self,
        accept: A,
        budget: &Budget,
    ) -> Result<Lattice<M, W, A, K>, ModelError<M::State>>
    where
        M: Steady,
    {
        let (origin, gauge) = self.origin(budget)?;
        let chains = Chains { origin, accept: Arc::new(accept), store: self.store.clone() };
        let hidden = chains.total_of_hidden_starts(&gauge)?;
        let forest = chains.into_forest(gauge)?;
        if const { has_floats::<W>() }
            && hidden
                .is_some_and(|lost| lost.would_change(&Wide::new(&forest.total()), &self.context))
        {
            return Err(GaveUp::Underflow.into());
        }
        Ok(Lattice { forest })
    }
}

impl<M, W, A, K> Lattice<M, W, A, K>
where
    M: AnyRule<W>,
    W: Weight,
    A: Fn(&M::State) -> bool,
    K: Store<M::State>,
{
    /// Returns the total weight of all the paths, which is zero if there is none.
    #[doc(alias("likelihood", "partition function"))]
    pub fn total(&self) -> W {
        self.forest.total()
    }

    /// Returns the total weight of the paths from a state to an accepted one, or zero if no start
    /// leads to the state. A [`sweep`](Tally::sweep) gives the weight of the paths to it.
    #[doc(alias("beta", "cost to go"))]
    pub fn backward(&self, state: &M::State) -> W {
        self.forest.get(&Some(state.clone()))
    }

    /// Returns the best path with its weight, or `None` if there is no path.
    ///
    /// # Errors
    ///
    /// It outgrew the memory limit of the lattice's budget, or the rule gave other moves than before.
    #[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
    pub fn best_path(&self) -> Result<Option<(Path<M::State>, W)>, GaveUp>
    where
        W: Ranked,
    {
        self.best_paths().first()
    }

    /// Returns an iterator over all the paths with their weights, from the best to the worst.
    ///
    /// It finds each path when you ask for it, in time about in proportion to its length. Costs may
    /// be negative. Equal paths come in the same order in every run. A path whose weight overflows
    /// has a weight that says so, and its place in the order means nothing.
    ///
    /// It keeps to the memory limit of the lattice's budget. If it ends early,
    /// [`stopped_by`](Solutions::stopped_by) says why.
    #[doc(alias("viterbi", "k best", "n best", "k-best", "n-best"))]
    #[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
    pub fn best_paths(&self) -> Solutions<impl Iterator<Item = Result<(Path<M::State>, W), GaveUp>>>
    where
        W: Ranked,
    {
        Solutions::new(self.forest.best_trees().map(|found| {
            found.and_then(|(chain, weight)| Ok((to_path(chain, self.forest.gauge())?, weight)))
        }))
    }

    /// Returns the exact number of paths, whatever their weights. A move of weight zero is in none.
    ///
    /// # Errors
    ///
    /// The budget ran out, where each state costs one step, or the rule gave other moves than before.
    pub fn count(&self, budget: &Budget) -> Result<BigUint, GaveUp> {
        Ok(self.paths(budget)?.count().clone())
    }

    /// Counts the paths from every state, so that they can be numbered and drawn uniformly.
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count).
    pub fn paths(&self, budget: &Budget) -> Result<LatticePaths<'_, M, W, A, K>, GaveUp> {
        Counts::new(&self.forest, budget).map(|counts| LatticePaths { counts })
    }

    /// Works out the probability of each state and each move, by the forward-backward algorithm.
    ///
    /// # Errors
    ///
    /// The budget ran out, where each state costs one step. It also fails if a weight is negative, or
    /// if the rule gave other moves than before.
    #[doc(alias("forward backward", "posterior", "expected counts", "gradient"))]
    pub fn marginals(&self, budget: &Budget) -> Result<LatticeMarginals<'_, M, W, A, K>, GaveUp>
    where
        W: Proportional,
    {
        Uses::new(&self.forest, budget).map(|uses| LatticeMarginals { uses })
    }

    /// Draws a path with probability proportional to its weight.
    ///
    /// For exactly uniform paths, use [`LatticePaths::sample`].
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// # use stagewise::{Budget, weighted_rule};
    /// # let hops = weighted_rule(|at: u32| {
    /// #     [(at + 1, 0.5), (at + 2, 0.75)].into_iter().filter(|&(to, _)| to <= 3)
    /// # });
    /// # let budget = Budget::new();
    /// # let lattice = hops.tally([0]).lattice(|&at| at == 3, &budget)?;
    /// use stagewise::Seed;
    ///
    /// assert_eq!(lattice.sample(&mut Seed::new("example").rng()).unwrap().end(), &3);
    /// # }
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// There is no path. Or the draw gave up, because it met a negative weight, the path outgrew the
    /// memory limit of the lattice's budget, or the rule gave other moves than before.
    #[doc(alias("subword regularization", "forward filtering backward sampling"))]
    pub fn sample(&self, rng: &mut (impl Rng + ?Sized)) -> Result<Path<M::State>, Missing>
    where
        W: Proportional,
    {
        Ok(to_path(self.forest.sample(rng)?, self.forest.gauge())?)
    }
}

/// The paths of a [`Lattice`] in order, without their weights. [`Lattice::paths`] makes one.
///
/// They are in the order of their starts and then of their choices, and a path comes before those
/// that go on from its end.
///
/// ```
/// # #[cfg(feature = "seed")] {
/// # use stagewise::{Budget, weighted_rule};
/// # let hops = weighted_rule(|at: u32| {
/// #     [(at + 1, 0.5), (at + 2, 0.75)].into_iter().filter(|&(to, _)| to <= 3)
/// # });
/// # let budget = Budget::new();
/// # let lattice = hops.tally([0]).lattice(|&at| at == 3, &budget)?;
/// use stagewise::Seed;
///
/// let paths = lattice.paths(&budget)?;
/// assert_eq!(paths.count(), &3_u32.into());
/// assert_eq!(paths.unrank(0).unwrap().states(), [0, 1, 2, 3]);
/// assert_eq!(paths.rank(&paths.iter().last().unwrap()), Ok(2_u32.into()));
/// assert_eq!(paths.sample(&mut Seed::new("example").rng()).unwrap().end(), &3);
/// # }
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
pub struct LatticePaths<'l, M: AnyRule<W>, W: Weight, A, K = Hashed> {
    counts: Counts<'l, Chains<M, W, A, K>, Link<M, W>, W>,
}

impl<M, W, A, K> LatticePaths<'_, M, W, A, K>
where
    M: AnyRule<W>,
    W: Weight,
    A: Fn(&M::State) -> bool,
    K: Store<M::State>,
{
    /// Returns the number of paths.
    pub fn count(&self) -> &BigUint {
        self.counts.total()
    }

    /// Returns the path at position `rank`.
    ///
    /// # Errors
    ///
    /// There are not that many. Or the call gave up, because the path outgrew the memory limit of the
    /// lattice's budget, or the rule gave other moves than before.
    pub fn unrank(&self, rank: impl TryInto<BigUint>) -> Result<Path<M::State>, Missing> {
        Ok(to_path(self.counts.unrank(rank)?, self.counts.forest.gauge())?)
    }

    /// Returns the position of a path.
    ///
    /// # Errors
    ///
    /// It is not one of these paths. Or the call gave up, as [`unrank`](Self::unrank) can.
    pub fn rank(&self, path: &Path<M::State>) -> Result<BigUint, Missing> {
        self.counts.rank(to_nodes(path))
    }

    /// Returns an iterator over the paths in order.
    pub fn iter(&self) -> Solutions<impl Iterator<Item = Result<Path<M::State>, GaveUp>>> {
        Solutions::new(self.counts.iter().map(|chain| to_path(chain?, self.counts.forest.gauge())))
    }

    /// Draws a rank exactly uniformly, and returns its path.
    ///
    /// # Errors
    ///
    /// As for [`unrank`](Self::unrank).
    pub fn sample(&self, rng: &mut (impl Rng + ?Sized)) -> Result<Path<M::State>, Missing> {
        Ok(to_path(self.counts.sample(rng)?, self.counts.forest.gauge())?)
    }
}

/// The probability that a path drawn in proportion to its weight has each state and each move.
/// [`Lattice::marginals`] makes one.
///
/// ```
/// # use stagewise::{Budget, weighted_rule};
/// # let hops = weighted_rule(|at: u32| {
/// #     [(at + 1, 0.5), (at + 2, 0.75)].into_iter().filter(|&(to, _)| to <= 3)
/// # });
/// # let budget = Budget::new();
/// # let lattice = hops.tally([0]).lattice(|&at| at == 3, &budget)?;
/// let marginals = lattice.marginals(&budget)?;
/// assert_eq!((marginals.get(&0), marginals.iter().count()), (1.0, 4));
/// let long_hop = &marginals.moves(&0)?[1];
/// assert_eq!((long_hop.parts(), long_hop.marginal()), (&[2][..], 3.0 / 7.0));
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
pub struct LatticeMarginals<'l, M: AnyRule<W>, W: Proportional, A, K = Hashed> {
    uses: Uses<'l, Chains<M, W, A, K>, Link<M, W>, W>,
}

impl<M, W, A, K> LatticeMarginals<'_, M, W, A, K>
where
    M: AnyRule<W>,
    W: Proportional,
    A: Fn(&M::State) -> bool,
    K: Store<M::State>,
{
    /// Returns the probability that a path visits a state.
    pub fn get(&self, state: &M::State) -> f64 {
        self.uses.get(&Some(state.clone()))
    }

    /// Returns an iterator over the states that are on a path, each before those that it leads to.
    pub fn iter(&self) -> impl Iterator<Item = (M::State, f64)> {
        self.uses.iter().filter_map(|(state, share)| Some((state?, share)))
    }

    /// Returns the moves out of a state that are on a path, with their probabilities. It asks the
    /// rule again.
    ///
    /// # Errors
    ///
    /// They outgrew the memory limit of the lattice's budget, or the rule gave other moves than
    /// before.
    pub fn moves(&self, state: &M::State) -> Result<Vec<Way<M::State>>, GaveUp> {
        Ok(self.uses.ways(&Some(state.clone()))?.into_iter().filter_map(to_move).collect())
    }
}

impl<M: AnyRule<W>, W: Weight, A, K: Clone> Clone for Lattice<M, W, A, K> {
    fn clone(&self) -> Self {
        Self { forest: self.forest.clone() }
    }
}

impl<M, W, A, K> fmt::Debug for Lattice<M, W, A, K>
where
    M: AnyRule<W>,
    W: Weight + fmt::Debug,
    A: Fn(&M::State) -> bool,
    K: Store<M::State>,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.forest.describe("Lattice", f)
    }
}

impl<M: AnyRule<W>, W: Weight, A, K> fmt::Debug for LatticePaths<'_, M, W, A, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LatticePaths").finish_non_exhaustive()
    }
}

impl<M: AnyRule<W>, W: Proportional, A, K> fmt::Debug for LatticeMarginals<'_, M, W, A, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LatticeMarginals").finish_non_exhaustive()
    }
}
