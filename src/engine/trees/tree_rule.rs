//! What a user writes for a problem whose answers are trees.

use super::forest::{Grid, Recurrence, Ways};
use crate::budget::{Budget, GaveUp};
use crate::engine::table::Coordinates;
use crate::weight::Weight;
use alloc::sync::Arc;
use core::fmt;
use core::hash::Hash;
use core::marker::PhantomData;

/// Makes a rule from a closure that lists the ways to build a state from smaller ones.
///
/// A way has a weight and any number of parts, which are other states. A tree takes one way for its
/// root and a tree for each part, and its weight is the product of those of its ways. The
/// [`chart`](TreeRule::chart) of a root answers every question about its trees. The
/// [manual](crate::guide::trees) has recipes for parsing, RNA folding and join order.
///
/// ```
/// use stagewise::{Budget, tree_rule, weight::MinPlus};
///
/// // The fewest multiplications for a product of the matrices `i..j`.
/// let side = [30_u64, 35, 15, 5, 10, 20, 25];
/// let products = tree_rule(|(i, j): (usize, usize), ways| {
///     if j == i + 1 {
///         ways.add(MinPlus::new(0), []);
///     }
///     for k in i + 1..j {
///         ways.add(MinPlus::new(side[i] * side[k] * side[j]), [(i, k), (k, j)]);
///     }
/// });
/// let chart = products.chart((0, 6), &Budget::new())?;
/// let (tree, cost) = chart.best_trees().next().unwrap();
/// assert_eq!(cost, MinPlus::new(15_125));
/// assert_eq!(Vec::from_iter(tree.children().map(|half| *half.state())), [(0, 3), (3, 6)]);
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
///
/// The closure may run several times for a state, and must give the same ways in the same order each
/// time.
#[doc(alias("hypergraph", "CKY", "CYK", "interval dp", "tree dp", "grammar", "inside outside"))]
pub fn tree_rule<S, W, F>(ways: F) -> TreeRule<S, W, F>
where
    S: Clone + Eq + Hash,
    W: Weight,
    F: Fn(S, &mut Ways<'_, S, W>),
{
    TreeRule { ways: Arc::new(ways), grid: Grid::EMPTY, state_of: |_, _| None, weight: PhantomData }
}

/// The ways to build each state. [`tree_rule`] makes one, and has an example.
pub struct TreeRule<S, W, F> {
    ways: Arc<F>,
    grid: Grid,
    state_of: fn(&Grid, usize) -> Option<S>,
    weight: PhantomData<fn() -> W>,
}

impl<S: Clone + Eq + Hash, W: Weight, F: Fn(S, &mut Ways<'_, S, W>)> TreeRule<S, W, F> {
    /// Returns the same rule, whose charts keep their values in an array with these sides.
    ///
    /// That is several times as fast as hashing. A state outside the array is still hashed, and the
    /// answers are the same, except that floats may round differently.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, tree_rule};
    ///
    /// let brackets = tree_rule(|(i, j): (u8, u8), ways| {
    ///     if j == i + 1 {
    ///         ways.add(BigUint::ONE, []);
    ///     }
    ///     (i + 1..j).for_each(|k| ways.add(BigUint::ONE, [(i, k), (k, j)]));
    /// });
    /// let budget = Budget::new();
    /// let chart = brackets.dense_grid([11, 11], &budget)?.chart((0, 10), &budget)?;
    /// assert_eq!(chart.total(), 4_862_u32.into());
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The array does not fit in the budget, where each cell counts as a state.
    pub fn dense_grid<const N: usize>(
        &self,
        sides: [usize; N],
        budget: &Budget,
    ) -> Result<Self, GaveUp>
    where
        S: Coordinates<N>,
    {
        let grid = Grid::new(&sides);
        budget.check()?;
        budget.hold(grid.cells(), size_of::<W>())?;
        let grid = if grid.cells() == 0 { Grid::EMPTY } else { grid };
        Ok(Self { grid, state_of: Grid::state::<S, N>, ..self.clone() })
    }
}

impl<S, W, F> Recurrence for TreeRule<S, W, F>
where
    S: Clone + Eq + Hash,
    W: Weight,
    F: Fn(S, &mut Ways<'_, S, W>),
{
    type State = S;
    type Weight = W;

    #[inline(always)]
    fn ways(&self, state: S, ways: &mut Ways<'_, S, W>) {
        (*self.ways)(state, ways);
    }

    fn cells(&self) -> usize {
        self.grid.cells()
    }

    #[inline(always)]
    fn cell(&self, state: &S) -> Option<usize> {
        Some(self.grid.cell(state))
    }

    #[inline]
    fn state_of(&self, cell: usize) -> Option<S> {
        (self.state_of)(&self.grid, cell)
    }

    #[inline(always)]
    fn grid(&self) -> Grid {
        self.grid
    }
}

impl<S, W, F> Clone for TreeRule<S, W, F> {
    fn clone(&self) -> Self {
        Self { ways: Arc::clone(&self.ways), ..*self }
    }
}

impl<S, W, F> fmt::Debug for TreeRule<S, W, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TreeRule").field("cells", &self.grid.cells()).finish_non_exhaustive()
    }
}
