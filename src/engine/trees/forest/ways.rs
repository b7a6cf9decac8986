//! The inner loop, which is compiled into the user's closure.

use super::listing::{Listing, Record, Recorder};
use super::slots::Mark;
use super::values::{Plain, Value, is_real, to_scaled};
use super::{Forest, Grid, Recurrence, seldom};
use crate::budget::{Gauge, GaveUp};
use crate::weight::Weight;
use core::fmt;
use core::hash::Hash;

/// The means by which the closure of a [`tree_rule`](crate::tree_rule) lists the ways to build a
/// state.
///
/// Name it to write the rule as a function:
///
/// ```
/// use stagewise::{BigUint, Budget, engine::Ways, tree_rule};
///
/// fn binary(leaves: u32, ways: &mut Ways<'_, u32, BigUint>) {
///     if leaves == 1 {
///         ways.add(BigUint::ONE, []);
///     }
///     for left in 1..leaves {
///         ways.add(BigUint::ONE, [left, leaves - left]);
///     }
/// }
///
/// assert_eq!(tree_rule(binary).chart(6, &Budget::new())?.total(), 42_u32.into());
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
pub struct Ways<'a, S, W: Weight> {
    grid: Grid,
    /// The tables of the grid's cells. They are empty if every way is to be listed.
    own: &'a [W],
    plain: &'a [Plain],
    marks: &'a [Mark],
    kept: &'a [Option<S>],
    context: &'a W::Context,
    /// The ways so far that were not listed. The type of the weight says which sum is used.
    own_sum: W,
    plain_sum: Plain,
    /// In the outside pass, the expected uses of each cell, and what a way of weight 1 adds to them.
    uses: &'a mut [f64],
    uses_by_weight: f64,
    rest: &'a mut dyn Record<S, W>,
}

impl<S: Eq + Hash, W: Weight> Ways<'_, S, W> {
    /// Adds a way to build the state from `parts`, which may be none.
    ///
    /// The weight of a tree is `weight` times the weights of the trees of the parts, in their order.
    /// A way of weight zero is in no tree and its parts are not visited, but it still takes a
    /// [`choice`](crate::engine::Tree::choice). A dense chart is fastest for up to three parts.
    ///
    /// ```
    /// use stagewise::{Budget, tree_rule, weight::MaxPlus};
    ///
    /// // The heaviest set of nodes that holds no parent with its child.
    /// let (weights, children) = ([5, 4, 3, 1], [&[1, 2][..], &[3], &[], &[]]);
    /// let sets = tree_rule(|(node, is_free): (usize, bool), ways| {
    ///     let below = |is_free| children[node].iter().map(move |&child| (child, is_free));
    ///     ways.add(MaxPlus::new(0), below(true));
    ///     if is_free {
    ///         ways.add(MaxPlus::new(weights[node]), below(false));
    ///     }
    /// });
    /// assert_eq!(sets.chart((0, true), &Budget::new())?.total(), MaxPlus::new(7));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[inline(always)]
    pub fn add(&mut self, weight: W, parts: impl IntoIterator<Item = S>) {
        // A loop over the parts would not be unrolled, and would keep them out of registers.
        let mut parts = parts.into_iter().fuse();
        let (a, b, c, d) = (parts.next(), parts.next(), parts.next(), parts.next());
        if let (Some(a), None) = (&a, &d)
            && self.add_at_once(&weight, a, b.as_ref(), c.as_ref()).is_some()
        {
            return;
        }
        seldom();
        match d {
            None => self.rest.way(weight, [a, b, c]),
            Some(_) => {
                [a, b, c, d]
                    .into_iter()
                    .flatten()
                    .chain(parts)
                    .for_each(|part| self.rest.part(part));
                self.rest.way(weight, [None, None, None]);
            }
        }
    }

    /// Adds a way of one to three parts to the sum, if they are all finished cells.
    #[inline(always)]
    fn add_at_once(&mut self, weight: &W, a: &S, b: Option<&S>, c: Option<&S>) -> Option<()> {
        let cells = (self.grid.cell(a), self.cell_if_any(b), self.cell_if_any(c));
        if !self.kept.is_empty() {
            seldom();
            if !(self.holds(Some(cells.0), Some(a))
                && self.holds(cells.1, b)
                && self.holds(cells.2, c))
            {
                return None;
            }
        }
        if const { is_real::<W>() } {
            self.add_plain(weight, cells)
        } else {
            self.add_own(weight, cells)
        }
    }

    #[inline(always)]
    fn holds(&self, cell: Option<usize>, part: Option<&S>) -> bool {
        let (Some(cell), Some(part)) = (cell, part) else { return true };
        matches!(self.kept.get(cell), Some(Some(kept)) if kept == part)
    }

    #[inline(always)]
    fn cell_if_any(&self, part: Option<&S>) -> Option<usize> {
        Some(self.grid.cell(part?))
    }

    #[inline(always)]
    fn add_own(&mut self, weight: &W, (a, b, c): Cells) -> Option<()> {
        if let Some(quick_product) = const { W::ARITHMETIC.quick_product } {
            let more = [self.own_if_any(b)?, self.own_if_any(c)?];
            if let Some(product) = quick_product(weight, self.own.get(a)?, more) {
                self.own_sum.plus(&product, self.context);
                return Some(());
            }
            seldom();
        }
        let mut product = self.times_finished(weight, a)?;
        if let Some(b) = b {
            product = self.times_finished(&product, b)?;
        }
        if let Some(c) = c {
            product = self.times_finished(&product, c)?;
        }
        self.own_sum.plus(&product, self.context);
        Some(())
    }

    #[inline(always)]
    fn own_if_any(&self, cell: Option<usize>) -> Option<Option<&W>> {
        match cell {
            Some(cell) => self.own.get(cell).map(Some),
            None => Some(None),
        }
    }

    #[inline(always)]
    fn times_finished(&self, product: &W, cell: usize) -> Option<W> {
        let value = self.own.get(cell)?;
        // A product tests for zero anyway, so most parts cost no further test.
        if value.is_zero() {
            seldom();
            return self.marks[cell].is_done().then(|| value.clone());
        }
        Some(product.times(value, self.context))
    }

    /// The same for a real weight, if plain floats lose nothing.
    #[inline(always)]
    fn add_plain(&mut self, weight: &W, (a, b, c): Cells) -> Option<()> {
        let mut product = Plain::of_weight(to_scaled(weight)).times(*self.plain.get(a)?);
        if let Some(b) = b {
            product = product.times(*self.plain.get(b)?);
        }
        if let Some(c) = c {
            product = Some(product).filter(Plain::can_shrink)?.times(*self.plain.get(c)?);
        }
        if product.sum.is_nan() {
            return None;
        }
        // `uses` is empty in the inside pass, and has an entry for every cell in the outside pass.
        if a >= self.uses.len() {
            self.plain_sum = self.plain_sum.plus::<W>(product);
        } else {
            let used = self.uses_by_weight * product.sum;
            self.uses[a] += used;
            b.into_iter().for_each(|b| self.uses[b] += used);
            c.into_iter().for_each(|c| self.uses[c] += used);
        }
        Some(())
    }
}

/// The cells of a way's parts.
type Cells = (usize, Option<usize>, Option<usize>);

impl<S, W: Weight> fmt::Debug for Ways<'_, S, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ways").finish_non_exhaustive()
    }
}

/// What to do with the ways whose parts are all finished cells. The others are always listed.
pub(super) enum Task<'t> {
    List,
    Sum,
    /// Add to the expected uses of their parts. It is only for real weights.
    Spread {
        uses: &'t mut [f64],
        uses_by_weight: f64,
    },
}

impl<R: Recurrence<State = S, Weight = W>, S: Clone + Eq + Hash, W: Weight> Forest<R, S, W> {
    /// Runs the rule for a state, and returns the sum of the ways that it did not list.
    ///
    /// This is the rule's only caller, so the compiler inlines it and keeps the sum in registers.
    #[inline(never)]
    pub(super) fn ask(
        &self,
        slot: u32,
        task: Task<'_>,
        listing: &mut Listing<S, W>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Value<W>, GaveUp> {
        let (grid, context) = (self.rule.grid(), &self.context);
        let (cells, uses, uses_by_weight) = match task {
            Task::List => (0, &mut [][..], 0.0),
            Task::Sum => (grid.cells(), &mut [][..], 0.0),
            Task::Spread { uses, uses_by_weight } => (grid.cells(), uses, uses_by_weight),
        };
        let mut recorder = Recorder::new(listing, context, gauge);
        let mut ways = Ways {
            grid,
            own: self.values.own.get(..cells).unwrap_or_default(),
            plain: self.values.plain.get(..cells).unwrap_or_default(),
            marks: &self.slots.marks,
            kept: &self.slots.kept,
            context,
            own_sum: W::zero(context),
            plain_sum: Plain::ZERO,
            uses,
            uses_by_weight,
            rest: &mut recorder,
        };
        self.rule.ways(self.state(slot), &mut ways);
        let Ways { own_sum, plain_sum, .. } = ways;
        recorder.finish()?;
        if !is_real::<W>() {
            Ok(Value::new(own_sum))
        } else if plain_sum.sum.is_finite() {
            Ok(Value::from_plain(plain_sum))
        } else {
            // Plain floats have overflowed, and wide ones may not.
            self.ask(slot, Task::List, listing, gauge)
        }
    }
}
