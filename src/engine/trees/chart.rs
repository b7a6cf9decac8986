//! The questions about the trees of one root.

use super::answers::{Missing, Solutions};
use super::forest::{Counts, Forest, Uses, Way, Ways};
use super::tree::Tree;
use super::tree_rule::TreeRule;
use crate::budget::{Budget, GaveUp};
use crate::engine::error::ModelError;
use crate::weight::{Proportional, Ranked, Weight};
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;
use num_bigint::BigUint;
use rand_core::Rng;

/// All the trees of one root with their weights. [`TreeRule::chart`] makes one.
///
/// | You want | Call |
/// |---|---|
/// | the best cost, the likelihood or the partition function | [`total`](Self::total) |
/// | the same for a smaller state | [`get`](Self::get), [`iter`](Self::iter) |
/// | the best tree, and the next best | [`best_tree`](Self::best_tree), [`best_trees`](Self::best_trees) |
/// | the number of trees, the k-th, a uniform sample | [`count`](Self::count), [`trees`](Self::trees) |
/// | how much each state and each way is used | [`marginals`](Self::marginals) |
/// | a tree drawn in proportion to its weight | [`sample`](Self::sample) |
///
/// ```
/// use stagewise::{Budget, tree_rule};
///
/// // A number stays whole, or splits into two that add up to it.
/// let sums = tree_rule(|n: u32, ways| {
///     ways.add(1.0 / f64::from(n), []);
///     (1..n).for_each(|k| ways.add(0.5, [k, n - k]));
/// });
/// let budget = Budget::new();
/// let chart = sums.chart(3, &budget)?;
///
/// assert_eq!(chart.total(), 4.0 / 3.0);
/// assert_eq!((chart.get(&2), chart.get(&4)), (1.0, 0.0));
/// assert_eq!(Vec::from_iter(chart.iter()), [(1, 1.0), (2, 1.0), (3, 4.0 / 3.0)]);
///
/// let best = Vec::from_iter(chart.best_trees().take(2));
/// assert_eq!((best[0].0.to_string(), best[0].1), ("3 #0".into(), 1.0 / 3.0));
/// assert_eq!((best[1].0.to_string(), best[1].1), ("3 #1\n  1 #0\n  2 #0".into(), 0.25));
/// assert_eq!(chart.count(&budget)?, 5_u32.into());
/// assert_eq!(chart.trees(&budget)?.unrank(4).unwrap().iter().count(), 5);
/// assert_eq!(chart.marginals(&budget)?.get(&2), 0.75);
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
///
/// # Speed, memory and range
///
/// - A chart keeps a value for each state and asks the rule again for later questions. If a weight
///   is slow to compute, have the rule read it from a table.
/// - Chances never underflow on the way. With `f64`, a total that is too small to return is an
///   error, and [`Prob`](crate::weight::Prob) has no such limit. A dense chart is slower for the
///   states whose total or best tree lies outside 10⁻¹⁴⁴ to 10¹⁴⁴.
/// - The calls that take no budget keep to the memory limit of the one that made the chart or
///   lattice. `sample` and `unrank` fail with [`Missing`](crate::engine::Missing), which tells no
///   solution from giving up. If `best_trees` or `best_paths` ends early, its
///   [`stopped_by`](Solutions::stopped_by) says why.
/// - Two trees differ if any node has another way. If your rule can build one object in two ways,
///   it is counted and listed twice.
///
/// The best trees come from the lazy algorithm of Huang and Chiang, "Better k-best parsing" (2005).
#[doc(alias("parse forest", "packed forest"))]
pub struct Chart<S, W: Weight, F> {
    forest: Forest<TreeRule<S, W, F>, S, W>,
}

impl<S: Clone + Eq + Hash, W: Weight, F: Fn(S, &mut Ways<'_, S, W>)> TreeRule<S, W, F> {
    /// Works out the total weight of the trees of `root`, and of every state that it needs.
    ///
    /// It visits no other states, and takes time in proportion to their ways. Memory grows with the
    /// states, and with the ways of only one of them. Each state costs one step of the budget.
    ///
    /// ```
    /// use stagewise::{Budget, GaveUp, tree_rule};
    ///
    /// let ring = tree_rule(|n: u8, ways| ways.add(true, [(n + 1) % 3]));
    /// let error = ring.chart(0, &Budget::new()).unwrap_err();
    /// assert_eq!((error.cause(), error.states()), (&GaveUp::Cycle, &[0, 1, 2][..]));
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a state needs itself, and then shows the cycle, or if the budget runs out. It also
    /// fails if the total overflows, is too small for `f64`, or depends on NaN or on a negative
    /// `Prob`. If there is no tree, the call succeeds and the total is zero. [`ModelError`] says how
    /// to pass on the error of states that borrow.
    #[doc(alias("inside", "solve"))]
    pub fn chart(&self, root: S, budget: &Budget) -> Result<Chart<S, W, F>, ModelError<S>>
    where
        W: Weight<Context = ()>,
    {
        self.chart_in(root, (), budget)
    }

    /// Like [`chart`](Self::chart), for a weight that needs a context, such as a modulus.
    ///
    /// ```
    /// use stagewise::weight::{Modulus, Residue, Weight};
    /// use stagewise::{Budget, tree_rule};
    ///
    /// // Two ways for each of 100 states make 2^100 trees.
    /// let modulus = Modulus::new(1_000)?;
    /// let twice = tree_rule(|n: u32, ways| {
    ///     (0..2).for_each(|_| ways.add(Residue::one(&modulus), n.checked_sub(1)));
    /// });
    /// assert_eq!(twice.chart_in(99, modulus, &Budget::new())?.total().get(), 376);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`chart`](Self::chart).
    pub fn chart_in(
        &self,
        root: S,
        context: W::Context,
        budget: &Budget,
    ) -> Result<Chart<S, W, F>, ModelError<S>> {
        Forest::new(self.clone(), root, context, budget.gauge()).map(|forest| Chart { forest })
    }
}

impl<S: Clone + Eq + Hash, W: Weight, F: Fn(S, &mut Ways<'_, S, W>)> Chart<S, W, F> {
    /// Returns the total weight of the root's trees, which is zero if there is none.
    #[doc(alias("likelihood", "partition function"))]
    pub fn total(&self) -> W {
        self.forest.total()
    }

    /// Returns the total weight of a state's trees, or zero if the root does not need the state.
    #[doc(alias = "inside")]
    pub fn get(&self, state: &S) -> W {
        self.forest.get(state)
    }

    /// Returns an iterator over the states whose weight is not zero, each after its parts.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (S, W)> {
        self.forest.iter().filter(|(_, weight)| !weight.is_zero())
    }

    /// Returns the best tree with its weight, or `None` if there is no tree.
    ///
    /// # Errors
    ///
    /// It outgrew the memory limit of the chart's budget, or the rule gave other ways than before.
    pub fn best_tree(&self) -> Result<Option<(Tree<S>, W)>, GaveUp>
    where
        W: Ranked,
    {
        self.best_trees().first()
    }

    /// Returns an iterator over all the trees with their weights, from the best to the worst.
    ///
    /// It finds each tree when you ask for it, and holds the ways of the states that it has passed
    /// through. Costs may be negative. Of equal trees, one whose root has an earlier way comes first,
    /// and the order is the same in every run. A tree whose weight overflows has a weight that says
    /// so, and its place in the order means nothing.
    ///
    /// It keeps to the memory limit of the chart's budget. If it ends early,
    /// [`stopped_by`](Solutions::stopped_by) says why.
    #[doc(alias("viterbi", "k best", "n best", "k-best", "traceback", "backtrack"))]
    pub fn best_trees(&self) -> Solutions<impl Iterator<Item = Result<(Tree<S>, W), GaveUp>>>
    where
        W: Ranked,
    {
        Solutions::new(self.forest.best_trees())
    }

    /// Returns the exact number of trees, whatever their weights. A way of weight zero is in none.
    ///
    /// # Errors
    ///
    /// The budget ran out, where each state costs one step, or the rule gave other ways than before.
    pub fn count(&self, budget: &Budget) -> Result<BigUint, GaveUp> {
        Ok(self.trees(budget)?.count().clone())
    }

    /// Counts the trees of every state, so that they can be numbered and drawn uniformly.
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count).
    pub fn trees(&self, budget: &Budget) -> Result<Trees<'_, S, W, F>, GaveUp> {
        Counts::new(&self.forest, budget).map(|counts| Trees { counts })
    }

    /// Works out how much each state and each way is used, by the inside-outside algorithm.
    ///
    /// # Errors
    ///
    /// The budget ran out, where each state costs one step. It also fails if a weight is negative,
    /// if an expected number of uses is too large for `f64`, or if the rule gave other ways than
    /// before.
    #[doc(alias("inside outside", "outside", "posterior", "expected counts", "gradient"))]
    pub fn marginals(&self, budget: &Budget) -> Result<Marginals<'_, S, W, F>, GaveUp>
    where
        W: Proportional,
    {
        Uses::new(&self.forest, budget).map(|uses| Marginals { uses })
    }

    /// Draws a tree with probability proportional to its weight.
    ///
    /// It takes one word from the generator for each node. For exactly uniform trees, use
    /// [`Trees::sample`].
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// # use stagewise::{Budget, tree_rule};
    /// # let sums = tree_rule(|n: u32, ways| {
    /// #     ways.add(1.0 / f64::from(n), []);
    /// #     (1..n).for_each(|k| ways.add(0.5, [k, n - k]));
    /// # });
    /// # let budget = Budget::new();
    /// # let chart = sums.chart(3, &budget)?;
    /// use stagewise::Seed;
    ///
    /// let tree = chart.sample(&mut Seed::new("example").rng()).unwrap();
    /// let leaves = tree.iter().filter(|node| node.choice() == 0);
    /// assert_eq!(leaves.map(|leaf| leaf.state()).sum::<u32>(), 3);
    /// # }
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// There is no tree. Or the draw gave up, because it met a negative weight, the tree outgrew the
    /// memory limit of the chart's budget, or the rule gave other ways than before.
    #[doc(alias("stochastic traceback", "boltzmann sampling"))]
    pub fn sample(&self, rng: &mut (impl Rng + ?Sized)) -> Result<Tree<S>, Missing>
    where
        W: Proportional,
    {
        self.forest.sample(rng)
    }
}

/// The trees of a [`Chart`] in order, without their weights. [`Chart::trees`] makes one.
///
/// They are in the order of their root's way, then of their first part's tree, and so on.
///
/// ```
/// # #[cfg(feature = "seed")] {
/// # use stagewise::{Budget, tree_rule};
/// # let sums = tree_rule(|n: u32, ways| {
/// #     ways.add(1.0 / f64::from(n), []);
/// #     (1..n).for_each(|k| ways.add(0.5, [k, n - k]));
/// # });
/// # let budget = Budget::new();
/// # let chart = sums.chart(3, &budget)?;
/// use stagewise::{Seed, engine::Missing};
///
/// let trees = chart.trees(&budget)?;
/// assert_eq!(trees.count(), &5_u32.into());
/// assert_eq!(trees.unrank(0).unwrap().to_string(), "3 #0");
/// assert_eq!(trees.unrank(5), Err(Missing::NoSolution));
/// assert_eq!(trees.rank(&trees.iter().last().unwrap()), Ok(4_u32.into()));
/// assert_eq!(trees.sample(&mut Seed::new("example").rng()).unwrap().state(), &3);
/// # }
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
pub struct Trees<'c, S, W: Weight, F> {
    counts: Counts<'c, TreeRule<S, W, F>, S, W>,
}

impl<S: Clone + Eq + Hash, W: Weight, F: Fn(S, &mut Ways<'_, S, W>)> Trees<'_, S, W, F> {
    /// Returns the number of trees.
    pub fn count(&self) -> &BigUint {
        self.counts.total()
    }

    /// Returns the tree at position `rank`.
    ///
    /// # Errors
    ///
    /// There are not that many. Or the call gave up, because the tree outgrew the memory limit of the
    /// chart's budget, or the rule gave other ways than before.
    pub fn unrank(&self, rank: impl TryInto<BigUint>) -> Result<Tree<S>, Missing> {
        self.counts.unrank(rank)
    }

    /// Returns the position of a tree.
    ///
    /// # Errors
    ///
    /// It is not one of these trees. Or the call gave up, as [`unrank`](Self::unrank) can.
    pub fn rank(&self, tree: &Tree<S>) -> Result<BigUint, Missing> {
        self.counts.rank(tree.iter().map(|node| (node.state().clone(), node.choice())))
    }

    /// Returns an iterator over the trees in order.
    pub fn iter(&self) -> Solutions<impl Iterator<Item = Result<Tree<S>, GaveUp>>> {
        Solutions::new(self.counts.iter())
    }

    /// Draws a rank exactly uniformly, and returns its tree.
    ///
    /// # Errors
    ///
    /// As for [`unrank`](Self::unrank).
    pub fn sample(&self, rng: &mut (impl Rng + ?Sized)) -> Result<Tree<S>, Missing> {
        self.counts.sample(rng)
    }
}

/// How often each state and each way is used on average, in a tree drawn in proportion to its
/// weight. [`Chart::marginals`] makes one.
///
/// Where no tree has a state twice, as with the spans of a sentence, these are probabilities.
///
/// ```
/// # use stagewise::{Budget, tree_rule};
/// # let sums = tree_rule(|n: u32, ways| {
/// #     ways.add(1.0 / f64::from(n), []);
/// #     (1..n).for_each(|k| ways.add(0.5, [k, n - k]));
/// # });
/// # let budget = Budget::new();
/// # let chart = sums.chart(3, &budget)?;
/// let marginals = chart.marginals(&budget)?;
/// assert_eq!(marginals.get(&1), 1.5);
/// assert_eq!(Vec::from_iter(marginals.iter()), [(3, 1.0), (2, 0.75), (1, 1.5)]);
/// let ways = marginals.ways(&3)?;
/// assert_eq!((ways[2].parts(), ways[2].marginal()), (&[2, 1][..], 0.375));
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
pub struct Marginals<'c, S, W: Proportional, F> {
    uses: Uses<'c, TreeRule<S, W, F>, S, W>,
}

impl<S: Clone + Eq + Hash, W: Proportional, F: Fn(S, &mut Ways<'_, S, W>)> Marginals<'_, S, W, F> {
    /// Returns the expected uses of a state, which are 0 if it is in no tree.
    pub fn get(&self, state: &S) -> f64 {
        self.uses.get(state)
    }

    /// Returns an iterator over the states that are used, each before its parts.
    pub fn iter(&self) -> impl Iterator<Item = (S, f64)> {
        self.uses.iter()
    }

    /// Returns the ways of a state that are used, with their expected uses. It asks the rule again.
    ///
    /// # Errors
    ///
    /// They outgrew the memory limit of the chart's budget, or the rule gave other ways than before.
    pub fn ways(&self, state: &S) -> Result<Vec<Way<S>>, GaveUp> {
        self.uses.ways(state)
    }
}

impl<S: Clone, W: Weight, F> Clone for Chart<S, W, F> {
    fn clone(&self) -> Self {
        Self { forest: self.forest.clone() }
    }
}

impl<S, W, F> fmt::Debug for Chart<S, W, F>
where
    S: Clone + Eq + Hash,
    W: Weight + fmt::Debug,
    F: Fn(S, &mut Ways<'_, S, W>),
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.forest.describe("Chart", f)
    }
}

impl<S, W: Weight, F> fmt::Debug for Trees<'_, S, W, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trees").finish_non_exhaustive()
    }
}

impl<S, W: Proportional, F> fmt::Debug for Marginals<'_, S, W, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Marginals").finish_non_exhaustive()
    }
}
